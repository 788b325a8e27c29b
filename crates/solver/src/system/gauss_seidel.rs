//! Gauss-Seidel sweeps of the plain form.

use super::matrix::Matrix;
use super::stopping::{OMEGA, sweep_until};
use crate::kernel::{Row, WIDTH, sweep};

/// Sweeps until each column's squared residual meets `goal`. Returns the columns that were too slow for that.
pub(super) fn relax(
    Matrix { composite, diagonal, .. }: Matrix,
    b: &[Row],
    x: &mut [Row],
    goal: Row,
) -> [bool; WIDTH] {
    sweep_until(goal, OMEGA, |omega| {
        let mut steps = Row::ZERO;
        sweep(
            composite,
            x,
            #[inline(always)]
            |i, wx, x| {
                let residual = b[i] + wx - *x * diagonal[i];
                *x += residual * omega * diagonal[i].recip();
                steps += residual * residual;
            },
        );
        steps
    })
}

/// Starts column `lane` of a zero `x` for the unit vector of `protein`.
/// Visiting just its neighbours does the work of a whole first sweep.
pub(super) fn start_from_unit(
    Matrix { composite, diagonal, .. }: Matrix,
    protein: usize,
    lane: usize,
    x: &mut [Row],
) {
    let own = diagonal[protein].recip();
    x[protein].0[lane] = own;
    composite.row_entries(protein).for_each(|(j, weight)| x[j].0[lane] = weight * own / diagonal[j]);
}
