//! The proteins of a data set, and the names that users know them by.

use std::cmp::Ordering;

use mnet_tabular::Error;
use serde::{Deserialize, Serialize};

/// The union of the networks' nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proteins {
    /// The networks' identifiers in byte order. A protein's index is its place here.
    pub ids: Vec<String>,
    /// Each protein's gene symbol, empty where none is known.
    pub symbols: Vec<String>,
    /// Every name, identifiers included, in the order that [`new`](Self::new) gives them. May be empty.
    pub names: Vec<(String, Lookup)>,
    /// Each protein as a GAF or GPAD file of annotations knows it. Empty if there was none.
    pub products: Vec<Option<GeneProduct>>,
}

/// A protein's entry in an annotation database.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GeneProduct {
    /// Such as `UniProtKB`.
    pub database: String,
    pub id: String,
    /// Such as `protein` or `gene`. Empty if the file does not say.
    pub kind: String,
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
        Self { ids, symbols, names, products: Vec::new() }
    }

    /// From `names` that are as [`new`](Self::new) left them. A data set checks that they are.
    pub fn from_sorted(ids: Vec<String>, symbols: Vec<String>, names: Vec<(String, Lookup)>) -> Self {
        Self { ids, symbols, names, products: Vec::new() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let count = self.ids.len();
        let has_each = self.symbols.len() == count && [0, count].contains(&self.products.len());
        require(count > 0 && has_each, "its proteins and symbols differ in number")?;
        require(self.ids.is_sorted_by(|a, b| a < b), "its proteins are not distinct and in order")?;
        let is_known = |name: &(_, Lookup)| !matches!(name.1, Lookup::Protein(at) if at as usize >= count);
        require(self.names.iter().all(is_known), "a name stands for a protein that it lacks")?;
        require(
            self.names.is_sorted_by(|a, b| compare_without_case(&a.0, &b.0).is_le()),
            "its names are not in order",
        )
    }

    /// The protein's entry in the annotations' database, if they gave one.
    pub fn product(&self, protein: u32) -> Option<&GeneProduct> {
        self.products.get(protein as usize)?.as_ref()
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

/// Fails with the `problem` unless a rule of data sets `holds`.
pub(crate) fn require(holds: bool, problem: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::mismatch(problem)) }
}
