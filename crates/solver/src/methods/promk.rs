//! ProMK (Yu, Rangwala, Domeniconi and others, 2013), as we reconstruct it.
//!
//! Alternates F = (sum alpha_m L_m + H)^-1 H Y, with L_m = I - W_m, and alpha_m = max(0, eta - u_m) / (2 lambda2),
//! with u_m = tr(F' L_m F) and eta such that the weights sum to 1. A small `lambda2` picks one network, and a
//! large one weighs all alike.

use super::by_aspect::{AspectMethod, Prepared};
use crate::propagate::Propagation;
use crate::system::{Form, System};
use crate::weights::{Scaling, Traces, Wanted, alternate};
use crate::{AspectProblem, Error, Settings, Weights};

#[derive(Debug)]
pub(crate) struct Promk(pub Weights);

impl Promk {
    pub fn fit(problem: &AspectProblem, lambda2: f64, settings: &Settings) -> Result<Self, Error> {
        let weights = alternate(
            problem,
            settings,
            (problem.equal_weights(), Scaling::ToSumOne),
            |weights| system(problem, weights),
            |panels| {
                // u_m = <F, F> - mu_m, and what all networks share goes into eta.
                let mu = Traces::new(&problem.networks, panels, Wanted::Mu).mu;
                Ok(project_onto_simplex(mu.add_scalar(-mu.max()).as_slice(), 2.0 * lambda2))
            },
        )?;
        Ok(Self(weights))
    }
}

impl AspectMethod for Promk {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let propagation = Propagation::new(problem, system(problem, &self.0.values));
        Box::new(move |proteins, sink| propagation.score(proteins, sink))
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.0)
    }
}

fn system(problem: &AspectProblem, weights: &[f64]) -> System {
    let diagonal = problem.clamp(weights).iter().map(|clamp| 1.0 + clamp).collect();
    System::new(Form::Plain, problem.networks.tiled_composite(weights), diagonal)
}

/// The nearest point to `heights` that is not negative and sums to `budget`.
fn project_onto_simplex(heights: &[f64], budget: f64) -> Vec<f64> {
    let mut sorted = heights.to_vec();
    sorted.sort_by(|a, b| b.total_cmp(a));
    let (mut sum, mut level) = (0.0, f64::NEG_INFINITY);
    for (count, height) in (1..).zip(sorted) {
        sum += height;
        level = level.max((sum - budget) / f64::from(count));
    }
    heights.iter().map(|height| (height - level).max(0.0)).collect()
}

#[cfg(test)]
mod tests {
    use crate::testing::{Example, assert_close};

    #[test]
    fn matches_the_dense_iteration() {
        let example = Example::new(12);
        let f = |weights: &[f64]| {
            example.dense_solve(example.identity() - example.dense_composite(weights) + example.dense_clamp())
        };
        for (lambda2, kept) in [(0.01, 1), (500.0, 3)] {
            let expected = crate::testing::dense_rounds(3, |weights| {
                let u = example.dense_roughness(&f(weights));
                let alpha = |eta: f64| u.iter().map(move |u| (eta - u).max(0.0) / (2.0 * lambda2));
                let (mut low, mut high) = (0.0, 1e6);
                for _ in 0..80 {
                    let eta = (low + high) / 2.0;
                    *(if alpha(eta).sum::<f64>() < 1.0 { &mut low } else { &mut high }) = eta;
                }
                alpha(low).collect()
            });
            assert_eq!(expected.iter().filter(|&&weight| weight > 0.0).count(), kept);
            let fitted = example.fit("promk", [("lambda2", lambda2)]);
            assert_close(&fitted.weights().unwrap().values, &expected, 1e-4);
            example.assert_scores(&fitted, &f(&expected));
        }
    }
}
