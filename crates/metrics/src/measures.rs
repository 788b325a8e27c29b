//! The metrics of one fold. `docs/methods.md` defines them.

use std::ops::Range;

use mnet_graph::Sparse;
use mnet_graph::sparse::row_indices;
use mnet_learn::{MeanSd, Ranking};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::calibration::CalibrationBin;
use crate::f1::{self, Counts, F1Scores};
use crate::fmax::{self, CurvePoint};
use crate::hierarchy::Hierarchy;
use crate::scores::{Rows, Scores, SparseScores};
use crate::term_fold::{Column, TermFold};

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
    /// Fmax with each term counted as its information accretion. It needs an ontology.
    WeightedFmax,
}

impl Metric {
    /// Those that need no ontology, in the order of the result tables.
    pub const ALL: [Self; 7] =
        [Self::MicroF1, Self::MicroF1Paper, Self::MacroF1, Self::Fmax, Self::Fauc, Self::Pauc, Self::MacroAp];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["micro_f1", "micro_f1_paper", "macro_f1", "fmax", "fauc", "pauc", "macro_ap", "weighted_fmax"]
            [self as usize]
    }
}

/// How good one fold's scores are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measures {
    /// In the order of [`Metric`].
    values: Vec<f64>,
    /// Protein-centric precision against recall, from high thresholds to low.
    pub curve: Vec<CurvePoint>,
    /// What [`Pooled`](crate::Pooled) needs of each term. It is large, and can be dropped afterwards.
    pub terms: Vec<TermFold>,
    /// The share of the terms that no test protein has.
    pub terms_untested: f64,
    /// Empty unless the scores are probabilities.
    pub calibration: Vec<CalibrationBin>,
}

impl Measures {
    /// Compares `scores` with `truth`, which has the same shape and a label in every row.
    pub fn new(scores: &Scores, truth: &Sparse, top_k: usize) -> Self {
        Self::with_priorities(scores, truth, top_k, &vec![1.0; truth.cols()])
    }

    /// The same with the weighted Fmax, for which each term gets the highest score at or below it.
    pub fn with_weighted_fmax(self, scores: &Scores, truth: &Sparse, hierarchy: &Hierarchy) -> Self {
        self.with_weighted(&hierarchy.propagate(scores), truth, Some(hierarchy))
    }

    fn with_weighted(mut self, propagated: &dyn Rows, truth: &Sparse, hierarchy: Option<&Hierarchy>) -> Self {
        self.values.truncate(Metric::ALL.len());
        self.values.extend(hierarchy.map(|it| fmax::fmax(propagated, truth, Some(&it.accretion)).0));
        self
    }

    /// Like [`new`](Self::new), but a protein's best terms are picked by score times the term's priority.
    pub fn with_priorities(scores: &Scores, truth: &Sparse, top_k: usize, priorities: &[f32]) -> Self {
        let mut true_scores = vec![Vec::new(); truth.cols()];
        add_true_scores(&mut true_scores, scores, truth);
        let ((assigned, fmax), (by_protein, by_term)) = rayon::join(
            || (f1::assign(scores, truth.rows(), top_k, priorities), fmax::fmax(scores, truth, None)),
            || (rank_proteins(scores, truth), rank_terms(scores, truth, &true_scores)),
        );
        Self::from_parts(f1::count(&assigned, truth), fmax, &by_protein, by_term, true_scores)
    }

