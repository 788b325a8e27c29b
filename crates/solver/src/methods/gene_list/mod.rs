//! Every gene against one list, and gene vectors. Both weigh the [`networks`] by how well they join lists of genes.

mod networks;
mod ranking;
mod vectors;
mod weights;

pub use networks::ListNetworks;
pub use ranking::{ListRanking, Supporter};
