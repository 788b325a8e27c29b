//! How good predictions are: the MNet paper's metrics, calibration, and CAFA's. Nothing here knows a method.

#![deny(missing_docs)]

mod accretion;
pub mod cafa;
mod calibration;
mod f1;
mod fmax;
mod hierarchy;
mod k_fold;
mod measures;
mod pooled;
mod scores;
mod term_fold;

pub use calibration::CalibrationBin;
pub use fmax::CurvePoint;
pub use hierarchy::Hierarchy;
pub use k_fold::k_fold;
pub use measures::{Measures, Metric};
pub use mnet_learn::{Interval, MeanSd};
pub use pooled::{Pooled, TermMeasures};
pub use scores::Scores;
pub use term_fold::TermFold;
