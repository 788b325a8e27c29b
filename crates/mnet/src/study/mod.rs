//! How well methods predict: cross-validation, sweeps, the paper's study, and forecasts.
//!
//! A [`Study`] holds a data set and its folds. It gives a [`Run`] for each method, setting and aspect.

mod batch;
mod by_identity;
pub(crate) mod checkpoints;
mod cross_validation;
pub(crate) mod folds;
mod held_out;
mod judging;
mod notes;
mod published;
mod relevance;
mod reproduce;
pub(crate) mod run;
mod sweep;
mod tables;
pub(crate) mod task;
mod temporal;
mod terms;
mod timing;

pub use by_identity::IdentityGroup;
pub use cross_validation::Study;
pub use held_out::HeldOut;
pub use notes::{cautions, notes, unlinked_notes};
pub use published::Published;
pub use relevance::{NetworkRuns, Relevance, TermGain};
pub use reproduce::{PAPER_METHODS, Part, Reproduction, ReproductionPlan, against};
pub use run::{Chosen, FoldResult, Run, SizeGroup};
pub use sweep::{Sweep, SweepPlan};
pub use tables::FoldTables;
pub use temporal::Forecast;
pub use terms::TermResult;
pub use timing::Timing;

pub use crate::error::Unsolved;
