//! A panel's row in half the memory, for products that wait on memory and not on arithmetic.

use pulp::Simd;

use crate::kernel::{Gathered, Row, WIDTH};

const HALF: usize = WIDTH / 2;
const UPPER_BITS: u32 = 0xffff_0000;

/// A [`Row`] rounded to bfloat16, which keeps single precision's range and 8 of its bits, on one cache line.
///
/// A word holds one lane in its upper bits, and the lane half a row further on in its lower bits.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct HalfRow([u32; HALF]);

impl HalfRow {
    pub const ZERO: Self = Self([0; HALF]);

    #[inline(always)]
    pub fn of(row: Row) -> Self {
        let (rounded, mut words) = (rounded(row), [0; HALF]);
        for (lane, word) in words.iter_mut().enumerate() {
            *word = rounded.0[lane].to_bits() | (rounded.0[lane + HALF].to_bits() >> 16);
        }
        Self(words)
    }
}

/// The values that a [`HalfRow`] of `row` holds.
#[inline(always)]
pub(crate) fn rounded(row: Row) -> Row {
    row.map(
        #[inline(always)]
        |value| f32::from_bits(value.to_bits().wrapping_add(1 << 15) & UPPER_BITS),
    )
}

impl Gathered for HalfRow {
    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, factor: S::f32s, sum: &mut Row) {
        let ((sum, _), (words, _)) = (S::as_mut_simd_f32s(&mut sum.0), S::as_simd_u32s(&self.0));
        let parts = HALF / S::F32_LANES;
        for part in 0..parts {
            let upper = simd.and_u32s(words[part], simd.splat_u32s(UPPER_BITS));
            let lower = simd.wrapping_dyn_shl_u32s(words[part], simd.splat_u32s(16));
            sum[part] = simd.mul_add_e_f32s(factor, simd.transmute_f32s_u32s(upper), sum[part]);
            sum[parts + part] =
                simd.mul_add_e_f32s(factor, simd.transmute_f32s_u32s(lower), sum[parts + part]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_comes_back_as_rounded_in_the_chosen_and_the_portable_instructions() {
        struct Widen(HalfRow);
        impl pulp::WithSimd for Widen {
            type Output = Row;
            fn with_simd<S: Simd>(self, simd: S) -> Row {
                let mut sum = Row::ZERO;
                self.0.add_to(simd, simd.splat_f32s(1.0), &mut sum);
                sum
            }
        }
        let row = Row::from_fn(|lane| (-7.3f32).powi(lane as i32 - 20) * f32::from(lane != 3));
        for arch in [pulp::Arch::new(), pulp::Arch::Scalar] {
            assert_eq!(arch.dispatch(Widen(HalfRow::of(row))), rounded(row));
        }
        assert!(
            row.0.iter().zip(rounded(row).0).all(|(exact, near)| (exact - near).abs() <= exact.abs() / 256.0)
        );
    }
}
