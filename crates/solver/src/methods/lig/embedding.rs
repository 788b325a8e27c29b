//! A network's connected proteins as points on a sphere, from its leading eigenvectors.
//!
//! Each component has the eigenvalue 1, so with enough components no iteration is needed.

use mnet_graph::Sparse;
use mnet_learn::{Eigenpairs, Generator, sparse_product};
use nalgebra::DMatrix;
use rand::RngExt;

use crate::Error;
use crate::kernel::Row;
use crate::sparse::{from_rows, row_entries, row_indices};

/// The residual of a unit eigenvector.
const TOLERANCE: f32 = 1e-3;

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

    let mut points: Vec<Row> = if components >= dimensions {
        // Any basis of the eigenvalue 1 is as good as another, and scaling the rows makes a component one point.
        let basis =
            DMatrix::from_fn(components, dimensions, |_, _| random.random_range(-1.0..1.0f32)).qr().q();
        let lane = |at: usize, lane| if lane < dimensions { basis[(at, lane)] } else { 0.0 };
        component.iter().map(|&at| Row::from_fn(|d| lane(at, d))).collect()
    } else {
        let multiply = |block: &_| sparse_product(w.rows(), |row| row_entries(&w, row), block);
        let vectors = Eigenpairs::leading(multiply, w.rows(), dimensions, -1.0..=1.0, TOLERANCE, random)
            .map_err(|failure| Error::Eigenvectors { residual: failure.residual.into() })?
            .vectors;
        (0..w.rows())
            .map(|row| Row::from_fn(|lane| vectors.get((row, lane)).copied().unwrap_or(0.0)))
            .collect()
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
