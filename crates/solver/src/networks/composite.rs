//! A weighted sum of the networks.

use std::ops::Range;

use mnet_graph::Sparse;

use super::normalised::Networks;
use crate::sparse::row_entries;
use crate::tiled::Tiled;

impl Networks {
    /// The sum of `weights[m]` times network m.
    pub fn composite(&self, weights: &[f64]) -> Sparse {
        self.composite_by_rows(|protein, row| self.add_weighted(weights, protein, row))
    }

    /// The same in tiles, for a system.
    pub(crate) fn tiled_composite(&self, weights: &[f64]) -> Tiled {
        Tiled::from_bands(self.proteins(), self.neighbours.iter().map(Vec::len).sum(), |proteins| {
            self.filled_rows(proteins, |protein, row| self.add_weighted(weights, protein, row))
        })
    }

    /// A matrix whose rows `fill` adds to a dense row of zeros, at that protein's neighbours only.
    pub(crate) fn composite_by_rows(&self, fill: impl FnMut(usize, &mut [f32])) -> Sparse {
        self.filled_rows(0..self.proteins(), fill)
    }

    fn add_weighted(&self, weights: &[f64], protein: usize, row: &mut [f32]) {
        for (matrix, &weight) in self.matrices.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
            row_entries(matrix, protein).for_each(|(other, value)| row[other] += weight as f32 * value);
        }
    }

    fn filled_rows(&self, proteins: Range<usize>, mut fill: impl FnMut(usize, &mut [f32])) -> Sparse {
        let neighbours = &self.neighbours[proteins.clone()];
        let most = neighbours.iter().map(Vec::len).sum();
        let (mut starts, mut columns, mut values) = (vec![0], vec![0; most], vec![0.0; most]);
        let (mut row, mut filled) = (vec![0.0; self.proteins()], 0);
        for (protein, neighbours) in proteins.zip(neighbours) {
            fill(protein, &mut row);
            for &other in neighbours {
                let value = std::mem::take(&mut row[other as usize]);
                (columns[filled], values[filled]) = (other, value);
                filled += usize::from(value != 0.0);
            }
            starts.push(filled);
        }
        columns.truncate(filled);
        values.truncate(filled);
        Sparse::new((neighbours.len(), row.len()), starts, columns, values)
    }
}
