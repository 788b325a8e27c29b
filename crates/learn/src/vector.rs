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

/// Unlike `f32::max`, one instruction, since it does not look for NaN.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
