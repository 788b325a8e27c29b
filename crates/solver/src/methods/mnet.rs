//! MNet (Yu, Zhu, Domeniconi and Guo, 2015).
//!
//! Minimises ||K - W||^2 + lambda (||(I - W)F||^2 + tr((F - Z)' H (F - Z))) over F and W = sum alpha_m W_m with
//! alpha >= 0, one after the other. K is a target made from the labels, Z the weighted labels, and H marks the
//! training proteins. Scaling alpha to sum 1 after each step is ours: without it W outgrows I.

use nalgebra::DVector;

use super::by_aspect::{AspectMethod, Prepared};
use super::explain::contributions;
use crate::propagate::Propagation;
use crate::system::{Form, System};
use crate::weights::{Traces, Wanted, alternate, minimise_nonnegative};
use crate::{AspectProblem, Contribution, Error, Settings, Weighting, Weights};

#[derive(Debug)]
pub(crate) struct Mnet {
    pub weights: Weights,
    pub labels: Weighting,
}

impl Mnet {
    pub fn fit(problem: &AspectProblem, lambda: f64, settings: &Settings) -> Result<Self, Error> {
        let (gram, alignment) =
            (problem.networks.gram(), DVector::from_row_slice(problem.target_alignment()));
        let weights = if lambda == 0.0 || problem.networks.count() == 1 {
            // F cannot move the weights.
            Weights::scaled(minimise_nonnegative(gram, &alignment)?)
        } else {
            alternate(
                problem,
                settings,
                problem.equal_weights(),
                |weights| system(problem, weights),
                |panels| {
                    let Traces { mu, theta } = Traces::new(&problem.networks, panels, Wanted::MuAndTheta);
                    minimise_nonnegative(&(gram + theta * lambda), &(&alignment + mu * lambda))
                },
            )?
        };
        Ok(Self { weights, labels: settings.labels() })
    }
}

impl AspectMethod for Mnet {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let plain = Propagation::new(problem, system(problem, &self.weights.values));
        let propagation = Propagation { term_weights: problem.term_weights(self.labels), ..plain };
        Box::new(move |proteins, sink| propagation.score(proteins, sink))
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.weights)
    }

    fn explain(
        &self,
        problem: &AspectProblem,
        protein: u32,
        term: usize,
    ) -> Result<Option<Vec<Contribution>>, Error> {
        let (weights, label) = (&self.weights.values, problem.term_weights(self.labels)[term]);
        contributions(problem, &system(problem, weights), weights, label.into(), protein, term).map(Some)
    }
}

