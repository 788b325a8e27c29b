//! The leading eigenvectors of a large symmetric operator, by subspace iteration.
//!
//! An operator is a function that multiplies a block of columns, so it need not exist as a matrix. Work is cut
//! into fixed pieces that are summed in order, so the thread count changes nothing.

use std::ops::RangeInclusive;

use nalgebra::DMatrix;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis, Zip, aview1, s};
use rand::RngExt;
use rayon::prelude::*;

use crate::seed::Generator;
use crate::vectorised;

/// Columns that an operator gets at once: few enough to stay in the cache.
const PANEL: usize = 96;
/// Rows in one piece of work.
const PIECE: usize = 512;
const MAX_ROUNDS: usize = 300;
/// A filter that amplifies by more than e^8 drowns the weaker columns in single precision.
const LOG_GROWTH: f32 = 8.0;

/// Approximate eigenpairs, the largest eigenvalue first.
#[derive(Clone, Debug)]
pub struct Eigenpairs {
    pub values: Vec<f32>,
    /// Orthonormal columns.
    pub vectors: Array2<f32>,
    /// For each pair, the length of A x - λ x.
    pub residuals: Vec<f32>,
    /// The Rayleigh-Ritz steps that were taken.
    pub rounds: usize,
}

/// The iteration ran out of rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NotConverged {
    /// The largest among the wanted pairs.
    pub residual: f32,
}

impl Eigenpairs {
    /// The `count` largest eigenvalues of an `operator` on `size` rows, or all if there are fewer, each with a
    /// residual within the `tolerance`. All eigenvalues must lie in `spectrum`, and tight bounds are quicker.
    ///
    /// This is Chebyshev-filtered subspace iteration.
    ///
    /// ```
    /// use mnet_learn::{Eigenpairs, generator, sparse_product};
    ///
    /// // A ring of 200 nodes, with each edge weighing a half.
    /// let row = |node: usize| [((node + 1) % 200, 0.5), ((node + 199) % 200, 0.5)];
    /// let ring = |block: &_| sparse_product(200, row, block);
    /// let pairs = Eigenpairs::leading(ring, 200, 3, -1.0..=1.0, 1e-3, &mut generator(0, "ring")).unwrap();
    /// assert!((pairs.values[2] - (std::f32::consts::TAU / 200.0).cos()).abs() < 1e-4);
    /// ```
    pub fn leading(
        operator: impl Fn(&Array2<f32>) -> Array2<f32>,
        size: usize,
        count: usize,
        spectrum: RangeInclusive<f32>,
        tolerance: f32,
        random: &mut Generator,
    ) -> Result<Self, NotConverged> {
        // The spare columns widen the gap between the last wanted eigenvalue and those that are damped.
        let width = (count + count / 5 + 16).next_multiple_of(32);
        if size <= width + 64 {
            return Ok(Self::rayleigh_ritz(&operator, &Array2::eye(size), 1).0.truncated(count));
        }
        let (low, high) = spectrum.into_inner();
        let (mut block, mut cut) = (Array2::zeros((size, 0)), (low + high) / 2.0);
        let mut residual = f32::INFINITY;
        for round in 1..=MAX_ROUNDS {
            // Random columns start the block, and replace those that became dependent.
            if block.ncols() < width {
                let fresh = (size, width - block.ncols());
                let fresh = Array2::from_shape_simple_fn(fresh, || random.random_range(-1.0..1.0));
                block = ndarray::concatenate![Axis(1), block, fresh];
            }
            block = by_panels(&block, |panel| chebyshev_filter(&operator, panel, low..=cut, high));
            let pairs = Self::rayleigh_ritz(&operator, &block, round).0;
            residual = pairs
                .residuals
                .get(..count)
                .map_or(f32::INFINITY, |wanted| wanted.iter().copied().max_by(f32::total_cmp).unwrap_or(0.0));
            if residual <= tolerance {
                return Ok(pairs.truncated(count));
            }
            // A little lower, so that an eigenvalue that fills the rest of the block is still amplified.
            let (last, range) = (pairs.values.last().copied().unwrap_or(cut), high - low);
            cut = (last - 0.02 * (high - last) - 5e-4 * range).max(low + 0.05 * range);
            block = pairs.vectors;
        }
        Err(NotConverged { residual })
    }

