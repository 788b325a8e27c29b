//! Collects records in the files' order, and puts them in one that does not depend on it.

use std::collections::HashMap;
use std::ops::Range;

use mnet_tabular::read::is_missing;
use mnet_tabular::{FileSummary, Names, spelling};
use rayon::prelude::*;

use super::{Corpus, Documents, Snapshot, StatedMetrics, Year};
use crate::concepts::{Concept, Concepts, key};
use crate::error::Error;
use crate::limits;
use crate::lists::Lists;

/// Text mining finds thousands of spellings for a common concept.
const MOST_SYNONYMS: usize = 24;

/// Its errors are problems for the reader to pin on a line.
#[derive(Default)]
pub(crate) struct Builder {
    /// The file that is being read.
    pub file: FileSummary,
    pub stated: Option<StatedMetrics>,
    keys: Names,
    concepts: Vec<Concept>,
    documents: Documents,
    /// For a document that came again, the first unit that still counts.
    valid_from: HashMap<u32, u32>,
    units: Lists,
    /// Each unit's year and document.
    origins: Vec<(Year, u32)>,
    /// Units that are only one concept of their document's.
    fragments: Vec<Range<u32>>,
}

impl Builder {
    /// The number of the concept `id`, or `None` if that is no name and is dropped.
    pub fn concept(&mut self, id: &str) -> Result<Option<u32>, String> {
        if let Some(known) = self.keys.find(key(id)) {
            return Ok(Some(known));
        }
        if let Some(reason) = spelling::fault(id) {
            self.file.drop(reason, id);
            return Ok(None);
        }
        let number = self.keys.admit(key(id), limits::CONCEPTS, "concepts")?;
        self.concepts.push(Concept { id: spelling::without_decimal_zero(id).into(), ..Concept::default() });
        Ok(Some(number))
    }

    /// The first name that a concept is given is its own, and later ones are synonyms.
    pub fn call(&mut self, concept: u32, name: &str) {
        let Concept { name: own, synonyms, .. } = &mut self.concepts[concept as usize];
        if own == name || synonyms.len() >= MOST_SYNONYMS || synonyms.iter().any(|known| known == name) {
            return;
        }
        if !["", "-", "N/A"].contains(&name) && name.len() <= mnet_tabular::limits::NAME_BYTES {
            let name = name.replace(char::is_control, " ");
            if own.is_empty() { *own = name } else { synonyms.push(name) }
        }
    }

    /// Gives a concept a type, such as Chemical, beside any that it has.
    pub fn classify(&mut self, concept: u32, name: &str) {
        let types = &mut self.concepts[concept as usize].types;
        if types.len() < MOST_SYNONYMS && !types.iter().any(|known| known == name) && !is_missing(name) {
            types.push(name.replace(char::is_control, " "));
        }
    }

    /// The number of the concept `id`, if a record has it.
    pub fn find(&self, id: &str) -> Option<u32> {
        self.keys.find(key(id))
    }

    /// Gives the concept `id`, if there is one, a name that wins over the records'. Tells whether there is.
    pub fn rename(&mut self, id: &str, name: String) -> bool {
        let Some(number) = self.keys.find(key(id)) else { return false };
        let earlier = std::mem::replace(&mut self.concepts[number as usize].name, name);
        self.call(number, &earlier);
        true
    }

    pub fn document(&mut self, name: &str) -> Result<u32, String> {
        self.documents.admit(name)
    }

    /// Withdraws the units that `document` has so far.
    pub fn withdraw(&mut self, document: u32) {
        self.valid_from.insert(document, self.next_unit());
    }

    /// Adds a unit of the `concepts`, which are used up. Without a `document` it is one of its own.
    pub fn unit(&mut self, document: Option<u32>, year: Year, concepts: &mut Vec<u32>) -> Result<(), String> {
        concepts.sort_unstable();
        concepts.dedup();
        if concepts.len() > limits::CONCEPTS_IN_A_UNIT {
            return Err(format!("the record is past the limit of {} concepts", limits::CONCEPTS_IN_A_UNIT));
        }
        if self.units.items().len() + concepts.len() > limits::MENTIONS {
            return Err(format!("the input is past the limit of {} mentions of concepts", limits::MENTIONS));
        }
        if concepts.is_empty() {
            self.file.drop("records without a concept", "");
        } else {
            self.origins.push((year, document.unwrap_or(self.next_unit())));
            self.units.push(concepts);
            concepts.clear();
        }
        Ok(())
    }