/// H + (I - W)'(I - W).
pub(super) fn system(problem: &AspectProblem, weights: &[f64]) -> System {
    System::new(Form::Squared, problem.networks.tiled_composite(weights), problem.clamp(weights))
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::Networks;
    use crate::sparse::indicator_matrix;
    use crate::testing::{Example, Trained, assert_close, network, settings};

    fn dense_f(example: &Example, weights: &[f64], z: &DMatrix<f64>) -> DMatrix<f64> {
        let laplacian = example.identity() - example.dense_composite(weights);
        // The pseudo-inverse leaves proteins that no label reaches at zero.
        (example.dense_clamp() + &laplacian * &laplacian).pseudo_inverse(1e-9).unwrap() * z
    }

    fn weighted_labels(example: &Example) -> DMatrix<f64> {
        let y = example.dense_labels();
        &y * DMatrix::from_diagonal(&y.row_sum_tr().map(|size| (y.sum() / size.max(1.0)).ln()))
    }

    fn dense_weights(example: &Example, lambda: f64, z: &DMatrix<f64>) -> Vec<f64> {
        let (w, k) = (example.dense_networks(), example.dense_target());
        crate::testing::dense_rounds(3, |weights| {
            let f = dense_f(example, weights, z);
            let a = DMatrix::from_fn(3, 3, |m, n| w[m].dot(&w[n]) + lambda * (&w[m] * &f).dot(&(&w[n] * &f)));
            let b = DVector::from_fn(3, |m, _| w[m].dot(&k) + lambda * f.dot(&(&w[m] * &f)));
            minimise_nonnegative(&a, &b).unwrap()
        })
    }

    #[test]
    fn weights_and_scores_match_the_dense_closed_form() {
        let example = Example::new(5);
        let cases = [(1.0, Weighting::Weighted), (0.0, Weighting::Weighted), (100.0, Weighting::Unweighted)];
        for (lambda, labels) in cases {
            let z = if labels == Weighting::Weighted {
                weighted_labels(&example)
            } else {
                example.dense_labels()
            };
            let settings = settings("mnet", [("lambda", lambda)]).with_labels(labels);
            let fitted = Trained::new(example.problem(), settings);
            let weights = &fitted.weights().unwrap().values;
            assert!(
                weights.iter().filter(|&&weight| weight > 0.05).count() > 1,
                "a corner would hide errors"
            );
            assert_close(weights, &dense_weights(&example, lambda, &z), 1e-3);
            example.assert_scores(&fitted, &dense_f(&example, weights, &z));
        }
    }

    #[test]
    fn the_sketch_stays_near_the_exact_weights() {
        let example = Example::new(6);
        let mut sketched = settings("mnet", []);
        sketched.exact = false;
        let [exact, sketched] =
            [settings("mnet", []), sketched].map(|s| Mnet::fit(&example.problem(), 1.0, &s).unwrap().weights);
        assert_ne!(exact.values, sketched.values);
        assert!(sketched.values.iter().zip(&exact.values).map(|(a, b)| (a - b).abs()).sum::<f64>() < 0.1);
    }

    #[test]
    fn a_protein_that_no_label_reaches_scores_exactly_zero() {
        let example = Example::new(7);
        let (problem, island) = (example.problem(), Example::ISLAND.map(|protein| protein as u32));
        let fitted = Trained::new(problem, settings("mnet", []));
        let scores = fitted.scores(&island);
        assert!(scores.row(0).iter().chain(scores.row(1)).all(|&score| score == 0.0));
        assert_eq!(fitted.scorer().linked(0).iter().filter(|&&linked| !linked).count(), 2);
    }

    #[test]
    fn a_score_does_not_depend_on_which_other_proteins_are_asked_for() {
        let example = Example::new(8);
        let problem = example.problem();
        let fitted = Trained::new(problem, settings("mnet", []));
        let (alone, among) = (fitted.scores(&[9]), fitted.scores(&[0, 4, 9, 50]));
        assert_eq!(alone.row(0), among.row(2));
    }

    #[test]
    fn the_end_of_an_unlabelled_chain_is_solved_by_terms() {
        let networks = Networks::new(&[network(30, (0..29).map(|at| (at, at + 1, 1.0)))]);
        let terms = vec![mnet_graph::Term::default(); 70];
        let labels = indicator_matrix(70, (0..30).map(|protein| (protein < 3).then_some(protein)));
        let problem = AspectProblem::new(&networks.into(), terms.into(), labels);
        let fitted = Trained::new(problem, settings("mnet", []));
        let everyone = fitted.scores(&[29; 100]);
        assert_eq!(fitted.scores(&[29]).row(0), everyone.row(0));
    }

    #[test]
    fn networks_that_touch_no_label_get_equal_weights() {
        let networks = Networks::new(&[network(4, [(0, 1, 1.0)]), network(4, [(0, 2, 1.0)])]);
        let terms = [mnet_graph::Term::default()];
        let problem = AspectProblem::new(
            &networks.into(),
            terms.into(),
            indicator_matrix(1, [None, None, None, Some(0)]),
        );
        let weights = Mnet::fit(&problem, 1.0, &settings("mnet", [])).unwrap().weights;
        assert!(weights.fell_back);
        assert_eq!(weights.values, [0.5, 0.5]);
    }
}
