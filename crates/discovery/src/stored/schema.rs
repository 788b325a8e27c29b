//! The manifest of a ranker file of format 2. A field may be added if it has a default.

use mnet_store::Provenance;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Manifest {
    pub method: String,
    pub task: String,
    pub cutoff: u16,
    pub provenance: Provenance,
    /// With the arrays `features` and `weights`.
    pub forecast: Option<Forecast>,
    /// With the arrays `concepts`, `vectors` and `parameters`.
    pub net: Option<Net>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Forecast {
    /// The number of questions that it learned from, and the first and the last year of their answers.
    pub history: Option<(usize, u16, u16)>,
    pub svd_dimensions: usize,
    /// The fingerprint of the graph whose SVD embedding is in the array `svd`, if that is there.
    pub svd_graph: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Net {
    /// Of a concept's vector.
    pub width: usize,
    pub epochs: usize,
    pub best_epoch: usize,
    pub loss: Option<f32>,
}
