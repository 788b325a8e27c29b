//! Preconditioned conjugate gradients in single precision.

use mnet_learn::vectorised;

use super::approximate_inverse::ApproximateInverse;
use super::matrix::Matrix;
use crate::kernel::{Row, WIDTH, multiply_tiled};

const MAX_STEPS: usize = 1000;
/// In single precision the recurrence drifts from the true residual, so it is checked and started anew.
const MAX_STARTS: usize = 3;

/// A small residual can hide a large error, so a rough solve that merely met its goal would fall behind the weights.
const LEAST_GAIN: f32 = 0.1;

/// Brings each column's squared residual to `goal`. False if single precision does not get there.
///
/// With a `finest` goal, the residual must also shrink by [`LEAST_GAIN`], but not past that, and the true residual is
/// not checked against the one that the recurrence carries.
pub(super) fn conjugate_gradients(
    matrix: Matrix,
    inverse: &ApproximateInverse,
    b: &[Row],
    x: &mut [Row],
    mut goal: Row,
    finest: Option<Row>,
) -> bool {
    let [mut r, mut p, mut q, mut scratch] = [(); 4].map(|()| vec![Row::ZERO; b.len()]);
    let ratio =
        |a: Row, b: Row| Row::from_fn(|lane| if b.0[lane] > 0.0 { a.0[lane] / b.0[lane] } else { 0.0 });
    let mut steps = 0;
    for start in 0..=MAX_STARTS {
        if !x.iter().all(Row::is_zero) {
            matrix.apply(x, &mut q, &mut scratch);
        }
        r.copy_from_slice(b);
        let mut rr = descend(&mut r, &q, Row([1.0; WIDTH]));
        if let Some(finest) = finest {
            goal = Row::from_fn(|lane| goal.0[lane].min(rr.0[lane] * LEAST_GAIN.powi(2))).max(finest);
        }
        let open = |rr: Row| Row::from_fn(|lane| f32::from(rr.0[lane] > goal.0[lane] || rr.0[lane].is_nan()));
        if open(rr) == Row::ZERO {
            return true;
        }
        let (mut step, mut previous) = (Row::ZERO, Row::ZERO);
        while open(rr) != Row::ZERO {
            if start == MAX_STARTS || steps == MAX_STEPS {
                return false;
            }
            let mut rz = Row::ZERO;
            multiply_tiled(
                &inverse.lower,
                &r,
                #[inline(always)]
                |i, half_way| {
                    scratch[i] = half_way;
                    rz += half_way * half_way;
                },
            );
            // In one pass, x takes the last step along p, and p turns into the next direction.
            let turn = ratio(rz, previous) * open(rr);
            multiply_tiled(
                &inverse.upper,
                &scratch,
                #[inline(always)]
                |i, z| {
                    x[i] += p[i] * step;
                    p[i] = z + p[i] * turn;
                },
            );
            step = ratio(rz, matrix.apply(&p, &mut q, &mut scratch)) * open(rr);
            (rr, previous) = (descend(&mut r, &q, step), rz);
            steps += 1;
        }
        vectorised!(x.iter_mut().zip(&p).for_each(
            #[inline(always)]
            |(x, &p)| *x += p * step
        ));
        if finest.is_some() {
            return true;
        }
    }
    false
}

/// Takes `step` times q from r, and gives r'r.
fn descend(r: &mut [Row], q: &[Row], step: Row) -> Row {
    vectorised!({
        let mut rr = Row::ZERO;
        for (r, &q) in r.iter_mut().zip(q) {
            *r = *r - q * step;
            rr += *r * *r;
        }
        rr
    })
}
