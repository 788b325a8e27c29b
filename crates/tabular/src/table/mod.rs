//! The one table that every result is given as, and its sinks: TSV, text, Markdown and LaTeX.
//!
//! The HTML page and pandas read it through [`Table::columns`].

mod column;
mod escape;
mod frame;
mod sinks;
mod value;

pub use column::{Cells, Column};
pub use frame::{Field, Table};
pub use sinks::{TsvText, aligned};
pub use value::Value;
