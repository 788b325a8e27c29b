//! MNet's propagation of unweighted labels, with every network weighing the same.

use serde::{Deserialize, Serialize};

use super::Method;
use crate::propagate::Propagation;
use crate::{Description, Error, Problem, Settings, Sink, Weights};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Uniform(Weights);

impl Method for Uniform {
    const DESCRIPTION: Description = Description {
        name: "uniform",
        about: "MNet's propagation with equal weights",
        weighs_labels: false,
        parameters: &[],
    };

    fn fit(problem: &Problem, _: &Settings) -> Result<Self, Error> {
        Ok(Self(Weights::scaled(problem.equal_weights())))
    }

    fn score(&self, problem: &Problem, proteins: &[u32], sink: Sink) -> Result<(), Error> {
        Propagation::new(problem, super::mnet::system(problem, &self.0.values)).score(proteins, sink)
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Example;

    #[test]
    fn matches_the_dense_closed_form() {
        let example = Example::new(9);
        let laplacian = example.identity() - example.dense_composite(&[1.0 / 3.0; 3]);
        let f = example.dense_solve(example.dense_clamp() + &laplacian * &laplacian);
        example.assert_scores(&example.fit("uniform", []), &f);
    }
}
