//! Ontologies, and the OBO format that they come in.

mod obo;
mod stated_constraints;
mod terms;

pub(crate) use obo::{escaped, is_obo, parse_obo};
pub(crate) use stated_constraints::{StatedConstraints, taxon_number};
pub(crate) use terms::{ANY_ASPECT, go_aspect};
pub use terms::{Ontology, OntologyTerm, PROTEIN_BINDING, Propagator, RetiredId, aspect_name};
