//! Every name of every file, with the records that have a right to it.

use mnet_tabular::Names;
use rayon::prelude::*;

use super::genes::{Genes, Level};
use crate::accessions::stable_id;

/// An identifier that more genes than this share is a category, such as a chromosome.
const MOST_GENES_PER_ID: usize = 8;

/// A record's claim to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    pub name: u32,
    pub table: u32,
    pub level: Level,
    pub record: u32,
}

/// Claims in groups numbered from 0.
#[derive(Default)]
pub(super) struct Grouped {
    claims: Vec<Claim>,
    starts: Vec<usize>,
}

impl Grouped {
    fn new(mut claims: Vec<Claim>, groups: usize, group: fn(&Claim) -> u32) -> Self {
        claims.par_sort_unstable_by_key(|claim| (group(claim), *claim));
        let mut starts = vec![0; groups + 1];
        claims.iter().for_each(|claim| starts[group(claim) as usize + 1] += 1);
        (0..groups).for_each(|group| starts[group + 1] += starts[group]);
        Self { claims, starts }
    }

    pub fn of(&self, group: u32) -> &[Claim] {
        &self.claims[self.starts[group as usize]..self.starts[group as usize + 1]]
    }
}

#[derive(Default)]
pub struct Catalog {
    pub(super) names: Names,
    /// For each list given to [`new`](Self::new), the catalog's number for each of its names.
    pub lists: Vec<Vec<u32>>,
    /// The probes that go under the name of another of their gene.
    pub other_probes: Vec<(String, u32)>,
    pub(super) by_name: Grouped,
    /// Only the claims that lead somewhere: to a list, another table or another spelling.
    pub(super) by_record: Grouped,
    /// Each record's official symbol.
    pub(super) symbols: Vec<Option<u32>>,
    /// The names that several genes claim equally.
    pub(super) is_ambiguous: Vec<bool>,
    /// Rings of the names that differ only in case.
    next_spelling: Vec<u32>,
    /// The names whose case some file depends on, as the fly's `Dl` and `dl`.
    pub(super) case_matters: Vec<bool>,
}