    /// The best pairs in the span of A^`steps` `start`, however far from converged: a randomised decomposition
    /// (Halko et al. 2011), for a positive semidefinite `operator`. Dependent columns give no pair.
    pub fn after_power_steps(
        operator: impl Fn(&Array2<f32>) -> Array2<f32>,
        start: &Array2<f32>,
        steps: usize,
    ) -> Self {
        let first = Self::rayleigh_ritz(&operator, start, 1);
        (0..steps).fold(first, |(_, images), step| Self::rayleigh_ritz(&operator, &images, step + 2)).0
    }

    /// The best pairs in the span of the `block`, and the operator times their vectors.
    fn rayleigh_ritz(
        operator: &impl Fn(&Array2<f32>) -> Array2<f32>,
        block: &Array2<f32>,
        rounds: usize,
    ) -> (Self, Array2<f32>) {
        let basis = product(block, &orthonormaliser(&symmetric_product(block, block)));
        let images = by_panels(&basis, |panel| operator(&panel));
        let (values, rotation) = descending_eigen(symmetric_product(&basis, &images));
        let (vectors, images) = (product(&basis, &rotation), product(&images, &rotation));
        let mut squares = ndarray::Array1::<f32>::zeros(values.len());
        for (vector, image) in vectors.rows().into_iter().zip(images.rows()) {
            let row = Zip::from(&mut squares).and(vector).and(image).and(aview1(&values));
            row.for_each(|square, x, ax, value| *square += (ax - value * x).powi(2));
        }
        (Self { values, vectors, residuals: squares.iter().map(|it| it.sqrt()).collect(), rounds }, images)
    }

    fn truncated(mut self, count: usize) -> Self {
        self.values.truncate(count);
        self.residuals.truncate(count);
        Self { vectors: self.vectors.slice(s![.., ..self.values.len()]).to_owned(), ..self }
    }
}

/// A sparse matrix of so many `rows` times a `block`. `entries` gives a row's columns and values.
pub fn sparse_product<I: IntoIterator<Item = (usize, f32)>>(
    rows: usize,
    entries: impl Fn(usize) -> I + Sync,
    block: &Array2<f32>,
) -> Array2<f32> {
    /// Fills the `sums` from column `*done` on, `LANES` at a time, which stay in registers.
    #[inline(always)]
    fn fill<const LANES: usize, I: IntoIterator<Item = (usize, f32)>>(
        sums: &mut [f32],
        done: &mut usize,
        entries: impl Fn() -> I,
        block: &[f32],
    ) {
        while *done + LANES <= sums.len() {
            let mut sum = [0.0; LANES];
            for (column, value) in entries() {
                let other = &block[column * sums.len() + *done..][..LANES];
                (0..LANES).for_each(|lane| sum[lane] += value * other[lane]);
            }
            sums[*done..][..LANES].copy_from_slice(&sum);
            *done += LANES;
        }
    }
    let (width, block) = (block.ncols(), block.as_standard_layout());
    let (block, mut sums) = (block.as_slice().expect("standard layout"), vec![0.0; rows * width]);
    sums.par_chunks_mut(PIECE * width.max(1)).enumerate().with_max_len(1).for_each(|(piece, sums)| {
        mnet_interrupt::checkpoint();
        vectorised!(for (row, sums) in (piece * PIECE..).zip(sums.chunks_mut(width)) {
            let (entries, done) = (|| entries(row), &mut 0);
            fill::<PANEL, I>(sums, done, entries, block);
            fill::<32, I>(sums, done, entries, block);
            fill::<8, I>(sums, done, entries, block);
            fill::<1, I>(sums, done, entries, block);
        });
    });
    Array2::from_shape_vec((rows, width), sums).expect("whole rows")
}

