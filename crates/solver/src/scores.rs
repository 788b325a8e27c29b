//! Scores as threads produce them, so that no caller need hold proteins times terms.

use std::ops::Range;

use mnet_graph::limits;

use crate::error::Error;

/// Receives tiles from any thread and in any order. A pair is in at most one, and scores 0 if it is in none.
pub type Sink<'a> = &'a (dyn Fn(Tile) + Sync);

/// The scores of some proteins for some terms of one aspect.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    pub aspect: usize,
    pub rows: &'a [ScoreRow<'a>],
    /// How many (protein, term) pairs it settles, counting those that it leaves at 0. It measures progress.
    pub pairs: usize,
}

/// Some scores of one protein.
#[derive(Clone, Copy, Debug)]
pub struct ScoreRow<'a> {
    /// The protein's place in the list that was asked for.
    pub place: usize,
    /// Ascending.
    pub terms: &'a [u32],
    pub scores: &'a [f32],
}

/// Like [`Sink`], for a method that scores every term of one aspect.
pub(crate) type DenseSink<'a> = &'a (dyn Fn(DenseTile) + Sync);

/// The scores of some proteins for a run of terms.
#[derive(Debug)]
pub(crate) struct DenseTile<'a> {
    /// Places in the list of proteins that was asked for.
    pub places: &'a [usize],
    /// Not empty.
    pub terms: Range<usize>,
    /// By rows.
    pub values: &'a [f32],
}

impl ScoreRow<'_> {
    /// Copies the scores to their columns in a `row` of all the aspect's terms.
    pub fn copy_to(&self, row: &mut [f32]) {
        match *self.terms {
            [first, .., last] if (last - first) as usize + 1 == self.terms.len() => {
                row[first as usize..=last as usize].copy_from_slice(self.scores)
            }
            _ => self.terms.iter().zip(self.scores).for_each(|(&term, &score)| row[term as usize] = score),
        }
    }
}

/// Refuses a dense matrix of scores that would be too large to hold.
pub fn check_score_count(proteins: usize, terms: usize) -> Result<(), Error> {
    if proteins.saturating_mul(terms) > limits::SCORES {
        return Err(Error::TooManyScores { proteins, terms, limit: limits::SCORES });
    }
    Ok(())
}
