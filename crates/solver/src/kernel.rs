//! The sparse-times-panel product, in which nearly all the time goes.
//!
//! A panel is [`WIDTH`] columns of a dense matrix, stored by rows. One source is compiled for AVX-512, AVX2,
//! NEON and no vector instructions, and the processor's best is chosen at run time. Callers pass what to do
//! with each row of the product as an `#[inline(always)]` closure, which is compiled along with it.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul, Range, Sub};

use mnet_graph::Sparse;
use pulp::{Arch, Simd, WithSimd};

use crate::sparse::row_parts;
use crate::tiled::Tiled;

/// Columns in a panel.
pub const WIDTH: usize = 32;

/// A panel's rows are read in no order that the processor could guess, so each is asked for this many entries early.
const LOOKAHEAD: usize = 24;

/// One protein's values in a panel, on whole cache lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub(crate) fn from_fn(lane: impl FnMut(usize) -> f32) -> Self {
        Self(from_fn(lane))
    }

    #[inline(always)]
    pub(crate) fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        for lane in &mut self.0 {
            *lane = change(*lane);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn max(mut self, other: Self) -> Self {
        for (lane, other) in self.0.iter_mut().zip(other.0) {
            *lane = if other > *lane { other } else { *lane };
        }
        self
    }

    /// Adds the lanes up into `N`, which vector instructions do without a shuffle.
    #[inline(always)]
    pub(crate) fn folded<const N: usize>(&self) -> [f32; N] {
        let (first, rest) = self.0.as_chunks::<N>().0.split_at(1);
        let mut sums = first[0];
        for part in rest {
            for lane in 0..N {
                sums[lane] += part[lane];
            }
        }
        sums
    }

    #[inline(always)]
    pub(crate) fn is_zero(&self) -> bool {
        // Without a branch for each lane, and with -0 as zero.
        self.0.iter().fold(0, |bits, lane| bits | lane.to_bits()) << 1 == 0
    }

    pub(crate) fn total(&self) -> f64 {
        self.0.iter().map(|&lane| f64::from(lane)).sum()
    }
}

macro_rules! lane_wise {
    ($operator:ident, $method:ident, $other:ty, |$lane:ident, $argument:ident| $value:expr) => {
        impl $operator<$other> for Row {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, $argument: $other) -> Self {
                for $lane in 0..WIDTH {
                    self.0[$lane] = self.0[$lane].$method($value);
                }
                self
            }
        }
    };
}
lane_wise!(Add, add, Row, |lane, other| other.0[lane]);
lane_wise!(Sub, sub, Row, |lane, other| other.0[lane]);
lane_wise!(Mul, mul, Row, |lane, other| other.0[lane]);
lane_wise!(Mul, mul, f32, |lane, factor| factor);

impl std::borrow::Borrow<[f32; WIDTH]> for Row {
    #[inline(always)]
    fn borrow(&self) -> &[f32; WIDTH] {
        &self.0
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// A form in which a product can read a panel's rows.
pub(crate) trait Gathered {
    /// Adds `factor` times this row to `sum`.
    fn add_to<S: Simd>(&self, simd: S, factor: S::f32s, sum: &mut Row);
}

impl Gathered for Row {
    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, factor: S::f32s, sum: &mut Row) {
        let ((sum, _), (row, _)) = (S::as_mut_simd_f32s(&mut sum.0), S::as_simd_f32s(&self.0));
        for part in 0..WIDTH / S::F32_LANES {
            sum[part] = simd.mul_add_e_f32s(factor, row[part], sum[part]);
        }
    }
}

/// The name of the vector instructions in use.
pub fn instruction_set() -> &'static str {
    struct Name;
    impl WithSimd for Name {
        type Output = &'static str;
        fn with_simd<S: Simd>(self, _: S) -> &'static str {
            match S::F32_LANES {
                16 => "AVX-512",
                8 => "AVX2",
                4 if cfg!(target_arch = "aarch64") => "NEON",
                _ => "portable",
            }
        }
    }
    Arch::new().dispatch(Name)
}

/// Calls `visit` with each row number and row of `matrix` times `panel`.
///
/// Entries are added in order, so one that meets a zero changes no digit.
///
/// # Panics
/// If `panel` does not have a row for each column of `matrix`.
pub fn multiply(matrix: &Sparse, panel: &[Row], visit: impl FnMut(usize, Row)) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(Multiply { matrix, panel, visit });
}

