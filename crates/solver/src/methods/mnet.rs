//! MNet (Yu, Zhu, Domeniconi and Guo, 2015).
//!
//! Minimises ||K - W||^2 + lambda (||(I - W)F||^2 + tr((F - Z)' H (F - Z))) over F and W = sum alpha_m W_m with
//! alpha >= 0, one after the other. K is a target made from the labels, Z the weighted labels, and H marks the
//! training proteins. `mnet-paper` is just that. `mnet` scales alpha to sum 1 after each step, which is ours.

use nalgebra::DVector;

use super::by_aspect::{AspectMethod, Prepared};
use super::explain::contributions;
use crate::propagate::Propagation;
use crate::system::{Form, System};
use crate::weights::{Scaling, Traces, Wanted, alternate, is_scaled, minimise_nonnegative, ran_away};
use crate::{AspectProblem, Contribution, Error, Settings, WeightFailure, Weighting, Weights};

#[derive(Debug)]
pub(crate) struct Mnet {
    pub weights: Weights,
    pub labels: Weighting,
}

impl Mnet {
    pub fn fit(
        problem: &AspectProblem,
        lambda: f64,
        scaling: Scaling,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (gram, alignment) =
            (problem.networks.gram(), DVector::from_row_slice(problem.target_alignment()));
        let aligned = Weights::new(minimise_nonnegative(gram, &alignment)?, scaling);
        let is_fixed = scaling == Scaling::ToSumOne && problem.networks.count() == 1;
        let mut weights = if lambda == 0.0 || is_fixed {
            // F cannot move the weights.
            aligned.clone()
        } else {
            alternate(
                problem,
                settings,
                (problem.equal_weights(), scaling),
                |weights| system(problem, weights),
                |panels| {
                    let Traces { mu, theta } = Traces::new(&problem.networks, panels, Wanted::MuAndTheta);
                    minimise_nonnegative(&(gram + theta * lambda), &(&alignment + mu * lambda))
                },
            )?
        };
        weights.failure = failure(problem, &weights, &aligned);
        weights.near_copies = problem.networks.near_copies();
        Ok(Self { weights, labels: settings.labels() })
    }
}

