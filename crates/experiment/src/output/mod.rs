//! Results as files: tab-separated tables and the record of a run.

mod answers;
mod assessed;
mod folder;
mod predictions;
mod scores;
mod submission;
mod tables;

pub(crate) use folder::describe_inputs;
pub use folder::{ResultsFolder, peak_memory};
pub use mnet_tabular::TsvText as Cell;
pub use predictions::write_predictions;
pub use scores::ScoresTable;
pub use submission::Submission;
pub use tables::FoldTable;
