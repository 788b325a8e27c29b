//! An ontology's terms, and what each implies.

use mnet_tabular::{Error, Names};
use serde::{Deserialize, Serialize};

use super::stated_constraints::StatedConstraints;

/// The aspect of terms that nothing places.
pub(crate) const ANY_ASPECT: &str = "all";
/// Nearly every protein that was ever screened has this term, which says nothing of its function.
pub const PROTEIN_BINDING: &str = "GO:0005515";

/// The live terms of an OBO file, linked by `is_a` and `part_of` within each aspect.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Parts", into = "Parts")]
pub struct Ontology {
    terms: Vec<OntologyTerm>,
    retired: Vec<RetiredId>,
    release: Option<String>,
    /// The terms' identifiers, and then the retired ones.
    ids: Names,
    /// 0, 1, 2 and so on, so that a live term can be given as a slice too.
    indices: Vec<u32>,
    /// Only a load needs them, so they are not stored.
    pub(crate) taxon_constraints: StatedConstraints,
}

type Parts = (Vec<OntologyTerm>, Vec<RetiredId>, Option<String>);

/// An `alt_id`, or an obsolete term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RetiredId {
    pub id: String,
    /// Empty for an `alt_id`.
    pub name: String,
    pub is_obsolete: bool,
    /// The indices of its main term, or of its replacements, which may be none.
    pub successors: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OntologyTerm {
    pub id: String,
    pub name: String,
    /// As [`aspect_name`] spells it.
    pub aspect: String,
    /// Indices of terms in the same aspect, ascending.
    pub parents: Vec<u32>,
    /// Whether it has children and no parent, not even one that the file leaves out.
    pub is_root: bool,
}

impl Ontology {
    /// Fails unless all identifiers differ and all lists of indices ascend within the `terms`.
    pub fn new(
        terms: Vec<OntologyTerm>,
        retired: Vec<RetiredId>,
        release: Option<String>,
    ) -> Result<Self, Error> {
        let (mut ids, count) = (Names::default(), terms.len() as u32);
        let links = terms
            .iter()
            .map(|it| (&it.id, &it.parents))
            .chain(retired.iter().map(|it| (&it.id, &it.successors)));
        for (place, (id, others)) in (0..).zip(links) {
            if ids.intern(id) != place || !others.is_sorted_by(|a, b| a < b) || others.last() >= Some(&count)
            {
                return Err(Error::mismatch(
                    "its ontology repeats an identifier, or links to a term that it lacks",
                ));
            }
        }
        Ok(Self {
            terms,
            retired,
            release,
            ids,
            indices: (0..count).collect(),
            taxon_constraints: Default::default(),
        })
    }

    /// The identifiers that are no live term's own.
    pub fn retired(&self) -> &[RetiredId] {
        &self.retired
    }

    /// Its `data-version`, such as `releases/2024-06-10`.
    pub fn release(&self) -> Option<&str> {
        self.release.as_deref()
    }

    /// The terms in file order. A term's index is its place here.
    pub fn terms(&self) -> &[OntologyTerm] {
        &self.terms
    }

    /// The terms that `id` means today: itself, the main term of an `alt_id`, or an obsolete term's
    /// replacements, which may be none. `None` if the ontology does not know it.
    pub fn resolve(&self, id: &str) -> Option<&[u32]> {
        let place = self.ids.find(id)? as usize;
        self.indices.get(place..=place).or_else(|| Some(&self.retired[place - self.terms.len()].successors))
    }

    /// Whether `id` is retired, so that any meaning it has is a replacement's.
    pub fn is_obsolete(&self, id: &str) -> bool {
        let place = self.ids.find(id).and_then(|place| (place as usize).checked_sub(self.terms.len()));
        place.is_some_and(|place| self.retired[place].is_obsolete)
    }

    pub fn propagator(&self) -> Propagator<'_> {
        Propagator { terms: &self.terms, is_found: vec![false; self.terms.len()], found: Vec::new() }
    }

    /// Up to `most` cycles, each as terms that lead from child to parent and back to the first.
    pub fn cycles(&self, most: usize) -> Vec<Vec<u32>> {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            Waiting,
            OnPath,
            Done,
        }
        let (mut cycles, mut visits) = (Vec::new(), vec![Visit::Waiting; self.terms.len()]);
        // Each step holds a term and how many of its parents have been followed.
        let mut path: Vec<(u32, usize)> = Vec::new();
        for start in 0..self.terms.len() as u32 {
            if visits[start as usize] == Visit::Waiting {
                path.push((start, 0));
            }
            while let Some((term, followed)) = path.last_mut() {
                visits[*term as usize] = Visit::OnPath;
                let Some(&parent) = self.terms[*term as usize].parents.get(*followed) else {
                    visits[*term as usize] = Visit::Done;
                    path.pop();
                    continue;
                };
                *followed += 1;
                match visits[parent as usize] {
                    Visit::Waiting => path.push((parent, 0)),
                    Visit::OnPath if cycles.len() < most => {
                        cycles.push(
                            path.iter().map(|step| step.0).skip_while(|&term| term != parent).collect(),
                        );
                    }
                    _ => {}
                }
            }
        }
        cycles
    }
}

/// Finds ancestors, reusing its memory from call to call.
pub struct Propagator<'a> {
    terms: &'a [OntologyTerm],
    is_found: Vec<bool>,
    found: Vec<u32>,
}

impl Propagator<'_> {
    /// `terms` and all that they imply, each once, in no particular order.
    pub fn closure(&mut self, terms: impl IntoIterator<Item = u32>) -> &[u32] {
        self.found.drain(..).for_each(|term| self.is_found[term as usize] = false);
        terms.into_iter().for_each(|term| self.add(term));
        let (all, mut next) = (self.terms, 0);
        while let Some(&term) = self.found.get(next) {
            all[term as usize].parents.iter().for_each(|&parent| self.add(parent));
            next += 1;
        }
        &self.found
    }

    fn add(&mut self, term: u32) {
        if !std::mem::replace(&mut self.is_found[term as usize], true) {
            self.found.push(term);
        }
    }
}

impl PartialEq for Ontology {
    fn eq(&self, other: &Self) -> bool {
        (&self.terms, &self.retired, &self.release) == (&other.terms, &other.retired, &other.release)
    }
}

impl TryFrom<Parts> for Ontology {
    type Error = Error;

    fn try_from((terms, retired, release): Parts) -> Result<Self, Error> {
        Self::new(terms, retired, release)
    }
}

impl From<Ontology> for Parts {
    fn from(ontology: Ontology) -> Self {
        (ontology.terms, ontology.retired, ontology.release)
    }
}

/// `bp`, `mf` or `cc` for any of the ways that files and people spell GO's aspects; other names as they are.
pub fn aspect_name(spelling: &str) -> &str {
    go_aspect(spelling).unwrap_or(spelling)
}

pub(crate) fn go_aspect(spelling: &str) -> Option<&'static str> {
    const SPELLINGS: [[&str; 6]; 3] = [
        ["bp", "p", "bpo", "process", "biological_process", "biological process"],
        ["mf", "f", "mfo", "function", "molecular_function", "molecular function"],
        ["cc", "c", "cco", "component", "cellular_component", "cellular component"],
    ];
    SPELLINGS
        .iter()
        .find(|names| names.iter().any(|name| name.eq_ignore_ascii_case(spelling)))
        .map(|names| names[0])
}
