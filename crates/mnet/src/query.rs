//! All genes ranked against a list, on a model's networks. The model's labels and weights have no part in it.

use mnet_graph::Dataset;
use mnet_learn::{MeanSd, Ranking, highest_first};
use mnet_metrics::k_fold;
use mnet_solver::{ListRanker, ListRanking, Weights};
use mnet_tabular::{Table, Value, quoted};
use rayon::prelude::*;

use crate::error::Error;
use crate::lookup::ProteinList;
use crate::model::Model;
use crate::predictor::Predictor;
use mnet_graph::ProteinId;

const FOLDS: usize = 5;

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

/// The answer to one list.
#[derive(Debug)]
pub struct Query<'a> {
    model: &'a Model,
    /// The listed names and the negatives.
    lists: [ProteinList; 2],
    /// The networks', as learned for this list.
    pub weights: Weights,
    /// Every gene, best first, ties by identifier.
    pub ranked: Vec<RankedGene>,
    /// `None` for a list of one gene.
    pub predictability: Option<Predictability>,
}

/// One gene of the ranking.
#[derive(Clone, Copy, Debug)]
pub struct RankedGene {
    /// Which gene it is.
    pub protein: ProteinId,
    /// From -1 to 1, and exactly 0 without a path to the list or the negatives.
    pub score: f32,
    /// Whether the query named it.
    pub role: Role,
}

/// How well the rest of the list finds held-out members among the genes that the query does not name.
#[derive(Clone, Copy, Debug)]
pub struct Predictability {
    /// The area under the ROC curve, over the folds.
    pub auc: MeanSd,
    /// Over the folds.
    pub average_precision: MeanSd,
    /// The held-out genes' share of those ranked, near which a random ranking's average precision lies.
    pub chance: f64,
}

/// The listed genes and the best candidates, with the edges between them.
#[derive(Debug)]
pub struct Subnetwork {
    /// Best first.
    pub genes: Vec<RankedGene>,
    /// Of the networks that have any weight, the heaviest network first.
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
}

impl Predictor {
    /// Learns network weights for the list of `genes`, and ranks every gene. `seed` seeds the folds.
    pub fn query(&self, genes: &ProteinList, negatives: &ProteinList, seed: u64) -> Result<Query<'_>, Error> {
        let (model, lists) = (self.model(), [genes.clone(), negatives.clone()]);
        let ids = &model.dataset.proteins.ids;
        let mut roles = vec![Role::Candidate; ids.len()];
        for (list, role) in [(genes, Role::Listed), (negatives, Role::Negative)] {
            for (name, protein) in &list.matched.found {
                match roles.get_mut(*protein as usize) {
                    Some(slot) if *slot == Role::Candidate || *slot == role => *slot = role,
                    Some(_) => Err(Error::usage(format!("{} is both listed and a negative", quoted(name))))?,
                    None => Err(Error::usage(format!("the model has no protein number {protein}")))?,
                }
            }
        }
        // By index, so that the order of the user's list changes nothing.
        let with = |role| (0..ids.len() as u32).filter(|&at| roles[at as usize] == role).collect::<Vec<_>>();
        let (listed, negatives) = (with(Role::Listed), with(Role::Negative));
        if listed.is_empty() {
            let example = quoted(ids.first().map_or("", String::as_str));
            return Err(Error::unanswerable(format!(
                "no gene of the list is in the model, which has names like {example}"
            )));
        }

        let ranker = self.list_ranker();
        let (whole, predictability) = rayon::join(
            || ranker.rank(&listed, &negatives),
            || cross_validate(ranker, &listed, &negatives, &roles, seed),
        );
        let ListRanking { weights, scores } = whole?;
        let ranked = highest_first(scores.iter().map(|&score| f64::from(score + 0.0))).into_iter();
        let ranked = ranked.map(|at| RankedGene {
            protein: ProteinId(at as u32),
            score: scores[at] + 0.0,
            role: roles[at],
        });
        Ok(Query { model, lists, weights, ranked: ranked.collect(), predictability: predictability? })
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
    let test = |test: &Vec<u32>| {
        let rest: Vec<u32> =
            listed.iter().copied().filter(|gene| test.binary_search(gene).is_err()).collect();
        let scores = ranker.rank(&rest, negatives)?.scores;
        let scores: Vec<f32> = test.iter().chain(&candidates).map(|&gene| scores[gene as usize]).collect();
        let held_out: Vec<u32> = (0..test.len() as u32).collect();
        Ok((Ranking::new(&scores, &held_out), test.len() as f64 / scores.len() as f64))
    };
    let splits: Vec<Vec<u32>> = k_fold(listed, FOLDS.min(listed.len()), seed, 1).collect();
    let folds = splits.par_iter().with_max_len(1).map(test).collect::<Result<Vec<_>, Error>>()?;
    Ok(Some(Predictability {
        auc: MeanSd::of(folds.iter().filter_map(|(ranking, _)| ranking.auc())),
        average_precision: MeanSd::of(folds.iter().filter_map(|(ranking, _)| ranking.average_precision())),
        chance: MeanSd::of(folds.iter().map(|&(_, share)| share)).mean,
    }))
}

