//! MNet's propagation of unweighted labels, with every network weighing the same.

use super::by_aspect::{AspectMethod, Prepared};
use super::mnet::{self, Mnet};
use crate::propagate::Propagation;
use crate::{AspectProblem, Contribution, Error, Weighting, Weights};

#[derive(Debug)]
pub(crate) struct Uniform(pub Weights);

impl AspectMethod for Uniform {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let propagation = Propagation::new(problem, mnet::system(problem, &self.0.values));
        Box::new(move |proteins, sink| propagation.score(proteins, sink))
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.0)
    }

    fn explain(
        &self,
        problem: &AspectProblem,
        protein: u32,
        term: usize,
    ) -> Result<Option<Vec<Contribution>>, Error> {
        Mnet { weights: self.0.clone(), labels: Weighting::Unweighted }.explain(problem, protein, term)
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
