//! From [`Inputs`](crate::Inputs) to a data set: read the files, join their names, build the matrices.

mod builder;
mod files;
mod interologs;
mod join;
mod labels;
mod later;
mod memory;
mod name_counts;
mod networks;
mod proteome;
mod reference;
mod reference_labels;
mod term_lists;
mod transfer;
mod twins;

pub use builder::{DatasetBuilder, load};
pub use later::{LaterRelease, Releases, load_releases};
pub use memory::{Memory, Source};
pub(crate) use networks::plain;
