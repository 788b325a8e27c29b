//! Files to networks, identifiers, annotations and the ontology.

mod dataset;

pub use dataset::{Dataset, Labels, Network, Proteins, Sparse, Term};
