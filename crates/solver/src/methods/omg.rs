//! OMG, optimised multigraph learning (Wang, Hua, Hong and others, 2009), as we reconstruct it.
//!
//! Alternates F = (I + sum v_m L_m)^-1 Y, with L_m = I - W_m and v = alpha^r scaled to sum 1, and alpha_m in
//! proportion to (tr(F' L_m F) + ||F - Y||^2)^(-1/(r - 1)). The nearer `r` is to 1, the more the weights differ.

use super::by_aspect::{AspectMethod, Prepared};
use crate::kernel::Row;
use crate::propagate::Propagation;
use crate::system::{Form, System};
use crate::weights::{Panel, Scaling, Traces, Wanted, alternate};
use crate::{AspectProblem, Error, Settings, Weights};

#[derive(Debug)]
pub(crate) struct Omg {
    pub weights: Weights,
    pub r: f64,
}

impl Omg {
    pub fn fit(problem: &AspectProblem, r: f64, settings: &Settings) -> Result<Self, Error> {
        let weights = alternate(
            problem,
            settings,
            (problem.equal_weights(), Scaling::ToSumOne),
            |weights| system(problem, weights, r),
            |panels| {
                let shared: f64 = panels.iter().map(size_and_misfit).sum();
                let errors = Traces::new(&problem.networks, panels, Wanted::Mu).mu.map(|mu| shared - mu);
                let least = errors.min();
                Ok(errors.iter().map(|error| (least / error).powf(1.0 / (r - 1.0))).collect())
            },
        )?;
        Ok(Self { weights, r })
    }
}

impl AspectMethod for Omg {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let propagation = Propagation::new(problem, system(problem, &self.weights.values, self.r));
        Box::new(move |proteins, sink| propagation.score(proteins, sink))
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.weights)
    }
}

fn system(problem: &AspectProblem, weights: &[f64], r: f64) -> System {
    // Relative to the largest, so that the powers cannot all underflow.
    let largest = weights.iter().copied().fold(0.0, f64::max);
    let powers = Weights::scaled(weights.iter().map(|weight| (weight / largest).powf(r)).collect());
    System::new(
        Form::Plain,
        problem.networks.tiled_composite(&powers.values),
        vec![2.0; problem.trained.len()],
    )
}

/// ||F||^2 + ||F - Y||^2
fn size_and_misfit(panel: &Panel) -> f64 {
    let rows = panel.solution.x.iter().zip(&panel.labels);
    rows.fold(Row::ZERO, |sum, (&f, &y)| sum + f * f + (f - y) * (f - y)).total()
}

#[cfg(test)]
mod tests {
    use crate::testing::{Example, assert_close};

    #[test]
    fn matches_the_dense_iteration() {
        let (example, r) = (Example::new(13), 1.2);
        let f = |weights: &[f64]| {
            let sum: f64 = weights.iter().map(|weight| weight.powf(r)).sum();
            let v: Vec<f64> = weights.iter().map(|weight| weight.powf(r) / sum).collect();
            example.dense_solve(example.identity() * 2.0 - example.dense_composite(&v))
        };
        let expected = crate::testing::dense_rounds(3, |weights| {
            let f = f(weights);
            let misfit = (&f - example.dense_labels()).norm_squared();
            example.dense_roughness(&f).iter().map(|u| (u + misfit).powf(-1.0 / (r - 1.0))).collect()
        });
        assert!(expected[1] > expected[2] + 0.01);
        let fitted = example.fit("omg", [("r", r)]);
        assert_close(&fitted.weights().unwrap().values, &expected, 1e-4);
        example.assert_scores(&fitted, &f(&expected));
    }
}
