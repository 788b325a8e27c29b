//! Results as files: tab-separated tables and the record of a run.

mod cell;
mod folder;
mod predictions;
mod scores;
mod tables;

pub use cell::Cell;
pub use folder::{ResultsFolder, peak_memory};
pub use predictions::write_predictions;
pub use scores::ScoresTable;
