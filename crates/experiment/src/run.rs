//! What cross-validating one method on one aspect gives.

use mnet_learn::Spread;
use mnet_solver::{Settings, Weights};
use serde::{Deserialize, Serialize};

use crate::{Measures, Metric};

/// One method at one setting on one aspect, over all folds and repeats.
#[derive(Clone, Debug)]
pub struct Run {
    pub aspect: String,
    pub settings: Settings,
    /// The networks that it was given, in the order of the weights.
    pub networks: Vec<String>,
    pub folds: Vec<FoldResult>,
}

/// One fold of a [`Run`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FoldResult {
    pub repeat: u32,
    pub fold: u32,
    /// The run's settings, with any parameter that was chosen on this fold's training proteins.
    pub settings: Settings,
    pub top_k: usize,
    pub tested: usize,
    /// Test proteins that no weighted network links to a training protein.
    pub unlinked: usize,
    pub measures: Measures,
    /// `None` for a method that does not weigh networks.
    pub weights: Option<Weights>,
}

impl Run {
    /// Over the folds that define the metric.
    pub fn metric(&self, metric: Metric) -> Spread {
        Spread::of(self.folds.iter().map(|fold| fold.measures.get(metric)))
    }

    /// Each network's weight over the folds, if the method weighs them.
    pub fn weights(&self) -> Option<Vec<Spread>> {
        let folds: Vec<&Weights> =
            self.folds.iter().map(|fold| fold.weights.as_ref()).collect::<Option<_>>()?;
        Some(
            (0..self.networks.len()).map(|at| Spread::of(folds.iter().map(|fold| fold.values[at]))).collect(),
        )
    }
}
