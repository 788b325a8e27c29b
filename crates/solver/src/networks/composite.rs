//! A weighted sum of the networks.

use mnet_graph::Sparse;

use super::Networks;
use crate::sparse::row_entries;

/// A symmetric matrix over the proteins with an empty diagonal, its rows stored in the cache's order.
#[derive(Debug)]
pub struct Composite<'a> {
    /// Row k belongs to the protein `order[k]`; columns are proteins.
    pub rows: Sparse,
    pub order: &'a [u32],
}

impl Networks {
    /// The sum of `weights[m]` times network m.
    pub fn composite(&self, weights: &[f64]) -> Composite<'_> {
        self.composite_by_rows(|protein, row| {
            for (matrix, &weight) in self.matrices.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
                row_entries(matrix, protein).for_each(|(other, value)| row[other] += weight as f32 * value);
            }
        })
    }

    /// A matrix whose rows `fill` adds to a dense row of zeros, at that protein's neighbours only.
    pub(crate) fn composite_by_rows(&self, mut fill: impl FnMut(usize, &mut [f32])) -> Composite<'_> {
        let most = self.neighbours.iter().map(Vec::len).sum();
        let (mut starts, mut columns, mut values) = (vec![0], vec![0; most], vec![0.0; most]);
        let (mut row, mut filled) = (vec![0.0; self.proteins()], 0);
        for &protein in &self.order {
            fill(protein as usize, &mut row);
            for &other in &self.neighbours[protein as usize] {
                let value = std::mem::take(&mut row[other as usize]);
                (columns[filled], values[filled]) = (other, value);
                filled += usize::from(value != 0.0);
            }
            starts.push(filled);
        }
        columns.truncate(filled);
        values.truncate(filled);
        Composite { rows: Sparse::new((row.len(), row.len()), starts, columns, values), order: &self.order }
    }
}

impl Composite<'_> {
    /// For each protein, the sum of `term` over its row's values.
    pub fn row_sums(&self, term: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; self.order.len()];
        for (row, &protein) in self.order.iter().enumerate() {
            sums[protein as usize] = row_entries(&self.rows, row).map(|(_, value)| term(value)).sum();
        }
        sums
    }
}
