//! Plain loops, compiled for the processor's best vector instructions.

/// Runs an expression with the best vector instructions. What it calls must be `#[inline(always)]` to share them.
#[macro_export]
macro_rules! vectorised {
    ($work:expr) => {
        $crate::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}

#[doc(hidden)]
#[inline(always)]
pub fn dispatch<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Asks for the cache lines of `count` values from `first` on, without waiting for them.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub fn prefetch<T>(first: *const T, count: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..(count * size_of::<T>()).div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = first.cast::<i8>().wrapping_add(64 * line);
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address neither reads nor faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
    }
}

/// Unlike `f32::max`, one instruction, since it does not look for NaN.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The `values` that reach the `bar`, or else those below it.
pub(crate) fn on_side<const REACH: bool>(values: &[f32], bar: f32) -> Vec<f32> {
    #[allow(unused_mut)]
    let (mut kept, mut rest) = (Vec::with_capacity(values.len()), values);
    // No compiler packs a vector's chosen lanes by itself.
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        /// For each set of lanes, those lanes first.
        static PACKINGS: [[u32; 8]; 256] = {
            let (mut packings, mut at) = ([[0; 8]; 256], 0usize);
            while at < 256 * 8 {
                let (set, lane) = (at / 8, at % 8);
                // A lane that is not in the set is overwritten by the next that is.
                packings[set][(set % (1 << lane)).count_ones() as usize] = lane as u32;
                at += 1;
            }
            packings
        };
        let (vectors, tail) = values.as_chunks::<8>();
        simd.vectorize(
            #[inline(always)]
            || {
                let (bar, mut buffer) = (simd.splat_f32x8(bar), [0.0; 256 + 8]);
                for block in vectors.chunks(32) {
                    let mut count = 0;
                    for &vector in block {
                        let reach = simd
                            .avx
                            ._mm256_movemask_ps(pulp::cast(simd.cmp_ge_f32x8(pulp::cast(vector), bar)))
                            as u8;
                        let chosen = if REACH { reach } else { !reach };
                        let packed = simd.avx2._mm256_permutevar8x32_ps(
                            pulp::cast(vector),
                            pulp::cast(PACKINGS[usize::from(chosen)]),
                        );
                        buffer[count % 256..][..8].copy_from_slice(&pulp::cast::<_, [f32; 8]>(packed));
                        count += chosen.count_ones() as usize;
                    }
                    kept.extend_from_slice(&buffer[..count]);
                }
            },
        );
        rest = tail;
    }
    kept.extend(rest.iter().filter(|&&value| (value >= bar) == REACH));
    kept
}
