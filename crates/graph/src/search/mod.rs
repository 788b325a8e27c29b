//! Finds homologues: in the user's own hits, in the cache, or else with DIAMOND.
//!
//! Only distinct sequences are searched, in an order of their own. So the cache holds whatever the proteins are
//! called and whichever of them have labels.

mod cache;
mod diamond;
pub mod table;

use std::cmp::Reverse;

use mnet_interrupt::Progress;
use mnet_tabular::{Error, Message};

use crate::homology::{Hit, Hits, Sequences};

/// The most hits that a sequence keeps.
pub const MOST_HITS: usize = 100;

/// Some sequences, each spelling once, longest first.
struct Distinct<'a> {
    residues: Vec<&'a [u8]>,
    /// For each, the numbers of the sequences that are spelled so, ascending.
    numbers: Vec<Vec<u32>>,
}

impl<'a> Distinct<'a> {
    fn new(sequences: &'a Sequences, numbers: impl Iterator<Item = u32>) -> Self {
        let spelling = |number: &u32| sequences.get(*number as usize);
        let mut order: Vec<u32> = numbers.filter(|number| !spelling(number).is_empty()).collect();
        order.sort_unstable_by_key(|number| (Reverse(spelling(number).len()), spelling(number), *number));
        let alike = order.chunk_by(|a, b| spelling(a) == spelling(b));
        let (residues, numbers) = alike.map(|numbers| (spelling(&numbers[0]), numbers.to_vec())).unzip();
        Self { residues, numbers }
    }

    fn place(&self, spelling: &[u8]) -> Option<usize> {
        let key = (Reverse(spelling.len()), spelling);
        self.residues.binary_search_by_key(&key, |other| (Reverse(other.len()), other)).ok()
    }
}

/// Searches among the first of some sequences.
pub struct Search<'a> {
    sequences: &'a Sequences,
    database: Distinct<'a>,
    /// The user's hits with their queries, in place of DIAMOND's.
    given: Option<Vec<(u32, Hit)>>,
    progress: &'a dyn Progress,
    pub notes: Vec<Message>,
}

impl<'a> Search<'a> {
    /// The first `subjects` of the `sequences` are the database.
    pub fn new(
        sequences: &'a Sequences,
        subjects: usize,
        given: Option<Vec<(u32, Hit)>>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            sequences,
            database: Distinct::new(sequences, 0..subjects as u32),
            given,
            progress,
            notes: Vec::new(),
        }
    }

    /// Puts the hits of the `queries` in their `rows`, best first. A row has room for some to be left out later.
    pub fn fill(
        &mut self,
        rows: &mut [Vec<Hit>],
        queries: impl Iterator<Item = u32>,
        stage: &str,
    ) -> Result<(), Error> {
        let queries = Distinct::new(self.sequences, queries);
        let hits = self.hits(&queries, stage)?;
        for (numbers, hits) in queries.numbers.iter().zip(hits.rows()) {
            let each = hits.iter().flat_map(|hit| {
                self.database.numbers[hit.subject as usize].iter().map(|&subject| Hit { subject, ..*hit })
            });
            for &query in numbers {
                rows[query as usize] =
                    each.clone().filter(|hit| hit.subject != query).take(2 * MOST_HITS).collect();
            }
        }
        Ok(())
    }

    /// With subjects as places in the database.
    fn hits(&mut self, queries: &Distinct, stage: &str) -> Result<Hits, Error> {
        let (sequences, database) = (self.sequences, &self.database);
        if let Some(given) = &self.given {
            let [rows_of, subjects] =
                [queries, database].map(|set| sequences.iter().map(|it| set.place(it)).collect::<Vec<_>>());
            let mut rows = vec![Vec::new(); queries.residues.len()];
            for &(query, hit) in given {
                if let Some((row, subject)) = rows_of[query as usize].zip(subjects[hit.subject as usize]) {
                    rows[row].push(Hit { subject: subject as u32, ..hit });
                }
            }
            return Ok(Hits::from_rows(rows));
        } else if queries.residues.is_empty() || database.residues.is_empty() {
            return Ok(Hits::default());
        }
        let entry = cache::Entry::new(&queries.residues, &database.residues)?;
        if let Some(hits) = entry.load() {
            return Ok(hits);
        }
        let hits = diamond::search(&queries.residues, &database.residues, stage, self.progress)?;
        self.notes.extend(entry.save(&hits).map(Into::into));
        Ok(hits)
    }
}
