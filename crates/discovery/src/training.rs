//! The settings of training.

use mnet_tabular::{OptionKey, message};
use serde::Serialize;

use crate::error::Error;
use crate::limits;

/// The seed, and the budget of LINE and the neural rankers.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Training {
    /// Of each of LINE's orders.
    pub dimensions: usize,
    /// Edges that LINE draws for each order; by default in proportion to the graph.
    pub samples: Option<u64>,
    pub examples: usize,
    /// The most; by default the architecture's.
    pub epochs: Option<usize>,
    pub seed: u64,
}

impl Training {
    /// The defaults, which are the paper's.
    pub const PAPER: Self = Self { dimensions: 50, samples: None, examples: 200_000, epochs: None, seed: 0 };

    /// Refuses what no data could make right, so that nobody waits for a load first.
    pub fn check(&self) -> Result<(), Error> {
        let (key, range) = if !(1..=limits::DIMENSIONS).contains(&self.dimensions) {
            ("dimensions", format!("from 1 to {}", limits::DIMENSIONS))
        } else if !(2..=limits::EXAMPLES).contains(&self.examples) {
            ("examples", format!("from 2 to {}", limits::EXAMPLES))
        } else if self.samples == Some(0) {
            ("samples", "at least 1".into())
        } else if self.epochs == Some(0) {
            ("epochs", "at least 1".into())
        } else {
            return Ok(());
        };
        Err(Error::Setting(message!(OptionKey::new(key), " must be ", range)))
    }
}
