//! How often predictions of each probability come true.

use mnet_graph::Sparse;
use mnet_solver::{Scores, row_indices};
use serde::{Deserialize, Serialize};

const TENTHS: usize = 10;

/// The predictions in one tenth of the range from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tenth {
    pub predictions: usize,
    right: usize,
    score_sum: f64,
}

impl Tenth {
    pub fn mean_score(&self) -> f64 {
        self.score_sum / self.predictions as f64
    }

    pub fn share_right(&self) -> f64 {
        self.right as f64 / self.predictions as f64
    }

    /// Adds up several folds' tenths.
    pub(crate) fn pool<'a>(folds: impl Iterator<Item = &'a [Self]>) -> Vec<Self> {
        let mut pooled: Vec<Self> = Vec::new();
        for tenths in folds {
            pooled.resize(tenths.len(), Self::default());
            for (sum, tenth) in pooled.iter_mut().zip(tenths) {
                sum.predictions += tenth.predictions;
                sum.right += tenth.right;
                sum.score_sum += tenth.score_sum;
            }
        }
        pooled
    }
}

pub(super) fn tenths(scores: &Scores, truth: &Sparse) -> Vec<Tenth> {
    let place = |score: f32| ((score * TENTHS as f32) as usize).min(TENTHS - 1);
    let mut tenths = vec![Tenth::default(); TENTHS];
    for protein in 0..truth.rows() {
        let row = scores.row(protein);
        for &score in row {
            tenths[place(score)].predictions += 1;
            tenths[place(score)].score_sum += f64::from(score);
        }
        row_indices(truth, protein).iter().for_each(|&term| tenths[place(row[term as usize])].right += 1);
    }
    tenths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_proteins_worked_on_paper() {
        let scores = Scores::new(3, vec![1.0, 0.25, 0.0, 0.9375, 0.25, 0.28125]);
        let fold = tenths(&scores, &mnet_solver::indicator_matrix(3, [vec![0, 1], vec![0]]));
        let pooled = Tenth::pool([&fold[..], &fold[..]].into_iter());
        assert_eq!(
            pooled.iter().map(|tenth| tenth.predictions).collect::<Vec<_>>(),
            [2, 0, 6, 0, 0, 0, 0, 0, 0, 4]
        );
        assert_eq!((pooled[9].mean_score(), pooled[9].share_right()), (0.96875, 1.0));
        assert_eq!((pooled[2].share_right(), pooled[0].share_right()), (1.0 / 3.0, 0.0));
    }
}
