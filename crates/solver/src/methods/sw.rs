//! GeneMANIA with simultaneous weights (Mostafavi and Morris, 2010).
//!
//! Regresses T_ij = sum_c (Y_ic - q_c)(Y_jc - q_c), q being the terms' frequencies, on the training part of the
//! networks and an intercept, and drops networks of negative weight. Then (I + D - W) F = B, where D holds the
//! row sums of W, and B is Y for training proteins and q for the others. It has no parameters.

use nalgebra::{DMatrix, DVector};

use super::by_aspect::{AspectMethod, Prepared};
use crate::propagate::Propagation;
use crate::sparse::{row_entries, row_sums};
use crate::system::{Form, System};
use crate::weights::label_overlaps;
use crate::{AspectProblem, Error, Networks, Weights};

/// GeneMANIA's bound for a weight that counts as positive.
const LEAST_WEIGHT: f64 = 1e-16;

#[derive(Debug)]
pub(crate) struct Sw(pub Weights);

impl Sw {
    pub fn fit(problem: &AspectProblem) -> Result<Self, Error> {
        let (q, t) = normal_equations(problem);
        positive_regression(&q, &t, (0..t.len()).collect()).map(Self)
    }
}

impl AspectMethod for Sw {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let plain = Propagation::new(problem, system(&problem.networks, &self.0.values));
        let prior = Some(problem.frequencies().iter().map(|&share| share as f32).collect());
        let propagation = Propagation { prior, ..plain };
        Box::new(move |proteins, sink| propagation.score(proteins, sink))
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.0)
    }
}

/// Solves Q x = t over the `active` places, dropping networks until all that are left have a positive weight.
/// Place 0 is the intercept, which always stays.
fn positive_regression(q: &DMatrix<f64>, t: &DVector<f64>, mut active: Vec<usize>) -> Result<Weights, Error> {
    loop {
        let system = q.select_rows(&active).select_columns(&active);
        let fit = system.lu().solve(&t.select_rows(&active)).ok_or(Error::Weights)?;
        let mut weights = vec![0.0; t.len()];
        active.iter().zip(&fit).for_each(|(&at, &weight)| weights[at] = weight);
        active.retain(|&at| at == 0 || weights[at] > LEAST_WEIGHT);
        if active.len() == fit.len() {
            return Ok(Weights::scaled(weights.split_off(1)));
        }
    }
}

/// I + D - W.
fn system(networks: &Networks, weights: &[f64]) -> System {
    let composite = networks.composite(weights);
    let diagonal = row_sums(&composite, |weight| weight).iter().map(|degree| 1.0 + degree).collect();
    System::new(Form::Plain, composite, diagonal)
}

/// GeneMANIA's Q and t, the intercept first.
fn normal_equations(problem: &AspectProblem) -> (DMatrix<f64>, DVector<f64>) {
    let (networks, trained) = (&problem.networks, &problem.trained);
    let (terms, pairs) = (problem.terms.len() as f64, (problem.training_size() as f64).powi(2));
    let frequencies = problem.frequencies();
    let kappa: f64 = frequencies.iter().map(|q| q * q).sum();
    let negated: Vec<f64> = frequencies.iter().map(|q| -q).collect();
    let overlaps = label_overlaps(problem, &vec![1.0; negated.len()], &negated);

    let mut q = networks.gram_among(trained).insert_row(0, 0.0).insert_column(0, 0.0) * terms;
    let mut t = DVector::zeros(q.nrows());
    q[(0, 0)] = terms * pairs;
    // l sum(v) + sum p^2 - sum p + kappa l^2, of which all but the third cancel.
    t[0] = -(problem.labels.nnz() as f64);
    for (at, (matrix, overlap)) in (1..).zip(networks.matrices().iter().zip(overlaps)) {
        let inner = (0..trained.len()).filter(|&i| trained[i]).flat_map(|i| row_entries(matrix, i));
        let mass: f64 = inner.map(|(j, weight)| f64::from(weight) * f64::from(trained[j])).sum();
        (q[(0, at)], q[(at, 0)]) = (terms * mass, terms * mass);
        q[(at, at)] += 1.0;
        t[at] = overlap + kappa * mass;
    }
    (q, t)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Example, assert_close};

    #[test]
    fn matches_a_dense_regression_and_solve() {
        let example = Example::new(11);
        let (y, h) = (example.dense_labels(), example.dense_clamp());
        let prior = DMatrix::from_fn(y.nrows(), y.ncols(), |_, term| y.column(term).sum() / h.trace());
        let centred = &y - &h * &prior;
        let target = &centred * centred.transpose();
        let mut inputs = vec![h.map(|_| 1.0)];
        inputs.extend(example.dense_networks());
        let inputs: Vec<_> = inputs.iter().map(|input| &h * input * &h).collect();
        let q = DMatrix::from_fn(4, 4, |m, k| {
            y.ncols() as f64 * inputs[m].dot(&inputs[k]) + f64::from(m == k && m > 0)
        });
        // GeneMANIA leaves each protein's own labels out of the intercept's target.
        let t = DVector::from_fn(4, |m, _| inputs[m].dot(&target) - if m == 0 { y.sum() } else { 0.0 });
        let fit = q.lu().solve(&t).unwrap().remove_row(0);
        assert!(fit.min() > 0.0, "this example is meant to drop no network");
        let weights = &fit / fit.sum();

        let fitted = example.fit("sw", []);
        assert_close(&fitted.weights().unwrap().values, weights.as_slice(), 1e-6);
        let w = example.dense_composite(weights.as_slice());
        let system = example.identity() + DMatrix::from_diagonal(&w.column_sum()) - w;
        example.assert_scores(&fitted, &system.lu().solve(&(centred + prior)).unwrap());
    }

    #[test]
    fn a_network_that_joins_unlike_proteins_is_dropped() {
        let pairs = |step: usize| crate::testing::network(12, (0..10).map(move |at| (at, at + step, 1.0)));
        let networks = crate::Networks::new(&[pairs(1), pairs(2)]);
        let terms = vec![mnet_graph::Term::default(); 2];
        let problem = AspectProblem::new(
            &networks.into(),
            terms.into(),
            crate::sparse::indicator_matrix(2, (0..12).map(|at| [at % 2])),
        );
        assert_eq!(Sw::fit(&problem).unwrap().0.values, [0.0, 1.0]);
    }
}
