//! The scores of one fold's test proteins.

use std::iter::repeat_n;
use std::ops::Range;

use mnet_graph::Labels;
use mnet_metrics::Scores;
use mnet_tabular::{Cells, Table};

use super::run::FoldResult;
use super::tables::fold_columns;

/// Every term's score for every test protein of one fold, from a fit that saw none of their labels.
#[derive(Debug)]
pub struct HeldOut<'a> {
    /// The aspect, whose terms are the columns.
    pub labels: &'a Labels,
    /// Which fold of which method it is.
    pub fold: &'a FoldResult,
    /// The identifiers of the rows.
    pub proteins: Vec<&'a str>,
    /// Proteins by terms.
    pub scores: Scores,
}

impl HeldOut<'_> {
    /// `method`, `aspect`, `labels`, `repeat`, `fold`, `protein`, `term`, `score`, for the proteins in `rows`.
    pub fn table(&self, rows: Range<usize>) -> Table {
        let terms = &self.labels.terms;
        let proteins = rows.clone().flat_map(|row| repeat_n(row, terms.len()));
        fold_columns(&[(&self.labels.aspect, self.fold)], repeat_n(0, rows.len() * terms.len()))
            .with_cells("protein", Cells::lookup(proteins, |row| self.proteins[row]))
            .with_cells(
                "term",
                Cells::lookup(rows.clone().flat_map(|_| 0..terms.len()), |term| &terms[term].id),
            )
            .with("score", rows.flat_map(|row| self.scores.row(row)).copied())
    }
}
