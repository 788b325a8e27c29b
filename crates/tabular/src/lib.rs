//! Text files to rows and columns. Nothing here knows about biology.

mod error;
mod file_summary;
pub mod limits;
mod names;
pub mod read;
pub mod spelling;

pub use error::{Error, a_few, quoted};
pub use file_summary::{Count, FileSummary, counted, grouped};
pub use names::Names;
