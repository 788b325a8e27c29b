//! Results as files: tab-separated tables and the record of a run.

mod answers;
mod assessed;
mod cell;
mod folder;
mod predictions;
mod scores;
mod submission;
mod tables;

pub use cell::Cell;
pub(crate) use folder::describe_inputs;
pub use folder::{ResultsFolder, peak_memory};
pub use predictions::write_predictions;
pub use scores::ScoresTable;
pub use submission::Submission;
pub use tables::FoldTable;
