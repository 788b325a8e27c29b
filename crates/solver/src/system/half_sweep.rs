//! A sweep over pairs of [`HalfRow`]s that takes the tiles column by column, so that the rows it reads stay in
//! the cache while the sums stream by.

use std::ops::Range;

use pulp::{Arch, Simd, WithSimd};

use crate::half_row::HalfRow;
use crate::kernel::{Row, gather, gather_before};
use crate::tiled::Tiled;

/// For each row in turn, adds that row of `matrix` times `shown` to its `sums`. Then `update` takes the row's
/// number and sums, and gives what the row shows from then on, and its new sums. A matrix of one tile needs no
/// `sums` if they would all be zero.
///
/// If nothing is shown yet, so that the sweep `starts_at_zero`, the entries right of the diagonal are not read.
pub(super) fn half_sweep(
    matrix: &Tiled,
    shown: &mut [[HalfRow; 2]],
    sums: &mut [[Row; 2]],
    starts_at_zero: bool,
    update: impl FnMut(usize, [Row; 2]) -> ([HalfRow; 2], [Row; 2]),
) {
    mnet_interrupt::checkpoint();
    Arch::new().dispatch(HalfSweep { matrix, shown, sums, starts_at_zero, update });
}

struct HalfSweep<'a, F> {
    matrix: &'a Tiled,
    shown: &'a mut [[HalfRow; 2]],
    sums: &'a mut [[Row; 2]],
    starts_at_zero: bool,
    update: F,
}

impl<F: FnMut(usize, [Row; 2]) -> ([HalfRow; 2], [Row; 2])> WithSimd for HalfSweep<'_, F> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let bands = self.matrix.bands();
        if !self.starts_at_zero {
            for column in 1..bands.len() {
                self.add_tiles(simd, 0..column, column);
            }
        }
        for (band, tiles) in bands.iter().enumerate() {
            let span = self.matrix.span(band);
            let shown = &mut self.shown[span.clone()];
            for (at, row) in span.enumerate() {
                let start = self.sums.get(row).copied().unwrap_or([Row::ZERO; 2]);
                let end = self.starts_at_zero.then_some(at as u32);
                let (new, sums) = (self.update)(
                    row,
                    gather_before::<S, 2, true>(simd, &tiles[band], at, end, shown, start),
                );
                shown[at] = new;
                if let Some(kept) = self.sums.get_mut(row) {
                    *kept = sums;
                }
            }
            self.add_tiles(simd, band + 1..bands.len(), band);
        }
    }
}

impl<F> HalfSweep<'_, F> {
    /// Adds the products of one `column` of tiles, in these `bands`.
    #[inline(always)]
    fn add_tiles<S: Simd>(&mut self, simd: S, bands: Range<usize>, column: usize) {
        let shown = &self.shown[self.matrix.span(column)];
        for band in bands {
            let tile = &self.matrix.bands()[band][column];
            for (at, sums) in self.sums[self.matrix.span(band)].iter_mut().enumerate() {
                *sums = gather(simd, tile, at, shown, *sums);
            }
        }
    }
}
