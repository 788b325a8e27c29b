//! The alternation between propagating the labels and weighing the networks.

use std::mem::swap;

use nalgebra::DVector;
use rayon::prelude::*;

use super::sketch;
use super::values::{Scaling, Weights, distance};
use crate::kernel::Row;
use crate::system::{Solution, Steps, System, TOLERANCE};
use crate::{AspectProblem, Error, Settings};

const MAX_ROUNDS: usize = 20;
/// The weights have settled when they move less than this share of their sum.
const SETTLED: f64 = 1e-3;
/// Where the shares' steps grow by this factor, so do the sketch's errors.
const UNSTABLE: f64 = 1.1;
/// Those errors can decide between two networks if one has this much of the other's weight.
const CONTESTED: f64 = 0.7;
/// Two sketches agree if their shares are this close (L1) in every round, and the same network leads at the end.
const AGREEING: f64 = 0.1;
/// Two steps in a row are steady if their cosine is above this, and the second is the shorter.
const PARALLEL: f64 = 0.97;
/// With this share on one network, sweeps leave errors that their steps do not show.
const DOMINANT: f64 = 0.6;

/// The weights, with their shares before each round and after the last.
struct Trajectory {
    weights: Weights,
    shares: Vec<Vec<f64>>,
}

/// Some columns of the labels, and of F.
pub(crate) struct Panel {
    pub labels: Vec<Row>,
    pub solution: Solution,
}

/// Starts from `start` and alternates: F from the `system` that the weights give, then the `next` weights from F.
///
/// Where the sketch's errors may have decided which network leads, the rounds are redone on wider ones until two
/// agree, or on every term.
pub(crate) fn alternate(
    problem: &AspectProblem,
    settings: &Settings,
    (start, scaling): (Vec<f64>, Scaling),
    system: impl Fn(&[f64]) -> System,
    next: impl Fn(&[Panel]) -> Result<Vec<f64>, Error>,
) -> Result<Weights, Error> {
    let rounds = |columns: usize, is_exact: bool| {
        let labels = sketch::label_panels(problem, settings, columns)?;
        let mut panels: Vec<Panel> =
            labels.into_iter().map(|labels| Panel { labels, solution: Solution::default() }).collect();
        repeat(Weights::scaled(start.clone()), scaling, is_exact, |weights| {
            let last = weights.changes.last().map_or(1.0, |&change| change as f32);
            // F need be no closer than the weights are.
            let rough = (!is_exact).then(|| last.clamp(3.0 * TOLERANCE, 0.02));
            if weights.shares()[weights.heaviest()] > DOMINANT {
                panels.iter_mut().for_each(|panel| panel.solution.is_slow = true);
            }
            solve(&system(&weights.values), &mut panels, rough)?;
            next(&panels)
        })
    };
    let terms = problem.terms.len();
    let mut columns = if settings.exact { terms } else { sketch::first_width(terms) };
    let mut found = rounds(columns, settings.exact)?;
    // Weights that ran away are useless whichever network leads, and their systems are the hardest.
    let mut is_in_doubt =
        !settings.exact && found.is_close_call() && !ran_away(problem, &found.weights.values);
    while let Some(wider) = sketch::next_width(problem, columns).filter(|_| is_in_doubt) {
        let narrower = std::mem::replace(&mut found, rounds(wider, wider == terms)?);
        (columns, is_in_doubt) = (wider, wider < terms && !found.agrees_with(&narrower));
    }
    Ok(found.weights)
}

/// Whether the composite's norm is above the identity's.
pub(crate) fn ran_away(problem: &AspectProblem, weights: &[f64]) -> bool {
    let alpha = DVector::from_row_slice(weights);
    !is_scaled(weights) && alpha.dot(&(problem.networks.gram() * &alpha)) > problem.trained.len() as f64
}

/// Each network's eigenvalues are at most 1, so then the composite's are too.
pub(crate) fn is_scaled(weights: &[f64]) -> bool {
    weights.iter().sum::<f64>() < 1.0 + 1e-6
}

