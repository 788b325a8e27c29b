//! What a user should know before trusting some runs, a sentence each.

use mnet_solver::{WeightFailure, Weights};

use super::run::Run;
use crate::weight_notes::{caution, near_copies};

/// All that there is to say about the `runs`, their [`cautions`] first.
pub fn notes(runs: &[Run]) -> Vec<String> {
    cautions(runs).into_iter().chain(unlinked_notes(runs)).collect()
}

/// What could mislead: the folds' means, networks that repeat each other, and weights that went wrong.
pub fn cautions(runs: &[Run]) -> Vec<String> {
    let pooling = runs.chunk_by(|a, b| a.aspect == b.aspect).filter_map(|runs| pooling(&runs[0]));
    let copies = runs.iter().find_map(|run| near_copies(run.folds.first()?.weights.as_ref()?, &run.networks));
    pooling.chain(copies).chain(runs.iter().flat_map(weight_failures)).collect()
}

/// For each of the `runs` in which some test proteins could get no score, how many.
pub fn unlinked_notes(runs: &[Run]) -> impl Iterator<Item = String> {
    runs.iter().filter_map(|run| {
        let (unlinked, tested) = (run.total(|fold| fold.unlinked), run.total(|fold| fold.tested));
        let note = format!("{unlinked} of {tested} test proteins had no path to a training protein");
        (unlinked > 0).then(|| about(run, &note))
    })
}

fn pooling(run: &Run) -> Option<String> {
    run.needs_pooling().then(|| {
        format!(
            "{}: {:.0}% of the terms have no test member in a fold, so the folds' means of the per-term \
             metrics mislead; read the pooled values",
            run.aspect,
            100.0 * run.terms_untested()
        )
    })
}

/// For each way in which the weights went wrong, the worst fold's account of it.
fn weight_failures(run: &Run) -> Vec<String> {
    let mut all: Vec<&Weights> = run.folds.iter().filter_map(|fold| fold.weights.as_ref()).collect();
    let kind = |weights: &Weights| (weights.fell_back, weights.failure.map(|failure| failure as u8));
    let excess = |weights: &Weights| match weights.failure {
        Some(WeightFailure::RanAway) => weights.sum(),
        _ => weights.shares()[weights.heaviest()],
    };
    all.sort_by(|a, b| kind(a).cmp(&kind(b)).then(excess(b).total_cmp(&excess(a))));
    let note = |same: &[&Weights]| {
        let (caution, folds) = (caution(same[0], &run.networks)?, run.folds.len());
        Some(if folds > 1 { format!("in {} of {folds} folds {caution}", same.len()) } else { caution })
    };
    all.chunk_by(|a, b| kind(a) == kind(b)).filter_map(note).map(|note| about(run, &note)).collect()
}

fn about(run: &Run, note: &str) -> String {
    format!("{}, {}: {note}", run.aspect, run.name())
}
