//! Keeps one species' rows from a file of any size.

use std::collections::BTreeMap;

/// Taxa past this many are counted together, which keeps memory flat on all of UniProt.
const MOST_COUNTED: usize = 1_000;
/// Baker's yeast is the species in STRING, and the strain S288C in GO's files and BioGRID.
const YEAST: (u32, u32) = (4932, 559_292);
/// Wanted in place of a taxon, this admits them all.
pub const EVERY_TAXON: u32 = u32::MAX;

/// Admits the wanted taxon, or else the first one met, and counts the rows of all.
#[derive(Debug, Default)]
pub struct TaxonFilter {
    kept: Option<u32>,
    /// The taxa that count as the kept one.
    wanted: Vec<u32>,
    rows: BTreeMap<u32, u64>,
    total: u64,
    /// The species of a file that is never filtered.
    stated: Option<u32>,
    /// The first admitted taxon, as the file writes it.
    pub written: Option<u32>,
}

impl TaxonFilter {
    pub fn new(wanted: &[u32]) -> Self {
        let wanted: Vec<u32> = wanted.iter().copied().map(canonical_taxon).collect();
        Self { kept: wanted.first().copied(), wanted, ..Self::default() }
    }

    /// One number for all the wanted taxa.
    pub fn species(&self, taxon: u32) -> u32 {
        let taxon = canonical_taxon(taxon);
        if self.wanted.contains(&taxon) { self.wanted[0] } else { taxon }
    }

    pub fn state(&mut self, taxon: Option<u32>) {
        self.stated = taxon.map(canonical_taxon);
    }

    pub fn admits(&mut self, written: u32) -> bool {
        let taxon = self.species(written);
        let admitted = [taxon, EVERY_TAXON].contains(self.kept.get_or_insert(taxon));
        self.total += 1;
        self.written = self.written.or(admitted.then_some(written));
        if admitted || self.rows.len() < MOST_COUNTED || self.rows.contains_key(&taxon) {
            *self.rows.entry(taxon).or_default() += 1;
        }
        admitted
    }

    /// The taxon whose rows were admitted; `None` if no row named one.
    pub fn kept(&self) -> Option<u32> {
        self.kept.filter(|_| self.total > 0)
    }

    pub fn has_rows_of(&self, taxon: u32) -> bool {
        self.rows.contains_key(&taxon)
    }

    /// The file's own species: that of nine rows in ten.
    pub fn dominant(&self) -> Option<u32> {
        self.stated.or_else(|| {
            self.rows.iter().find(|&(_, &rows)| 10 * rows >= 9 * self.total).map(|(&taxon, _)| taxon)
        })
    }

    /// The commonest taxa, for a message.
    pub fn commonest(&self) -> String {
        let mut rows: Vec<(&u32, &u64)> = self.rows.iter().collect();
        rows.sort_by_key(|&(_, &rows)| std::cmp::Reverse(rows));
        rows.iter()
            .take(4)
            .map(|(taxon, rows)| format!("{taxon} ({rows} rows)"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// One number for taxa that databases use interchangeably.
pub fn canonical_taxon(taxon: u32) -> u32 {
    if taxon == YEAST.1 { YEAST.0 } else { taxon }
}

/// The first number in `9606`, `taxon:9606|taxon:1280` or `taxid:9606(human)`. MITAB's negative ones,
/// for chemicals and the unknown, become 0.
pub fn parse_taxon(cell: &str) -> Option<u32> {
    let start = cell.find(|letter: char| letter.is_ascii_digit())?;
    if cell[..start].ends_with('-') {
        return Some(0);
    }
    cell[start..].split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
