//! The names that one file lists for each of its genes.

use mnet_tabular::{Names, spelling};

use crate::limits;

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
    second_hand: Vec<(u32, u32, Level)>,
    /// A probe or a transcript, and its gene.
    pub(super) probes: Vec<(u32, u32)>,
    is_key: Vec<bool>,
    /// Whether two records are always two genes, unlike two accessions or transcripts.
    pub are_distinct: bool,
}

impl Genes {
    /// The record of `key`, and whether it is new.
    pub fn record(&mut self, key: &str, level: Level) -> (u32, bool) {
        let record = self.names.intern(spelling::plain_name(key));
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
            let name = self.names.intern(spelling::plain_name(name));
            self.claims.push((record, name, level));
        }
    }

    /// Like [`add`](Self::add), for a name that counts only if no other record has it at first hand.
    pub fn add_second_hand(&mut self, record: u32, cell: &str, level: Level) {
        let start = self.claims.len();
        self.add(record, cell, level);
        self.second_hand.extend(self.claims.drain(start..));
    }

    /// Decides on the second-hand names, once all others are known.
    pub fn settle(&mut self) {
        let strong = self.claims.iter().filter(|claim| !claim.2.is_weak());
        let owned: foldhash::HashSet<u32> = strong.clone().map(|claim| claim.1).collect();
        let owners: foldhash::HashSet<(u32, u32)> = strong.map(|claim| (claim.0, claim.1)).collect();
        let counts =
            |claim: &(u32, u32, Level)| !owned.contains(&claim.1) || owners.contains(&(claim.0, claim.1));
        self.claims.extend(std::mem::take(&mut self.second_hand).into_iter().filter(counts));
    }

    pub fn add_probe(&mut self, probe: &str, gene: &str) {
        self.probes.push((self.names.intern(spelling::plain_name(probe)), self.names.intern(gene)));
    }

    pub fn check_size(&self) -> Result<(), String> {
        let sizes = [
            (self.names.len(), limits::ALIASES, "names"),
            (self.names.bytes(), limits::NAMES_BYTES, "bytes of names"),
        ];
        let passed = sizes.into_iter().find(|(size, limit, _)| size > limit);
        passed.map_or(Ok(()), |(_, limit, what)| {
            Err(format!("past the limit of {limit} {what}; keep one species' rows"))
        })
    }
}
