//! A table in memory, such as a data frame.

use std::sync::{Arc, OnceLock};

use crate::names::Names;

/// The cells of one column.
#[derive(Clone, Debug)]
pub enum Column {
    /// Each row's place among the `texts`. Any other code marks a missing cell.
    Coded { texts: Vec<String>, codes: Vec<i32> },
    /// NaN marks a missing cell.
    Numbers(Vec<f64>),
}

impl Column {
    pub fn of_texts(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut texts = Names::default();
        let codes = cells.into_iter().map(|cell| texts.intern(cell.as_ref()) as i32).collect();
        Self::Coded { texts: texts.iter().map(String::from).collect(), codes }
    }
}

/// Columns with or without titles. Unlike in a file, no row is ever taken for a header or a comment.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(super) titles: Option<Vec<String>>,
    /// Numbers come with a coded copy, which is made only if they turn out to be names.
    columns: Arc<[(Column, OnceLock<Column>)]>,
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

    /// A cell's place among its column's distinct texts, and its text.
    #[inline]
    pub(super) fn coded(&self, row: usize, column: usize) -> Option<(usize, &str)> {
        let cells = match self.columns.get(column)? {
            (Column::Numbers(numbers), coded) => {
                coded.get_or_init(|| Column::of_texts(numbers.iter().map(|&number| spell(number))))
            }
            (cells, _) => cells,
        };
        let Column::Coded { texts, codes } = cells else { return None };
        let code = usize::try_from(*codes.get(row)?).ok()?;
        Some((code, texts.get(code)?))
    }

    /// `None` in a column of text.
    #[inline]
    pub(super) fn number(&self, row: usize, column: usize) -> Option<f64> {
        let (Column::Numbers(numbers), _) = self.columns.get(column)? else { return None };
        Some(numbers.get(row).copied().unwrap_or(f64::NAN))
    }

    pub(super) fn text(&self, row: usize, column: usize) -> &str {
        self.coded(row, column).map_or("", |(_, text)| text)
    }

    #[inline]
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
    if number.is_nan() {
        String::new()
    } else {
        zmij::Buffer::new().format(number).trim_end_matches(".0").into()
    }
}
