//! An evaluation or a sweep as jobs that share nothing but one file.
//!
//! A job is one fold of one method, at one setting, on one aspect. It writes the checkpoint that a single process
//! would have made of that fold.

mod file;
mod merge;
mod plan;

pub use merge::Merged;
pub use plan::JobPlan;