/// Judges the `weights` beside those that the known labels alone give, which are `aligned`.
fn failure(problem: &AspectProblem, weights: &Weights, aligned: &Weights) -> Option<WeightFailure> {
    let (before, after) = (aligned.effective_networks(), weights.effective_networks());
    if ran_away(problem, &weights.values) {
        Some(WeightFailure::RanAway)
    } else {
        (after < before.sqrt().min(before - 1.0)).then_some(WeightFailure::Collapsed)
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
    let (composite, clamp) = (problem.networks.tiled_composite(weights), problem.clamp(weights));
    if is_scaled(weights) {
        System::new(Form::Squared, composite, clamp)
    } else {
        System::of_unscaled(composite, clamp)
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;
    use rand::RngExt;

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

    fn dense_weights(example: &Example, lambda: f64, scaling: Scaling, z: &DMatrix<f64>) -> Vec<f64> {
        let (w, k) = (example.dense_networks(), example.dense_target());
        crate::testing::dense_rounds_with(3, scaling, |weights| {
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
        let variants = [("mnet", Scaling::ToSumOne), ("mnet-paper", Scaling::None)];
        for ((lambda, labels), (method, scaling)) in
            variants.into_iter().flat_map(|it| cases.map(|case| (case, it)))
        {
            let z = if labels == Weighting::Weighted {
                weighted_labels(&example)
            } else {
                example.dense_labels()
            };
            let settings = settings(method, [("lambda", lambda)]).with_labels(labels);
            let fitted = Trained::new(example.problem(), settings);
            let weights = &fitted.weights().unwrap().values;
            assert!(
                weights.iter().filter(|&&weight| weight > 0.05).count() > 1,
                "a corner would hide errors"
            );
            let Weights { failure, .. } = fitted.weights().unwrap();
            let (sum, is_published) = (weights.iter().sum::<f64>(), scaling == Scaling::None);
            assert_eq!(sum > 1.2, is_published, "{method} {lambda}: {sum}");
            assert_eq!(
                *failure == Some(WeightFailure::RanAway),
                is_published && lambda == 0.0,
                "{method} {lambda}"
            );
            assert_close(weights, &dense_weights(&example, lambda, scaling, &z), 1e-3 * sum);
            example.assert_scores(&fitted, &dense_f(&example, weights, &z));
        }
    }

    #[test]
    fn the_sketch_stays_near_the_exact_weights() {
        let example = Example::new(6);
        let mut sketched = settings("mnet", []);
        sketched.exact = false;
        let [exact, sketched] = [settings("mnet", []), sketched]
            .map(|s| Mnet::fit(&example.problem(), 1.0, Scaling::ToSumOne, &s).unwrap().weights);
        assert_ne!(exact.values, sketched.values);
        assert!(sketched.values.iter().zip(&exact.values).map(|(a, b)| (a - b).abs()).sum::<f64>() < 0.1);
    }

    /// Each network joins a protein to its nearest neighbours in noisy profiles of the same modules.
    fn similar_networks(seed: u64) -> AspectProblem {
        let (proteins, modules, mut random) = (240, 12, mnet_learn::generator(seed, "similar"));
        let mut coexpression = || {
            let mut noise =
                |size: f32| (0..4).map(|_| random.random_range(-size..size)).collect::<Vec<f32>>();
            let centres: Vec<_> = (0..modules).map(|_| noise(1.0)).collect();
            let profile =
                |at: usize| centres[at % modules].iter().zip(noise(0.9)).map(|(a, b)| a + b).collect();
            let profiles: Vec<Vec<f32>> = (0..proteins).map(profile).collect();
            let apart = |i: usize, j: usize| {
                profiles[i].iter().zip(&profiles[j]).map(|(a, b)| f64::from(a - b).powi(2)).sum::<f64>()
            };
            let nearest = |i: usize| {
                let order = mnet_learn::highest_first((0..proteins).map(|j| -apart(i, j)));
                order.into_iter().skip(1).take(8).map(move |j| (i.min(j), i.max(j), 1.0))
            };
            network(proteins, (0..proteins).flat_map(nearest))
        };
        let networks = Networks::new(&[(); 5].map(|()| coexpression()));
        let rows = (0..proteins).map(|at| {
            let chance = |term: u32| if term as usize % modules == at % modules { 0.3 } else { 0.02 };
            (0..200).filter(|&term| at % 5 != 0 && random.random_bool(chance(term))).collect::<Vec<u32>>()
        });
        AspectProblem::new(
            &networks.into(),
            vec![mnet_graph::Term::default(); 200].into(),
            indicator_matrix(200, rows),
        )
    }

    #[test]
    fn similar_networks_collapse_onto_the_same_one_with_and_without_the_sketch() {
        for seed in 0..6 {
            let problem = similar_networks(seed);
            let fit =
                |exact| Mnet::fit(&problem, 1.0, Scaling::ToSumOne, &settings("mnet", []).with_exact(exact));
            let [exact, sketched] = [true, false].map(|exact| fit(exact).unwrap().weights);
            assert_eq!(sketched.failure, Some(WeightFailure::Collapsed), "{seed}: {sketched:?}");
            assert_close(&sketched.values, &exact.values, 0.05);
        }
        assert_eq!(Example::new(6).fit("mnet", []).weights().unwrap().failure, None);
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
    fn the_end_of_an_unlabelled_chain_gets_the_dense_solution_by_either_route() {
        let networks = Networks::new(&[network(30, (0..29).map(|at| (at, at + 1, 1.0)))]);
        let terms = vec![mnet_graph::Term::default(); 70];
        let labels = indicator_matrix(70, (0..30).map(|protein| (protein < 3).then_some(protein)));
        let problem = AspectProblem::new(&networks.into(), terms.into(), labels);
        let laplacian =
            DMatrix::identity(30, 30) - crate::testing::dense(&problem.networks.composite(&[1.0]));
        let clamp = DMatrix::from_fn(30, 30, |i, j| f64::from(i == j && i < 3));
        let inverse = (clamp + &laplacian * &laplacian).try_inverse().unwrap();
        let expected: Vec<f64> =
            (0..70).map(|term| if term < 3 { inverse[(29, term)] * 3f64.ln() } else { 0.0 }).collect();
        let fitted = Trained::new(problem, settings("mnet", []));
        for proteins in [&[29][..], &[29; 100]] {
            let found: Vec<f64> = fitted.scores(proteins).row(0).iter().map(|&score| score.into()).collect();
            assert_close(&found, &expected, 1e-4);
        }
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
        let weights = Mnet::fit(&problem, 1.0, Scaling::ToSumOne, &settings("mnet", [])).unwrap().weights;
        assert!(weights.fell_back);
        assert_eq!(weights.values, [0.5, 0.5]);
    }
}
