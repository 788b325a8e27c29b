//! The information accretion of a whole ontology, from a table or from annotations.

use std::path::Path;

use mnet_tabular::quoted;

use super::truth::Truth;
use crate::accretion::AccretionCounts;
use mnet_tabular::Error;

/// A value for each term of the ontology, 0 where the table has none.
pub(super) fn from_table(path: &Path, truth: &Truth, notes: &mut Vec<String>) -> Result<Vec<f64>, Error> {
    let (ids, values) = mnet_graph::read_accretion(path)?;
    let terms = truth.ontology.terms();
    let given: Vec<Option<f64>> =
        terms.iter().map(|term| Some(values[ids.find(&term.id)? as usize])).collect();

    let direct = truth.aspects.values().flatten().flat_map(|(_, terms)| terms).copied();
    let mut propagator = truth.ontology.propagator();
    let true_terms = propagator.closure(direct);
    let missing: Vec<&u32> = true_terms.iter().filter(|&&term| given[term as usize].is_none()).collect();
    if let Some(&&first) = missing.first() {
        let (count, all, first) = (missing.len(), true_terms.len(), quoted(&terms[first as usize].id));
        if count == all {
            return Err(Error::in_file(path, format!("it has none of the true terms, such as {first}")));
        }
        notes.push(format!(
            "{count} of the {all} true terms have no information accretion, and weigh 0 ({first})"
        ));
    }
    Ok(given.into_iter().map(|bits| bits.unwrap_or(0.0)).collect())
}

/// A value for each term of the ontology.
pub(super) fn from_labels(training: &Truth) -> Vec<f64> {
    let (terms, mut propagator) = (training.ontology.terms(), training.ontology.propagator());
    let mut counts = AccretionCounts::new(terms.iter().map(|term| &term.parents[..]));
    for (_, direct) in training.aspects.values().flatten() {
        counts.add(propagator.closure(direct.iter().copied()));
    }
    counts.bits(|term| training.aspects.get(&*terms[term].aspect).map_or(0, Vec::len))
}
