//! A weighted sum of the networks.

use std::ops::Range;

use mnet_graph::Sparse;

use super::normalised::Networks;
use crate::sparse::row_indices;
use crate::tiled::Tiled;

/// So many rows of the union are added up at a time, which stay in the cache.
const BLOCK: usize = 64;

impl Networks {
    /// The sum of `weights[m]` times network m.
    pub fn composite(&self, weights: &[f64]) -> Sparse {
        self.weighted_rows(weights, 0..self.proteins())
    }

    /// The same in tiles, for a system.
    pub(crate) fn tiled_composite(&self, weights: &[f64]) -> Tiled {
        let entries = self.entries(0..self.proteins());
        Tiled::from_bands(self.proteins(), entries, |proteins| self.weighted_rows(weights, proteins))
    }

    /// A matrix whose rows `fill` adds to a dense row of zeros, at that protein's neighbours only.
    pub(crate) fn composite_by_rows(&self, mut fill: impl FnMut(usize, &mut [f32])) -> Sparse {
        let mut row = vec![0.0; self.proteins()];
        self.without_zeros(0..self.proteins(), |block, values| {
            for protein in block {
                fill(protein, &mut row);
                values.extend(
                    self.neighbours[protein].iter().map(|&other| std::mem::take(&mut row[other as usize])),
                );
            }
        })
    }

    fn weighted_rows(&self, weights: &[f64], proteins: Range<usize>) -> Sparse {
        let places =
            self.places.get_or_init(|| self.matrices.iter().map(|it| self.places_in_union(it)).collect());
        self.without_zeros(proteins, |block, values| {
            let first = block.start / BLOCK * BLOCK;
            let skipped = self.entries(first..block.start);
            values.resize(self.entries(block.clone()), 0.0);
            let networks = self.matrices.iter().zip(places).zip(weights);
            for ((matrix, places), &weight) in networks.filter(|(_, weight)| **weight > 0.0) {
                let span = matrix.indptr().index(block.start)..matrix.indptr().index(block.end);
                for (&place, &value) in places[span.clone()].iter().zip(&matrix.data()[span]) {
                    values[place as usize - skipped] += weight as f32 * value;
                }
            }
        })
    }

    /// For each entry of a network's `matrix`, its place among the union's entries in the same block of rows.
    fn places_in_union(&self, matrix: &Sparse) -> Vec<u32> {
        let (mut places, mut by_column) = (Vec::with_capacity(matrix.nnz()), vec![0; self.proteins()]);
        let mut before = 0;
        for (protein, neighbours) in self.neighbours.iter().enumerate() {
            before *= u32::from(protein % BLOCK != 0);
            let own = row_indices(matrix, protein);
            if !own.is_empty() {
                (before..).zip(neighbours).for_each(|(place, &other)| by_column[other as usize] = place);
                places.extend(own.iter().map(|&other| by_column[other as usize]));
            }
            before += neighbours.len() as u32;
        }
        places
    }

    /// The union's rows for some `proteins`. `fill` is given an empty list for the values of each block.
    fn without_zeros(
        &self,
        proteins: Range<usize>,
        mut fill: impl FnMut(Range<usize>, &mut Vec<f32>),
    ) -> Sparse {
        let most = self.entries(proteins.clone());
        let (mut starts, mut columns, mut values) = (vec![0], vec![0; most], vec![0.0; most]);
        let (mut block_values, mut filled) = (Vec::new(), 0);
        for first in (proteins.start / BLOCK * BLOCK..proteins.end).step_by(BLOCK) {
            let block = first.max(proteins.start)..proteins.end.min(first + BLOCK);
            block_values.clear();
            fill(block.clone(), &mut block_values);
            let mut rest = &block_values[..];
            for neighbours in &self.neighbours[block] {
                let row;
                (row, rest) = rest.split_at(neighbours.len());
                for (&other, &value) in neighbours.iter().zip(row) {
                    (columns[filled], values[filled]) = (other, value);
                    filled += usize::from(value != 0.0);
                }
                starts.push(filled);
            }
        }
        columns.truncate(filled);
        values.truncate(filled);
        Sparse::new((proteins.len(), self.proteins()), starts, columns, values)
    }

    fn entries(&self, proteins: Range<usize>) -> usize {
        self.neighbours[proteins].iter().map(Vec::len).sum()
    }
}

#[cfg(test)]
mod tests {
    use crate::sparse::row_entries;
    use crate::testing::{Example, dense};

    #[test]
    fn any_band_of_rows_holds_the_weighted_sum() {
        let (example, weights) = (Example::new(2), [0.5, 0.0, 2.0]);
        let whole = example.networks.composite(&weights);
        assert!((dense(&whole) - example.dense_composite(&weights)).amax() < 1e-6);
        assert!(whole.rows() > super::BLOCK + 3 && whole.data().iter().all(|&value| value > 0.0));
        let band = example.networks.weighted_rows(&weights, 9..super::BLOCK + 3);
        assert!((0..band.rows()).all(|row| row_entries(&band, row).eq(row_entries(&whole, 9 + row))));
    }
}
