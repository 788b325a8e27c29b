//! Composite networks, the kernel, network weights, and every prediction method.
//!
//! A [`Problem`] holds the [`Networks`] and the training labels, and nothing else. [`Fitted::fit`] learns one
//! of the [`METHODS`] from it, and the result scores any proteins.

mod error;
mod half_row;
mod huge_pages;
mod kernel;
mod methods;
mod networks;
mod problem;
mod propagate;
mod scores;
mod settings;
mod sparse;
mod system;
#[cfg(test)]
mod testing;
mod tiled;
mod weights;

pub use error::{Error, SettingError};
pub use kernel::{Row, WIDTH, instruction_set, multiply};
pub use methods::{Contribution, Fitted, ListRanker, ListRanking, METHODS, method_named};
pub use networks::Networks;
pub use problem::Problem;
pub use scores::{Scores, Sink, Tile};
pub use settings::{Description, Parameter, Settings, Weighting};
pub use sparse::{indicator_matrix, row_indices, without_rows};
pub use weights::Weights;
