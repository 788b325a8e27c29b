//! When to stop sweeping a column.

use crate::kernel::{Row, WIDTH};

/// SOR's omega. Stepping a little past each protein's solution speeds up the slowest modes.
pub(super) const OMEGA: f32 = 1.1;
/// Where successive steps shrink only by this factor, conjugate gradients are faster.
const SLOW: f32 = 0.7;
/// The rate assumed until there are two steps to compare.
const USUAL: f32 = 0.5;
/// A step may shrink faster than the next will, so no better rate than this is counted on.
const FAST: f32 = 0.2;
/// Early steps carry the right-hand side outwards, and need not shrink.
const UNJUDGED_SWEEPS: usize = 3;

/// Calls `sweep` with each column's omega, which is `omega` or 0, until the squared steps that it gives show
/// the column's squared residual to meet `goal`, or shrink slowly. Returns which columns are still unfinished.
pub(super) fn sweep_until(goal: Row, omega: f32, mut sweep: impl FnMut(Row) -> Row) -> [bool; WIDTH] {
    let mut omega = Row::from_fn(|lane| if goal.0[lane] > 0.0 { omega } else { 0.0 });
    let (mut previous, mut unfinished) = (Row::ZERO, [false; WIDTH]);
    let mut sweeps = 0;
    while omega != Row::ZERO {
        let steps = sweep(omega);
        sweeps += 1;
        for (lane, &step) in steps.0.iter().enumerate() {
            let rate = if sweeps == 1 { USUAL } else { (step / previous.0[lane]).sqrt().max(FAST) };
            // The steps still to come are a geometric series.
            let finished = rate <= SLOW && step * (rate / (1.0 - rate)).powi(2) <= goal.0[lane];
            let slow = !step.is_finite() || (sweeps > UNJUDGED_SWEEPS && rate > SLOW);
            if omega.0[lane] != 0.0 && (finished || slow) {
                (omega.0[lane], unfinished[lane]) = (0.0, !finished);
            }
        }
        previous = steps;
    }
    unfinished
}
