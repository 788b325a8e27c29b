//! Files to networks, identifiers, annotations, sequences and the ontology.
//!
//! A [`DatasetBuilder`] turns [`Inputs`] into a [`Dataset`]: each table is judged (`layout`) and read (`formats`),
//! the names in all of them are joined (`identifiers`), and the labels are propagated ([`Ontology`]).

mod accessions;
mod annotations;
mod dataset;
mod demo;
mod evidence;
mod export;
mod fasta;
mod fetch;
mod formats;
mod homology;
mod identifiers;
mod ids;
mod inputs;
mod inspection;
mod layout;
pub mod limits;
mod lists;
mod load;
mod matched;
mod members;
mod new_proteins;
mod ontology;
mod proteins;
mod reference_config;
mod search;
mod similarity;
pub mod sparse;
mod summary;
mod taxa;
mod taxon_constraints;

pub use annotations::Annotations;
pub use dataset::{Dataset, Labels, Network, Term};
pub use demo::demo;
pub use export::{claim_export, export, export_to};
pub use fetch::{FetchEvent, FetchPlan, FetchRequest};
pub use formats::{Expression, read_accretion, read_predictions};
pub use homology::{Hit, Hits, Homology, Reference, Sequences};
pub use ids::{ProteinId, TermId};
pub use inputs::{Inputs, Purpose};
pub use inspection::Inspection;
pub use layout::format_names;
pub use lists::{NameList, read_folds, read_folds_from, read_names};
pub use load::{DatasetBuilder, LaterRelease, Memory, Releases, Source, load, load_releases};
pub use matched::Matched;
pub use members::{MaxMembers, Members};
pub use mnet_tabular::Error;
pub use new_proteins::NewProteins;
pub use ontology::{Ontology, OntologyTerm, PROTEIN_BINDING, Propagator, RetiredId, aspect_name};
pub use proteins::{GeneProduct, Lookup, Proteins};
pub use reference_config::{input_paths, read_config_text};
pub use sparse::Sparse;
pub use summary::{AspectSummary, NetworkSummary, ReferenceSummary, Summary};
