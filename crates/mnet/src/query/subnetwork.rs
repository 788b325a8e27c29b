//! The part of the networks that an answer is about.

use mnet_graph::sparse::row_entries;

use super::answer::{Query, RankedGene};

/// Listed genes and the best candidates, with the edges between them.
#[derive(Debug)]
pub struct Subnetwork {
    /// Best first.
    pub genes: Vec<RankedGene>,
    /// The heaviest network's first.
    pub edges: Vec<Edge>,
}

/// One edge of one network.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Places among the subnetwork's genes.
    pub ends: [usize; 2],
    /// A place among the data set's networks.
    pub network: usize,
    /// As the network's file gives it.
    pub weight: f32,
    /// What it adds to the composite network, which compares across networks.
    pub strength: f32,
}

impl Query<'_> {
    /// At most so many of the `listed` genes and of the best `candidates`, the best of each.
    pub fn subnetwork(&self, listed: usize, candidates: usize) -> Subnetwork {
        let mut genes: Vec<RankedGene> =
            self.listed().take(listed).chain(self.best_candidates().take(candidates)).copied().collect();
        genes.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        let mut places = vec![None; self.ranked.len()];
        genes.iter().enumerate().for_each(|(place, gene)| places[gene.protein.index()] = Some(place));
        let mut edges = Vec::new();
        for network in self.weighted_networks() {
            for (first, gene) in genes.iter().map(|gene| gene.protein.index()).enumerate() {
                edges.extend(row_entries(&self.dataset.networks[network].edges, gene).filter_map(
                    |(other, weight)| {
                        let ends = [first, places[other]?];
                        let strength = self.networks.strength(
                            &self.weights.values,
                            network,
                            gene as u32,
                            other as u32,
                        )?;
                        Some(Edge { ends, network, weight, strength })
                    },
                ));
            }
        }
        Subnetwork { genes, edges }
    }
}