fn by_panels(block: &Array2<f32>, map: impl Fn(Array2<f32>) -> Array2<f32>) -> Array2<f32> {
    let mut mapped = Array2::zeros(block.raw_dim());
    let panels = block.axis_chunks_iter(Axis(1), PANEL).zip(mapped.axis_chunks_iter_mut(Axis(1), PANEL));
    panels.for_each(|(panel, mut mapped)| mapped.assign(&map(panel.as_standard_layout().into_owned())));
    mapped
}

/// Multiplies by a polynomial that is at most 1 on `damped`, and grows fast from there to `high`.
fn chebyshev_filter(
    operator: &impl Fn(&Array2<f32>) -> Array2<f32>,
    mut current: Array2<f32>,
    damped: RangeInclusive<f32>,
    high: f32,
) -> Array2<f32> {
    let (centre, radius) = ((damped.end() + damped.start()) / 2.0, (damped.end() - damped.start()) / 2.0);
    let degree = ((LOG_GROWTH / ((high - centre) / radius).acosh()) as usize).clamp(1, 60);
    let mut previous = Array2::zeros(current.raw_dim());
    for step in 0..degree {
        let (factor, image) = (if step == 0 { 1.0 } else { 2.0 } / radius, operator(&current));
        let terms = Zip::from(&mut previous).and(&current).and(&image);
        terms.for_each(|next, x, ax| *next = (ax - centre * x) * factor - *next);
        std::mem::swap(&mut previous, &mut current);
    }
    current
}

/// `left`' `right`, which must be symmetric. Only its lower blocks are computed.
fn symmetric_product(left: &Array2<f32>, right: &Array2<f32>) -> DMatrix<f64> {
    let width = left.ncols();
    let panel = |first: usize| {
        let mut sum = Array2::<f64>::zeros((width - first, PANEL.min(width - first)));
        let (left, right) = (left.slice(s![.., first..]), right.slice(s![.., first..first + sum.ncols()]));
        for (left, right) in left.axis_chunks_iter(Axis(0), PIECE).zip(right.axis_chunks_iter(Axis(0), PIECE))
        {
            sum.zip_mut_with(&left.t().dot(&right), |sum, &part| *sum += f64::from(part));
        }
        sum
    };
    let panels: Vec<_> = (0..width).into_par_iter().step_by(PANEL).with_max_len(1).map(panel).collect();
    DMatrix::from_fn(width, width, |row, column| {
        let (row, column) = (row.max(column), row.min(column));
        panels[column / PANEL][(row - column / PANEL * PANEL, column % PANEL)]
    })
}

/// The matrix that makes columns with this Gram matrix orthonormal, by Gram-Schmidt. It drops those that add
/// no more than rounding error to the earlier ones.
fn orthonormaliser(gram: &DMatrix<f64>) -> Array2<f32> {
    let (width, mut kept) = (gram.nrows(), 0);
    let floor = 1e-12 * gram.diagonal().iter().copied().fold(0.0, f64::max);
    // Each kept column's coefficients, and its products with the given columns.
    let (mut factor, mut overlaps) = (DMatrix::zeros(width, width), DMatrix::zeros(width, width));
    for column in 0..width {
        let projections = overlaps.view((column, 0), (1, kept)).transpose();
        let square = gram[(column, column)] - projections.norm_squared();
        if square > 1e-5 * gram[(column, column)] + floor {
            let mut own = -(factor.columns(0, kept) * &projections);
            own[column] += 1.0;
            let overlap = gram.column(column) - overlaps.columns(0, kept) * &projections;
            factor.column_mut(kept).copy_from(&(own / square.sqrt()));
            overlaps.column_mut(kept).copy_from(&(overlap / square.sqrt()));
            kept += 1;
        }
    }
    Array2::from_shape_fn((width, kept), |at| factor[at] as f32)
}

