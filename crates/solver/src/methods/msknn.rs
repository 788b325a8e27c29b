//! MS-kNN, multi-source k nearest neighbours, as we reconstruct it.
//!
//! In each network a protein's heaviest training neighbours vote for their labels with their edges' weights,
//! and the networks' votes are averaged. Ties between neighbours go to the lower identifier.
//!
//! | Parameter | Default | Range |
//! |---|---|---|
//! | `neighbours` | 20 | 1 to 100 |

use mnet_learn::TopK;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Method;
use crate::sparse::{row_entries, row_indices};
use crate::{Description, Error, Parameter, Problem, Settings, Sink, Tile};

const NEIGHBOURS: Parameter = Parameter {
    name: "neighbours",
    default: Some(20.0),
    range: &[1.0, 5.0, 10.0, 20.0, 50.0, 100.0],
    allows: |neighbours| neighbours >= 1.0 && neighbours.fract() == 0.0,
    expected: "a whole number from 1 up",
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Msknn {
    neighbours: usize,
}

impl Method for Msknn {
    const DESCRIPTION: Description = Description {
        name: "msknn",
        about: "votes of each network's nearest labelled neighbours",
        weighs_labels: false,
        parameters: &[NEIGHBOURS],
    };

    fn fit(_: &Problem, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { neighbours: settings.require(&NEIGHBOURS)? as usize })
    }

    // Votes and labels are both sparse, so adding them up directly beats the panel kernel.
    fn score(&self, problem: &Problem, proteins: &[u32], sink: Sink) -> Result<(), Error> {
        let (terms, networks) = (problem.terms.len(), problem.networks.count() as f32);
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
            sink(Tile { places: &[place], terms: 0..terms, values: &votes });
        });
        Ok(())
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
