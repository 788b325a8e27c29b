//! A query's subnetwork, as a picture and as GraphML for Cytoscape.

use std::collections::HashSet;

use askama::Template;
use mnet::Error;
use mnet::query::{Query, RankedGene, Role, Subnetwork};

use crate::chart::{Chart, Ring, Style, printable};
use crate::folder::ResultsFolder;

/// What [`write_subnetwork`] writes.
pub const SUBNETWORK_FILES: &[&str] = &["subnetwork.svg", "subnetwork.graphml"];
/// More genes would make a blot of the picture. The GraphML file has them all.
const LISTED_DRAWN: usize = 60;
const CANDIDATES_DRAWN: usize = 40;
const COLOURED_NETWORKS: usize = 6;
const LONGEST_NAME: usize = 40;

/// Adds `subnetwork.svg` and `subnetwork.graphml`: the listed genes and the `top` candidates.
pub fn write_subnetwork(query: &Query, top: usize, folder: &mut ResultsFolder) -> Result<(), Error> {
    if let Some(drawing) = ring(query, top).draw("The listed genes and the best candidates") {
        folder.add("subnetwork.svg", |out| writeln!(out, "{drawing}"))?;
    }
    let networks = query.dataset().networks.iter().map(|network| printable(&network.name)).collect();
    let file = GraphMl { query, subnetwork: query.subnetwork(usize::MAX, top), networks };
    folder.add("subnetwork.graphml", |out| writeln!(out, "{file}"))
}

#[derive(Template)]
#[template(path = "subnetwork.graphml", escape = "html")]
struct GraphMl<'a> {
    query: &'a Query<'a>,
    subnetwork: Subnetwork,
    networks: Vec<String>,
}

impl GraphMl<'_> {
    fn id(&self, gene: &RankedGene) -> String {
        printable(&self.query.dataset().proteins.ids[gene.protein.index()])
    }

    fn name(&self, gene: &RankedGene) -> String {
        printable(self.query.dataset().proteins.label(gene.protein.index() as u32))
    }
}

fn ring(query: &Query, top: usize) -> Ring {
    let Subnetwork { genes, edges } = query.subnetwork(LISTED_DRAWN, top.min(CANDIDATES_DRAWN));
    let (listed, candidate) = (Style::distinct(6), Style::distinct(3));
    let node = |gene: &RankedGene| {
        let style = if gene.role == Role::Listed { listed } else { candidate };
        (shortened(query.dataset().proteins.label(gene.protein.index() as u32)), style)
    };
    let drawn = genes.iter().filter(|gene| gene.role == Role::Listed).count();
    let node_key = vec![
        (format!("listed ({drawn} of {})", query.listed().count()), listed),
        (format!("best candidates ({})", genes.len() - drawn), candidate),
    ];

    // One line for each pair, in the colour of the heaviest network that joins it.
    let mut seen = HashSet::new();
    let edges: Vec<_> = edges.into_iter().filter(|edge| seen.insert(edge.ends)).collect();
    let mut networks: Vec<usize> = edges.iter().map(|edge| edge.network).collect();
    networks.dedup();
    let others = (networks.len() > COLOURED_NETWORKS).then(|| ("other networks".into(), Style::FAINT));
    networks.truncate(COLOURED_NETWORKS);
    let style = |network| networks.iter().position(|&it| it == network).map_or(Style::FAINT, Style::distinct);
    let key = networks.iter().map(|&network| {
        let (name, weight) =
            (shortened(&query.dataset().networks[network].name), query.weights.values[network]);
        (format!("{name} (weight {weight:.2})"), style(network))
    });
    Ring {
        nodes: genes.iter().map(node).collect(),
        edges: edges.iter().map(|edge| (edge.ends, style(edge.network))).collect(),
        node_key,
        edge_key: key.chain(others).collect(),
    }
}

fn shortened(name: &str) -> String {
    name.char_indices().nth(LONGEST_NAME).map_or(name.into(), |(cut, _)| format!("{}...", &name[..cut]))
}
