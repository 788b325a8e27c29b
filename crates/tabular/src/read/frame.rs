//! A table in memory, such as a data frame. It is streamed as text, so that every rule for files holds for it.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::Lines;
use crate::{Error, error::a_few};

/// Stands for a tab or a line end inside a cell, which readers then treat like any control character.
const CONTROL: &str = "\u{1f}";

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
    titles: Option<Vec<String>>,
    /// With their texts escaped.
    columns: Arc<[Column]>,
}

impl Frame {
    /// Without `titles` the table has no header. A column that is shorter than another ends in missing cells.
    pub fn new(titles: Option<Vec<String>>, mut columns: Vec<Column>) -> Self {
        for column in &mut columns {
            if let Column::Coded { texts, .. } = column {
                texts.iter_mut().for_each(escape);
            }
        }
        let mut titles = titles.filter(|titles| titles.iter().any(|title| !title.trim().is_empty()));
        titles.iter_mut().flatten().for_each(escape);
        Self { titles, columns: columns.into() }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The table as lines, which messages call `path`.
    pub fn lines(&self, path: &Path) -> Lines {
        let header = self.titles.as_ref().map_or(String::new(), |titles| titles.join("\t") + "\n");
        let text = Text { frame: self.clone(), next_row: 0, pending: io::Cursor::new(header) };
        Lines::of_frame(path, text, self.titles.is_some())
    }

    /// Makes an error about one of this frame's lines show the row instead, as a frame has no lines.
    pub fn show_row(&self, error: Error) -> Error {
        let Error::Line { path, line, problem } = error else { return error };
        let mut text = String::new();
        self.write_row((line as usize).saturating_sub(1 + usize::from(self.titles.is_some())), &mut text);
        let cells = a_few(text.trim_end_matches('\n').split('\t'));
        Error::in_file(&path, format!("in the row [{cells}], {problem}"))
    }

    fn rows(&self) -> usize {
        let length = |column: &Column| match column {
            Column::Coded { codes, .. } => codes.len(),
            Column::Numbers(numbers) => numbers.len(),
        };
        self.columns.iter().map(length).max().unwrap_or(0)
    }

    fn write_row(&self, row: usize, text: &mut String) {
        let mut digits = zmij::Buffer::new();
        for column in self.columns.iter() {
            let cell = match column {
                Column::Coded { texts, codes } => codes
                    .get(row)
                    .and_then(|&code| texts.get(usize::try_from(code).ok()?))
                    .map(String::as_str),
                Column::Numbers(numbers) => {
                    numbers.get(row).filter(|number| !number.is_nan()).map(|&number| digits.format(number))
                }
            };
            text.push_str(cell.unwrap_or_default());
            text.push('\t');
        }
        text.pop();
        text.push('\n');
    }
}

/// Quotes a cell that could otherwise start a comment or a quotation.
fn escape(cell: &mut String) {
    if cell.contains(char::is_control) {
        *cell = cell.trim().replace(char::is_control, CONTROL);
    }
    if !cell.is_empty() && !cell.starts_with(char::is_alphanumeric) {
        *cell = format!("\"{}\"", cell.replace('"', "\"\""));
    }
}

/// A frame's rows, written a few at a time.
struct Text {
    frame: Frame,
    next_row: usize,
    pending: io::Cursor<String>,
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.position() == self.pending.get_ref().len() as u64 {
            self.pending.set_position(0);
            let (text, rows) = (self.pending.get_mut(), self.frame.rows());
            text.clear();
            while self.next_row < rows && text.len() < buffer.len() {
                self.frame.write_row(self.next_row, text);
                self.next_row += 1;
            }
        }
        self.pending.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::TableReader;

    fn coded(texts: &[&str], codes: &[i32]) -> Column {
        Column::Coded { texts: texts.iter().map(|&text| text.into()).collect(), codes: codes.into() }
    }

    fn rows(frame: &Frame) -> Vec<String> {
        let mut rows = Vec::new();
        let visit = |row: &crate::read::Row| {
            rows.push(row.cells().collect::<Vec<_>>().join("|"));
            Ok(())
        };
        TableReader::new(frame.lines("frame".as_ref())).unwrap().for_each(visit).unwrap();
        rows
    }

    #[test]
    fn every_row_is_data_whatever_it_looks_like() {
        let columns = vec![
            coded(&["gene", "#1", "\"x\" y", "a, b; c"], &[0, 1, 2, 3, -1]),
            coded(&["term", "p\tq"], &[0, 0, 0, 1, 0]),
            Column::Numbers(vec![f64::NAN, 0.1, -2.0]),
        ];
        let expected = ["gene|term", "#1|term|0.1", "\"x\" y|term|-2.0", "a, b; c|p\u{1f}q", "|term"];
        for titles in [None, Some(vec!["gene".into(), "term".into()])] {
            assert_eq!(rows(&Frame::new(titles, columns.clone())), expected);
        }
    }

    #[test]
    fn a_long_frame_arrives_whole() {
        let frame = Frame::new(None, vec![Column::Numbers((0..50_000).map(f64::from).collect())]);
        assert!(rows(&frame).into_iter().eq((0..50_000).map(|number| format!("{number}.0"))));
    }
}
