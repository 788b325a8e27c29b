//! The scores that the metrics judge.

use std::borrow::Cow;

/// A dense matrix, proteins by terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    terms: usize,
    values: Vec<f32>,
}

impl Scores {
    /// `values` holds one row of `terms` scores after another. Panics if the last row is short.
    pub fn new(terms: usize, values: Vec<f32>) -> Self {
        assert!(values.len().is_multiple_of(terms), "{} scores are not rows of {terms}", values.len());
        Self { terms, values }
    }

    /// The number of columns.
    pub fn terms(&self) -> usize {
        self.terms
    }

    /// One protein's scores.
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.terms..][..self.terms]
    }

    /// All scores, row by row.
    pub fn into_values(self) -> Vec<f32> {
        self.values
    }
}

/// Scores that are read a protein at a time.
pub(crate) trait Rows: Sync {
    fn row(&self, row: usize) -> Cow<'_, [f32]>;
}

/// Each row's terms with their scores. All others score 0.
pub(crate) struct SparseScores {
    pub terms: usize,
    pub rows: Vec<Box<[(u32, f32)]>>,
}

impl Rows for Scores {
    fn row(&self, row: usize) -> Cow<'_, [f32]> {
        Scores::row(self, row).into()
    }
}

impl Rows for SparseScores {
    fn row(&self, row: usize) -> Cow<'_, [f32]> {
        let mut values = vec![0.0; self.terms];
        self.rows[row].iter().for_each(|&(term, score)| values[term as usize] = score);
        values.into()
    }
}