    pub fn next_unit(&self) -> u32 {
        self.units.len() as u32
    }

    /// If no unit from `first` on links anything, they list a concept a row, and each document's become one unit.
    pub fn join_lone_concepts(&mut self, first: u32) {
        if (first..self.next_unit()).all(|unit| self.units.get(unit).len() == 1) {
            self.fragments.push(first..self.next_unit());
        }
    }

    pub fn finish(mut self, files: Vec<FileSummary>) -> Result<Corpus, Error> {
        let order = self.unit_order();
        let (concept_order, first_years) = self.concept_order(&order);
        let mut renumbered = vec![0; self.concepts.len()];
        (0..).zip(&concept_order).for_each(|(new, &old)| renumbered[old as usize] = new);

        let (mut units, mut document_of, mut name_of_document) = (Lists::default(), Vec::new(), Vec::new());
        let (mut snapshots, mut concepts) = (Vec::new(), Vec::new());
        let origin = |unit: &u32| self.origins[*unit as usize];
        let is_fragment = |unit: &u32| self.fragments.iter().any(|range| range.contains(unit));
        for of_year in order.chunk_by(|a, b| origin(a).0 == origin(b).0) {
            for of_document in of_year.chunk_by(|a, b| origin(a) == origin(b)) {
                for parts in of_document.chunk_by(|a, b| is_fragment(a) && is_fragment(b)) {
                    concepts.clear();
                    concepts.extend(
                        parts
                            .iter()
                            .flat_map(|&unit| self.units.get(unit))
                            .map(|&old| renumbered[old as usize]),
                    );
                    concepts.sort_unstable();
                    concepts.dedup();
                    if concepts.len() > limits::CONCEPTS_IN_A_UNIT {
                        return Err(Error::TooLarge {
                            limit: limits::CONCEPTS_IN_A_UNIT,
                            what: "concepts in a document",
                        });
                    }
                    units.push(&concepts);
                    document_of.push(name_of_document.len() as u32);
                }
                name_of_document.push(origin(&of_document[0]).1);
            }
            let year = origin(&of_year[0]).0;
            let concepts = first_years.partition_point(|&first| first <= year) as u32;
            snapshots.push(Snapshot { year, units: units.len() as u32, concepts });
        }
        if units.items().len() == units.len() {
            let losses = files.iter().filter_map(FileSummary::loss_note).map(|note| format!("; {note}"));
            return Err(Error::unanswerable(format!(
                "no record of the input links two concepts{}",
                losses.collect::<String>()
            )));
        }
        if let Some(stated) = &mut self.stated {
            name_of_document = Vec::new();
            for (_, values) in &mut stated.values {
                *values = order.iter().map(|&unit| values[unit as usize]).collect();
            }
        }
        let concepts = concept_order.iter().map(|&old| std::mem::take(&mut self.concepts[old as usize]));
        Ok(Corpus {
            concepts: Concepts::new(concepts.collect()),
            files,
            units_of: units.transposed(concept_order.len()),
            units,
            document_of,
            name_of_document,
            documents: self.documents,
            snapshots,
            stated: self.stated,
        })
    }

    /// The units that count, by year and then by document.
    fn unit_order(&self) -> Vec<u32> {
        let counts = |&(unit, (_, document)): &(u32, &(Year, u32))| {
            self.valid_from.get(document).is_none_or(|&from| unit >= from)
        };
        let order = self.documents.order();
        let mut keys: Vec<_> = (0..)
            .zip(&self.origins)
            .filter(counts)
            .map(|(unit, &(year, document))| (year, order(document), unit))
            .collect();
        keys.par_sort_unstable();
        keys.iter().map(|key| key.2).collect()
    }

    /// The concepts of these `units` by first year and identifier, and those years.
    fn concept_order(&self, units: &[u32]) -> (Vec<u32>, Vec<Year>) {
        let mut first_years = vec![None; self.concepts.len()];
        for &unit in units {
            for &concept in self.units.get(unit) {
                first_years[concept as usize].get_or_insert(self.origins[unit as usize].0);
            }
        }
        let mut used: Vec<(u32, Year)> =
            (0..).zip(first_years).filter_map(|(at, year)| Some((at, year?))).collect();
        used.par_sort_unstable_by_key(|&(concept, year)| (year, self.keys.get(concept)));
        used.into_iter().unzip()
    }
}
