//! Streams a table's rows, from a file or a frame.

use super::lines::Lines;
use super::number::DecimalMark;
use super::row::Row;
use super::sample::{SAMPLE_BYTES, SAMPLE_ROWS, Sample, is_comment, repeats};
use super::separator::Separator;
use crate::error::{Error, quoted};
use crate::limits;

/// The most lines that one quoted cell may span.
const LINES_IN_A_CELL: usize = 100;

impl Lines {
    /// The first rows, which are not used up.
    pub fn sample(&mut self) -> Result<Sample, Error> {
        let sample = match &self.frame {
            Some(frame) => Sample::of_frame(self.path(), frame),
            None => {
                let (mut rows, mut bytes) = (0, 0);
                let top = self.peek(|line| {
                    rows += usize::from(!is_comment(line));
                    bytes += line.len() + size_of::<Row>();
                    rows >= SAMPLE_ROWS
                        || (bytes >= SAMPLE_BYTES && rows > 2)
                        || bytes >= 4 * limits::LINE_BYTES
                })?;
                if top.iter().any(|(_, line)| line.contains('\0')) {
                    let looks_like = "binary data, or UTF-16 without its byte-order mark";
                    return Err(Error::wrong_kind(self.path(), looks_like, "text"));
                }
                Sample::of_lines(self.path(), top)
            }
        };
        let is_empty = sample.header().is_none() && sample.lines().next().is_none();
        match sample.rows() {
            [] => Err(sample.error(if is_empty { "it is empty" } else { "it has no rows of data" })),
            _ => Ok(sample),
        }
    }

    /// Streams the rows of data through `visit`, read as in the `sample`, and counts them. Comments, empty rows,
    /// a preamble and repeats of the header never reach it.
    pub fn for_each_row(
        &mut self,
        sample: &Sample,
        mut visit: impl FnMut(&Row) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let (mut row, mut count) = (Row::of_cells(self.path(), 0, &[]), 0);
        let mut visit_filled = |row: &Row| {
            if row.width() == 0 {
                return Ok(());
            }
            count += 1;
            visit(row)
        };
        if let Some(frame) = &self.frame {
            row.frame = Some(frame.clone());
            for place in 0..frame.height() as u64 {
                if place.is_multiple_of(1 << 12) {
                    mnet_interrupt::checkpoint();
                }
                row.line = place;
                visit_filled(&row)?;
            }
            return Ok(count);
        }
        let (separator, last_above) = (sample.separator(), sample.above().iter().map(Row::line).max());
        row.decimal_mark =
            DecimalMark::of(sample.rows().iter().flat_map(Row::cells), separator == Separator::Semicolon);
        while let Some(line) = self.read(&mut row.text)? {
            if Some(line) > last_above && !is_comment(&row.text) {
                row.line = line;
                self.split_across_lines(&mut row, separator)?;
                if !sample.header().is_some_and(|header| repeats(header, &row)) {
                    visit_filled(&row)?;
                }
            }
        }
        Ok(count)
    }

    fn split_across_lines(&mut self, row: &mut Row, separator: Separator) -> Result<(), Error> {
        let mut more = String::new();
        for _ in 0..LINES_IN_A_CELL {
            let length = row.text.len();
            if row.split(separator) {
                return Ok(());
            }
            row.text.truncate(length);
            if length > limits::LINE_BYTES || self.read(&mut more)?.is_none() {
                break;
            }
            row.text.extend([" ", &more]);
        }
        Err(row.error(format!("a quote opens and never closes in {}", quoted(&row.text))))
    }
}
