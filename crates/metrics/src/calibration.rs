//! How often predictions of each probability come true.

use mnet_graph::Sparse;
use mnet_graph::sparse::row_indices;
use serde::{Deserialize, Serialize};

use crate::scores::Scores;

const BINS: usize = 10;

/// The predictions in one tenth of the range from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CalibrationBin {
    /// How many there are.
    pub predictions: usize,
    right: usize,
    score_sum: f64,
}

impl CalibrationBin {
    /// The ten bins of the `scores` of those terms for which it `counts`.
    pub fn of(scores: &Scores, truth: &Sparse, counts: &[bool]) -> Vec<Self> {
        let place = |score: f32| ((score * BINS as f32) as usize).min(BINS - 1);
        let mut bins = vec![Self::default(); BINS];
        for protein in 0..truth.rows() {
            let row = scores.row(protein);
            for (&score, _) in row.iter().zip(counts).filter(|it| *it.1) {
                bins[place(score)].predictions += 1;
                bins[place(score)].score_sum += f64::from(score);
            }
            let right = row_indices(truth, protein).iter().filter(|&&term| counts[term as usize]);
            right.for_each(|&term| bins[place(row[term as usize])].right += 1);
        }
        bins
    }

    /// Their mean probability.
    pub fn mean_score(&self) -> f64 {
        self.score_sum / self.predictions as f64
    }

    /// The share of them that are true.
    pub fn share_right(&self) -> f64 {
        self.right as f64 / self.predictions as f64
    }

    /// Adds up several folds' bins.
    pub fn pool<'a>(folds: impl Iterator<Item = &'a [Self]>) -> Vec<Self> {
        let mut pooled: Vec<Self> = Vec::new();
        for bins in folds {
            pooled.resize(bins.len(), Self::default());
            for (sum, bin) in pooled.iter_mut().zip(bins) {
                sum.predictions += bin.predictions;
                sum.right += bin.right;
                sum.score_sum += bin.score_sum;
            }
        }
        pooled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_proteins_worked_on_paper() {
        let scores = Scores::new(3, vec![1.0, 0.25, 0.0, 0.9375, 0.25, 0.28125]);
        let fold = CalibrationBin::of(
            &scores,
            &mnet_graph::sparse::indicator_matrix(3, [vec![0, 1], vec![0]]),
            &[true; 3],
        );
        let pooled = CalibrationBin::pool([&fold[..], &fold[..]].into_iter());
        assert_eq!(
            pooled.iter().map(|bin| bin.predictions).collect::<Vec<_>>(),
            [2, 0, 6, 0, 0, 0, 0, 0, 0, 4]
        );
        assert_eq!((pooled[9].mean_score(), pooled[9].share_right()), (0.96875, 1.0));
        assert_eq!((pooled[2].share_right(), pooled[0].share_right()), (1.0 / 3.0, 0.0));
    }
}
