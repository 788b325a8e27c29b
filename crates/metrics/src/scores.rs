//! The scores that the metrics judge.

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
