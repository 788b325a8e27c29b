//! The choices that differ from one assessment to another.

use serde::Serialize;

/// How predictions are propagated, thresholded and averaged.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Rules {
    /// Whether a term with a score of its own keeps it, even below a descendant's.
    pub fill: bool,
    /// Over which proteins the means are taken.
    pub normalisation: Normalisation,
    /// Between thresholds.
    pub step: f64,
    /// Whether terms without a parent are left out of the unweighted metrics.
    pub no_roots: bool,
    /// A protein's rows in an aspect count until it has more terms than this.
    pub max_terms: Option<usize>,
}

/// Over which proteins the means are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Normalisation {
    /// Precision over those with a prediction, and the rest over all.
    Cafa,
    /// Everything over those with a prediction.
    Predicted,
    /// Everything over all.
    All,
}
