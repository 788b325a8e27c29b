//! Text files as people save them: [`Lines`] for any format, [`Table`] for those with columns.

mod frame;
mod header;
mod lines;
mod number;
mod row;
mod separator;
mod table;

pub use frame::{Column, Frame};
pub use header::has_word;
pub use lines::Lines;
pub use number::{is_missing, is_number};
pub use row::Row;
pub use separator::Separator;
pub use table::Table;

pub(crate) use header::is_column_name;
