//! Text files as people save them: [`Lines`] for any format, [`TableReader`] for those with columns.

mod cross_reference;
mod folder;
mod frame;
mod header;
mod lines;
mod number;
mod reader;
mod row;
mod separator;

pub use cross_reference::{CrossReference, cross_references};
pub use folder::files_in;
pub use frame::{Column, Frame};
pub use header::has_word;
pub use lines::{Lines, Opener};
pub use number::{is_missing, is_number};
pub use reader::TableReader;
pub use row::Row;
pub use separator::Separator;

pub use header::is_column_name;