/// [`multiply`] for a matrix in tiles.
pub(crate) fn multiply_tiled(matrix: &Tiled, panel: &[Row], visit: impl FnMut(usize, Row)) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(MultiplyTiled { matrix, panel, visit });
}

/// The same for a panel whose rows `update` changes on the way: later rows see the changes.
pub(crate) fn sweep(matrix: &Tiled, panel: &mut [Row], update: impl FnMut(usize, Row, &mut Row)) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(Sweep { matrix, panel, update });
}

/// For each of `rows`, calls `visit` with that row of each product with `N` interleaved panels, but for matrices
/// whose row is empty.
pub(crate) fn multiply_each<const N: usize>(
    matrices: &[Sparse],
    rows: Range<usize>,
    panels: &[[impl Gathered; N]],
    visit: impl FnMut(usize, &[usize], &[[Row; N]]),
) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(MultiplyEach { matrices, rows, panels, visit });
}

/// Adds one row of `matrix` times `panels` to `sums`, in registers.
#[inline(always)]
pub(crate) fn gather<S: Simd, const N: usize>(
    simd: S,
    matrix: &Sparse,
    row: usize,
    panels: &[[impl Gathered; N]],
    sums: [Row; N],
) -> [Row; N] {
    gather_before::<S, N, true>(simd, matrix, row, None, panels, sums)
}

/// The same for only the columns before `end`, if there is one. It may add every `SECOND` entry up apart.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn gather_before<S: Simd, const N: usize, const SECOND: bool>(
    simd: S,
    matrix: &Sparse,
    row: usize,
    end: Option<u32>,
    panels: &[[impl Gathered; N]],
    mut sums: [Row; N],
) -> [Row; N] {
    assert!(matrix.is_csr() && matrix.cols() == panels.len());
    let (columns, values) = row_parts(matrix, row);
    let count = end.map_or(columns.len(), |end| columns.partition_point(|&column| column < end));
    // These run on into the next rows, and stop short at the matrix's end.
    let ahead = (matrix.indptr().outer_inds_sz(row).start + LOOKAHEAD).min(matrix.nnz() - count);
    let (columns, values, later) = (&columns[..count], &values[..count], &matrix.indices()[ahead..][..count]);
    macro_rules! add {
        ($entry:expr, $sums:ident) => {
            mnet_learn::prefetch(panels.as_ptr().wrapping_add(later[$entry] as usize), 1);
            // SAFETY: sprs keeps every column of a row-major matrix below `cols()`, which is `panels.len()`.
            let rows = unsafe { panels.get_unchecked(columns[$entry] as usize) };
            let value = simd.splat_f32s(values[$entry]);
            for at in 0..N {
                rows[at].add_to(simd, value, &mut $sums[at]);
            }
        };
    }
    let mut entry = 0;
    // Where a row's sums fill at most four registers, each addition would wait for the one before.
    if SECOND && N * WIDTH <= 4 * S::F32_LANES && count >= 4 {
        let mut odd = [Row::ZERO; N];
        while entry + 1 < count {
            add!(entry, sums);
            add!(entry + 1, odd);
            entry += 2;
        }
        for at in 0..N {
            sums[at] += odd[at];
        }
    }
    for entry in entry..count {
        add!(entry, sums);
    }
    sums
}

/// Sets `sums` to the rows of one band times `panels`, but for its tile on the diagonal. Empty if it has no other.
#[inline(always)]
fn gather_off_diagonal<S: Simd>(
    simd: S,
    matrix: &Tiled,
    band: usize,
    panels: &[[Row; 1]],
    sums: &mut Vec<[Row; 1]>,
) {
    sums.clear();
    for (at, tile) in matrix.bands()[band].iter().enumerate().filter(|&(at, _)| at != band) {
        sums.resize(tile.rows(), [Row::ZERO]);
        let panels = &panels[matrix.span(at)];
        for (row, sums) in sums.iter_mut().enumerate() {
            *sums = gather(simd, tile, row, panels, *sums);
        }
    }
}

struct Multiply<'a, F> {
    matrix: &'a Sparse,
    panel: &'a [Row],
    visit: F,
}

impl<F: FnMut(usize, Row)> WithSimd for Multiply<'_, F> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        for row in 0..self.matrix.rows() {
            let [sum] = gather_before::<S, 1, false>(
                simd,
                self.matrix,
                row,
                None,
                self.panel.as_chunks().0,
                [Row::ZERO],
            );
            (self.visit)(row, sum);
        }
    }
}

struct MultiplyTiled<'a, F> {
    matrix: &'a Tiled,
    panel: &'a [Row],
    visit: F,
}

