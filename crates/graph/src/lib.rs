//! Files to networks, identifiers, annotations and the ontology.
//!
//! [`load`] turns [`Inputs`] into a [`Dataset`]: each file is recognised and read on its own (`formats`),
//! the names in all of them are joined (`identifiers`), and the labels are propagated ([`Ontology`]).

mod accessions;
mod annotations;
mod dataset;
mod demo;
mod evidence;
mod export;
mod fetch;
mod formats;
mod homology;
mod identifiers;
mod inputs;
mod inspection;
mod layout;
pub mod limits;
mod lists;
mod load;
mod matched;
mod ontology;
mod proteins;
mod similarity;
pub mod sparse;
mod summary;
mod taxa;

pub use annotations::Annotations;
pub use dataset::{Dataset, Labels, Network, Sparse, Term};
pub use demo::demo;
pub use export::{claim_export, export, export_to};
pub use fetch::{FetchEvent, FetchPlan, FetchRequest};
pub use formats::{read_accretion, read_predictions};
pub use homology::{Hit, Hits, Homology, Reference, Sequences};
pub use inputs::{Inputs, Purpose};
pub use inspection::Inspection;
pub use layout::format_names;
pub use lists::{NameList, read_folds, read_folds_from, read_names};
pub use load::{LaterRelease, Memory, Releases, Source, load, load_for_inspection, load_from, load_releases};
pub use matched::Matched;
pub use mnet_tabular::read::{self as text, Opener, files_in};
pub use mnet_tabular::{Count, Error, FileSummary, Names, counted, quoted, spelling};
pub use ontology::{Ontology, OntologyTerm, Propagator, aspect_name};
pub use proteins::{Lookup, Proteins};
pub use summary::{AspectSummary, NetworkSummary, Summary};
