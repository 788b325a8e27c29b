//! All listed genes and the best candidates, for Cytoscape and Gephi.

use std::collections::HashMap;

use askama::Template;
use mnet::query::{Query, RankedGene, Subnetwork};

use super::layout::{Point, in_rows};
use super::picture::Picture;
use crate::chart::printable;

/// The width of the cell of a gene that the picture leaves out.
const CELL: f64 = 80.0;

#[derive(Template)]
#[template(path = "subnetwork.graphml", escape = "html")]
pub(super) struct GraphMl<'a> {
    query: &'a Query<'a>,
    subnetwork: Subnetwork,
    networks: Vec<String>,
    /// Each gene's position and module.
    places: Vec<(Point, Option<usize>)>,
}

impl<'a> GraphMl<'a> {
    /// Genes lie where the `picture` has them, or else in rows below it.
    pub fn new(query: &'a Query, Picture { genes, layout, .. }: &Picture) -> Self {
        let subnetwork = query.subnetwork(usize::MAX, usize::MAX);
        let drawn: HashMap<_, _> = genes.iter().map(|gene| gene.protein).zip(0..).collect();
        let mut left_out = 0;
        let place = |gene: &RankedGene| match drawn.get(&gene.protein) {
            Some(&at) => (layout.positions[at], layout.modules[at]),
            None => {
                left_out += 1;
                (in_rows(left_out - 1, CELL, layout.size), None)
            }
        };
        let places = subnetwork.genes.iter().map(place).collect();
        let networks = query.dataset().networks.iter().map(|network| printable(&network.name)).collect();
        Self { query, subnetwork, networks, places }
    }

    fn id(&self, gene: &RankedGene) -> String {
        printable(&self.query.dataset().proteins.ids[gene.protein.index()])
    }

    fn name(&self, gene: &RankedGene) -> String {
        printable(self.query.label(gene.protein))
    }
}
