//! How many bits a term adds to knowing its parents.

use std::path::Path;

use mnet_graph::Ontology;
use mnet_tabular::quoted;

use super::truth::Truth;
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

/// log2 of (proteins with all of a term's parents + 1) over (proteins with the term + 1). A term without parents
/// is set against all proteins of its aspect. The ones keep it finite for a term that no protein has.
pub(super) fn from_labels(training: &Truth) -> Vec<f64> {
    let terms = training.ontology.terms();
    let children = children(training.ontology);
    let (mut with_term, mut with_parents) = (vec![1.0; terms.len()], vec![1.0; terms.len()]);
    let (mut propagator, mut parents_met) = (training.ontology.propagator(), vec![0; terms.len()]);
    for (_, direct) in training.aspects.values().flatten() {
        let held = propagator.closure(direct.iter().copied());
        held.iter().for_each(|&term| with_term[term as usize] += 1.0);
        let below = || held.iter().flat_map(|&term| &children[term as usize]);
        for &(child, parents) in below() {
            parents_met[child] += 1;
            with_parents[child] += f64::from(parents_met[child] == parents);
        }
        below().for_each(|&(child, _)| parents_met[child] = 0);
    }
    for (term, count) in terms.iter().zip(&mut with_parents).filter(|(term, _)| term.parents.is_empty()) {
        *count += training.aspects.get(&*term.aspect).map_or(0, Vec::len) as f64;
    }
    with_parents.iter().zip(with_term).map(|(parents, term): (&f64, f64)| (parents / term).log2()).collect()
}

/// Each term's children, with how many parents each has.
fn children(ontology: &Ontology) -> Vec<Vec<(usize, usize)>> {
    let mut children = vec![Vec::new(); ontology.terms().len()];
    for (child, term) in ontology.terms().iter().enumerate() {
        term.parents.iter().for_each(|&parent| children[parent as usize].push((child, term.parents.len())));
    }
    children
}
