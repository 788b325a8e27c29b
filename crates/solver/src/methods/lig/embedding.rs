//! A network's connected proteins as points on a sphere, from its leading eigenvectors.
//!
//! Each component has the eigenvalue 1, so with enough components no iteration is needed. Otherwise the
//! eigenvectors come from subspace iteration with a Chebyshev filter on one panel.

use mnet_graph::Sparse;
use mnet_learn::Generator;
use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use crate::Error;
use crate::kernel::{Row, WIDTH, multiply};
use crate::sparse::{from_rows, row_entries, row_indices};

/// The residual of a unit eigenvector.
const TOLERANCE: f64 = 1e-3;
const MAX_ROUNDS: usize = 300;
/// Up to here a dense decomposition is quick, and a panel might hold more vectors than there are.
const DENSE_UP_TO: usize = 3 * WIDTH;

/// The proteins that have an edge, and for each a unit vector in the first `dimensions` lanes.
pub(super) fn embed(
    matrix: &Sparse,
    dimensions: usize,
    random: &mut Generator,
) -> Result<(Vec<usize>, Vec<Row>), Error> {
    let proteins: Vec<usize> = (0..matrix.rows()).filter(|&i| !row_indices(matrix, i).is_empty()).collect();
    let mut place = vec![0; matrix.rows()];
    proteins.iter().enumerate().for_each(|(at, &protein)| place[protein] = at);
    let w = from_rows(
        proteins.len(),
        proteins.iter().map(|&i| row_entries(matrix, i).map(|(j, w)| (place[j], w))),
    );
    let (component, components) = components(&w);

    let mut points = if components >= dimensions {
        // Any basis of the eigenvalue 1 is as good as another, and scaling the rows makes a component one point.
        let basis =
            DMatrix::from_fn(components, dimensions, |_, _| random.random_range(-1.0..1.0f32)).qr().q();
        let lane = |at: usize, lane| if lane < dimensions { basis[(at, lane)] } else { 0.0 };
        component.iter().map(|&at| Row::from_fn(|d| lane(at, d))).collect()
    } else {
        let vectors = leading_eigenvectors(&w, dimensions, random)?;
        to_panel(&vectors)
    };
    for point in &mut points {
        let length = (*point * *point).total().sqrt() as f32;
        *point = *point * if length > 0.0 { length.recip() } else { 0.0 };
    }
    Ok((proteins, points))
}

/// Each row's component, and their number.
fn components(w: &Sparse) -> (Vec<usize>, usize) {
    let (mut component, mut count) = (vec![usize::MAX; w.rows()], 0);
    for first in 0..w.rows() {
        if component[first] == usize::MAX {
            let mut reached = vec![first];
            while let Some(at) = reached.pop() {
                if std::mem::replace(&mut component[at], count) == usize::MAX {
                    reached.extend(
                        row_indices(w, at).iter().map(|&j| j as usize).filter(|&j| component[j] != count),
                    );
                }
            }
            count += 1;
        }
    }
    (component, count)
}

/// Orthonormal columns for the `wanted` largest eigenvalues, all of which lie in [-1, 1].
fn leading_eigenvectors(w: &Sparse, wanted: usize, random: &mut Generator) -> Result<DMatrix<f64>, Error> {
    let size = w.rows();
    if size <= DENSE_UP_TO {
        let dense = DMatrix::from_fn(size, size, |i, j| w.get(i, j).map_or(0.0, |&weight| f64::from(weight)));
        return Ok(descending_eigen(dense).1.columns(0, wanted.min(size)).into());
    }
    let mut x: Vec<Row> = (0..size).map(|_| Row::from_fn(|_| random.random_range(-1.0..1.0))).collect();
    let (mut floor, mut worst) = (0.0, f64::INFINITY);
    for _ in 0..MAX_ROUNDS {
        x = filter(w, x, floor);
        let mut wx = x.clone();
        multiply(w, &x, |row, sum| wx[row] = sum);
        let (xt, wxt) = (transposed(&x), transposed(&wx));
        // Rayleigh-Ritz in the panel's span, whose columns are not orthogonal.
        let columns = xt.transpose();
        let (sizes, axes) = descending_eigen(&xt * &columns);
        let whiten =
            axes * DMatrix::from_diagonal(&sizes.map(|size| size.max(1e-12 * sizes[0]).sqrt().recip()));
        let (values, turn) = descending_eigen(whiten.tr_mul(&(&wxt * &columns)) * &whiten);
        let mix = whiten * turn;
        let vectors = columns * &mix;
        let images = mix.columns(0, wanted).transpose() * wxt;
        let residual = |at: usize| (images.row(at).transpose() - vectors.column(at) * values[at]).norm();
        worst = (0..wanted).map(residual).fold(0.0, f64::max);
        if worst <= TOLERANCE {
            return Ok(vectors.columns(0, wanted).into());
        }
        // A little lower, so that an eigenvalue that fills the rest of the panel still grows.
        floor = (values[WIDTH - 1] - 0.02 * (1.0 - values[WIDTH - 1]) - 1e-3).max(-0.9) as f32;
        x = to_panel(&vectors);
    }
    Err(Error::Eigenvectors { residual: worst })
}

/// Multiplies by a Chebyshev polynomial that is at most 1 on [-1, `floor`] and grows fast above it.
fn filter(w: &Sparse, mut current: Vec<Row>, floor: f32) -> Vec<Row> {
    /// More growth than e^8 would drown the weaker columns in single precision.
    const LOG_GROWTH: f32 = 8.0;
    let (centre, radius) = ((floor - 1.0) / 2.0, (floor + 1.0) / 2.0);
    let degree = ((LOG_GROWTH / ((1.0 - centre) / radius).acosh()) as usize).clamp(1, 60);
    let mut previous = vec![Row::ZERO; current.len()];
    for step in 0..degree {
        let factor = if step == 0 { 1.0 } else { 2.0 } / radius;
        multiply(
            w,
            &current,
            #[inline(always)]
            |row, sum| previous[row] = (sum - current[row] * centre) * factor - previous[row],
        );
        std::mem::swap(&mut previous, &mut current);
    }
    current
}

fn descending_eigen(matrix: DMatrix<f64>) -> (DVector<f64>, DMatrix<f64>) {
    let eigen = matrix.symmetric_eigen();
    let mut order: Vec<usize> = (0..eigen.eigenvalues.len()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    (eigen.eigenvalues.select_rows(&order), eigen.eigenvectors.select_columns(&order))
}

fn transposed(panel: &[Row]) -> DMatrix<f64> {
    DMatrix::from_iterator(WIDTH, panel.len(), panel.iter().flat_map(|row| row.0.map(f64::from)))
}

fn to_panel(columns: &DMatrix<f64>) -> Vec<Row> {
    let value = |row: usize, lane: usize| columns.get((row, lane)).map_or(0.0, |&value| value as f32);
    (0..columns.nrows()).map(|row| Row::from_fn(|lane| value(row, lane))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Example, dense};

    #[test]
    fn the_iteration_finds_the_leading_eigenvalues_of_the_dense_matrix() {
        let example = Example::new(16);
        for matrix in example.networks.matrices() {
            assert!(matrix.rows() > DENSE_UP_TO);
            let vectors = leading_eigenvectors(matrix, 10, &mut mnet_learn::generator(0, "test")).unwrap();
            let expected = DMatrix::from_diagonal(&descending_eigen(dense(matrix)).0.rows(0, 10));
            assert!((vectors.tr_mul(&dense(matrix)) * &vectors - expected).amax() < 1e-4);
            assert!(vectors.tr_mul(&vectors).is_identity(1e-6));
        }
    }
}
