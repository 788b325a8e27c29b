//! The two forms of matrix that propagate labels.

use nalgebra::DMatrix;

use crate::kernel::{Row, multiply_tiled};
use crate::tiled::Tiled;

/// How the composite W enters the matrix, D being a diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// D - W
    Plain,
    /// D + (I - W)'(I - W)
    Squared,
}

/// A symmetric positive definite matrix over the proteins.
#[derive(Clone, Copy)]
pub(super) struct Matrix<'a> {
    pub form: Form,
    pub composite: &'a Tiled,
    /// D
    pub diagonal: &'a [f32],
}

impl Matrix<'_> {
    /// Sets q to the matrix times p, and gives each column's p'q.
    pub fn apply(&self, p: &[Row], q: &mut [Row], scratch: &mut [Row]) -> Row {
        let squared = self.form == Form::Squared;
        if squared {
            self.laplacian_times(p, scratch);
        }
        let (inner, mut pq) = (if squared { &*scratch } else { p }, Row::ZERO);
        multiply_tiled(
            self.composite,
            inner,
            #[inline(always)]
            |i, product| {
                q[i] = p[i] * self.diagonal[i] + inner[i] * f32::from(squared) - product;
                pq += p[i] * q[i];
            },
        );
        pq
    }

    /// b less the matrix times x.
    pub fn residual(&self, b: &[Row], x: &[Row]) -> Vec<Row> {
        let [mut residual, mut scratch] = [(); 2].map(|()| vec![Row::ZERO; b.len()]);
        self.apply(x, &mut residual, &mut scratch);
        residual.iter_mut().zip(b).for_each(|(row, &b)| *row = b - *row);
        residual
    }

    /// Sets u to (I - W)x.
    pub fn laplacian_times(&self, x: &[Row], u: &mut [Row]) {
        multiply_tiled(
            self.composite,
            x,
            #[inline(always)]
            |i, wx| u[i] = x[i] - wx,
        );
    }

    /// The matrix's own entry for a protein.
    pub fn on_diagonal(&self, protein: usize) -> f64 {
        let squares = match self.form {
            Form::Plain => 0.0,
            Form::Squared => 1.0 + self.composite.row_squares(protein),
        };
        f64::from(self.diagonal[protein]) + squares
    }

    /// The rows and columns of some `proteins`, given each one's entry `on_diagonal`.
    /// `zeros` has a zero for every protein, before and after.
    pub fn part(&self, proteins: &[usize], on_diagonal: &[f64], zeros: &mut [f64]) -> DMatrix<f64> {
        let mut part = DMatrix::zeros(proteins.len(), proteins.len());
        for (a, &i) in proteins.iter().enumerate() {
            part[(a, a)] = on_diagonal[i];
            if a == 0 {
                continue;
            }
            self.composite.row_entries(i).for_each(|(k, weight)| zeros[k] = weight.into());
            for (b, &j) in proteins[..a].iter().enumerate() {
                let entry = match self.form {
                    Form::Plain => -zeros[j],
                    Form::Squared => self.composite.row_dot(j, zeros) - 2.0 * zeros[j],
                };
                (part[(a, b)], part[(b, a)]) = (entry, entry);
            }
            self.composite.row_entries(i).for_each(|(k, _)| zeros[k] = 0.0);
        }
        part
    }
}
