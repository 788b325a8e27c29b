//! `mnet-plus`: votes of related proteins, turned into probabilities by classifiers that serve all terms. It is ours.
//!
//! Labelled proteins are described as if they had no labels, and a [`stage`] learns from them which descriptions of
//! a (protein, term) pair mean that the protein has the term. The [`species`] stage learns from the species' own
//! labels, and the [`transfer`] stage from reference species. [`model`] mixes the two.

mod edges;
mod evidence;
mod explain;
mod homology;
mod model;
mod neighbourhood;
mod other_aspects;
mod scorer;
mod species;
mod stage;
mod term_profiles;
#[cfg(test)]
mod tests;
mod topology;
mod transfer;

pub(crate) use scorer::MnetPlus;
pub(crate) use topology::Topology;
