//! Chooses a parameter on the training proteins.

use mnet_graph::sparse::{filled_rows, select_rows};
use mnet_metrics::{Measures, Metric, Scores, k_fold};

use crate::error::Error;
use crate::problem::{AspectProblem, Problem};
use crate::settings::Settings;

/// One in this many training proteins is held out.
const TUNING_FOLDS: usize = 5;

/// The `settings` at the value in their parameter's range whose held-out `scores` have the best Fmax.
pub(crate) fn best_by_fmax(
    problem: &AspectProblem,
    settings: Settings,
    scores: impl Fn(&Problem, &Settings, &[u32]) -> Result<Scores, Error>,
) -> Result<Settings, Error> {
    let Some((parameter, _)) = settings.method().parameter() else { return Ok(settings) };
    let proteins = filled_rows(&problem.labels);
    let mut best = (f64::NEG_INFINITY, parameter.range[0]);
    // Cross-validation numbers its repeats from 1, so this split is unrelated to the outer ones.
    if let Some(test) =
        k_fold(&proteins, TUNING_FOLDS, settings.seed, 0).next().filter(|_| proteins.len() > 1)
    {
        let (inner, truth) = (Problem::from(problem.without(&test)), select_rows(&problem.labels, &test));
        for &value in parameter.range {
            let scores = scores(&inner, &settings.with(parameter.name, value)?, &test)?;
            let fmax = Measures::new(&scores, &truth, inner.aspects[0].mean_labels()).get(Metric::Fmax);
            if fmax > best.0 {
                best = (fmax, value);
            }
        }
    }
    Ok(settings.with(parameter.name, best.1)?)
}
