//! The answer to one list.

use mnet_graph::sparse::row_indices;
use mnet_graph::{Dataset, ProteinId};
use mnet_learn::highest_first;
use mnet_solver::{ListNetworks, Supporter, Weights};

use super::enrichment::Enrichment;
use super::predictability::Predictability;
use crate::lookup::ProteinList;

/// A list whose best candidate scores less gets a warning.
const LOW_SCORE: f32 = 0.1;

/// What a gene is to a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is on the list.
    Listed,
    /// It is known not to belong.
    Negative,
    /// Any other gene.
    Candidate,
}

impl Role {
    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["listed", "negative", "candidate"][self as usize]
    }
}

/// One gene of the ranking. A listed gene is judged by the other listed genes.
#[derive(Clone, Copy, Debug)]
pub struct RankedGene {
    /// Which gene it is.
    pub protein: ProteinId,
    /// The estimated share of listed genes among the genes with this much evidence, beyond that among genes with
    /// none. At most 1, and below 0 where the negatives outweigh the list.
    pub score: f32,
    /// How closely the networks tie it to the list, as a multiple of the mean. It is 0 more than two edges away.
    pub evidence: f32,
    /// Whether the query named it.
    pub role: Role,
}

/// The answer to one list.
#[derive(Debug)]
pub struct Query<'a> {
    pub(super) dataset: &'a Dataset,
    pub(super) networks: &'a ListNetworks,
    /// The listed names and the negatives.
    pub(super) lists: [ProteinList; 2],
    pub(super) top: usize,
    /// By protein.
    pub(super) supporters: Vec<Vec<Supporter>>,
    /// The networks', as learned for this list.
    pub weights: Weights,
    /// Every gene, best first, ties by identifier.
    pub ranked: Vec<RankedGene>,
    /// `None` for a list of one gene.
    pub predictability: Option<Predictability>,
    /// The terms that the list has more often than chance explains.
    pub enrichment: Enrichment<'a>,
}

impl Query<'_> {
    /// The model's, which has the names of the genes and the networks.
    pub fn dataset(&self) -> &Dataset {
        self.dataset
    }

    /// The gene's symbol, or else its identifier.
    pub fn label(&self, gene: ProteinId) -> &str {
        self.dataset.proteins.label(gene.0)
    }

    /// The genes outside the query that have evidence for them, best first.
    pub fn candidates(&self) -> impl Iterator<Item = &RankedGene> {
        self.ranked.iter().filter(|gene| gene.role == Role::Candidate && gene.evidence > 0.0)
    }

    /// The first [`top`](super::QueryOptions::top) of the candidates.
    pub fn best_candidates(&self) -> impl Iterator<Item = &RankedGene> {
        self.candidates().take(self.top)
    }

    /// The listed genes, best first.
    pub fn listed(&self) -> impl Iterator<Item = &RankedGene> {
        self.ranked.iter().filter(|gene| gene.role == Role::Listed)
    }

    /// The listed genes that contribute nothing: they have no edge to another, nor to one of the best candidates.
    pub fn isolated(&self) -> Vec<ProteinId> {
        let (mut is_shown, mut has_edge) = (vec![false; self.ranked.len()], vec![false; self.ranked.len()]);
        let shown = || self.listed().chain(self.best_candidates()).map(|gene| gene.protein.index());
        shown().for_each(|gene| is_shown[gene] = true);
        for gene in shown() {
            let others = self.dataset.networks.iter().flat_map(|network| row_indices(&network.edges, gene));
            for other in others.map(|&other| other as usize).filter(|&other| is_shown[other]) {
                (has_edge[gene], has_edge[other]) = (true, true);
            }
        }
        let mut isolated: Vec<_> =
            self.listed().map(|gene| gene.protein).filter(|it| !has_edge[it.index()]).collect();
        isolated.sort_by_key(|&gene| (self.label(gene), gene));
        isolated
    }

    /// The places of the networks, heaviest first.
    pub fn weighted_networks(&self) -> Vec<usize> {
        highest_first(self.weights.values.iter().copied())
    }

    /// Why the ranking deserves less trust than usual, a sentence each.
    pub fn cautions(&self) -> Vec<String> {
        let is_weak =
            self.predictability.is_some() && self.candidates().next().is_some_and(|it| it.score < LOW_SCORE);
        let cautions = [
            (
                self.weights.fell_back,
                "No network joins the listed genes more than it joins others, so all weigh the same.".into(),
            ),
            (
                is_weak,
                format!(
                    "No candidate scores {LOW_SCORE}: the listed genes hardly predict each other, or no other gene is like them."
                ),
            ),
        ];
        cautions.into_iter().filter_map(|(is_due, text)| is_due.then_some(text)).collect()
    }

    /// Names the [`isolated`](Self::isolated) genes, if there are any.
    pub fn isolated_note(&self) -> Option<String> {
        let names: Vec<&str> = self.isolated().into_iter().map(|gene| self.label(gene)).collect();
        let reason =
            "Listed genes that contribute nothing, with no edge to another or to the best candidates";
        (!names.is_empty()).then(|| format!("{reason} ({}): {}", names.len(), names.join(", ")))
    }

    /// The names of the list and the negatives that were left out, each with the reason.
    pub fn unmatched(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.lists.iter().flat_map(ProteinList::unmatched)
    }
}
