//! A user's list of names against the proteins of a data set.

use std::collections::HashSet;

use crate::proteins::{Lookup, Proteins};

/// Each distinct name of a list, in the list's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matched {
    /// Two of these names may mean the same protein.
    pub found: Vec<(String, u32)>,
    pub unknown: Vec<String>,
    /// Such as `2-Sep`, which a spreadsheet made of a gene's symbol.
    pub dates: Vec<String>,
    /// Names that fit several genes equally well.
    pub ambiguous: Vec<String>,
}

impl Matched {
    pub fn new(names: &[String], known: &Proteins) -> Self {
        let (mut matched, mut seen) = (Self::default(), HashSet::new());
        for name in names.iter().filter(|&name| seen.insert(name)).cloned() {
            match known.lookup(&name) {
                Lookup::Protein(protein) => matched.found.push((name, protein)),
                Lookup::Unknown if mnet_tabular::spelling::is_date(&name) => matched.dates.push(name),
                Lookup::Unknown => matched.unknown.push(name),
                Lookup::Ambiguous => matched.ambiguous.push(name),
            }
        }
        matched
    }

    /// The names in `text` as people type a list: separated by spaces, commas or semicolons.
    pub fn split<'a>(text: &'a str, known: &Proteins) -> impl Iterator<Item = String> + use<'a> {
        // A few genes have a comma in their names.
        let is_whole = known.find(text).is_some();
        let words =
            text.split(move |letter: char| !is_whole && (letter.is_whitespace() || ",;".contains(letter)));
        words.filter(|word| !word.is_empty()).map(String::from)
    }

    /// The proteins that were found, once each.
    pub fn proteins(&self) -> Vec<u32> {
        let mut seen = HashSet::new();
        self.found.iter().map(|&(_, protein)| protein).filter(|&protein| seen.insert(protein)).collect()
    }

    /// The names that mean no one protein, each with the reason in a word.
    pub fn reasons(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let kinds = [(&self.unknown, "unknown"), (&self.dates, "date"), (&self.ambiguous, "ambiguous")];
        kinds.into_iter().flat_map(|(names, reason)| names.iter().map(move |name| (name.as_str(), reason)))
    }

    /// The names that mean no one protein.
    pub fn missed(&self) -> impl Iterator<Item = &str> {
        self.reasons().map(|(name, _)| name)
    }
}