impl Query<'_> {
    /// The model's, which has the names of the genes and the networks.
    pub fn dataset(&self) -> &Dataset {
        &self.model.dataset
    }

    /// Says so if the weights say nothing.
    pub fn note(&self) -> Option<&'static str> {
        let note = "No network joins the listed genes more than it joins others, so all weigh the same.";
        self.weights.fell_back.then_some(note)
    }

    /// `protein`, `score`, `rank`, `role`, `symbol`: every gene, best first.
    pub fn ranking_table(&self) -> Table {
        let genes = || self.ranked.iter();
        let [protein, symbol] =
            self.model.protein_cells(&genes().map(|gene| gene.protein).collect::<Vec<_>>());
        Table::default()
            .with_cells("protein", protein)
            .with("score", genes().map(|gene| gene.score))
            .with("rank", 1..=self.ranked.len())
            .with("role", genes().map(|gene| gene.role.name()))
            .with_cells("symbol", symbol)
    }

    /// `network`, `weight`.
    pub fn weights_table(&self) -> Table {
        let networks = self.dataset().networks.iter().map(|network| &network.name);
        Table::default().with("network", networks).with("weight", self.weights.values.iter().copied())
    }

    /// `metric`, `value`, `sd`, `folds`. It is empty if the list cannot be cross-validated.
    pub fn metrics_table(&self) -> Table {
        let rows =
            self.predictability.iter().flat_map(|&Predictability { auc, average_precision, chance }| {
                let chance = MeanSd { mean: chance, sd: f64::NAN, ..auc };
                [("auc", auc), ("average_precision", average_precision), ("chance_precision", chance)]
            });
        let sd = |it: MeanSd| if it.sd.is_nan() { Value::Missing } else { Value::Exact(it.sd) };
        Table::default()
            .with("metric", rows.clone().map(|(name, _)| name))
            .with("value", rows.clone().map(|(_, it)| it.mean))
            .with("sd", rows.clone().map(|(_, it)| sd(it)))
            .with("folds", rows.map(|(_, it)| it.count))
    }

    /// `name`, `reason`: the listed names and negatives that were left out.
    pub fn unmatched_table(&self) -> Table {
        let (names, reasons): (Vec<&str>, Vec<&str>) =
            self.lists.iter().flat_map(ProteinList::unmatched).unzip();
        Table::default().with("name", names).with("reason", reasons)
    }

    /// The genes outside the query that score above 0, best first.
    pub fn candidates(&self) -> impl Iterator<Item = &RankedGene> {
        self.ranked.iter().filter(|gene| gene.role == Role::Candidate && gene.score > 0.0)
    }

    /// The listed genes, best first.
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
        genes.iter().enumerate().for_each(|(place, gene)| places[gene.protein.index()] = Some(place));
        let mut edges = Vec::new();
        for network in self.weighted_networks() {
            for (first, gene) in genes.iter().enumerate() {
                let Some(row) = self.dataset().networks[network].edges.outer_view(gene.protein.index())
                else {
                    continue;
                };
                let within = row.iter().filter_map(|(other, &weight)| Some((places[other]?, weight)));
                edges.extend(within.map(|(second, weight)| Edge { ends: [first, second], network, weight }));
            }
        }
        Subnetwork { genes, edges }
    }
}

/// A sentence for each kind of name that a query cannot use, with every such name.
pub fn unmatched_notes(genes: &ProteinList, negatives: &ProteinList) -> Vec<String> {
    let kinds = [
        ("Unknown names", &genes.matched.unknown),
        ("Dates that a spreadsheet made of gene symbols", &genes.matched.dates),
        ("Names of several genes", &genes.matched.ambiguous),
        ("Unknown negatives", &negatives.matched.unknown),
        ("Negatives that a spreadsheet made dates", &negatives.matched.dates),
        ("Negatives that name several genes", &negatives.matched.ambiguous),
    ];
    let due = kinds.into_iter().filter(|(_, names)| !names.is_empty());
    due.map(|(kind, names)| format!("{kind}, left out ({}): {}", names.len(), names.join(", "))).collect()
}
