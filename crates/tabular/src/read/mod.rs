//! Tables as people save them. [`Lines`] streams a file, and a [`Sample`] of its first rows is all that
//! its layout is judged from.

mod cross_reference;
mod edge_columns;
mod folder;
mod frame;
mod header;
mod lines;
mod name_column;
mod number;
mod reader;
mod row;
mod sample;
mod separator;
pub mod title;

pub use cross_reference::{CrossReference, cross_references};
pub use edge_columns::{EdgeColumns, split_edge_name, titled_ends};
pub use folder::files_in;
pub use frame::{Column, Frame};
pub use lines::{Lines, Opener, STDIN};
pub use name_column::name_column;
pub use number::{is_fraction, is_missing, is_number};
pub use row::Row;
pub use sample::Sample;
pub use separator::Separator;
pub use title::Title;
