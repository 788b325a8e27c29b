//! The names that one file lists for each of its genes.

use crate::{Names, spelling};

/// How sure a kind of name is, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Id,
    Symbol,
    Synonym,
    /// One of the hundreds of references to other databases. It joins files, but a model does not store it.
    Reference,
}

impl Level {
    pub fn is_weak(self) -> bool {
        self >= Self::Synonym
    }
}

/// A table's records, each known by the number of its key.
#[derive(Debug, Default)]
pub struct Genes {
    pub(super) names: Names,
    /// Key, name and level.
    pub(super) claims: Vec<(u32, u32, Level)>,
    is_key: Vec<bool>,
    /// Whether two records are always two genes, unlike two accessions or transcripts.
    pub are_distinct: bool,
}

impl Genes {
    /// The record of `key`, and whether it is new.
    pub fn record(&mut self, key: &str, level: Level) -> (u32, bool) {
        let record = self.names.intern(spelling::without_decimal_zero(key));
        self.is_key.resize(self.names.len(), false);
        let is_new = !std::mem::replace(&mut self.is_key[record as usize], true);
        if is_new {
            self.claims.push((record, record, level));
        }
        (record, is_new)
    }

    /// Starts the record of the identifier `key`, unless it has one.
    pub fn start(&mut self, key: &str) -> Option<u32> {
        let (record, is_new) = self.record(key, Level::Id);
        is_new.then_some(record)
    }

    /// Gives `record` each of the names between the bars of `cell`.
    pub fn add(&mut self, record: u32, cell: &str, level: Level) {
        for name in cell.split('|').map(str::trim).filter(|name| spelling::fault(name).is_none()) {
            let name = self.names.intern(spelling::without_decimal_zero(name));
            self.claims.push((record, name, level));
        }
    }

    /// The number of distinct names.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    /// Their length together.
    pub fn bytes(&self) -> usize {
        self.names.bytes()
    }
}
