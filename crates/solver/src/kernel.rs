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

/// Columns in a panel.
pub const WIDTH: usize = 32;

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

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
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

/// Runs an `#[inline(always)]` closure with vector instructions.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    Arch::new().dispatch(work)
}

/// Calls `visit` with each row number and row of `matrix` times `panel`.
///
/// # Panics
/// If `panel` does not have a row for each column of `matrix`.
pub fn multiply(matrix: &Sparse, panel: &[Row], visit: impl FnMut(usize, Row)) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(Multiply { matrix, panel, visit });
}

/// Like [`multiply`] for `N` interleaved panels, which `update` changes on the way: later rows see the changes.
pub(crate) fn sweep<const N: usize>(
    matrix: &Sparse,
    panels: &mut [[Row; N]],
    update: impl FnMut(usize, [Row; N], &mut [[Row; N]]),
) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(Sweep { matrix, panels, update });
}

/// For each of `rows`, calls `visit` with that row of each product, but for matrices whose row is empty.
pub(crate) fn multiply_each(
    matrices: &[Sparse],
    rows: Range<usize>,
    panel: &[Row],
    visit: impl FnMut(usize, &[usize], &[Row]),
) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(MultiplyEach { matrices, rows, panel, visit });
}

/// One row of `matrix` times `panels`, summed in registers.
#[inline(always)]
#[allow(unsafe_code)]
fn gather<S: Simd, const N: usize>(simd: S, matrix: &Sparse, row: usize, panels: &[[Row; N]]) -> [Row; N] {
    assert!(matrix.is_csr() && matrix.cols() == panels.len());
    let (columns, values) = row_parts(matrix, row);
    let mut sums = [Row::ZERO; N];
    for (&column, &value) in columns.iter().zip(values) {
        // SAFETY: sprs keeps every column of a row-major matrix below `cols()`, which is `panels.len()`.
        let rows = unsafe { panels.get_unchecked(column as usize) };
        let value = simd.splat_f32s(value);
        for at in 0..N {
            let (sum, _) = S::as_mut_simd_f32s(&mut sums[at].0);
            let (row, _) = S::as_simd_f32s(&rows[at].0);
            for part in 0..WIDTH / S::F32_LANES {
                sum[part] = simd.mul_add_e_f32s(value, row[part], sum[part]);
            }
        }
    }
    sums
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
            let [sum] = gather(simd, self.matrix, row, self.panel.as_chunks().0);
            (self.visit)(row, sum);
        }
    }
}

struct Sweep<'a, F, const N: usize> {
    matrix: &'a Sparse,
    panels: &'a mut [[Row; N]],
    update: F,
}

impl<F: FnMut(usize, [Row; N], &mut [[Row; N]]), const N: usize> WithSimd for Sweep<'_, F, N> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        for row in 0..self.matrix.rows() {
            let sums = gather(simd, self.matrix, row, self.panels);
            (self.update)(row, sums, self.panels);
        }
    }
}

struct MultiplyEach<'a, F> {
    matrices: &'a [Sparse],
    rows: Range<usize>,
    panel: &'a [Row],
    visit: F,
}

impl<F: FnMut(usize, &[usize], &[Row])> WithSimd for MultiplyEach<'_, F> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (mut present, mut sums) = (vec![0; self.matrices.len()], vec![Row::ZERO; self.matrices.len()]);
        for row in self.rows {
            let mut count = 0;
            for (at, matrix) in self.matrices.iter().enumerate() {
                if !row_parts(matrix, row).0.is_empty() {
                    present[count] = at;
                    [sums[count]] = gather(simd, matrix, row, self.panel.as_chunks().0);
                    count += 1;
                }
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
}