impl<F: FnMut(usize, Row)> WithSimd for MultiplyTiled<'_, F> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (panel, mut others) = (self.panel.as_chunks().0, Vec::new());
        for (band, tiles) in self.matrix.bands().iter().enumerate() {
            gather_off_diagonal(simd, self.matrix, band, panel, &mut others);
            let span = self.matrix.span(band);
            for (at, row) in span.clone().enumerate() {
                let start = *others.get(at).unwrap_or(&[Row::ZERO]);
                let [sum] = gather(simd, &tiles[band], at, &panel[span.clone()], start);
                (self.visit)(row, sum);
            }
        }
    }
}

struct Sweep<'a, F> {
    matrix: &'a Tiled,
    panel: &'a mut [Row],
    update: F,
}

impl<F: FnMut(usize, Row, &mut Row)> WithSimd for Sweep<'_, F> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (panel, mut others) = (self.panel.as_chunks_mut().0, Vec::new());
        for (band, tiles) in self.matrix.bands().iter().enumerate() {
            // Only the band's own rows change while it is swept.
            gather_off_diagonal(simd, self.matrix, band, panel, &mut others);
            let span = self.matrix.span(band);
            for (at, row) in span.clone().enumerate() {
                let start = *others.get(at).unwrap_or(&[Row::ZERO]);
                let [sum] = gather(simd, &tiles[band], at, &panel[span.clone()], start);
                (self.update)(row, sum, &mut panel[row][0]);
            }
        }
    }
}

struct MultiplyEach<'a, T, F, const N: usize> {
    matrices: &'a [Sparse],
    rows: Range<usize>,
    panels: &'a [[T; N]],
    visit: F,
}

impl<T: Gathered, F: FnMut(usize, &[usize], &[[Row; N]]), const N: usize> WithSimd
    for MultiplyEach<'_, T, F, N>
{
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (mut present, mut sums) =
            (vec![0; self.matrices.len()], vec![[Row::ZERO; N]; self.matrices.len()]);
        for row in self.rows {
            let mut count = 0;
            for (at, matrix) in self.matrices.iter().enumerate() {
                present[count] = at;
                count += usize::from(!matrix.indptr().outer_inds_sz(row).is_empty());
            }
            for (sums, &at) in sums.iter_mut().zip(&present[..count]) {
                *sums = gather(simd, &self.matrices[at], row, self.panels, [Row::ZERO; N]);
            }
            (self.visit)(row, &present[..count], &sums[..count]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Example, dense};

    #[test]
    fn the_chosen_and_the_portable_instructions_give_the_dense_product() {
        let example = Example::new(1);
        let matrix = &example.networks.matrices()[0];
        let panel: Vec<Row> = (0..matrix.cols())
            .map(|row| Row::from_fn(|lane| ((row * 7 + lane * 3) % 11) as f32 - 5.0))
            .collect();
        let expected =
            dense(matrix) * nalgebra::DMatrix::from_fn(panel.len(), WIDTH, |i, j| f64::from(panel[i].0[j]));
        for arch in [Arch::new(), Arch::Scalar] {
            let mut product = expected.map(|_| f64::NAN);
            let visit =
                |row, sum: Row| (0..WIDTH).for_each(|lane| product[(row, lane)] = f64::from(sum.0[lane]));
            arch.dispatch(Multiply { matrix, panel: &panel, visit });
            assert!((product - &expected).norm() < 1e-4);
        }
    }

    #[test]
    fn tiles_change_neither_a_product_nor_a_sweep() {
        let matrix = Example::new(1).networks.composite(&[0.4, 0.3, 0.3]);
        let start: Vec<Row> =
            (0..matrix.cols()).map(|row| Row::from_fn(|lane| ((row + lane) % 5) as f32)).collect();
        let both = |side| {
            let (tiled, mut product, mut swept) =
                (Tiled::with_side(matrix.clone(), side), Vec::new(), start.clone());
            multiply_tiled(&tiled, &start, |_, sum| product.push(sum));
            sweep(&tiled, &mut swept, |_, sum, row| *row = sum);
            [product, swept]
        };
        let [product, swept] = both(matrix.rows());
        multiply(&matrix, &start, |row, sum| assert!((sum - product[row]).map(f32::abs).total() < 1e-4));
        assert_ne!(product, swept);
        for side in [1, 13] {
            for (found, expected) in both(side).concat().into_iter().zip(product.iter().chain(&swept)) {
                assert!((found - *expected).map(f32::abs).total() < 1e-3, "{side}");
            }
        }
    }
}
