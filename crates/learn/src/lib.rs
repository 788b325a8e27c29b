//! Ranks, statistics, learners and seeded generators. Nothing here knows about biology.

mod adam;
mod classifier;
mod cnn;
mod correlation;
mod eigen;
mod interval;
mod listwise;
mod mean_sd;
mod net;
mod ranks;
mod sampler;
mod seed;
mod significance;
mod top_k;
mod vector;

pub use adam::{Adam, Moments};
pub use classifier::{BLOCK, Classifier, Examples, Schedule, logistic_regression};
pub use cnn::{Cnn, CnnTraining, Windows};
pub use correlation::rank_correlation;
pub use eigen::{Eigenpairs, NotConverged, sparse_product};
pub use interval::Interval;
pub use listwise::{List, fit_lists};
pub use mean_sd::MeanSd;
pub use net::Net;
pub use ranks::{Ranking, count_at_least, highest_values};
pub use sampler::Sampler;
pub use seed::{Generator, generator};
pub use significance::{benjamini_hochberg, hypergeometric_tail};
pub use top_k::{TopK, highest_first};
pub use vector::{dispatch, larger, prefetch, smaller};

/// The logistic function.
pub fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit.max(-60.0)).exp()).recip()
}

/// ln(1 + e^x), whose gradient is the [`sigmoid`].
pub fn softplus(x: f32) -> f32 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
}
