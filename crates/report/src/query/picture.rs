//! The subnetwork as SVG, with the attributes that the page's script reads.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use askama::Template;
use mnet::query::{Query, RankedGene, Role, Subnetwork};

use super::layout::{Layout, Point};
use crate::chart::{Style, printable, text_width};

/// More genes would make a blot of the picture. The GraphML file has them all.
const LISTED_DRAWN: usize = 150;
const CANDIDATES_DRAWN: usize = 100;
const COLOURED_NETWORKS: usize = 6;
const LONGEST_GENE_NAME: usize = 18;
const LONGEST_NETWORK_NAME: usize = 40;
/// The room that a gene with a short name needs.
const LEAST_RADIUS: f64 = 23.0;
const LEGEND_ROW: f64 = 18.0;

#[derive(Template)]
#[template(path = "subnetwork.svg")]
pub(super) struct Picture {
    /// Best first.
    pub genes: Vec<RankedGene>,
    names: Vec<String>,
    pub layout: Layout,
    /// Weakest first, so that strong ones lie on top.
    pairs: Vec<Pair>,
    /// Those with an edge here, heaviest first.
    pub networks: Vec<DrawnNetwork>,
    /// What the dark and the light dots are.
    pub key: [String; 2],
}

/// Two genes with all the edges between them, which are drawn as one line.
struct Pair {
    ends: [usize; 2],
    /// Each edge's place among the picture's networks, its weight and its strength, strongest first.
    edges: Vec<(usize, f32, f32)>,
    strength: f32,
    /// From 0 to 1.
    emphasis: f32,
}

pub(super) struct DrawnNetwork {
    pub name: String,
    pub weight: f64,
    pub colour: &'static str,
}

impl Picture {
    pub fn new(query: &Query, seed: u64) -> Self {
        let Subnetwork { genes, edges } = query.subnetwork(LISTED_DRAWN, CANDIDATES_DRAWN);
        let (mut networks, mut by_ends) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (place, own) in edges.chunk_by(|a, b| a.network == b.network).enumerate() {
            own.iter().for_each(|edge| {
                by_ends.entry(edge.ends).or_default().push((place, edge.weight, edge.strength))
            });
            networks.push(DrawnNetwork {
                name: shortened(&query.dataset().networks[own[0].network].name, LONGEST_NETWORK_NAME),
                weight: query.weights.values[own[0].network],
                colour: if place < COLOURED_NETWORKS { Style::distinct(place) } else { Style::FAINT }.colour,
            });
        }
        let pair = |(ends, mut edges): (_, Vec<(usize, f32, f32)>)| {
            edges.sort_by(|a, b| b.2.total_cmp(&a.2));
            Pair { ends, strength: edges.iter().map(|edge| edge.2).sum(), edges, emphasis: 0.0 }
        };
        let mut pairs: Vec<Pair> = by_ends.into_iter().map(pair).collect();
        pairs.sort_by(|a, b| a.strength.total_cmp(&b.strength));
        // However dense the subnetwork, about as many lines stand out as there are genes.
        let strong = pairs
            .get(pairs.len().saturating_sub(genes.len()).max(pairs.len() / 2))
            .map_or(1.0, |it| it.strength);
        pairs.iter_mut().for_each(|pair| pair.emphasis = (pair.strength / strong).min(1.0));

        let names: Vec<String> =
            genes.iter().map(|gene| shortened(query.label(gene.protein), LONGEST_GENE_NAME)).collect();
        let radii: Vec<f64> =
            names.iter().map(|name| (text_width(name) / 2.0 + 2.0).max(LEAST_RADIUS)).collect();
        let links: Vec<_> =
            pairs.iter().filter(|it| it.strength > 0.0).map(|it| (it.ends, it.strength.into())).collect();
        let drawn = genes.iter().filter(|gene| gene.role == Role::Listed).count();
        let key = [
            format!("listed ({drawn} of {})", query.listed().count()),
            format!("best candidates ({})", genes.len() - drawn),
        ];
        Self { layout: Layout::new(&radii, &links, seed), genes, names, pairs, networks, key }
    }

    fn ends(&self, pair: &Pair) -> [Point; 2] {
        pair.ends.map(|end| self.layout.positions[end])
    }

    fn colour(&self, pair: &Pair) -> &'static str {
        self.networks[pair.edges[0].0].colour
    }

    /// Lines between modules are fainter.
    fn opacity(&self, pair: &Pair) -> f32 {
        let is_within = self.layout.modules[pair.ends[0]] == self.layout.modules[pair.ends[1]];
        (0.15 + 0.65 * pair.emphasis) * if is_within { 1.0 } else { 0.45 }
    }

    fn legend(&self) -> Vec<(String, &'static str)> {
        let named = self.networks.iter().take(COLOURED_NETWORKS);
        let others = self.networks.get(COLOURED_NETWORKS).map(|it| ("other networks".into(), it.colour));
        named.map(|it| (format!("{} (weight {:.2})", it.name, it.weight), it.colour)).chain(others).collect()
    }

    /// With the legend.
    fn size(&self) -> Point {
        let (legend, [width, height]) = (self.legend(), self.layout.size);
        let widest =
            legend.iter().map(|it| &it.0).chain(&self.key).map(|text| text_width(text)).fold(0.0, f64::max);
        [(width + widest + 50.0).ceil(), height.max(LEGEND_ROW * (legend.len() + 4) as f64)]
    }

    fn legend_row(&self, row: impl Borrow<usize>) -> f64 {
        LEGEND_ROW * *row.borrow() as f64
    }
}

fn shortened(name: &str, longest: usize) -> String {
    printable(&name.char_indices().nth(longest).map_or(name.into(), |(cut, _)| format!("{}…", &name[..cut])))
}
