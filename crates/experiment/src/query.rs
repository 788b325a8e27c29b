//! All genes ranked against a list, on a model's networks. The model's labels and weights have no part in it.

use mnet_graph::{Dataset, Matched, quoted};
use mnet_learn::{MeanSd, Ranking};
use mnet_solver::{ListRanker, ListRanking, Networks, Weights};
use rayon::prelude::*;

use crate::folds::{Split, deal};
use crate::{Error, Model, highest_first};

const FOLDS: usize = 5;

/// What a gene is to a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Listed,
    Negative,
    Candidate,
}

impl Role {
    pub fn name(self) -> &'static str {
        ["listed", "negative", "candidate"][self as usize]
    }
}

/// The answer to one list.
#[derive(Debug)]
pub struct Query<'a> {
    pub dataset: &'a Dataset,
    pub weights: Weights,
    /// Every gene, best first, ties by identifier.
    pub ranked: Vec<RankedGene>,
    /// `None` for a list of one gene.
    pub predictability: Option<Predictability>,
}

#[derive(Clone, Copy, Debug)]
pub struct RankedGene {
    pub protein: u32,
    pub score: f32,
    pub role: Role,
}

/// How well the rest of the list finds held-out members among the genes that the query does not name.
#[derive(Clone, Copy, Debug)]
pub struct Predictability {
    pub auc: MeanSd,
    pub average_precision: MeanSd,
    /// The held-out genes' share of those ranked, near which a random ranking's average precision lies.
    pub chance: f64,
}

impl Predictability {
    /// By the names that tables give them. The chance level has no deviation, so that is NaN.
    pub fn rows(&self) -> [(&'static str, MeanSd); 3] {
        let chance = MeanSd { mean: self.chance, sd: f64::NAN, count: self.auc.count };
        [("auc", self.auc), ("average_precision", self.average_precision), ("chance_precision", chance)]
    }
}

/// The listed genes and the best candidates, with the edges between them.
#[derive(Debug)]
pub struct Subnetwork {
    /// Best first.
    pub genes: Vec<RankedGene>,
    /// Of the networks that have any weight, the heaviest network first.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Places among the subnetwork's genes.
    pub ends: [usize; 2],
    pub network: usize,
    /// As the network's file gives it.
    pub weight: f32,
}

impl Model {
    /// Learns network weights for the list of `genes`, and ranks every gene. `seed` deals the folds.
    pub fn query(&self, genes: &Matched, negatives: &Matched, seed: u64) -> Result<Query<'_>, Error> {
        let ids = &self.dataset.proteins.ids;
        let mut roles = vec![Role::Candidate; ids.len()];
        for (list, role) in [(genes, Role::Listed), (negatives, Role::Negative)] {
            for (name, protein) in &list.found {
                match roles.get_mut(*protein as usize) {
                    Some(slot) if *slot == Role::Candidate || *slot == role => *slot = role,
                    Some(_) => Err(Error::Usage(format!("{} is both listed and a negative", quoted(name))))?,
                    None => Err(Error::Usage(format!("the model has no protein number {protein}")))?,
                }
            }
        }
        // By index, so that the order of the user's list changes nothing.
        let with = |role| (0..ids.len() as u32).filter(|&at| roles[at as usize] == role).collect::<Vec<_>>();
        let (listed, negatives) = (with(Role::Listed), with(Role::Negative));
        if listed.is_empty() {
            let example = quoted(ids.first().map_or("", String::as_str));
            return Err(Error::Unanswerable(format!(
                "no gene of the list is in the model, which has names like {example}"
            )));
        }

        let networks = Networks::new(&self.dataset.networks);
        let ranker = ListRanker::new(&networks);
        let (whole, predictability) = rayon::join(
            || ranker.rank(&listed, &negatives),
            || cross_validate(&ranker, &listed, &negatives, &roles, seed),
        );
        let ListRanking { weights, scores } = whole?;
        let ranked = highest_first(scores.iter().map(|&score| f64::from(score + 0.0))).into_iter();
        let ranked =
            ranked.map(|at| RankedGene { protein: at as u32, score: scores[at] + 0.0, role: roles[at] });
        Ok(Query {
            dataset: &self.dataset,
            weights,
            ranked: ranked.collect(),
            predictability: predictability?,
        })
    }
}

/// Each fold learns its own weights, to which a held-out gene is like any other.
fn cross_validate(
    ranker: &ListRanker,
    listed: &[u32],
    negatives: &[u32],
    roles: &[Role],
    seed: u64,
) -> Result<Option<Predictability>, Error> {
    let candidates: Vec<u32> =
        (0..).zip(roles).filter(|(_, it)| **it == Role::Candidate).map(|it| it.0).collect();
    if listed.len() < 2 || candidates.is_empty() {
        return Ok(None);
    }
    let test = |Split { test, .. }: &Split| {
        let rest: Vec<u32> =
            listed.iter().copied().filter(|gene| test.binary_search(gene).is_err()).collect();
        let scores = ranker.rank(&rest, negatives)?.scores;
        let scores: Vec<f32> = test.iter().chain(&candidates).map(|&gene| scores[gene as usize]).collect();
        let held_out: Vec<u32> = (0..test.len() as u32).collect();
        Ok((Ranking::new(&scores, &held_out), test.len() as f64 / scores.len() as f64))
    };
    let splits: Vec<Split> = deal(listed, FOLDS.min(listed.len()), seed, 1).collect();
    let folds = splits.par_iter().with_max_len(1).map(test).collect::<Result<Vec<_>, Error>>()?;
    Ok(Some(Predictability {
        auc: MeanSd::of(folds.iter().filter_map(|(ranking, _)| ranking.auc())),
        average_precision: MeanSd::of(folds.iter().filter_map(|(ranking, _)| ranking.average_precision())),
        chance: MeanSd::of(folds.iter().map(|&(_, share)| share)).mean,
    }))
}

impl Query<'_> {
    /// The genes outside the query that score above 0, best first.
    pub fn candidates(&self) -> impl Iterator<Item = &RankedGene> {
        self.ranked.iter().filter(|gene| gene.role == Role::Candidate && gene.score > 0.0)
    }

    pub fn listed(&self) -> impl Iterator<Item = &RankedGene> {
        self.ranked.iter().filter(|gene| gene.role == Role::Listed)
    }

    /// The networks that have any weight, heaviest first.
    pub fn weighted_networks(&self) -> impl Iterator<Item = usize> {
        let weights = &self.weights.values;
        highest_first(weights.iter().copied()).into_iter().filter(move |&network| weights[network] > 0.0)
    }

    /// The best `listed` genes of the list with the best `candidates`.
    pub fn subnetwork(&self, listed: usize, candidates: usize) -> Subnetwork {
        let mut genes: Vec<RankedGene> =
            self.listed().take(listed).chain(self.candidates().take(candidates)).copied().collect();
        genes.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut places = vec![None; self.ranked.len()];
        genes.iter().enumerate().for_each(|(place, gene)| places[gene.protein as usize] = Some(place));
        let mut edges = Vec::new();
        for network in self.weighted_networks() {
            for (first, gene) in genes.iter().enumerate() {
                let Some(row) = self.dataset.networks[network].edges.outer_view(gene.protein as usize) else {
                    continue;
                };
                let within = row.iter().filter_map(|(other, &weight)| Some((places[other]?, weight)));
                edges.extend(within.map(|(second, weight)| Edge { ends: [first, second], network, weight }));
            }
        }
        Subnetwork { genes, edges }
    }
}
