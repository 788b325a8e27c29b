//! Gauss-Seidel sweeps.
//!
//! The squared form is split into two first-order equations, u = (I - W)x and Dx + (I - W)u = b. A sweep
//! solves them for each protein's pair (x, u) in turn, and reads W once for both.

use super::{Form, Solution, System};
use crate::kernel::{Row, WIDTH, multiply_tiled, sweep};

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

/// From a protein's pair (x, u) to the one that solves its two equations, given W times the pairs.
#[inline(always)]
pub(super) fn pair_step([x, u]: [Row; 2], [wx, wu]: [Row; 2], b: Row, diagonal: f32) -> [Row; 2] {
    let solved = (b + wx + wu) * (1.0 + diagonal).recip();
    [solved - x, solved - wx - u]
}

impl System {
    pub(super) fn relax(&self, b: &[Row], solution: &mut Solution, goal: Row) -> [bool; WIDTH] {
        sweep_until(goal, OMEGA, |omega| match self.form {
            Form::Plain => self.sweep_plain(b, &mut solution.x, omega),
            Form::Squared => self.sweep_squared(b, &mut solution.pairs, omega),
        })
    }

    /// Gives each column's squared step, on the scale of the residual.
    fn sweep_plain(&self, b: &[Row], x: &mut [Row], omega: Row) -> Row {
        let mut steps = Row::ZERO;
        sweep(
            &self.composite,
            x.as_chunks_mut().0,
            #[inline(always)]
            |i, [wx], x| {
                let residual = b[i] + wx - x[i][0] * self.diagonal[i];
                x[i][0] += residual * omega * self.diagonal[i].recip();
                steps += residual * residual;
            },
        );
        steps
    }

    fn sweep_squared(&self, b: &[Row], pairs: &mut [[Row; 2]], omega: Row) -> Row {
        let mut steps = Row::ZERO;
        sweep(
            &self.composite,
            pairs,
            #[inline(always)]
            |i, sums, pairs| {
                let [dx, du] = pair_step(pairs[i], sums, b[i], self.diagonal[i]);
                let [x, u] = &mut pairs[i];
                *x += dx * omega;
                *u += du * omega;
                steps += dx * dx + du * du;
            },
        );
        steps
    }

    /// Brings u up to date after x has changed without it.
    pub(super) fn pair_up(&self, Solution { x, pairs, .. }: &mut Solution) {
        if self.form == Form::Squared {
            multiply_tiled(
                &self.composite,
                x,
                #[inline(always)]
                |i, wx| pairs[i] = [x[i], x[i] - wx],
            );
        }
    }

    /// Starts column `lane` of a zero `solution` for the unit vector of `protein`.
    /// Visiting just its neighbours does the work of a whole first sweep.
    pub fn start_from_unit(&self, protein: usize, lane: usize, solution: &mut Solution) {
        let neighbours = self.composite.row_entries(protein);
        match self.form {
            Form::Plain => {
                let own = self.diagonal[protein].recip();
                solution.x[protein].0[lane] = own;
                neighbours.for_each(|(j, weight)| solution.x[j].0[lane] = weight * own / self.diagonal[j]);
            }
            // Sweeps from zero save more than that.
            Form::Squared if self.is_large() => {}
            Form::Squared => {
                let own = (1.0 + self.diagonal[protein]).recip();
                let (mut wx, mut wu) = (0.0, 0.0);
                let mut solve = |i: usize, b: f32, wx: f32, wu: f32| {
                    let x = (b + wx + wu) / (1.0 + self.diagonal[i]);
                    (solution.pairs[i][0].0[lane], solution.pairs[i][1].0[lane]) = (x, x - wx);
                    (x, x - wx)
                };
                for (j, weight) in neighbours {
                    let (x, u) = solve(j, 0.0, weight * own, weight * own);
                    (wx, wu) = (wx + weight * x, wu + weight * u);
                }
                solve(protein, 1.0, wx, wu);
            }
        }
    }
}