/// Gives no pairs if the matrix is not finite.
fn descending_eigen(matrix: DMatrix<f64>) -> (Vec<f32>, Array2<f32>) {
    let size = matrix.nrows();
    let is_sound = size > 0 && matrix.iter().all(|value| value.is_finite());
    let Some(eigen) = is_sound.then(|| matrix.try_symmetric_eigen(1e-10, 100 * size)).flatten() else {
        return (Vec::new(), Array2::zeros((size, 0)));
    };
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let vectors =
        Array2::from_shape_fn((size, size), |(row, at)| eigen.eigenvectors[(row, order[at])] as f32);
    (order.iter().map(|&at| eigen.eigenvalues[at] as f32).collect(), vectors)
}

fn product(tall: &Array2<f32>, small: &Array2<f32>) -> Array2<f32> {
    let mut product = Array2::zeros((tall.nrows(), small.ncols()));
    let pieces: Vec<(ArrayView2<f32>, _)> =
        tall.axis_chunks_iter(Axis(0), PIECE).zip(product.axis_chunks_iter_mut(Axis(0), PIECE)).collect();
    pieces.into_par_iter().for_each(|(rows, mut product)| {
        mnet_interrupt::checkpoint();
        general_mat_mul(1.0, &rows, small, 0.0, &mut product);
    });
    product
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::seed::generator;

    /// Disjoint paths of `length` nodes, whose edges weigh a half. Each has the eigenvalues cos(k π / (length + 1)).
    fn paths(length: usize) -> impl Fn(&Array2<f32>) -> Array2<f32> {
        let row = move |node: usize| {
            let ends = [node.wrapping_sub(1), node + 1].into_iter();
            ends.filter(move |other| other / length == node / length).map(|other| (other, 0.5))
        };
        move |block| sparse_product(block.nrows(), row, block)
    }

    #[test]
    fn finds_the_closed_form_of_paths_with_repeated_eigenvalues() {
        // Dense, one panel, several panels, and an eigenvalue that fills the block.
        for (copies, length, count) in [(1, 7, 9), (1, 300, 5), (3, 200, 110), (100, 3, 4)] {
            let (size, random) = (copies * length, &mut generator(0, "test"));
            let pairs = Eigenpairs::leading(paths(length), size, count, -1.0..=1.0, 1e-4, random).unwrap();
            assert_eq!(pairs.vectors.dim(), (size, count.min(size)));
            for (at, value) in pairs.values.iter().enumerate() {
                assert!((value - (PI * (at / copies + 1) as f32 / (length + 1) as f32).cos()).abs() < 1e-4);
            }
            let errors = [
                pairs.vectors.t().dot(&pairs.vectors) - Array2::<f32>::eye(pairs.values.len()),
                paths(length)(&pairs.vectors) - &pairs.vectors * &aview1(&pairs.values),
            ];
            assert!(errors.iter().flatten().all(|error| error.abs() < 1e-4), "{copies} of {length}");
        }
    }

    #[test]
    fn power_steps_are_exact_at_low_rank_and_a_broken_operator_is_reported() {
        let diagonal =
            |block: &_| sparse_product(50, |row| (row < 3).then_some((row, 1.0 + row as f32)), block);
        let mut random = generator(0, "test");
        let start = Array2::from_shape_simple_fn((50, 8), || random.random_range(-1.0..1.0));
        let values = Eigenpairs::after_power_steps(diagonal, &start, 2).values;
        assert_eq!(values.iter().map(|value| (1e4 * value).round()).collect::<Vec<_>>(), [3e4, 2e4, 1e4]);
        let broken = |block: &Array2<f32>| block * f32::NAN;
        assert!(Eigenpairs::leading(broken, 100, 2, -1.0..=1.0, 1e-3, &mut random).is_err());
    }
}
