//! Conjugate gradients with the diagonal as preconditioner.

use mnet_learn::vectorised;

use super::{Form, System};
use crate::kernel::{Row, WIDTH, multiply_tiled};

const MAX_STEPS: usize = 1000;
/// In single precision the recurrence drifts from the true residual, so it is checked and started anew.
const MAX_STARTS: usize = 3;

impl System {
    /// Brings each column's squared residual to `goal`. False if single precision does not get there.
    pub(super) fn conjugate_gradients(&self, b: &[Row], x: &mut [Row], goal: Row) -> bool {
        let inverse = self.inverse_diagonal();
        let [mut r, mut p, mut q, mut scratch] = [(); 4].map(|()| vec![Row::ZERO; b.len()]);
        let open = |rr: Row| Row::from_fn(|lane| f32::from(rr.0[lane] > goal.0[lane] || rr.0[lane].is_nan()));
        let ratio =
            |a: Row, b: Row| Row::from_fn(|lane| if b.0[lane] > 0.0 { a.0[lane] / b.0[lane] } else { 0.0 });
        let (mut steps, mut starts) = (0, 0);
        loop {
            self.apply(x, &mut q, &mut scratch);
            r.copy_from_slice(b);
            let (mut rr, mut rz) = descend(&mut r, &q, Row([1.0; WIDTH]), &inverse);
            if open(rr) == Row::ZERO {
                return true;
            } else if starts == MAX_STARTS || steps == MAX_STEPS {
                return false;
            }
            starts += 1;
            let mut turn = Row::ZERO;
            let mut step = Row::ZERO;
            while open(rr) != Row::ZERO && steps < MAX_STEPS {
                advance(x, &mut p, step, Some((&r, &inverse, turn)));
                step = ratio(rz, self.apply(&p, &mut q, &mut scratch)) * open(rr);
                let previous = rz;
                (rr, rz) = descend(&mut r, &q, step, &inverse);
                turn = ratio(rz, previous) * open(rr);
                steps += 1;
            }
            advance(x, &mut p, step, None);
        }
    }

    /// Sets q to the matrix times p, and gives each column's p'q.
    fn apply(&self, p: &[Row], q: &mut [Row], scratch: &mut [Row]) -> Row {
        let squared = self.form == Form::Squared;
        if squared {
            multiply_tiled(
                &self.composite,
                p,
                #[inline(always)]
                |i, wp| scratch[i] = p[i] - wp,
            );
        }
        let (inner, mut pq) = (if squared { &*scratch } else { p }, Row::ZERO);
        multiply_tiled(
            &self.composite,
            inner,
            #[inline(always)]
            |i, product| {
                q[i] = p[i] * self.diagonal[i] + inner[i] * f32::from(squared) - product;
                pq += p[i] * q[i];
            },
        );
        pq
    }

    fn inverse_diagonal(&self) -> Vec<f32> {
        match self.form {
            Form::Plain => self.diagonal.iter().map(|d| d.recip()).collect(),
            Form::Squared => {
                let squares = (0..self.diagonal.len())
                    .map(|i| self.composite.row_entries(i).map(|(_, weight)| weight * weight).sum::<f32>());
                self.diagonal.iter().zip(squares).map(|(d, squares)| (d + 1.0 + squares).recip()).collect()
            }
        }
    }
}

/// Takes `step` times q from r, and gives r'r and r'z, z being the preconditioned r.
fn descend(r: &mut [Row], q: &[Row], step: Row, inverse: &[f32]) -> (Row, Row) {
    vectorised!({
        let (mut rr, mut rz) = (Row::ZERO, Row::ZERO);
        for ((r, &q), &inverse) in r.iter_mut().zip(q).zip(inverse) {
            *r = *r - q * step;
            rr += *r * *r;
            rz += *r * *r * inverse;
        }
        (rr, rz)
    })
}

/// Moves x along p, and in the same pass turns p into the next direction, z + `turn` p.
fn advance(x: &mut [Row], p: &mut [Row], step: Row, next: Option<(&[Row], &[f32], Row)>) {
    vectorised!({
        for (i, (x, p)) in x.iter_mut().zip(p).enumerate() {
            *x += *p * step;
            if let Some((r, inverse, turn)) = next {
                *p = r[i] * inverse[i] + *p * turn;
            }
        }
    });
}
