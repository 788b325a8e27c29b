//! One row of a table.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::frame::Frame;
use super::number::{DecimalMark, is_missing, listed_numbers};
use super::separator::Separator;
use crate::error::{Error, a_few, quoted};
use crate::message;
use crate::message::Message;

/// Trimmed, unquoted cells that know where they came from.
#[derive(Clone, Debug)]
pub struct Row {
    path: Arc<Path>,
    /// Or the row's place in the `frame`.
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) cells: Vec<Range<usize>>,
    pub(super) decimal_mark: DecimalMark,
    /// Holds the cells, in place of `text`.
    pub(super) frame: Option<Frame>,
}

impl Row {
    pub(super) fn new(path: &Arc<Path>, line: u64, text: &str, separator: Separator) -> Self {
        let mut row = Self { text: text.into(), ..Self::of_cells(path, line, &[]) };
        row.split(separator);
        row
    }

    pub(super) fn of_cells(path: &Arc<Path>, line: u64, texts: &[String]) -> Self {
        let mut end = 0;
        let mut cells: Vec<_> = texts
            .iter()
            .map(|text| {
                end..{
                    end += text.len();
                    end
                }
            })
            .collect();
        while cells.pop_if(|cell| Range::is_empty(cell)).is_some() {}
        Self {
            path: path.clone(),
            line,
            text: texts.concat(),
            cells,
            decimal_mark: DecimalMark::Point,
            frame: None,
        }
    }

    /// Splits the text into cells, and tells whether every quote was closed.
    pub(super) fn split(&mut self, separator: Separator) -> bool {
        let closed = separator.split(&mut self.text, &mut self.cells);
        while self.cells.pop_if(|cell| Range::is_empty(cell)).is_some() {}
        closed
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The cell in `column`, counted from 0; empty past the row's end.
    #[inline]
    pub fn get(&self, column: usize) -> &str {
        match &self.frame {
            None => self.cells.get(column).map_or("", |cell| &self.text[cell.clone()]),
            Some(frame) => frame.text(self.line as usize, column),
        }
    }

    /// In a frame, a number that stands for the cell's text in its column, so that a reader can look it up once.
    #[inline]
    pub fn code(&self, column: usize) -> Option<usize> {
        Some(self.frame.as_ref()?.coded(self.line as usize, column)?.0)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.width()).map(|column| self.get(column))
    }

    /// The number of cells up to the last that is not empty.
    #[inline]
    pub fn width(&self) -> usize {
        let Some(frame) = &self.frame else { return self.cells.len() };
        (0..frame.width())
            .rfind(|&column| !frame.is_missing(self.line as usize, column))
            .map_or(0, |last| last + 1)
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    /// The finite number in `column`, which an error calls `what`.
    #[inline]
    pub fn number(&self, column: usize, what: &str) -> Result<f32, Error> {
        self.precise_number(column, what).map(|number| number as f32)
    }

    /// Like [`number`](Self::number), in double precision.
    #[inline]
    pub fn precise_number(&self, column: usize, what: &str) -> Result<f64, Error> {
        match self.stored_number(column) {
            Some(number) if number.abs() <= f64::from(f32::MAX) => Ok(number),
            _ if self.get(column).is_empty() => {
                Err(self.error(format!("the {what} in column {} is missing", column + 1)))
            }
            _ => self.parse(self.get(column), what),
        }
    }

    /// Like [`number`](Self::number), but the largest where the cell lists several.
    pub fn largest_number(&self, column: usize, what: &str) -> Result<f32, Error> {
        self.number(column, what).or_else(|error| {
            let mut parts = listed_numbers(self.get(column)).ok_or(error)?.into_iter();
            parts.try_fold(f32::MIN, |most, part| Ok(most.max(self.parse(part, what)? as f32)))
        })
    }

    /// Like [`number`](Self::number), but `None` for a cell that marks a missing value.
    #[inline]
    pub fn optional_number(&self, column: usize, what: &str) -> Result<Option<f32>, Error> {
        let is_marked = |cell: &str| !cell.ends_with(|last: char| last.is_ascii_digit()) && is_missing(cell);
        if self.stored_number(column).map_or_else(|| is_marked(self.get(column)), f64::is_nan) {
            return Ok(None);
        }
        self.number(column, what).map(Some)
    }

    /// The cell, if it is in one of a frame's columns of numbers.
    #[inline]
    pub fn stored_number(&self, column: usize) -> Option<f64> {
        self.frame.as_ref()?.number(self.line as usize, column)
    }

    #[inline]
    fn parse(&self, cell: &str, what: &str) -> Result<f64, Error> {
        let problem = match self.decimal_mark.parse(cell) {
            Ok(number) if number.abs() <= f64::from(f32::MAX) => return Ok(number),
            Ok(_) => "is not a finite number below 3e38",
            Err(problem) => problem,
        };
        Err(self.error(format!("the {what} {} {problem}", quoted(cell))))
    }

    /// Fails unless the row has `width` cells or more.
    pub fn require(&self, width: usize) -> Result<(), Error> {
        if self.width() >= width {
            return Ok(());
        }
        Err(self.error(format!("expected {width} columns, but {} has {}", quoted(&self.text), self.width())))
    }

    /// Blames this row. A frame has no lines, so its row is shown.
    pub fn error(&self, problem: impl Into<Message>) -> Error {
        let Some(frame) = &self.frame else { return Error::at_line(&self.path, self.line, problem) };
        let cells = a_few(frame.spelled_row(self.line as usize).iter().map(String::as_str));
        Error::in_file(&self.path, message!(format!("in the row [{cells}], "), problem))
    }

    /// The column called `name`, whatever its case, spaces and punctuation.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.cells().position(|cell| essence(cell).eq(essence(name)))
    }
}

fn essence(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase())
}
