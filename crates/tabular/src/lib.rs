//! Text files to rows and columns. Nothing here knows about biology.

mod error;
mod file_summary;
pub mod limits;
mod message;
mod names;
pub mod read;
pub mod spelling;
mod table;

pub use error::{Error, a_few, quoted};
pub use file_summary::{Count, FileSummary, counted, grouped};
pub use message::{Message, OptionKey, OptionValue};
pub use names::Names;
pub use table::{Cells, Column, Field, Table, TsvText, Value, aligned};