    /// Like [`with_priorities`](Self::with_priorities), for probabilities that need not all be in memory. With a
    /// `hierarchy`, in which none may be below a descendant's, it adds the weighted Fmax.
    ///
    /// It asks for the `scores` of a `block` of rows at a time, and lets `visit` see each block once. Several blocks
    /// are asked for twice, and Fmax then tries no threshold between 0 and a thousandth.
    pub fn in_blocks<E>(
        truth: &Sparse,
        (top_k, priorities): (usize, &[f32]),
        hierarchy: Option<&Hierarchy>,
        block: usize,
        scores: impl Fn(Range<usize>) -> Result<Scores, E>,
        mut visit: impl FnMut(Range<usize>, &Scores),
    ) -> Result<Self, E> {
        const LEAST_KEPT: f32 = 1e-3;
        let (proteins, terms) = truth.shape();
        if proteins <= block {
            let scores = scores(0..proteins)?;
            visit(0..proteins, &scores);
            return Ok(Self::with_priorities(&scores, truth, top_k, priorities)
                .with_weighted(&scores, truth, hierarchy));
        }
        let blocks = || (0..proteins).step_by(block).map(|first| first..proteins.min(first + block));
        let (mut assigned, mut by_protein, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        let mut true_scores = vec![Vec::new(); terms];
        for rows in blocks() {
            let (scores, truth) = (scores(rows.clone())?, truth.slice_outer(rows.clone()).to_owned());
            assigned.extend(f1::assign(&scores, rows.len(), top_k, priorities));
            by_protein.extend(rank_proteins(&scores, &truth));
            add_true_scores(&mut true_scores, &scores, &truth);
            kept.par_extend((0..rows.len()).into_par_iter().map(|row| {
                (0..).zip(scores.row(row).iter().copied()).filter(|&(_, score)| score >= LEAST_KEPT).collect()
            }));
            visit(rows, &scores);
        }
        let mut by_term = vec![Column::default(); terms];
        for rows in blocks() {
            let parts = rank_terms(&scores(rows.clone())?, &truth.slice_outer(rows).to_owned(), &true_scores);
            by_term.iter_mut().zip(parts).for_each(|(whole, part)| whole.join(&part));
        }
        let kept = SparseScores { terms, rows: kept };
        let (counts, fmax) = (f1::count(&assigned, truth), fmax::fmax(&kept, truth, None));
        Ok(Self::from_parts(counts, fmax, &by_protein, by_term, true_scores)
            .with_weighted(&kept, truth, hierarchy))
    }

    fn from_parts(
        counts: Vec<Counts>,
        (fmax, curve): (f64, Vec<CurvePoint>),
        by_protein: &[Ranking],
        by_term: Vec<Column>,
        true_scores: Vec<Vec<f32>>,
    ) -> Self {
        let mean = |measure: fn(&Ranking) -> Option<f64>| {
            MeanSd::of(by_term.iter().filter_map(|term| measure(&term.ranking))).mean
        };
        let (fauc, macro_ap) = (mean(Ranking::auc), mean(Ranking::average_precision));
        let (f1, pauc) =
            (F1Scores::new(&counts), MeanSd::of(by_protein.iter().filter_map(Ranking::auc)).mean);
        let values = vec![f1.micro, f1.micro_paper, f1.macro_mean, fmax, fauc, pauc, macro_ap];
        let terms_untested = counts.iter().filter(|it| it.members == 0).count() as f64 / counts.len() as f64;
        let terms = by_term.into_iter().zip(true_scores).zip(counts);
        let terms = terms.map(|((column, scores), counts)| TermFold::new(column, scores, counts)).collect();
        Self { values, curve, terms, terms_untested, calibration: Vec::new() }
    }

    /// NaN where the fold does not define the metric, as for an AUC with one class.
    pub fn get(&self, metric: Metric) -> f64 {
        self.values.get(metric as usize).copied().unwrap_or(f64::NAN)
    }

    /// The metrics that were measured.
    pub fn metrics(&self) -> Vec<Metric> {
        Metric::ALL.into_iter().chain([Metric::WeightedFmax]).take(self.values.len()).collect()
    }
}

fn rank_proteins(scores: &Scores, truth: &Sparse) -> Vec<Ranking> {
    (0..truth.rows())
        .into_par_iter()
        .map(|row| Ranking::new(scores.row(row), row_indices(truth, row)))
        .collect()
}

/// Adds to each term's list the scores of its members.
fn add_true_scores(by_term: &mut [Vec<f32>], scores: &Scores, truth: &Sparse) {
    for row in 0..truth.rows() {
        row_indices(truth, row)
            .iter()
            .for_each(|&term| by_term[term as usize].push(scores.row(row)[term as usize]));
    }
}

fn rank_terms(scores: &Scores, truth: &Sparse, true_scores: &[Vec<f32>]) -> Vec<Column> {
    /// A cache line of each row is turned into columns at a time.
    const BLOCK: usize = 16;
    let ((proteins, terms), members) = (truth.shape(), truth.transpose_view().to_csr());
    let blocks = (0..terms).into_par_iter().step_by(BLOCK).flat_map_iter(|first| {
        let block = first..terms.min(first + BLOCK);
        let mut columns = vec![0.0; block.len() * proteins];
        for protein in 0..proteins {
            for (column, &score) in scores.row(protein)[block.clone()].iter().enumerate() {
                columns[column * proteins + protein] = score;
            }
        }
        let ranked = block.zip(columns.chunks_mut(proteins));
        ranked
            .map(|(term, column)| Column::new(column, row_indices(&members, term), true_scores[term].clone()))
            .collect::<Vec<_>>()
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
    fn blocks_of_rows_give_the_metrics_of_the_whole() {
        let (proteins, terms) = (50, 40);
        let is_true = |cell: usize| cell % terms == cell / terms % 7 || cell.is_multiple_of(11);
        let score = |cell: usize| ((cell * 37 % 23) as f32 / 46.0 + 0.3 * f32::from(is_true(cell))).powi(4);
        let scores = |rows: Range<usize>| {
            Scores::new(terms, (rows.start * terms..rows.end * terms).map(score).collect())
        };
        let truth =
            (0..proteins).map(|row| (0..terms as u32).filter(move |&it| is_true(row * terms + it as usize)));
        let (truth, mut seen) = (indicator_matrix(terms, truth), Vec::new());
        let (ask, visit) = (|rows| Ok::<_, ()>(scores(rows)), |rows, _: &Scores| seen.push(rows));
        let parts = Measures::in_blocks(&truth, (3, &[1.0; 40]), None, 20, ask, visit).unwrap();
        let whole = Measures::new(&scores(0..proteins), &truth, 3);
        assert_eq!((&parts.values, &parts.terms), (&whole.values, &whole.terms));
        assert_eq!(seen, [0..20, 20..40, 40..50]);
    }

    #[test]
    fn a_term_that_every_protein_has_defines_no_auc() {
        let measures = Measures::new(&Scores::new(1, vec![0.2, -0.4]), &indicator_matrix(1, [[0], [0]]), 5);
        assert!(measures.get(Metric::Fauc).is_nan() && measures.get(Metric::Pauc).is_nan());
        assert_eq!(measures.get(Metric::Fmax), 1.0);
    }
}
