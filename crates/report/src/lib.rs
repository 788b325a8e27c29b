//! Folders of results: a self-contained HTML page, SVG figures, and tables in TSV, Markdown and LaTeX.
//!
//! A [`Report`] is a list of sections, each with tables and figures. To add a figure, describe it with one of
//! the charts in `chart` and push it onto its section in `sections`; the page and the file follow from that.

mod captioned;
mod chart;
mod folder;
mod page;
mod query;
mod scores_file;
mod section;
mod sections;

pub use captioned::CaptionedTable;
pub use folder::{ResultsFolder, peak_memory};
pub use mnet_tabular::{Field, Value};
pub use page::Report;
pub use query::{QUERY_PAGE, SUBNETWORK_FILES, write_subnetwork};
