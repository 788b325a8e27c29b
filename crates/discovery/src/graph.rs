//! The links that a corpus has stated up to a year.

use std::fmt;
use std::sync::Arc;

use mnet_tabular::counted;
use rayon::prelude::*;

use crate::corpus::Era;
use crate::lists::Lists;
use crate::{Corpus, Error, Year, limits};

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
    pub(crate) era: Era,
    /// Ascending.
    pub(crate) neighbours: Lists,
    /// For each entry.
    pub(crate) tallies: Vec<Tally>,
    /// For each concept, the units that hold it.
    pub(crate) units: Vec<u32>,
    /// For each concept, its links of the last [`NEW_FOR`] years.
    pub(crate) new_links: Vec<u32>,
}

/// What holds both ends of a link.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub units: u32,
    pub documents: u32,
    /// 1 if the latest of them is of the graph's last year, and less the older it is.
    pub recency: f32,
}

#[derive(Default)]
struct Rows {
    neighbours: Lists,
    tallies: Vec<Tally>,
    new_links: Vec<u32>,
}

impl Graph {
    /// The graph at the end of the year `cutoff`, by default the last.
    pub fn at(corpus: &Arc<Corpus>, cutoff: Option<Year>) -> Result<Arc<Self>, Error> {
        let cutoff = cutoff.unwrap_or(corpus.years().1);
        let (era, mut all) = (corpus.era(cutoff)?, Rows::default());
        let concepts: Vec<u32> = (0..era.concepts).collect();
        let scratch = || vec![(Tally::default(), 0); concepts.len()];
        for wave in concepts.chunks(PIECE * PIECES_AT_ONCE) {
            let pieces = wave
                .par_chunks(PIECE)
                .map_init(scratch, |scratch, piece| Rows::of(corpus, era, piece, scratch));
            for piece in pieces.collect::<Vec<_>>() {
                if all.tallies.len() + piece.tallies.len() > 2 * limits::LINKS {
                    return Err(Error::TooLarge { limit: limits::LINKS, what: "links" });
                }
                piece.neighbours.iter().for_each(|row| all.neighbours.push(row));
                all.tallies.extend(piece.tallies);
                all.new_links.extend(piece.new_links);
            }
        }
        let units =
            concepts.iter().map(|&concept| corpus.units_within(concept, 0..era.units).len() as u32).collect();
        let Rows { neighbours, tallies, new_links } = all;
        Ok(Arc::new(Self { corpus: corpus.clone(), cutoff, era, neighbours, tallies, units, new_links }))
    }

    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.corpus
    }

    pub fn cutoff(&self) -> Year {
        self.cutoff
    }

    /// The number of concepts, which are the corpus's first.
    pub fn size(&self) -> u32 {
        self.era.concepts
    }

    pub fn links(&self) -> usize {
        self.tallies.len() / 2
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
        Err(Error::UnknownConcept(format!(
            "{name} first appears in {year}, after the cut-off {}",
            self.cutoff
        )))
    }

    pub fn are_linked(&self, a: u32, b: u32) -> bool {
        self.entry(a, b).is_some()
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

    /// A value for each entry, from its two ends and its tally.
    pub(crate) fn map_entries<T: Send + Copy + Default>(
        &self,
        value: impl Fn(u32, u32, Tally) -> T + Sync,
    ) -> Vec<T> {
        // In parallel, since the first touch of each page costs more than most values do.
        let mut values: Vec<T> = rayon::iter::repeat_n(T::default(), self.tallies.len()).collect();
        let (mut rest, mut rows) = (&mut values[..], Vec::new());
        rows.extend(self.neighbours.iter().filter_map(|row| rest.split_off_mut(..row.len())));
        rows.into_par_iter().zip(0..self.size()).with_max_len(PIECE).for_each(|(values, from)| {
            mnet_interrupt::checkpoint();
            values
                .iter_mut()
                .zip(self.row(from, &self.tallies))
                .for_each(|(slot, (to, &tally))| *slot = value(from, to, tally));
        });
        values
    }
}

impl Rows {
    /// The `scratch` has a clear tally for every concept, with room for the document that added to it last.
    fn of(corpus: &Corpus, era: Era, concepts: &[u32], scratch: &mut [(Tally, u32)]) -> Self {
        mnet_interrupt::checkpoint();
        let (mut rows, mut met) = (Self::default(), Vec::new());
        for &own in concepts {
            let (mut new_links, mut current, mut weight) = (0, Era::default(), 0.0);
            for &unit in corpus.units_within(own, 0..era.units) {
                if unit >= current.units {
                    current = corpus.eras[corpus.eras.partition_point(|era| era.units <= unit)];
                    weight = 0.5f32.powf(f32::from((era.year - current.year).min(60)) / RECENCY_HALF_LIFE);
                }
                let document = corpus.document_of[unit as usize] + 1;
                for &other in corpus.units.get(unit).iter().filter(|&&other| other != own) {
                    let (tally, last_document) = &mut scratch[other as usize];
                    if tally.units == 0 {
                        met.push(other);
                        new_links += u32::from(era.year - current.year < NEW_FOR);
                    }
                    tally.units += 1;
                    tally.recency = weight;
                    tally.documents += u32::from(std::mem::replace(last_document, document) != document);
                }
            }
            met.sort_unstable();
            rows.neighbours.push(&met);
            rows.new_links.push(new_links);
            rows.tallies.extend(met.drain(..).map(|other| std::mem::take(&mut scratch[other as usize]).0));
        }
        rows
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (links, concepts) = (counted(self.links(), "link"), counted(self.size() as usize, "concept"));
        write!(out, "{links} among {concepts} up to {}", self.cutoff)
    }
}
