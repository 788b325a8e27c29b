//! A table in memory, such as a data frame.

use std::sync::{Arc, OnceLock};

/// The cells of one column.
#[derive(Clone, Debug)]
pub enum Column {
    /// Each row's place among the `texts`. Any other code marks a missing cell.
    Coded { texts: Vec<String>, codes: Vec<i32> },
    /// NaN marks a missing cell.
    Numbers(Vec<f64>),
}

/// Columns with or without titles. Unlike in a file, no row is ever taken for a header or a comment.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(super) titles: Option<Vec<String>>,
    /// Each with its numbers as text, made only if they turn out to be names.
    columns: Arc<[(Column, OnceLock<Vec<String>>)]>,
}

impl Frame {
    /// Without `titles` the table has no header. A column that is shorter than another ends in missing cells.
    pub fn new(titles: Option<Vec<String>>, columns: Vec<Column>) -> Self {
        let titles = titles.filter(|titles| titles.iter().any(|title| !title.trim().is_empty()));
        Self { titles, columns: columns.into_iter().map(|column| (column, OnceLock::new())).collect() }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn height(&self) -> usize {
        let length = |(column, _): &(Column, _)| match column {
            Column::Coded { codes, .. } => codes.len(),
            Column::Numbers(numbers) => numbers.len(),
        };
        self.columns.iter().map(length).max().unwrap_or(0)
    }

    /// The place of a cell among its column's distinct texts.
    pub(super) fn code(&self, row: usize, column: usize) -> Option<usize> {
        let (Column::Coded { texts, codes }, _) = self.columns.get(column)? else { return None };
        usize::try_from(*codes.get(row)?).ok().filter(|&code| code < texts.len())
    }

    /// `None` in a column of text.
    pub(super) fn number(&self, row: usize, column: usize) -> Option<f64> {
        let (Column::Numbers(numbers), _) = self.columns.get(column)? else { return None };
        Some(numbers.get(row).copied().unwrap_or(f64::NAN))
    }

    pub(super) fn text(&self, row: usize, column: usize) -> &str {
        let cell = self.columns.get(column).and_then(|(cells, spelled)| match cells {
            Column::Coded { texts, .. } => texts.get(self.code(row, column)?),
            Column::Numbers(numbers) => {
                spelled.get_or_init(|| numbers.iter().map(|&it| spell(it)).collect()).get(row)
            }
        });
        cell.map_or("", String::as_str)
    }

    pub(super) fn is_missing(&self, row: usize, column: usize) -> bool {
        self.number(row, column).map_or_else(|| self.text(row, column).is_empty(), f64::is_nan)
    }

    /// One row as text, for a sample or a message.
    pub(super) fn spelled_row(&self, row: usize) -> Vec<String> {
        let cell = |column| self.number(row, column).map_or_else(|| self.text(row, column).into(), spell);
        (0..self.width()).map(cell).collect()
    }
}

fn spell(number: f64) -> String {
    if number.is_nan() { String::new() } else { zmij::Buffer::new().format(number).into() }
}
