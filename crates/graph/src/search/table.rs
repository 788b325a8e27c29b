//! Hits that the user made, in the 12 columns of BLAST's and DIAMOND's tabular format.

use std::path::PathBuf;

use mnet_tabular::read::{Opener, Row};
use mnet_tabular::{Error, FileSummary, Names, a_few, quoted};

use crate::fasta::accession;
use crate::homology::{Hit, Sequences};

const IDENTITY: usize = 2;
const LENGTH: usize = 3;
const E_VALUE: usize = 10;
const BIT_SCORE: usize = 11;
const LARGEST_E_VALUE: f64 = 1e-3;

/// What a name in a FASTA file means to the search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record {
    Sequence(u32),
    /// A shorter isoform, or a reference's protein without a label.
    Unused,
}

type Find<'a> = dyn Fn(&str) -> Option<Record> + 'a;

/// The names of one species' sequences.
pub struct Species<'a> {
    /// What may stand before a name, with a slash.
    pub prefix: &'a str,
    pub find: Box<Find<'a>>,
}

/// Each hit with its query. The first of the `species` is the one whose proteins were searched for.
pub fn read(
    paths: &[PathBuf],
    open: Opener,
    species: &[Species],
    sequences: &Sequences,
    summaries: &mut Vec<FileSummary>,
) -> Result<Vec<(u32, Hit)>, Error> {
    let mut hits = Vec::new();
    for path in paths {
        let mut lines = open(path)?;
        let sample = lines.sample()?;
        let mut summary =
            FileSummary { path: path.clone(), format: "tabular hits".into(), ..FileSummary::default() };
        let (mut names, mut rows) = (Names::default(), Vec::new());
        summary.rows = lines.for_each_row(&sample, |row| {
            match numbers(row)? {
                Some(numbers) => rows.push(([0, 1].map(|column| names.intern(row.get(column))), numbers)),
                None => summary.drop("hits with an e-value above 0.001", ""),
            }
            Ok(())
        })?;

        let meanings = meanings(&names, species, sequences);
        let before = hits.len();
        for &([query, subject], [bits, identity, length]) in &rows {
            let meaning = |name: u32, is_query| match &meanings[name as usize][..] {
                [] => Ok(None),
                [(_, only)] => Ok(Some(*only)),
                [(0, own), ..] if is_query => Ok(Some(*own)),
                [(first, _), (second, _), ..] => {
                    let (name, first, second) =
                        (names.get(name), species[*first].prefix, species[*second].prefix);
                    let problem = format!(
                        "{} names a protein of {first} and one of {second}; search with the references' names \
                         written as {second}/{name}",
                        quoted(name)
                    );
                    Err(Error::in_file(path, problem))
                }
            };
            match (meaning(query, true)?, meaning(subject, false)?) {
                (Some(Record::Sequence(query)), Some(Record::Sequence(subject))) => {
                    let longer = [query, subject].map(|it| sequences.get(it as usize).len());
                    hits.extend(
                        Hit::of_columns(subject, bits, identity, length, longer[0].max(longer[1]))
                            .map(|hit| (query, hit)),
                    );
                }
                (None, _) => summary.drop("hits of names in no FASTA file", names.get(query)),
                (_, None) => summary.drop("hits of names in no FASTA file", names.get(subject)),
                _ => {}
            }
        }
        if hits.len() == before {
            let problem =
                format!("no hit joins two of the sequences; it has names like {}", a_few(names.iter()));
            return Err(Error::in_file(path, problem));
        }
        summaries.push(summary);
    }
    Ok(hits)
}

/// The bit score, identity and length of a hit that is good enough.
fn numbers(row: &Row) -> Result<Option<[f32; 3]>, Error> {
    if row.width() <= BIT_SCORE {
        return Err(row.error(format!(
            "a hit has 12 columns, as `--outfmt 6` writes them in DIAMOND and BLAST, not {}",
            row.width()
        )));
    }
    let numbers = [
        row.number(BIT_SCORE, "bit score")?,
        row.number(IDENTITY, "identity")?,
        row.number(LENGTH, "length")?,
    ];
    if Hit::of_columns(0, numbers[0], numbers[1], numbers[2], 1).is_none() {
        return Err(row.error("a hit has a positive bit score and length, and an identity of at most 100"));
    }
    Ok((row.precise_number(E_VALUE, "e-value")? <= LARGEST_E_VALUE).then_some(numbers))
}

/// For each name, the species that have it with their records. Those with one sequence count once.
fn meanings(names: &Names, species: &[Species], sequences: &Sequences) -> Vec<Vec<(usize, Record)>> {
    let with_prefix = |name: &str| {
        // From the end, so that a reference has its name before a folder of the data set's that is called so too.
        species.iter().enumerate().rev().find_map(|(place, species)| {
            let plain = name.strip_prefix(species.prefix)?.strip_prefix('/')?;
            Some((place, (species.find)(accession(plain))?))
        })
    };
    let prefixed: Vec<Option<(usize, Record)>> = names.iter().map(with_prefix).collect();
    // A reference that a file names by its prefix has no claim to that file's plain names.
    let mut has_plain_names = vec![true; species.len()];
    prefixed.iter().flatten().for_each(|&(place, _)| has_plain_names[place] = place == 0);
    let residues = |record| if let Record::Sequence(it) = record { sequences.get(it as usize) } else { &[] };
    let meaning = |(name, prefixed): (&str, Option<(usize, Record)>)| {
        let claimants = species.iter().enumerate().filter(|&(place, _)| has_plain_names[place]);
        let claims = claimants.filter_map(|(place, species)| Some((place, (species.find)(accession(name))?)));
        let mut found: Vec<_> = prefixed.map_or_else(|| claims.collect(), |only| vec![only]);
        found.dedup_by_key(|&mut (_, record)| residues(record));
        found
    };
    names.iter().zip(prefixed).map(meaning).collect()
}
