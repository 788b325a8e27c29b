//! Scores, whole or in the pieces that threads produce.

use std::ops::Range;

use mnet_graph::limits;

use crate::Error;

/// Receives each tile once, from any thread and in any order.
pub type Sink<'a> = &'a (dyn Fn(Tile) + Sync);

/// The scores of some proteins for a run of terms.
#[derive(Debug)]
pub struct Tile<'a> {
    /// Places in the list of proteins that was asked for.
    pub places: &'a [usize],
    /// Not empty.
    pub terms: Range<usize>,
    /// By rows.
    pub values: &'a [f32],
}

impl Tile<'_> {
    /// Each place with its scores.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.places.iter().copied().zip(self.values.chunks(self.terms.len()))
    }
}

/// A dense table, proteins by terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    terms: usize,
    values: Vec<f32>,
}

impl Scores {
    /// `values` holds one row of `terms` scores after another.
    pub fn new(terms: usize, values: Vec<f32>) -> Self {
        Self { terms, values }
    }

    /// Refuses a table that would be too large to hold.
    pub fn check_size(proteins: usize, terms: usize) -> Result<(), Error> {
        if proteins.saturating_mul(terms) > limits::SCORES {
            return Err(Error::TooManyScores { proteins, terms, limit: limits::SCORES });
        }
        Ok(())
    }

    pub fn row(&self, place: usize) -> &[f32] {
        &self.values[place * self.terms..][..self.terms]
    }

    pub(crate) fn insert(&mut self, tile: &Tile) {
        for (place, scores) in tile.rows() {
            self.values[place * self.terms..][tile.terms.clone()].copy_from_slice(scores);
        }
    }
}
