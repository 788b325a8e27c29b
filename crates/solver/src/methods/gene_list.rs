//! Every gene against one list, in GeneMANIA's way: [SW](super::sw) with a single column of labels.
//!
//! The labels b are 1 on the list, below 0 on negatives and 0 elsewhere. With c = b - mean(b), c c' is regressed
//! on an intercept and those networks that join two listed genes. Then (I + D - W) f = b. The negatives' label,
//! and the demand for an edge within the list, are ours.

use nalgebra::{DMatrix, DVector};

use super::sw;
use crate::kernel::Row;
use crate::sparse::{row_entries, row_sums};
use crate::system::{Solution, TOLERANCE};
use crate::{Error, Networks, Weights};

/// What all lists on the same networks share.
#[derive(Debug)]
pub struct ListRanker<'a> {
    networks: &'a Networks,
    /// Each network's row sums.
    degrees: Vec<Vec<f32>>,
    /// The left side of the regression, the intercept first.
    normal: DMatrix<f64>,
}

/// What was learned for one list.
#[derive(Clone, Debug)]
pub struct ListRanking {
    /// Equal, and marked as a fallback, if no network joins listed genes more than it joins others.
    pub weights: Weights,
    /// One for each gene, from -1 to 1. Exactly 0 without a path to a listed or negative gene.
    pub scores: Vec<f32>,
}

impl<'a> ListRanker<'a> {
    pub fn new(networks: &'a Networks) -> Self {
        let degrees: Vec<Vec<f32>> =
            networks.matrices().iter().map(|matrix| row_sums(matrix, |weight| weight)).collect();
        let mut normal = networks.gram().clone().insert_row(0, 0.0).insert_column(0, 0.0);
        normal[(0, 0)] = (networks.proteins() as f64).powi(2);
        for (at, degrees) in (1..).zip(&degrees) {
            let mass: f64 = degrees.iter().map(|&degree| f64::from(degree)).sum();
            (normal[(0, at)], normal[(at, 0)]) = (mass, mass);
            normal[(at, at)] += 1.0;
        }
        Self { networks, degrees, normal }
    }

    /// # Panics
    /// If a gene is not among the networks' proteins. No gene may be named twice.
    pub fn rank(&self, listed: &[u32], negatives: &[u32]) -> Result<ListRanking, Error> {
        let mut labels = vec![0.0; self.networks.proteins()];
        // Together the negatives never outweigh the list, or the weights would be learned for them.
        let negative = -(listed.len() as f32 / negatives.len() as f32).min(1.0);
        negatives.iter().for_each(|&gene| labels[gene as usize] = negative);
        listed.iter().for_each(|&gene| labels[gene as usize] = 1.0);
        let weights = self.weigh(&labels)?;

        let system = sw::system(self.networks, &weights.values);
        let panel: Vec<Row> =
            labels.iter().map(|&label| Row::from_fn(|lane| if lane == 0 { label } else { 0.0 })).collect();
        let mut solution = Solution::default();
        solution.reset(&system);
        system.solve(&panel, &mut solution, TOLERANCE)?;
        Ok(ListRanking { weights, scores: solution.x.iter().map(|row| row.0[0]).collect() })
    }

    fn weigh(&self, labels: &[f32]) -> Result<Weights, Error> {
        let marked: Vec<usize> = (0..labels.len()).filter(|&gene| labels[gene] != 0.0).collect();
        let mean = labels.iter().map(|&label| f64::from(label)).sum::<f64>() / labels.len() as f64;
        let (mut target, mut active) = (DVector::<f64>::zeros(self.normal.nrows()), vec![0]);
        for (at, (matrix, degrees)) in (1..).zip(self.networks.matrices().iter().zip(&self.degrees)) {
            // c'Wc, from the marked genes' rows alone.
            target[at] = mean * mean * self.normal[(0, at)];
            for &i in &marked {
                let near: f64 = row_entries(matrix, i).map(|(j, weight)| f64::from(weight * labels[j])).sum();
                target[at] += f64::from(labels[i]) * (near - 2.0 * mean * f64::from(degrees[i]));
            }
            // Otherwise a network would be rewarded for leaving the list out.
            let joins_listed =
                |&i: &usize| labels[i] > 0.0 && row_entries(matrix, i).any(|(j, _)| labels[j] > 0.0);
            active.extend(marked.iter().any(joins_listed).then_some(at));
        }
        sw::positive_regression(&self.normal, &target, active)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Example, assert_close, network};

    #[test]
    fn matches_a_dense_regression_and_solve() {
        let example = Example::new(13);
        // 24 genes of two modules, of which each network knows one at least.
        let (listed, others): (Vec<u32>, Vec<u32>) = (0..60).partition(|gene| gene % 5 % 2 == 1);
        for (count, negative) in [(0, 0.0), (4, -1.0), (30, -0.8)] {
            let negatives = &others[..count];
            let mut b = DVector::<f64>::zeros(example.networks.proteins());
            listed.iter().for_each(|&gene| b[gene as usize] = 1.0);
            negatives.iter().for_each(|&gene| b[gene as usize] = negative);
            let centred = b.add_scalar(-b.mean());
            let target = &centred * centred.transpose();
            let mut inputs = vec![target.map(|_| 1.0)];
            inputs.extend(example.dense_networks());
            let q = DMatrix::from_fn(4, 4, |m, k| inputs[m].dot(&inputs[k]) + f64::from(m == k && m > 0));
            let fit =
                q.lu().solve(&DVector::from_fn(4, |m, _| inputs[m].dot(&target))).unwrap().remove_row(0);
            assert!(fit.min() > 0.0, "this example is meant to drop no network");
            let weights = &fit / fit.sum();

            let found = ListRanker::new(&example.networks).rank(&listed, negatives).unwrap();
            assert_close(&found.weights.values, weights.as_slice(), 1e-5);
            let w = example.dense_composite(weights.as_slice());
            let f =
                (example.identity() + DMatrix::from_diagonal(&w.column_sum()) - w).lu().solve(&b).unwrap();
            let scores: Vec<f64> = found.scores.iter().map(|&score| f64::from(score)).collect();
            assert_close(&scores, f.as_slice(), 2e-4);
            assert_eq!(found.scores[Example::ISLAND[0]], 0.0);
        }
    }

    #[test]
    fn only_an_edge_within_the_list_earns_weight() {
        let networks = Networks::new(&[network(9, [(0, 1, 1.0), (2, 3, 1.0)]), network(9, [(5, 6, 1.0)])]);
        let weights = |listed: &[u32]| ListRanker::new(&networks).rank(listed, &[]).unwrap().weights;
        assert_eq!(weights(&[0, 1]).values, [1.0, 0.0]);
        for unconnected in [&[0][..], &[0, 2]] {
            assert!(weights(unconnected).fell_back);
            assert_eq!(weights(unconnected).values, [0.5, 0.5]);
        }
    }
}
