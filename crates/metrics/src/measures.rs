//! The seven metrics of one fold. `docs/methods.md` defines them.

use mnet_graph::Sparse;
use mnet_graph::sparse::row_indices;
use mnet_learn::{MeanSd, Ranking};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::calibration::{self, CalibrationBin};
use crate::f1;
use crate::fmax::{self, CurvePoint};
use crate::scores::Scores;

/// A measure of predictions, where higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// F1 of all (protein, term) pairs, when each protein is given its k best terms.
    MicroF1,
    /// MicroF1 as the paper's formula has it, from sums of each term's precision and recall.
    MicroF1Paper,
    /// The mean of each term's F1.
    MacroF1,
    /// The best protein-centric F1 at any threshold.
    Fmax,
    /// The mean of each term's area under the ROC curve.
    Fauc,
    /// The mean of each protein's area under the ROC curve.
    Pauc,
    /// The mean of each term's average precision.
    MacroAp,
}

impl Metric {
    /// In the order of the result tables.
    pub const ALL: [Self; 7] =
        [Self::MicroF1, Self::MicroF1Paper, Self::MacroF1, Self::Fmax, Self::Fauc, Self::Pauc, Self::MacroAp];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["micro_f1", "micro_f1_paper", "macro_f1", "fmax", "fauc", "pauc", "macro_ap"][self as usize]
    }
}

/// How good one fold's scores are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measures {
    values: [f64; 7],
    /// Protein-centric precision against recall, from high thresholds to low.
    pub curve: Vec<CurvePoint>,
    /// Each term's average precision; NaN where no test protein has the term.
    pub term_precision: Vec<f32>,
    /// Empty unless the scores are probabilities.
    pub calibration: Vec<CalibrationBin>,
}

impl Measures {
    /// Compares `scores` with `truth`, which has the same shape and a label in every row.
    pub fn new(scores: &Scores, truth: &Sparse, top_k: usize) -> Self {
        Self::with_priorities(scores, truth, top_k, &vec![1.0; truth.cols()])
    }

    /// The same with the calibration, for scores that are probabilities.
    pub fn with_calibration(self, scores: &Scores, truth: &Sparse) -> Self {
        Self { calibration: calibration::bins(scores, truth), ..self }
    }

    /// Like [`new`](Self::new), but a protein's best terms are picked by score times the term's priority.
    pub fn with_priorities(scores: &Scores, truth: &Sparse, top_k: usize, priorities: &[f32]) -> Self {
        let ((f1, (fmax, curve)), (by_protein, by_term)) = rayon::join(
            || (f1::f1_scores(scores, truth, top_k, priorities), fmax::fmax(scores, truth)),
            || (rank_proteins(scores, truth), rank_terms(scores, truth)),
        );
        let precision = || by_term.iter().map(|term| term.average_precision().unwrap_or(f64::NAN));
        let mean_auc = |rankings: &[Ranking]| MeanSd::of(rankings.iter().filter_map(Ranking::auc)).mean;
        let values = Metric::ALL.map(|metric| match metric {
            Metric::MicroF1 => f1.micro,
            Metric::MicroF1Paper => f1.micro_paper,
            Metric::MacroF1 => f1.macro_mean,
            Metric::Fmax => fmax,
            Metric::Fauc => mean_auc(&by_term),
            Metric::Pauc => mean_auc(&by_protein),
            Metric::MacroAp => MeanSd::of(precision()).mean,
        });
        Self {
            values,
            curve,
            term_precision: precision().map(|value| value as f32).collect(),
            calibration: Vec::new(),
        }
    }

    /// NaN where the fold does not define the metric, as for an AUC with one class.
    pub fn get(&self, metric: Metric) -> f64 {
        self.values[metric as usize]
    }
}

fn rank_proteins(scores: &Scores, truth: &Sparse) -> Vec<Ranking> {
    (0..truth.rows())
        .into_par_iter()
        .map(|row| Ranking::new(scores.row(row), row_indices(truth, row)))
        .collect()
}

fn rank_terms(scores: &Scores, truth: &Sparse) -> Vec<Ranking> {
    /// A cache line of each row is turned into columns at a time.
    const BLOCK: usize = 16;
    let (proteins, terms) = truth.shape();
    let members = truth.transpose_view().to_csr();
    let blocks = (0..terms).into_par_iter().step_by(BLOCK).flat_map_iter(|first| {
        let block = first..terms.min(first + BLOCK);
        let mut columns = vec![0.0; block.len() * proteins];
        for protein in 0..proteins {
            for (column, &score) in scores.row(protein)[block.clone()].iter().enumerate() {
                columns[column * proteins + protein] = score;
            }
        }
        let ranked = block.zip(columns.chunks(proteins));
        ranked.map(|(term, column)| Ranking::new(column, row_indices(&members, term))).collect::<Vec<_>>()
    });
    blocks.collect()
}

#[cfg(test)]
mod tests {
    use mnet_graph::sparse::indicator_matrix;

    use super::*;

    #[test]
    fn three_proteins_with_ties_worked_on_paper() {
        let scores = Scores::new(3, vec![0.9, 0.5, 0.5, 0.5, 0.5, 0.1, 0.0, 0.0, 0.0]);
        let truth = indicator_matrix(3, [vec![0, 2], vec![1], vec![2]]);
        let measures = Measures::new(&scores, &truth, 2);
        // Ties go to the lower term, so all three are assigned terms 0 and 1. Each of those then has
        // precision 1/3, recall 1 and F1 1/2; term 2 has nothing.
        let expected = [
            (Metric::MicroF1, 2.0 * 2.0 / (6.0 + 4.0)),
            (Metric::MicroF1Paper, (4.0 / 3.0) / (8.0 / 3.0)),
            (Metric::MacroF1, 1.0 / 3.0),
            // At threshold 0, precision is (2/3 + 1/3 + 1/3)/3 = 4/9 and recall 1, so F is 8/13.
            // At 0.5, precision is (2/3 + 1/2)/2 = 7/12 and recall 2/3, so F is 28/45, which is more.
            (Metric::Fmax, 28.0 / 45.0),
            (Metric::Fauc, (1.0 + 0.75 + 0.5) / 3.0),
            (Metric::Pauc, (0.75 + 0.75 + 0.5) / 3.0),
            (Metric::MacroAp, (1.0 + 0.5 + (1.0 + 2.0 / 3.0) / 2.0) / 3.0),
        ];
        for (metric, value) in expected {
            assert!((measures.get(metric) - value).abs() < 1e-12, "{metric:?}: {}", measures.get(metric));
        }
    }

    #[test]
    fn a_term_that_every_protein_has_defines_no_auc() {
        let measures = Measures::new(&Scores::new(1, vec![0.2, -0.4]), &indicator_matrix(1, [[0], [0]]), 5);
        assert!(measures.get(Metric::Fauc).is_nan() && measures.get(Metric::Pauc).is_nan());
        assert_eq!(measures.get(Metric::Fmax), 1.0);
    }
}
