//! Sizes past which input is refused, all well above real use.

/// Bytes in one line.
pub const LINE_BYTES: usize = 16 << 20;
/// Bytes in the name of a protein, term or feature.
pub const NAME_BYTES: usize = 1_000;
/// Bytes in one file's distinct names of one kind.
pub const NAMES_BYTES: usize = 200_000_000;
