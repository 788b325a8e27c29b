//! Ontologies, and the OBO format that they come in.

mod obo;
mod terms;

pub(crate) use obo::{escaped, is_obo, parse_obo};
pub(crate) use terms::{ANY_ASPECT, go_aspect};
pub use terms::{Ontology, OntologyTerm, Propagator, RetiredId, aspect_name};
