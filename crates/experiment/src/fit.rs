//! Fits a method, first choosing on the training proteins any parameter that was left open.

use mnet_solver::{Fitted, Problem, Settings};

use crate::folds::{deal, labelled};
use crate::{Error, Measures, Metric};

/// One in this many training proteins is held out to choose a parameter.
const TUNING_FOLDS: usize = 5;

/// The fitted method, and the settings with every parameter filled in.
pub(crate) fn fit(problem: &Problem, settings: &Settings) -> Result<(Fitted, Settings), Error> {
    let mut settings = settings.clone();
    for parameter in settings.method().parameters {
        if settings.value(parameter.name).is_none() {
            let candidates = parameter.range.iter().map(|&value| settings.with(parameter.name, value));
            settings = best_by_fmax(problem, candidates.collect::<Result<_, _>>()?)?;
        }
    }
    Ok((Fitted::fit(problem, &settings)?, settings))
}

fn best_by_fmax(problem: &Problem, mut candidates: Vec<Settings>) -> Result<Settings, Error> {
    let proteins = labelled(problem.labels());
    let mut best = (f64::NEG_INFINITY, 0);
    // Repeat 0 is no cross-validation's, so this split is unrelated to the outer ones.
    if let Some(split) =
        deal(&proteins, TUNING_FOLDS, candidates[0].seed, 0).next().filter(|_| proteins.len() > 1)
    {
        let inner = problem.without(&split.test);
        let truth = split.truth(problem.labels());
        for (at, candidate) in candidates.iter().enumerate() {
            let scores = Fitted::fit(&inner, candidate)?.scores(&inner, &split.test)?;
            let fmax = Measures::new(&scores, &truth, inner.mean_labels()).get(Metric::Fmax);
            if fmax > best.0 {
                best = (fmax, at);
            }
        }
    }
    Ok(candidates.swap_remove(best.1))
}
