//! MS-kNN, multi-source k nearest neighbours, as we reconstruct it.
//!
//! In each network a protein's heaviest training neighbours vote for their labels with their edges' weights,
//! and the networks' votes are averaged. Ties between neighbours go to the lower identifier.

use mnet_learn::TopK;
use rayon::prelude::*;

use super::by_aspect::{AspectMethod, Prepared};
use crate::sparse::{row_entries, row_indices};
use crate::{AspectProblem, DenseTile};

#[derive(Debug)]
pub(crate) struct Msknn {
    pub neighbours: usize,
}

impl AspectMethod for Msknn {
    // Votes and labels are both sparse, so adding them up directly beats the panel kernel.
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let (terms, networks) = (problem.terms.len(), problem.networks.count() as f32);
        Box::new(move |proteins, sink| {
            proteins.par_iter().enumerate().for_each(|(place, &protein)| {
                mnet_interrupt::checkpoint();
                let mut votes = vec![0.0; terms];
                for matrix in problem.networks.matrices() {
                    let mut nearest = TopK::new(self.neighbours);
                    let voters =
                        row_entries(matrix, protein as usize).filter(|&(other, _)| problem.trained[other]);
                    voters.for_each(|(other, weight)| nearest.offer(other as u32, weight));
                    for (other, weight) in nearest.ranked() {
                        for &term in row_indices(&problem.labels, other as usize) {
                            votes[term as usize] += weight / networks;
                        }
                    }
                }
                sink(DenseTile { places: &[place], terms: 0..terms, values: &votes });
            });
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use crate::testing::Example;

    #[test]
    fn matches_dense_networks_cut_to_their_heaviest_entries() {
        let example = Example::new(14);
        let cut = |network: &DMatrix<f64>| {
            let w = network * example.dense_clamp();
            let heavier = |i: usize, j: usize| w.row(i).iter().filter(|&&other| other > w[(i, j)]).count();
            DMatrix::from_fn(w.nrows(), w.ncols(), |i, j| if heavier(i, j) < 2 { w[(i, j)] } else { 0.0 })
        };
        let votes: DMatrix<f64> = example.dense_networks().iter().map(cut).sum();
        example.assert_scores(
            &example.fit("msknn", [("neighbours", 2.0)]),
            &(votes * example.dense_labels() / 3.0),
        );
    }
}
