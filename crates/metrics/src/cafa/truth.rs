//! An annotation file placed in the ontology, aspect by aspect.

use std::collections::BTreeMap;

use mnet_graph::{Annotations, Ontology};
use mnet_tabular::{Names, quoted};

use mnet_tabular::Error;

/// A protein's number in the file, and its terms before propagation.
pub(super) type Member = (u32, Vec<u32>);

pub(super) struct Truth<'a> {
    pub ontology: &'a Ontology,
    /// The proteins that have a term in each aspect.
    pub aspects: BTreeMap<&'a str, Vec<Member>>,
}

impl<'a> Truth<'a> {
    pub fn new(ontology: &'a Ontology, file: &Annotations, notes: &mut Vec<String>) -> Result<Self, Error> {
        let terms = live_terms(&file.terms, ontology);
        let mut aspects: BTreeMap<&str, BTreeMap<u32, Vec<u32>>> = BTreeMap::new();
        for (protein, term) in file.pairs.iter().filter_map(|&(at, term)| Some((at, terms[term as usize]?))) {
            let members = aspects.entry(&ontology.terms()[term as usize].aspect).or_default();
            members.entry(protein).or_default().push(term);
        }
        if aspects.is_empty() {
            let (own, known) = (quoted(file.terms.get(0)), quoted(&ontology.terms()[0].id));
            let problem = format!("the ontology has none of its terms: it has {known}, this file {own}");
            return Err(Error::in_file(&file.summary.path, problem));
        }
        let name = file.summary.path.file_name().unwrap_or_default().to_string_lossy();
        notes.extend(file.summary.dropped.iter().map(|count| format!("dropped from {name}: {count}")));
        notes.extend(note_missing_terms(&name, &file.terms, &terms));
        let aspects = aspects.into_iter().map(|(aspect, members)| (aspect, members.into_iter().collect()));
        Ok(Self { ontology, aspects: aspects.collect() })
    }

    /// The terms that this `file` gives each protein of the `other`.
    pub fn by_protein(
        &self,
        file: &Annotations,
        other: &Annotations,
        notes: &mut Vec<String>,
    ) -> Vec<Vec<u32>> {
        let mut terms = vec![Vec::new(); other.proteins.len()];
        for (protein, direct) in self.aspects.values().flatten() {
            if let Some(protein) = other.proteins.find(file.proteins.get(*protein)) {
                terms[protein as usize].extend(direct);
            }
        }
        let (count, all) = (terms.iter().filter(|it| !it.is_empty()).count(), terms.len());
        notes.push(format!("{count} of the {all} true proteins have known terms, which are left out"));
        terms
    }
}

/// The term that each of `ids` is, or is an `alt_id` of. As in CAFA, an obsolete term has no replacement.
pub(super) fn live_terms(ids: &Names, ontology: &Ontology) -> Vec<Option<u32>> {
    let live = |id| ontology.resolve(id).filter(|_| !ontology.is_obsolete(id))?.first().copied();
    ids.iter().map(live).collect()
}

pub(super) fn note_missing_terms(file: &str, ids: &Names, terms: &[Option<u32>]) -> Option<String> {
    let mut missing = ids.iter().zip(terms).filter(|(_, term)| term.is_none()).map(|(id, _)| id);
    let first = quoted(missing.next()?);
    let (count, all) = (1 + missing.count(), ids.len());
    Some(format!(
        "dropped from {file}: {count} of its {all} terms, which are obsolete or not in the ontology ({first})"
    ))
}
