//! Why a gene ranks where it does.

use mnet_graph::ProteinId;
use mnet_learn::highest_first;

use super::answer::Query;

/// What one listed gene does for another gene.
#[derive(Clone, Debug)]
pub struct Support {
    /// The listed gene.
    pub supporter: ProteinId,
    /// Of the evidence that all listed genes give.
    pub share: f32,
    /// If the two have no edge, the shared neighbour that carries most.
    pub via: Option<ProteinId>,
    /// The networks that join the two, or that join them to `via`, with their edges' strengths, strongest first.
    pub networks: Vec<(usize, f32)>,
}

impl Query<'_> {
    /// The five listed genes that give most evidence to a gene, best first.
    pub fn supporters(&self, gene: ProteinId) -> Vec<Support> {
        let weights = &self.weights.values;
        let edges = |a, b| {
            (0..weights.len()).filter_map(move |at| Some((at, self.networks.strength(weights, at, a, b)?)))
        };
        let support = |it: &mnet_solver::Supporter| {
            let second = it.via.into_iter().flat_map(|via| edges(it.gene, via));
            let networks = strongest_first(edges(gene.0, it.via.unwrap_or(it.gene)).chain(second));
            Support { supporter: ProteinId(it.gene), share: it.share, via: it.via.map(ProteinId), networks }
        };
        self.supporters.get(gene.index()).into_iter().flatten().map(support).collect()
    }

    /// The names of the networks that join a gene to its `supporters`, strongest first. Those of longer paths count
    /// only if no supporter is a neighbour.
    pub fn supporting_networks(&self, supporters: &[Support]) -> Vec<&str> {
        let has_neighbour = supporters.iter().any(|it| it.via.is_none());
        let counted = supporters.iter().filter(|it| it.via.is_none() == has_neighbour);
        let networks = strongest_first(counted.flat_map(|it| it.networks.iter().copied()));
        networks.into_iter().map(|(network, _)| &*self.dataset.networks[network].name).collect()
    }
}

/// Sums the `edges` of each network.
fn strongest_first(edges: impl Iterator<Item = (usize, f32)>) -> Vec<(usize, f32)> {
    let mut edges: Vec<_> = edges.collect();
    edges.sort_by_key(|edge| edge.0);
    let sum = |own: &[(usize, f32)]| (own[0].0, own.iter().map(|edge| edge.1).sum::<f32>());
    let sums: Vec<_> = edges.chunk_by(|a, b| a.0 == b.0).map(sum).collect();
    highest_first(sums.iter().map(|sum| sum.1.into())).into_iter().map(|at| sums[at]).collect()
}
