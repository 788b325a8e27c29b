//! The F1 scores of giving each protein its k best terms.

use mnet_graph::Sparse;
use mnet_graph::sparse::row_indices;
use mnet_learn::TopK;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::scores::Scores;

#[derive(Clone, Copy, Debug)]
pub(crate) struct F1Scores {
    pub micro: f64,
    pub micro_paper: f64,
    pub macro_mean: f64,
}

/// Of one term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts {
    hits: u32,
    assigned: u32,
    pub members: u32,
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            hits: a.hits + b.hits,
            assigned: a.assigned + b.assigned,
            members: a.members + b.members,
        })
    }
}

/// The `k` best terms of each of so many `proteins`, by score times priority.
pub(crate) fn assign(scores: &Scores, proteins: usize, k: usize, priorities: &[f32]) -> Vec<Vec<(u32, f32)>> {
    let best = |protein| {
        let (mut best, row) = (TopK::new(k), scores.row(protein));
        let ranked_by = row.iter().zip(priorities).map(|(score, priority)| score * priority);
        (0..).zip(ranked_by).for_each(|(term, value)| best.offer(term, value));
        best.ranked()
    };
    (0..proteins).into_par_iter().map(best).collect()
}

pub(crate) fn count(assigned: &[Vec<(u32, f32)>], truth: &Sparse) -> Vec<Counts> {
    let mut per_term = vec![Counts::default(); truth.cols()];
    for (protein, assigned) in assigned.iter().enumerate() {
        let known = row_indices(truth, protein);
        known.iter().for_each(|&term| per_term[term as usize].members += 1);
        for (term, _) in assigned {
            per_term[*term as usize].assigned += 1;
            per_term[*term as usize].hits += u32::from(known.binary_search(term).is_ok());
        }
    }
    per_term
}

impl F1Scores {
    pub fn new(per_term: &[Counts]) -> Self {
        let total = |part: &dyn Fn(&Counts) -> f64| per_term.iter().map(part).sum::<f64>();
        let precision = |counts: &Counts| ratio(counts.hits as f64, counts.assigned as f64);
        let recall = |counts: &Counts| ratio(counts.hits as f64, counts.members as f64);
        Self {
            micro: ratio(total(&|t| 2.0 * t.hits as f64), total(&|t| (t.assigned + t.members) as f64)),
            micro_paper: ratio(
                total(&|t| 2.0 * precision(t) * recall(t)),
                total(&|t| precision(t) + recall(t)),
            ),
            macro_mean: total(&|t| f_measure(precision(t), recall(t))) / per_term.len() as f64,
        }
    }
}

pub(crate) fn f_measure(precision: f64, recall: f64) -> f64 {
    ratio(2.0 * precision * recall, precision + recall)
}

/// An undefined ratio counts as 0.
fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
