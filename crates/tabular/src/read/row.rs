//! One row of a table.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::Separator;
use super::number::{DecimalMark, is_missing};
use crate::{Error, quoted};

/// Trimmed, unquoted cells that know where they came from.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) path: Arc<Path>,
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) cells: Vec<Range<usize>>,
    pub(super) decimal_mark: DecimalMark,
}

impl Row {
    pub(super) fn new(path: &Arc<Path>, line: u64, text: &str, separator: Separator) -> Self {
        let (path, text) = (path.clone(), text.to_owned());
        let mut row = Self { path, line, text, cells: Vec::new(), decimal_mark: DecimalMark::Point };
        row.split(separator);
        row
    }

    /// Parts the text into cells, and tells whether every quote was closed.
    pub(super) fn split(&mut self, separator: Separator) -> bool {
        let closed = separator.split(&mut self.text, &mut self.cells);
        while self.cells.pop_if(|cell| Range::is_empty(cell)).is_some() {}
        closed
    }

    /// The cell in `column`, counted from 0; empty past the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &self.text[cell.clone()])
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    /// The finite number in `column`, which an error calls `what`.
    pub fn number(&self, column: usize, what: &str) -> Result<f32, Error> {
        self.finite(column, what)
    }

    /// Like [`number`](Self::number), in double precision.
    pub fn precise_number(&self, column: usize, what: &str) -> Result<f64, Error> {
        self.finite(column, what)
    }

    fn finite<T: FromStr + Copy + Into<f64>>(&self, column: usize, what: &str) -> Result<T, Error> {
        let cell = self.get(column);
        match self.decimal_mark.parse::<T>(cell) {
            Ok(number) if number.into().abs() <= f64::from(f32::MAX) => Ok(number),
            Ok(_) => {
                Err(self.error(format!("the {what} {} is not a finite number below 3e38", quoted(cell))))
            }
            Err(_) if cell.is_empty() => {
                Err(self.error(format!("the {what} in column {} is missing", column + 1)))
            }
            Err(problem) => Err(self.error(format!("the {what} {} {problem}", quoted(cell)))),
        }
    }

    /// Like [`number`](Self::number), but `None` for a cell that marks a missing value.
    pub fn optional_number(&self, column: usize, what: &str) -> Result<Option<f32>, Error> {
        let cell = self.get(column);
        if !cell.ends_with(|last: char| last.is_ascii_digit()) && is_missing(cell) {
            return Ok(None);
        }
        self.number(column, what).map(Some)
    }

    /// Fails unless the row has `width` cells or more.
    pub fn require(&self, width: usize) -> Result<(), Error> {
        if self.width() >= width {
            return Ok(());
        }
        Err(self.error(format!("expected {width} columns, but {} has {}", quoted(&self.text), self.width())))
    }

    /// Blames this row.
    pub fn error(&self, problem: impl Into<String>) -> Error {
        Error::at_line(&self.path, self.line, problem)
    }

    /// The column called `name`, whatever its case, spaces and punctuation.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.cells().position(|cell| essence(cell).eq(essence(name)))
    }
}

fn essence(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase())
}
