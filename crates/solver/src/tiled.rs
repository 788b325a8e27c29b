//! A square sparse matrix cut into tiles, so that a product reads only as much of a panel as the cache holds.

use std::ops::Range;

use mnet_graph::Sparse;
use rayon::prelude::*;

use crate::sparse::{row_entries, row_parts};

/// This many rows of two panels in half precision take 6 MB.
const LONGEST_SIDE: usize = 49_152;
/// With fewer entries in a tile's row, carrying its sum from tile to tile costs more than the cache saves.
const FEWEST_ENTRIES: usize = 8;

/// The tiles' size follows from the matrix alone, so that sums round the same way on every machine.
#[derive(Debug)]
pub(crate) struct Tiled {
    size: usize,
    side: usize,
    /// Each band of rows, as its tiles from left to right.
    bands: Vec<Vec<Sparse>>,
}

impl From<Sparse> for Tiled {
    fn from(matrix: Sparse) -> Self {
        let side = Self::side_for(matrix.rows(), matrix.nnz());
        Self::with_side(matrix, side)
    }
}

impl Tiled {
    /// The matrix of about so many `entries` whose bands `rows` makes, without ever holding it uncut.
    pub fn from_bands(size: usize, entries: usize, rows: impl Fn(Range<usize>) -> Sparse + Sync) -> Self {
        let side = Self::side_for(size, entries);
        if side >= size {
            return Self::with_side(rows(0..size), side);
        }
        Self::build(size, side, |tiled, band| {
            let whole = rows(tiled.span(band));
            tiled.cut(&whole, 0..whole.rows())
        })
    }

    pub fn with_side(matrix: Sparse, side: usize) -> Self {
        let size = matrix.rows();
        if side >= size {
            return Self { size, side, bands: vec![vec![matrix]] };
        }
        Self::build(size, side, |tiled, band| tiled.cut(&matrix, tiled.span(band)))
    }

    fn side_for(size: usize, entries: usize) -> usize {
        let size = size.max(1);
        size.div_ceil(size.div_ceil(LONGEST_SIDE).min(entries / size / FEWEST_ENTRIES).max(1))
    }

    fn build(size: usize, side: usize, band: impl Fn(&Self, usize) -> Vec<Sparse> + Sync) -> Self {
        let empty = Self { size, side, bands: Vec::new() };
        Self { bands: (0..size.div_ceil(side)).into_par_iter().map(|at| band(&empty, at)).collect(), ..empty }
    }

    pub fn bands(&self) -> &[Vec<Sparse>] {
        &self.bands
    }

    /// The rows of band `at`, which are also the columns of each band's tile `at`.
    #[inline]
    pub fn span(&self, at: usize) -> Range<usize> {
        at * self.side..self.size.min((at + 1) * self.side)
    }

    /// A row's columns, ascending, with their values.
    pub fn row_entries(&self, row: usize) -> impl Iterator<Item = (usize, f32)> {
        self.row_tiles(row).flat_map(|(first, columns, values)| {
            columns.iter().zip(values).map(move |(&column, &value)| (first + column as usize, value))
        })
    }

    /// A row tile by tile: the tile's first column, the columns counted from there, and the values.
    #[inline(always)]
    pub fn row_tiles(&self, row: usize) -> impl Iterator<Item = (usize, &[u32], &[f32])> {
        self.bands[row / self.side].iter().enumerate().map(move |(at, tile)| {
            let (columns, values) = row_parts(tile, row % self.side);
            (at * self.side, columns, values)
        })
    }

    /// The sum of a row's squared values.
    pub fn row_squares(&self, row: usize) -> f64 {
        self.row_entries(row).map(|(_, value)| f64::from(value).powi(2)).sum()
    }

    /// One row times a `vector`.
    pub fn row_dot(&self, row: usize, vector: &[f64]) -> f64 {
        self.row_entries(row).map(|(column, value)| f64::from(value) * vector[column]).sum()
    }

    /// The product with one vector.
    pub fn times(&self, vector: &[f32]) -> Vec<f32> {
        let mut product = vec![0.0; self.size];
        for (band, tiles) in self.bands.iter().enumerate() {
            for (at, tile) in tiles.iter().enumerate() {
                let vector = &vector[self.span(at)];
                for (row, sum) in product[self.span(band)].iter_mut().enumerate() {
                    *sum += row_entries(tile, row).map(|(column, value)| value * vector[column]).sum::<f32>();
                }
            }
        }
        product
    }

    fn cut(&self, matrix: &Sparse, rows: Range<usize>) -> Vec<Sparse> {
        let mut rest: Vec<(&[u32], &[f32])> = rows.map(|row| row_parts(matrix, row)).collect();
        let tile = |at: usize| {
            let span = self.span(at);
            let mut starts = vec![0];
            for (columns, _) in &rest {
                let inside = columns.iter().take_while(|&&column| (column as usize) < span.end).count();
                starts.push(starts[starts.len() - 1] + inside);
            }
            let entries = starts[rest.len()];
            let (mut columns, mut values) = (Vec::with_capacity(entries), Vec::with_capacity(entries));
            for (row, ends) in rest.iter_mut().zip(starts.windows(2)) {
                let inside = ends[1] - ends[0];
                columns.extend(row.0[..inside].iter().map(|column| column - span.start as u32));
                values.extend_from_slice(&row.1[..inside]);
                *row = (&row.0[inside..], &row.1[inside..]);
            }
            Sparse::new((rest.len(), span.len()), starts, columns, values)
        };
        (0..self.size.div_ceil(self.side)).map(tile).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Example;

    #[test]
    fn tiles_of_any_side_hold_the_same_rows() {
        let matrix = Example::new(1).networks.composite(&[0.4, 0.3, 0.3]);
        for side in [1, 7, matrix.rows() - 1, matrix.rows()] {
            let tiled = Tiled::with_side(matrix.clone(), side);
            assert!(
                (0..matrix.rows()).all(|row| tiled.row_entries(row).eq(row_entries(&matrix, row))),
                "{side}"
            );
        }
    }
}