/// Each panel goes on from the round before, to the `rough` tolerance if there is one.
fn solve(system: &System, panels: &mut [Panel], rough: Option<f32>) -> Result<(), Error> {
    panels.par_iter_mut().try_for_each_init(Steps::default, |memory, Panel { labels, solution }| {
        if solution.x.is_empty() {
            solution.reset(system);
        }
        swap(memory, &mut solution.steps);
        let solved = match rough {
            Some(tolerance) => system.solve_roughly(labels, solution, tolerance),
            None => system.solve(labels, solution, TOLERANCE),
        };
        swap(memory, &mut solution.steps);
        solved
    })
}

/// Repeats a `round` until the weights settle.
///
/// They near their limit along a line, by a constant factor. Unless each round must be `exact`, one that goes on
/// along that line is followed by one that is extrapolated.
fn repeat(
    start: Weights,
    scaling: Scaling,
    is_exact: bool,
    mut round: impl FnMut(&Weights) -> Result<Vec<f64>, Error>,
) -> Result<Trajectory, Error> {
    let mut path = Trajectory { shares: vec![start.shares()], weights: start };
    // The last step that was solved for, and how many rounds ago.
    let mut last: Option<(Vec<f64>, f64)> = None;
    while path.goes_on() {
        let moved = Weights::new(round(&path.weights)?, scaling);
        if !moved.values.iter().all(|value| value.is_finite()) {
            return Err(Error::Weights);
        }
        let step: Vec<f64> =
            moved.values.iter().zip(&path.weights.values).map(|(new, old)| new - old).collect();
        path.move_to(moved);
        let rate = last.and_then(|(last, rounds)| Some(steady_ratio(&last, &step)?.powf(rounds.recip())));
        let rate = rate.filter(|_| !is_exact && path.goes_on());
        if let Some(rate) = rate {
            let ahead =
                path.weights.values.iter().zip(&step).map(|(value, step)| (value + rate * step).max(0.0));
            path.move_to(Weights::new(ahead.collect(), scaling));
        }
        last = Some((step, if rate.is_some() { 2.0 } else { 1.0 }));
    }
    Ok(path)
}

/// The length of a `step` over that of the one `before`, if it is shorter and nearly parallel.
fn steady_ratio(before: &[f64], step: &[f64]) -> Option<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let ratio = (dot(step, step) / dot(before, before)).sqrt();
    (ratio < 1.0 && dot(step, before) > PARALLEL * ratio * dot(before, before)).then_some(ratio)
}

impl Trajectory {
    fn goes_on(&self) -> bool {
        let changes = &self.weights.changes;
        changes.len() < MAX_ROUNDS && changes.last().is_none_or(|&change| change >= SETTLED)
    }

    fn move_to(&mut self, moved: Weights) {
        self.shares.push(moved.shares());
        self.weights.move_to(moved);
    }

    /// Whether the steps began to grow while a network had a close rival, and it then pulled ahead of all.
    fn is_close_call(&self) -> bool {
        let last = self.weights.shares();
        let (leader, mut shortest) = (self.weights.heaviest(), (f64::INFINITY, &self.shares[0]));
        for pair in self.shares.windows(2) {
            let length = distance(&pair[0], &pair[1]);
            if length > UNSTABLE * shortest.0.max(10.0 * SETTLED) {
                let shares = shortest.1;
                let is_rival = |at: usize| at != leader && shares[at] > CONTESTED * shares[leader];
                return (0..shares.len()).any(is_rival) && shares.iter().all(|&share| share < last[leader]);
            } else if length < shortest.0 {
                shortest = (length, &pair[1]);
            }
        }
        false
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let rounds = self.shares.iter().zip(&other.shares).chain(self.shares.last().zip(other.shares.last()));
        self.weights.heaviest() == other.weights.heaviest()
            && rounds.into_iter().all(|(a, b)| distance(a, b) < AGREEING)
    }
}
