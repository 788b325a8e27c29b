//! The metrics of terms, over folds that together test each protein once.
//!
//! A fold's own values depend on its size: a term without a test member has an F1 of 0, and among few proteins a
//! member easily comes first. Pooling the folds before any term is judged removes that.

use mnet_learn::MeanSd;
use rayon::prelude::*;

use crate::f1::{Counts, F1Scores};
use crate::measures::{Measures, Metric};
use crate::term_fold::TermFold;

/// How good the scores of each term are, over several folds.
#[derive(Clone, Debug)]
pub struct Pooled {
    /// In the order of the terms.
    pub terms: Vec<TermMeasures>,
    f1: F1Scores,
}

/// How well a term's members are ranked. Both are NaN if none of them was tested.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TermMeasures {
    /// The mean over its members of the share of their fold's other proteins that they outscore.
    pub auc: f64,
    /// The average precision when all folds' proteins are ranked together.
    pub ap: f64,
}

impl Pooled {
    /// The metrics that pooling changes, since they judge each term on its own.
    pub const METRICS: [Metric; 4] = [Metric::MicroF1Paper, Metric::MacroF1, Metric::Fauc, Metric::MacroAp];

    /// Pools `folds` that have the same terms and no test protein in common.
    pub fn new(folds: &[&Measures]) -> Self {
        let term = |term: usize| {
            let folds: Vec<&TermFold> = folds.iter().map(|fold| &fold.terms[term]).collect();
            let counts: Counts = folds.iter().map(|fold| fold.counts).sum();
            (TermMeasures { auc: auc(&folds), ap: average_precision(&folds) }, counts)
        };
        let count = folds.first().map_or(0, |fold| fold.terms.len());
        let (terms, counts): (Vec<_>, Vec<_>) = (0..count).into_par_iter().map(term).unzip();
        Self { terms, f1: F1Scores::new(&counts) }
    }

    /// NaN for a metric that is not among [`METRICS`](Self::METRICS).
    pub fn get(&self, metric: Metric) -> f64 {
        match metric {
            Metric::MicroF1Paper => self.f1.micro_paper,
            Metric::MacroF1 => self.f1.macro_mean,
            Metric::Fauc => MeanSd::of(self.terms.iter().map(|term| term.auc)).mean,
            Metric::MacroAp => MeanSd::of(self.terms.iter().map(|term| term.ap)).mean,
            _ => f64::NAN,
        }
    }
}

/// Only within folds: across them, a member meets scores that were trained with its own label, which biases an AUC.
fn auc(folds: &[&TermFold]) -> f64 {
    let defined = || folds.iter().filter_map(|fold| Some((fold.auc?, fold.members.len() as f64)));
    defined().map(|(auc, members)| auc * members).sum::<f64>() / defined().map(|it| it.1).sum::<f64>()
}

fn average_precision(folds: &[&TermFold]) -> f64 {
    let mut scores: Vec<f32> =
        folds.iter().flat_map(|fold| &fold.members).map(|member| member.score).collect();
    scores.sort_unstable_by(|a, b| b.total_cmp(a));
    let mut sum = 0.0;
    for (own, fold) in folds.iter().enumerate() {
        for member in &fold.members {
            let found = scores.partition_point(|&score| score >= member.score) as f64;
            let others = folds.iter().enumerate().filter(|&(at, _)| at != own);
            let share = f64::from(member.outsiders_level) / f64::from(fold.outsiders.max(1));
            let wrong: f64 = others.map(|(_, other)| other.outsiders_reaching(member.score, share)).sum();
            sum += found / (found + f64::from(member.outsiders_level) + wrong);
        }
    }
    sum / scores.len() as f64
}

#[cfg(test)]
mod tests {
    use mnet_graph::sparse::indicator_matrix;
    use rand::RngExt;

    use super::*;
    use crate::Scores;

    #[test]
    fn the_number_of_folds_changes_their_mean_and_not_the_pooled_value() {
        let (proteins, terms, mut random) = (1200, 30, mnet_learn::generator(1, "test"));
        let mut cell = |term: usize| {
            let is_member = random.random_bool(0.01 + 0.002 * term as f64);
            // A tenth of the scores tie at zero.
            let score = random.random_range(-0.1..1.0f32).max(0.0).powi(8);
            (score + f32::from(is_member) * random.random_range(0.0..0.9), is_member || term == 0)
        };
        let rows: Vec<Vec<(f32, bool)>> =
            (0..proteins).map(|_| (0..terms).map(&mut cell).collect()).collect();
        let measure = |rows: &[Vec<(f32, bool)>]| {
            let truth =
                rows.iter().map(|row| (0..).zip(row).filter(|(_, cell)| cell.1).map(|(term, _)| term));
            let scores = Scores::new(terms, rows.iter().flatten().map(|cell| cell.0).collect());
            Measures::new(&scores, &indicator_matrix(terms, truth), 3)
        };
        let whole = measure(&rows);
        for (count, allowed) in [(1, 1e-12), (5, 0.003), (100, 1e-12)] {
            let folds: Vec<Measures> = rows.chunks(proteins / count).map(measure).collect();
            let pooled = Pooled::new(&folds.iter().collect::<Vec<_>>());
            let gap = |metric| (pooled.get(metric) - whole.get(metric)).abs();
            assert!(gap(Metric::MacroF1) < 1e-12 && gap(Metric::MicroF1Paper) < 1e-12, "{count}");
            assert!(
                gap(Metric::MacroAp) < allowed && gap(Metric::Fauc) < 0.01,
                "{count}: {}",
                gap(Metric::MacroAp)
            );
            let mean = MeanSd::of(folds.iter().map(|fold| fold.get(Metric::MacroAp))).mean;
            assert_eq!(mean - whole.get(Metric::MacroAp) > 0.1, count == 100);
        }
    }
}
