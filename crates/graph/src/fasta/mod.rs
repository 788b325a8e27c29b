//! Protein sequences from a FASTA file, with the names that its headers give.

mod header;
mod records;
mod residues;

use foldhash::HashSet;
use mnet_tabular::read::Lines;
use mnet_tabular::{Error, FileSummary, Names, quoted};

use header::Header;
pub use header::accession;

use crate::formats::Contents;
use crate::homology::Sequences;
use crate::identifiers::{Genes, Level};
use crate::limits;

/// Two records with one symbol are isoforms if they share so many residues in a row. A bacterium's transposases
/// or a plant's kinases can have one symbol and be different genes.
const SHARED_STRETCH: usize = 20;

/// The records of one file, in its order.
#[derive(Default)]
pub struct Fasta {
    pub names: Names,
    pub sequences: Sequences,
    headers: Vec<String>,
    pub summary: FileSummary,
}

/// A species, as far as anything says which.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Organism {
    pub taxon: Option<u32>,
    pub name: Option<String>,
}

impl Fasta {
    pub fn read(lines: Lines) -> Result<Self, Error> {
        let (mut fasta, mut line_numbers) =
            (Self::new(&lines, "protein sequences in FASTA format"), Vec::new());
        records::for_each(lines, |line, header, raw| {
            line_numbers.push(line);
            fasta.add(header, raw, |earlier| format!("the record on line {}", line_numbers[earlier]))
        })?;
        fasta.checked()
    }

    /// From a table in memory of headers and sequences.
    pub fn read_table(mut lines: Lines) -> Result<Self, Error> {
        let (mut fasta, sample) = (Self::new(&lines, "a table of protein sequences"), lines.sample()?);
        lines.for_each_row(&sample, |row| {
            fasta
                .add(row.get(0), row.get(1).as_bytes(), |_| "an earlier record".into())
                .map_err(|problem| row.error(problem))
        })?;
        fasta.checked()
    }

    fn new(lines: &Lines, format: &'static str) -> Self {
        let summary =
            FileSummary { path: lines.path().to_path_buf(), format: format.into(), ..FileSummary::default() };
        Self { summary, ..Self::default() }
    }

    /// `place` words where an earlier record is.
    fn add(&mut self, header: &str, raw: &[u8], place: impl Fn(usize) -> String) -> Result<(), String> {
        let name = accession(header.split_whitespace().next().ok_or("the record has no name")?);
        if let Some(earlier) = self.names.find(name) {
            return Err(format!(
                "the name {} is a duplicate, of {}; give each a first word of its own",
                quoted(name),
                place(earlier as usize)
            ));
        }
        let mut residues = Vec::with_capacity(raw.len());
        if residues::clean(raw, &mut residues)
            .map_err(|problem| format!("the record {} {problem}", quoted(name)))?
        {
            self.summary.change("sequences with a stop inside, read as X", name);
        }
        self.names.admit(name, limits::PROTEINS, "sequences")?;
        self.summary.rows += 1;
        self.push(header, &residues);
        Ok(())
    }

    fn checked(self) -> Result<Self, Error> {
        if residues::are_nucleotides(self.sequences.residues()) {
            return Err(Error::in_file(&self.summary.path, format!("it {}", residues::NUCLEOTIDES)));
        }
        Ok(self)
    }

    fn push(&mut self, header: &str, residues: &[u8]) {
        self.headers.push(header.into());
        self.sequences.push(residues);
    }

    fn header(&self, record: usize) -> Header<'_> {
        Header::parse(&self.headers[record])
    }

    /// A record's gene symbol, or nothing.
    pub fn symbol(&self, record: usize) -> &str {
        self.header(record).symbol.unwrap_or_default()
    }

    pub fn organism(&self, record: usize) -> Organism {
        let Header { taxon, organism, .. } = self.header(record);
        Organism { taxon, name: organism.map(String::from) }
    }

    /// The species of nine records in ten. `None` for a file of several species.
    pub fn only_organism(&self) -> Option<Organism> {
        // Headers that say nothing, as of added sequences, speak for no other species.
        let mut stated: Vec<Organism> = (0..self.names.len()).map(|record| self.organism(record)).collect();
        stated.retain(|organism| *organism != Organism::default());
        stated.sort_unstable();
        let species = stated.chunk_by(|a, b| a.taxon == b.taxon && (a.taxon.is_some() || a.name == b.name));
        let most = species.max_by_key(|records| records.len()).unwrap_or_default();
        (10 * most.len() >= 9 * stated.len()).then(|| most.last().cloned().unwrap_or_default())
    }

    /// Without the records of other species, if it has any of the `taxa`.
    pub fn of_taxa(self, taxa: &[u32]) -> Self {
        let is_wanted = |record| Some(taxa.contains(&self.header(record).taxon?));
        let verdicts: Vec<Option<bool>> = (0..self.names.len()).map(is_wanted).collect();
        if !(verdicts.contains(&Some(true)) && verdicts.contains(&Some(false))) {
            return self;
        }
        let mut kept = Self { summary: self.summary, ..Self::default() };
        for ((record, name), verdict) in self.names.iter().enumerate().zip(verdicts) {
            if verdict == Some(false) {
                kept.summary.drop("sequences of other species", name);
            } else {
                kept.names.intern(name);
                kept.push(&self.headers[record], self.sequences.get(record));
            }
        }
        kept
    }

    /// Its names, to be joined with those of other files. Without `symbols`, only identifiers join.
    pub fn contents(&self, symbols: bool) -> Contents {
        let headers: Vec<Header> = (0..self.names.len()).map(|record| self.header(record)).collect();
        let longest = self.longest_isoforms(&headers);
        let mut genes = Genes::default();
        for (header, &longest) in headers.iter().zip(&longest) {
            let symbol = header.symbol.filter(|_| symbols).map(|symbol| (symbol, Level::Symbol));
            let mut names = header.other_names.clone();
            names.extend(header.gene.map(|gene| (gene, Level::Id)).into_iter().chain(symbol));
            let key = self.names.get(longest);
            names.extend((header.name != key).then_some((header.name, Level::Id)));
            if !names.is_empty() {
                let (record, _) = genes.record(key, Level::Id);
                // The table would split a name at its bars.
                let whole = names.into_iter().filter(|(name, _)| !name.contains('|'));
                whole.for_each(|(name, level)| genes.add(record, name, level));
            }
        }
        Contents::of_sequences(self.names.clone(), longest, genes, self.summary.clone())
    }

    /// For each record, the longest of its gene's.
    fn longest_isoforms(&self, headers: &[Header]) -> Vec<u32> {
        let mut longest: Vec<u32> = (0..headers.len() as u32).collect();
        let gene = |record: u32| {
            let header = &headers[record as usize];
            (header.gene, header.symbol.filter(|_| header.gene.is_none()), header.taxon, header.organism)
        };
        let sequence = |record: u32| self.sequences.get(record as usize);
        let mut order = longest.clone();
        order.retain(|&record| gene(record).0.or(gene(record).1).is_some());
        order.sort_unstable_by_key(|&it| (gene(it), usize::MAX - sequence(it).len(), self.names.get(it)));
        for records in order.chunk_by(|&a, &b| gene(a) == gene(b)).filter(|records| records.len() > 1) {
            let stretches: HashSet<&[u8]> = sequence(records[0]).windows(SHARED_STRETCH).collect();
            for &record in records {
                let mut own = sequence(record).windows(SHARED_STRETCH);
                if gene(record).0.is_some() || own.any(|stretch| stretches.contains(stretch)) {
                    longest[record as usize] = records[0];
                }
            }
        }
        longest
    }
}
