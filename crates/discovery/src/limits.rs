//! Sizes past which input is refused, all well above real use.

/// Distinct concepts.
pub const CONCEPTS: usize = 4_000_000;
/// Concepts in one unit, which links each pair of them.
pub const CONCEPTS_IN_A_UNIT: usize = 5_000;
/// Concepts in all units together, and so also units and documents.
pub const MENTIONS: usize = 2_000_000_000;
/// Linked pairs up to the cut-off.
pub const LINKS: usize = 1_000_000_000;
/// Dimensions of each of LINE's orders.
pub const DIMENSIONS: usize = 1_024;
/// Training examples of a neural ranker.
pub const EXAMPLES: usize = 20_000_000;
