//! Joins the names that different files give to the same gene.
//!
//! Tables say which names belong together ([`Genes`]). The [`Catalog`] drops each claim to a name that a
//! better claim outranks, and `search` follows what is left from a name to a protein by the surest path.

mod catalog;
mod genes;
mod search;

pub use catalog::Catalog;
pub use genes::{Genes, Level};
pub use search::{Match, Route};
