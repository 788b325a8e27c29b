//! Gauss-Seidel sweeps of the squared form.
//!
//! It is split into two first-order equations, u = (I - W)x and Dx + (I - W)u = b. A sweep solves them for each
//! protein's pair (x, u) in turn, and reads W once for both. Reading the neighbours' pairs is nearly the whole cost,
//! so they are read as [`HalfRow`]s.

use mnet_learn::vectorised;

use super::half_sweep::half_sweep;
use super::matrix::Matrix;
use super::smooth_mode::SmoothMode;
use super::stopping::{OMEGA, sweep_until};
use crate::half_row::{HalfRow, rounded};
use crate::huge_pages;
use crate::kernel::{Row, WIDTH};

/// The memory of accurate sweeps, which holds nothing from one solve to the next.
///
/// A protein shows only its last step, which each neighbour reads exactly once. The step is rounded before it is
/// taken, so nothing is lost.
#[derive(Debug, Default)]
pub(crate) struct Steps {
    shown: Vec<[HalfRow; 2]>,
    /// u - (I - W)x and b - Dx - (I - W)u, as far as each protein has seen its neighbours' steps.
    residuals: Vec<[Row; 2]>,
}

/// What rough sweeps keep beside x. A protein shows its pair rounded, which leaves errors of up to 0.4%.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    /// Empty if x has changed without it.
    u: Vec<Row>,
    shown: Vec<[HalfRow; 2]>,
}

impl Steps {
    /// Adds to `x` the solution for `b`, until each column's squared residual meets `goal`.
    /// Returns the columns that were too slow for that.
    pub(super) fn relax(
        &mut self,
        Matrix { composite, diagonal, .. }: Matrix,
        mode: &SmoothMode,
        (b, is_sparse): (&[Row], bool),
        x: &mut [Row],
        goal: Row,
    ) -> [bool; WIDTH] {
        let Self { shown, residuals } = self;
        huge_pages::resize(shown, b.len(), [HalfRow::ZERO; 2]);
        huge_pages::zero(residuals, b.len(), [Row::ZERO; 2]);
        let (mut excess, mut is_first) = ([Row::ZERO; 2], true);
        vectorised!({
            for (i, &b) in b.iter().enumerate() {
                if b.is_zero() {
                    continue;
                }
                excess[1] += b * -mode.at(i).0;
                if !is_sparse {
                    residuals[i][1] = b;
                    continue;
                }
                // These few first steps reach their neighbours for next to nothing.
                let step = b * (1.0 + diagonal[i]).recip();
                x[i] += step;
                mode.add_step(&mut excess, i, [step; 2], diagonal[i]);
                for (j, weight) in composite.row_entries(i) {
                    residuals[j] = [residuals[j][0] + step * weight, residuals[j][1] + step * weight];
                }
            }
        });
        // The smooth mode is what over-relaxation would be for.
        sweep_until(goal, 1.0, |omega| {
            let [x_shift, u_shift] = mode.take_shift(&mut excess, omega);
            let (mut steps, mut moved) = (Row::ZERO, [Row::ZERO; 2]);
            half_sweep(
                composite,
                shown,
                residuals,
                std::mem::take(&mut is_first),
                #[inline(always)]
                |i, [first, second]| {
                    let ((v, wv), d) = (mode.at(i), diagonal[i]);
                    let first = first + x_shift * (wv - v) + u_shift * v;
                    let second = second + u_shift * (wv - v) - x_shift * (v * d);
                    let dx = (first + second) * (1.0 + d).recip();
                    let du = dx - first;
                    steps += dx * dx + du * du;
                    let [dx, du] = [rounded(dx * omega), rounded(du * omega)];
                    x[i] += dx + x_shift * v;
                    mode.add_step(&mut moved, i, [dx, du], d);
                    ([HalfRow::of(dx), HalfRow::of(du)], [first - dx + du, second - du - dx * d])
                },
            );
            excess = moved;
            steps
        })
    }
}

impl Pairs {
    pub fn forget(&mut self) {
        self.u.clear();
    }

    /// Like [`Steps::relax`], but goes on from `x`, and the goal can be no finer than the rounding.
    pub fn relax(
        &mut self,
        matrix: Matrix,
        b: &[Row],
        x: &mut [Row],
        goal: Row,
        spare: &mut Steps,
    ) -> [bool; WIDTH] {
        let Self { u, shown } = self;
        if u.is_empty() {
            u.resize(b.len(), Row::ZERO);
            if !x.iter().all(Row::is_zero) {
                matrix.laplacian_times(x, u);
            }
            huge_pages::resize(shown, b.len(), [HalfRow::ZERO; 2]);
            vectorised!({
                for (i, shown) in shown.iter_mut().enumerate() {
                    *shown = [HalfRow::of(x[i]), HalfRow::of(u[i])];
                }
            });
        }
        // Only a matrix of several tiles carries sums from one to the next.
        let carried = if matrix.composite.bands().len() > 1 { b.len() } else { 0 };
        huge_pages::zero(&mut spare.residuals, carried, [Row::ZERO; 2]);
        sweep_until(goal, OMEGA, |omega| {
            let mut steps = Row::ZERO;
            half_sweep(
                matrix.composite,
                shown,
                &mut spare.residuals,
                false,
                #[inline(always)]
                |i, [wx, wu]| {
                    let solved = (b[i] + wx + wu) * (1.0 + matrix.diagonal[i]).recip();
                    let (dx, du) = (solved - x[i], solved - wx - u[i]);
                    steps += dx * dx + du * du;
                    x[i] += dx * omega;
                    u[i] += du * omega;
                    ([HalfRow::of(x[i]), HalfRow::of(u[i])], [Row::ZERO; 2])
                },
            );
            steps
        })
    }
}
