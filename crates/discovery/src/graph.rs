//! The links that a corpus has stated up to a year.

use std::fmt;
use std::sync::Arc;

use mnet_tabular::counted;
use rayon::prelude::*;

use crate::corpus::{Corpus, Snapshot, UNDATED, Year};
use crate::edge_metric::Cooccurrence;
use crate::error::Error;
use crate::limits;
use crate::lists::Lists;

/// Concepts whose rows are built in one piece, and pieces that are held at once.
const PIECE: usize = 64;
const PIECES_AT_ONCE: usize = 64;
/// The years in which a link's recency halves.
const RECENCY_HALF_LIFE: f32 = 2.0;
/// A link is new for this many years.
const NEW_FOR: Year = 2;

/// Concepts and their links up to and including a cut-off. Each link has an entry in the rows of both its ends.
#[derive(Debug)]
pub struct Graph {
    corpus: Arc<Corpus>,
    cutoff: Year,
    pub(crate) snapshot: Snapshot,
    /// Ascending.
    pub(crate) neighbours: Lists,
    /// For each entry.
    pub(crate) cooccurrences: Vec<Cooccurrence>,
    /// For each concept, the units that hold it.
    pub(crate) units: Vec<u32>,
    /// For each concept, its links of the last [`NEW_FOR`] years.
    pub(crate) new_links: Vec<u32>,
}

#[derive(Default)]
struct Rows {
    neighbours: Lists,
    cooccurrences: Vec<Cooccurrence>,
    new_links: Vec<u32>,
}

impl Graph {
    /// The graph at the end of the year `cutoff`, by default the last.
    pub fn at(corpus: &Arc<Corpus>, cutoff: Option<Year>) -> Result<Arc<Self>, Error> {
        let cutoff = cutoff.unwrap_or(corpus.years().1);
        let (snapshot, mut all) = (corpus.snapshot(cutoff)?, Rows::default());
        if has_more_links(corpus, snapshot, limits::LINKS) {
            return Err(Error::TooLarge { limit: limits::LINKS, what: "links" });
        }
        let concepts: Vec<u32> = (0..snapshot.concepts).collect();
        let scratch = || vec![(Cooccurrence::default(), 0); concepts.len()];
        for wave in concepts.chunks(PIECE * PIECES_AT_ONCE) {
            let pieces = wave
                .par_chunks(PIECE)
                .map_init(scratch, |scratch, piece| Rows::of(corpus, snapshot, piece, scratch));
            for piece in pieces.collect::<Vec<_>>() {
                piece.neighbours.iter().for_each(|row| all.neighbours.push(row));
                all.cooccurrences.extend(piece.cooccurrences);
                all.new_links.extend(piece.new_links);
            }
        }
        let units = concepts
            .iter()
            .map(|&concept| corpus.units_within(concept, 0..snapshot.units).len() as u32)
            .collect();
        let Rows { neighbours, cooccurrences, new_links } = all;
        Ok(Arc::new(Self {
            corpus: corpus.clone(),
            cutoff,
            snapshot,
            neighbours,
            cooccurrences,
            units,
            new_links,
        }))
    }

    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.corpus
    }

    pub fn cutoff(&self) -> Year {
        self.cutoff
    }

    /// The number of concepts, which are the corpus's first.
    pub fn size(&self) -> u32 {
        self.snapshot.concepts
    }

    pub fn links(&self) -> usize {
        self.cooccurrences.len() / 2
    }

    /// The concept that `text` means, by identifier, name or synonym.
    pub fn find(&self, text: &str) -> Result<u32, Error> {
        let concept = self.corpus.concepts.find(text)?;
        if concept < self.size() {
            return Ok(concept);
        }
        let (name, year) = (
            self.corpus.concepts.full_name(concept),
            self.corpus.year_of(self.corpus.units_of.get(concept)[0]),
        );
        Err(Error::UnknownConcept(
            format!("{name} first appears in {year}, after the cut-off {}", self.cutoff).into(),
        ))
    }

    pub fn are_linked(&self, a: u32, b: u32) -> bool {
        self.entry(a, b).is_some()
    }

    /// The units that hold the concept.
    #[inline(always)]
    pub(crate) fn popularity(&self, concept: u32) -> f32 {
        self.units[concept as usize] as f32
    }

    /// A hash of the links and the counts, which tells graphs apart.
    pub(crate) fn fingerprint(&self) -> String {
        let links =
            self.neighbours.items().iter().zip(&self.cooccurrences).flat_map(|(&to, both)| [to, both.units]);
        let concepts = (0..self.size()).flat_map(|it| [self.units[it as usize], self.degree(it) as u32]);
        let mix = |hash: u64, word: u32| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        format!("{:016x}", links.chain(concepts).fold(self.snapshot.units.into(), mix))
    }

    pub(crate) fn entry(&self, from: u32, to: u32) -> Option<usize> {
        Some(self.neighbours.range(from).start + self.neighbours.get(from).binary_search(&to).ok()?)
    }

    #[inline(always)]
    pub(crate) fn degree(&self, concept: u32) -> usize {
        self.neighbours.range(concept).len()
    }

    /// The concept's neighbours, each with its item of the `values`, which are by entry.
    #[inline(always)]
    pub(crate) fn row<'a, T>(&'a self, concept: u32, values: &'a [T]) -> impl Iterator<Item = (u32, &'a T)> {
        self.neighbours.get(concept).iter().copied().zip(&values[self.neighbours.range(concept)])
    }

    /// A value for each entry, from its two ends and their co-occurrence.
    pub(crate) fn map_entries<T: Send + Copy + Default>(
        &self,
        value: impl Fn(u32, u32, Cooccurrence) -> T + Sync,
    ) -> Vec<T> {
        // In parallel, since the first touch of each page costs more than most values do.
        let mut values: Vec<T> = rayon::iter::repeat_n(T::default(), self.cooccurrences.len()).collect();
        let (mut rest, mut rows) = (&mut values[..], Vec::new());
        rows.extend(self.neighbours.iter().filter_map(|row| rest.split_off_mut(..row.len())));
        rows.into_par_iter().zip(0..self.size()).with_max_len(PIECE).for_each(|(values, from)| {
            mnet_interrupt::checkpoint();
            values
                .iter_mut()
                .zip(self.row(from, &self.cooccurrences))
                .for_each(|(slot, (to, &both))| *slot = value(from, to, both));
        });
        values
    }
}

