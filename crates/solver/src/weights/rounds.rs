//! The alternation between propagating the labels and weighing the networks.

use rayon::prelude::*;

use super::sketch;
use super::values::Weights;
use crate::kernel::Row;
use crate::system::{Solution, System, TOLERANCE};
use crate::{AspectProblem, Error, Settings};

const MAX_ROUNDS: usize = 20;
/// The weights have settled when they move less than this in total.
const SETTLED: f64 = 1e-3;

/// Some columns of the labels, and of F.
pub(crate) struct Panel {
    pub labels: Vec<Row>,
    pub solution: Solution,
}

/// Starts from `start` and alternates: F from the `system` that the weights give, then the `next` weights from F.
pub(crate) fn alternate(
    problem: &AspectProblem,
    settings: &Settings,
    start: Vec<f64>,
    system: impl Fn(&[f64]) -> System,
    mut next: impl FnMut(&[Panel]) -> Result<Vec<f64>, Error>,
) -> Result<Weights, Error> {
    let columns = sketch::label_panels(problem, settings)?;
    let mut panels: Vec<Panel> =
        columns.into_iter().map(|labels| Panel { labels, solution: Solution::default() }).collect();
    let mut weights = Weights::scaled(start);
    while weights.changes.len() < MAX_ROUNDS && weights.changes.last().is_none_or(|&change| change >= SETTLED)
    {
        let system = system(&weights.values);
        // F need be no closer than the weights are, and each round goes on from the one before.
        let last = weights.changes.last().map_or(1.0, |&change| change as f32);
        panels.par_iter_mut().try_for_each(|Panel { labels, solution }| {
            if solution.x.is_empty() {
                solution.reset(&system);
            }
            if settings.exact {
                system.solve(labels, solution, TOLERANCE)
            } else {
                system.solve_roughly(labels, solution, last.clamp(TOLERANCE, 0.02))
            }
        })?;
        let mut moved = Weights::scaled(next(&panels)?);
        moved.changes = weights.changes;
        moved
            .changes
            .push(moved.values.iter().zip(&weights.values).map(|(new, old)| (new - old).abs()).sum());
        weights = moved;
    }
    if weights.values.iter().all(|value| value.is_finite()) { Ok(weights) } else { Err(Error::Weights) }
}
