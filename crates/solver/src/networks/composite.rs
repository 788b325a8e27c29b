//! A weighted sum of the networks.

use mnet_graph::Sparse;

use super::Networks;
use crate::sparse::row_entries;

impl Networks {
    /// The sum of `weights[m]` times network m.
    pub fn composite(&self, weights: &[f64]) -> Sparse {
        self.composite_by_rows(|protein, row| {
            for (matrix, &weight) in self.matrices.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
                row_entries(matrix, protein).for_each(|(other, value)| row[other] += weight as f32 * value);
            }
        })
    }

    /// A matrix whose rows `fill` adds to a dense row of zeros, at that protein's neighbours only.
    pub(crate) fn composite_by_rows(&self, mut fill: impl FnMut(usize, &mut [f32])) -> Sparse {
        let most = self.neighbours.iter().map(Vec::len).sum();
        let (mut starts, mut columns, mut values) = (vec![0], vec![0; most], vec![0.0; most]);
        let (mut row, mut filled) = (vec![0.0; self.proteins()], 0);
        for (protein, neighbours) in self.neighbours.iter().enumerate() {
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
        Sparse::new((row.len(), row.len()), starts, columns, values)
    }
}
