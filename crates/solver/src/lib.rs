//! Composite networks, the kernel, network weights, and every prediction method.
//!
//! A [`Problem`] holds the [`Networks`] and the training labels, and nothing else. [`Fitted::fit`] learns a
//! [`Method`] from it, and the result's [`Scorer`] scores any proteins.

mod benchmark;
mod error;
mod fitted;
mod half_row;
mod huge_pages;
mod kernel;
mod learned;
mod method;
mod methods;
mod networks;
mod problem;
mod propagate;
mod scores;
mod screens;
mod settings;
mod system;
#[cfg(test)]
mod testing;
mod tiled;
mod tuning;
mod weights;

#[doc(hidden)]
pub use benchmark::kernel_rate;
pub use error::{Error, SettingError};
pub use fitted::Fitted;
pub use kernel::instruction_set;
pub use learned::{Contribution, HeldOutAccuracy, Scorer, Source, Training, Via};
pub use method::{Method, Parameter};
pub use methods::gene_list::{ListNetworks, ListRanking, Supporter};
use mnet_graph::sparse;
pub use networks::Networks;
pub use problem::{AspectProblem, Hidden, Problem};
use scores::{DenseSink, DenseTile};
pub use scores::{ScoreRow, Sink, Tile, check_score_count};
pub use settings::{Settings, Weighting};
pub use weights::{WeightFailure, Weights};