impl Catalog {
    /// `lists` hold the names that networks and annotations use. The versions, isoforms and probes of a gene
    /// get one number.
    pub fn new(lists: &[&Names], tables: &[&Genes]) -> Self {
        let mut catalog = Self::default();
        let first_probes = first_probes(tables);
        let mut renumber = |names: &Names| -> Vec<u32> {
            let keys = names.iter().map(stable_id);
            keys.map(|key| catalog.names.intern(first_probes.get(key).copied().unwrap_or(key))).collect()
        };
        let lists: Vec<Vec<u32>> = lists.iter().map(|names| renumber(names)).collect();
        let numbers: Vec<Vec<u32>> = tables.iter().map(|genes| renumber(&genes.names)).collect();
        catalog.lists = lists;
        let others = first_probes.iter().filter(|(probe, first)| probe != first);
        catalog.other_probes =
            others.map(|(&probe, first)| (probe.into(), catalog.names.intern(first))).collect();
        let claims = catalog.collect_claims(tables, &numbers);
        catalog.is_ambiguous = vec![false; catalog.names.len()];
        let claims = catalog.keep_best_in_each_table(claims, tables);
        catalog.index(claims);
        catalog
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    fn collect_claims(&mut self, tables: &[&Genes], numbers: &[Vec<u32>]) -> Vec<Claim> {
        let mut claims = Vec::new();
        for ((table, genes), numbers) in (0..).zip(tables).zip(numbers) {
            let mut records = vec![None; numbers.len()];
            for &(key, name, level) in &genes.claims {
                let record = *records[key as usize].get_or_insert_with(|| {
                    self.symbols.push(None);
                    self.symbols.len() as u32 - 1
                });
                let name = numbers[name as usize];
                if level == Level::Symbol {
                    self.symbols[record as usize].get_or_insert(name);
                }
                claims.push(Claim { name, table, level, record });
            }
        }
        claims
    }

    /// An id beats a symbol, and a symbol a synonym. Different genes that tie all lose.
    fn keep_best_in_each_table(&mut self, mut claims: Vec<Claim>, tables: &[&Genes]) -> Vec<Claim> {
        claims.par_sort_unstable();
        claims.dedup();
        let mut kept = Vec::with_capacity(claims.len());
        for rivals in claims.chunk_by(|a, b| (a.name, a.table) == (b.name, b.table)) {
            let first = rivals[0];
            let best = &rivals[..rivals.partition_point(|claim| claim.level == first.level)];
            let symbol = |claim: &Claim| self.symbols[claim.record as usize];
            let may_share = !tables[first.table as usize].are_distinct;
            let is_one_gene =
                symbol(&first).is_some() && best.iter().all(|claim| symbol(claim) == symbol(&first));
            let may_be_one_gene = !first.level.is_weak() && best.len() <= MOST_GENES_PER_ID;
            if best.len() == 1 || (may_share && (is_one_gene || may_be_one_gene)) {
                kept.extend(best);
            } else {
                self.is_ambiguous[first.name as usize] = true;
            }
        }
        kept
    }

    fn index(&mut self, claims: Vec<Claim>) {
        let (names, records) = (self.names.len(), self.symbols.len());
        let strong: Vec<Claim> = claims.iter().copied().filter(|claim| !claim.level.is_weak()).collect();
        self.by_record = Grouped::new(strong.clone(), records, |claim| claim.record);
        self.by_name = Grouped::new(strong, names, |claim| claim.name);
        let claims: Vec<Claim> =
            claims.into_par_iter().filter(|claim| !self.belongs_to_another_gene(claim)).collect();
        self.by_name = Grouped::new(claims, names, |claim| claim.name);

        let mut is_listed = vec![false; names];
        self.lists.iter().flatten().for_each(|&name| is_listed[name as usize] = true);
        self.link_spellings(&is_listed);
        let leads_on = |claim: &Claim| {
            let rivals = self.by_name.of(claim.name);
            is_listed[claim.name as usize]
                || rivals[0].table != rivals[rivals.len() - 1].table
                || self.other_spellings(claim.name).next().is_some()
        };
        let exits = self.by_name.claims.iter().copied().filter(leads_on).collect();
        self.by_record = Grouped::new(exits, records, |claim| claim.record);
    }

    /// Whether a synonym is the id or symbol of one gene in a table that knows its claimant as another.
    fn belongs_to_another_gene(&self, claim: &Claim) -> bool {
        let owners = self.by_name.of(claim.name);
        if !claim.level.is_weak() || owners.is_empty() {
            return false;
        }
        let twins = || self.by_record.of(claim.record).iter().flat_map(|own| self.by_name.of(own.name));
        owners.chunk_by(|a, b| a.table == b.table).any(|owners| {
            let mut twins = twins().filter(|twin| twin.table == owners[0].table).peekable();
            twins.peek().is_some()
                && !twins.any(|twin| owners.iter().any(|owner| owner.record == twin.record))
        })
    }

    fn link_spellings(&mut self, is_listed: &[bool]) {
        let count = self.names.len();
        self.next_spelling = (0..count as u32).collect();
        let (mut folded, mut firsts, mut lower) = (Names::default(), Vec::new(), String::new());
        let mut groups = vec![u32::MAX; count];
        for (name, text) in (0..).zip(self.names.iter()) {
            if is_listed[name as usize]
                || self.by_name.of(name).iter().any(|claim| claim.level < Level::Reference)
            {
                text.clone_into(&mut lower);
                lower.make_ascii_lowercase();
                let group = folded.intern(&lower);
                groups[name as usize] = group;
                match firsts.get(group as usize) {
                    Some(&first) => self.next_spelling.swap(first, name as usize),
                    None => firsts.push(name as usize),
                }
            }
        }

        // A group's case matters once one file uses two of its spellings for different things.
        let has_ring = |name: u32| self.next_spelling[name as usize] != name;
        let listed = (0..)
            .zip(&self.lists)
            .flat_map(|(list, names)| names.iter().map(move |&name| (name, (true, list), name)));
        let claimed = self.by_name.claims.iter().filter(|claim| !claim.level.is_weak());
        let uses = listed.chain(claimed.map(|claim| (claim.name, (false, claim.table), claim.record)));
        let mut uses: Vec<_> = uses
            .filter(|&(name, ..)| has_ring(name))
            .map(|(name, file, thing)| (groups[name as usize], file, name, thing))
            .collect();
        uses.sort_unstable();
        let mut matters = vec![false; firsts.len()];
        for pair in uses.windows(2) {
            let (a, b) = (pair[0], pair[1]);
            matters[a.0 as usize] |= (a.0, a.1) == (b.0, b.1) && a.2 != b.2 && a.3 != b.3;
        }
        self.case_matters = groups.iter().map(|&group| matters.get(group as usize) == Some(&true)).collect();
    }

    /// The names that differ from `name` only in case.
    pub fn other_spellings(&self, name: u32) -> impl Iterator<Item = u32> {
        let next = |&name: &u32| Some(self.next_spelling[name as usize]);
        std::iter::successors(next(&name), next).take_while(move |&other| other != name)
    }

    /// Whether a model should know `name`: a table gives it as more than a reference, or as ambiguous.
    pub fn is_worth_storing(&self, name: u32) -> bool {
        self.by_name.of(name).iter().any(|claim| claim.level < Level::Reference)
            || (self.is_ambiguous[name as usize] && self.by_name.of(name).is_empty())
    }
}

/// For each probe of only one gene, the first by name of that gene's probes.
fn first_probes<'a>(tables: &[&'a Genes]) -> foldhash::HashMap<&'a str, &'a str> {
    let mut firsts = foldhash::HashMap::default();
    for genes in tables {
        let mut pairs: Vec<(&str, u32)> =
            genes.probes.iter().map(|&(probe, gene)| (stable_id(genes.names.get(probe)), gene)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut of_gene = foldhash::HashMap::default();
        for rows in pairs.chunk_by(|a, b| a.0 == b.0) {
            if let [(probe, gene)] = *rows {
                firsts.entry(probe).or_insert(*of_gene.entry(gene).or_insert(probe));
            }
        }
    }
    firsts
}
