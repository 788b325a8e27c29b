//! The proteins of a data set, and the names that users know them by.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// The union of the networks' nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proteins {
    /// The networks' identifiers in byte order. A protein's index is its place here.
    pub ids: Vec<String>,
    /// Each protein's gene symbol, empty where none is known.
    pub symbols: Vec<String>,
    /// Every name, identifiers included, in the order that [`new`](Self::new) gives them. May be empty.
    pub names: Vec<(String, Lookup)>,
}

/// What a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lookup {
    Protein(u32),
    /// It fits several genes equally well.
    Ambiguous,
    /// It names no protein of the networks.
    Unknown,
}

impl Proteins {
    /// `aliases` are the names other than `ids`.
    pub fn new(ids: Vec<String>, symbols: Vec<String>, aliases: Vec<(String, Lookup)>) -> Self {
        let mut names = aliases;
        names.extend(ids.iter().cloned().zip((0..).map(Lookup::Protein)));
        names.sort_by(|(a, _), (b, _)| compare_without_case(a, b).then_with(|| a.cmp(b)));
        Self { ids, symbols, names }
    }

    /// What to call a protein for people: its symbol, or else its identifier.
    pub fn label(&self, protein: u32) -> &str {
        let symbol = &self.symbols[protein as usize];
        if symbol.is_empty() { &self.ids[protein as usize] } else { symbol }
    }

    /// The protein that a user means by `name`.
    pub fn find(&self, name: &str) -> Option<u32> {
        match self.lookup(name) {
            Lookup::Protein(index) => Some(index),
            Lookup::Ambiguous | Lookup::Unknown => None,
        }
    }

    /// Like [`find`](Self::find), but tells why not. An exact match wins; another case counts if only one fits,
    /// and so does another version or an isoform.
    pub fn lookup(&self, name: &str) -> Lookup {
        let name = mnet_tabular::spelling::plain_name(name);
        match self.lookup_spelling(name) {
            Lookup::Unknown => self.lookup_spelling(crate::accessions::stable_id(name)),
            found => found,
        }
    }

    fn lookup_spelling(&self, name: &str) -> Lookup {
        if let Ok(index) = self.ids.binary_search_by(|id| id.as_str().cmp(name)) {
            return Lookup::Protein(index as u32);
        }
        let first = self.names.partition_point(|(other, _)| compare_without_case(other, name).is_lt());
        let spellings = self.names[first..].iter().take_while(|(other, _)| other.eq_ignore_ascii_case(name));
        if let Some(&(_, exact)) = spellings.clone().find(|(other, _)| other == name) {
            return exact;
        }
        let meanings = spellings.map(|&(_, meaning)| meaning);
        meanings.reduce(|a, b| if a == b { a } else { Lookup::Ambiguous }).unwrap_or(Lookup::Unknown)
    }
}

fn compare_without_case(a: &str, b: &str) -> Ordering {
    a.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(b.bytes().map(|byte| byte.to_ascii_lowercase()))
}
