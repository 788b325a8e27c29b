//! Networks built from each gene's own data: every gene picks the genes most like it.

mod correlation;
mod neighbours;
mod shared_features;

pub use correlation::{correlated_pairs, sparse_correlated_pairs, standardise};
pub use neighbours::{Edge, edges_to, keep_heaviest};
pub use shared_features::similar_pairs;