/// Counts the links without storing them, unless the units' sizes already keep them within the `limit`.
fn has_more_links(corpus: &Corpus, snapshot: Snapshot, limit: usize) -> bool {
    let sizes = (0..snapshot.units).map(|unit| corpus.units.get(unit).len());
    if sizes.map(|size| size * size.saturating_sub(1) / 2).sum::<usize>() <= limit {
        return false;
    }
    let count = |last_linked_to: &mut Vec<u32>, concept: u32| {
        mnet_interrupt::checkpoint();
        let units = corpus.units_within(concept, 0..snapshot.units).iter();
        let lower =
            units.flat_map(|&unit| corpus.units.get(unit).iter().take_while(|&&other| other < concept));
        lower
            .filter(|&&other| std::mem::replace(&mut last_linked_to[other as usize], concept) != concept)
            .count()
    };
    (0..snapshot.concepts)
        .into_par_iter()
        .map_init(|| vec![0; snapshot.concepts as usize], count)
        .sum::<usize>()
        > limit
}

impl Rows {
    /// The `scratch` has a zero count for every concept, with room for the document that added to it last.
    fn of(
        corpus: &Corpus,
        snapshot: Snapshot,
        concepts: &[u32],
        scratch: &mut [(Cooccurrence, u32)],
    ) -> Self {
        mnet_interrupt::checkpoint();
        let (mut rows, mut met) = (Self::default(), Vec::new());
        for &own in concepts {
            let (mut new_links, mut current, mut weight) = (0, Snapshot::default(), 0.0);
            for &unit in corpus.units_within(own, 0..snapshot.units) {
                if unit >= current.units {
                    current =
                        corpus.snapshots[corpus.snapshots.partition_point(|snapshot| snapshot.units <= unit)];
                    weight =
                        0.5f32.powf(f32::from((snapshot.year - current.year).min(60)) / RECENCY_HALF_LIFE);
                }
                let document = corpus.document_of[unit as usize] + 1;
                for &other in corpus.units.get(unit).iter().filter(|&&other| other != own) {
                    let (both, last_document) = &mut scratch[other as usize];
                    if both.units == 0 {
                        met.push(other);
                        new_links += u32::from(snapshot.year - current.year < NEW_FOR);
                    }
                    both.units += 1;
                    both.recency = weight;
                    both.documents += u32::from(std::mem::replace(last_document, document) != document);
                }
            }
            met.sort_unstable();
            rows.neighbours.push(&met);
            rows.new_links.push(new_links);
            rows.cooccurrences
                .extend(met.drain(..).map(|other| std::mem::take(&mut scratch[other as usize]).0));
        }
        rows
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (links, concepts) = (counted(self.links(), "link"), counted(self.size() as usize, "concept"));
        write!(out, "{links} among {concepts}")?;
        if self.cutoff == UNDATED { Ok(()) } else { write!(out, " up to {}", self.cutoff) }
    }
}
