//! A table in whatever form it was saved.

use std::path::Path;

use super::number::DecimalMark;
use super::{Lines, Row, Separator, header};
use crate::{Error, error::a_few, limits, quoted};

/// The layout and the format are judged from this many rows, or bytes.
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 4 << 20;
/// The most lines that one quoted cell may span.
const LINES_IN_A_CELL: usize = 100;

/// Rows of cells, with the separator, the decimal mark and the header found from the first lines.
/// Comments, empty rows, a preamble and repeats of the header never reach [`for_each`](Self::for_each).
pub struct TableReader {
    lines: Lines,
    top: Vec<(u64, String)>,
    separator: Separator,
    header: Option<Row>,
    sample: Vec<Row>,
    /// The last line before the data.
    preamble_end: u64,
    rows_read: u64,
}

impl TableReader {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::new(Lines::open(path)?)
    }

    pub fn new(lines: Lines) -> Result<Self, Error> {
        let mut table = Self::new_keeping_top(lines)?;
        let (header, start) = match table.lines.has_header {
            Some(has_header) => (has_header.then_some(0), usize::from(has_header)),
            None => header::locate(&table.sample),
        };
        let before: Vec<Row> = table.sample.drain(..start).collect();
        table.preamble_end = before.last().map_or(0, Row::line);
        table.header = header.map(|index| before[index].clone()).or_else(|| table.commented_header());
        table.align_header();
        if table.sample.is_empty() {
            return Err(table.error("the file has a header but no rows of data"));
        }
        Ok(table)
    }

    /// Like [`new`](Self::new), but takes no row for a title or a header.
    pub fn new_keeping_top(mut lines: Lines) -> Result<Self, Error> {
        let (mut rows, mut bytes) = (0, 0);
        let top = lines.peek(|line| {
            rows += usize::from(!is_comment(line));
            bytes += line.len() + size_of::<Row>();
            rows >= SAMPLE_ROWS || (bytes >= SAMPLE_BYTES && rows > 2) || bytes >= 4 * limits::LINE_BYTES
        })?;
        if top.iter().any(|(_, line)| line.contains('\0')) {
            let looks_like = "binary data, or UTF-16 without its byte-order mark";
            return Err(Error::WrongKind { path: lines.path().to_path_buf(), looks_like, expected: "text" });
        }
        let content: Vec<&str> =
            top.iter().map(|(_, line)| line.as_str()).filter(|line| !is_comment(line)).collect();
        let separator = if lines.has_header.is_some() { Separator::Tab } else { Separator::of(&content) };
        let mut table =
            Self { lines, top, separator, header: None, sample: Vec::new(), preamble_end: 0, rows_read: 0 };
        table.take_sample();
        if table.sample.is_empty() {
            return Err(table.error(if table.top.is_empty() {
                "the file is empty"
            } else {
                "the file has no rows of data"
            }));
        }
        Ok(table)
    }

    fn take_sample(&mut self) {
        self.sample = self.top_rows().filter(|row| row.line() > self.preamble_end).collect();
    }

    /// The first rows, those taken for a title or a header included.
    pub fn top_rows(&self) -> impl Iterator<Item = Row> {
        let content = self.top.iter().filter(|(_, line)| !is_comment(line));
        let rows = content.map(|(number, line)| Row::new(self.path_handle(), *number, line, self.separator));
        rows.filter(|row| row.width() > 0)
    }

    fn path_handle(&self) -> &std::sync::Arc<Path> {
        self.lines.path()
    }

    /// A comment just above the data that has a name for each column, as NCBI and STRING write theirs.
    fn commented_header(&self) -> Option<Row> {
        let first = self.sample.first()?.line();
        let (number, line) = self.top.iter().take_while(|(number, _)| *number < first).last()?;
        let row = Row::new(self.path_handle(), *number, line.strip_prefix('#')?, self.separator);
        let is_sure = self.separator != Separator::Spaces || row.cells().take(2).all(header::is_column_name);
        (is_sure && row.width() > 1 && row.width() >= self.width()).then_some(row)
    }

    /// R writes no name above its row numbers, not even an empty one.
    fn align_header(&mut self) {
        let (width, counts) = (self.width(), self.counts_rows(0));
        if let Some(header) = self.header.as_mut().filter(|header| counts && header.width() + 1 == width) {
            header.cells.insert(0, 0..0);
        }
    }

    fn counts_rows(&self, column: usize) -> bool {
        let numbers: Option<Vec<u64>> = self.sample.iter().map(|row| row.get(column).parse().ok()).collect();
        numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
    }

    /// Makes the first line that has all of `names` the header, if there is one. For formats that
    /// name their columns, this is surer than any guess.
    pub fn find_header(&mut self, names: &[&str]) -> bool {
        let initial = names[0]
            .split(|letter: char| !letter.is_alphanumeric())
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let likely =
            self.top.iter().filter(|(_, line)| line.len() < 1 << 14 && header::has_word(line, &[&initial]));
        let found = likely.flat_map(|line| Separator::ALL.map(|separator| (line, separator))).find_map(
            |((number, line), separator)| {
                let row = Row::new(self.path_handle(), *number, line.trim_start_matches('#'), separator);
                names.iter().all(|name| row.position(name).is_some()).then_some((row, separator))
            },
        );
        let Some((row, separator)) = found else { return false };
        (self.separator, self.preamble_end) = (separator, row.line());
        self.header = Some(row);
        self.take_sample();
        self.align_header();
        true
    }

    /// Makes the data start at the first row that `is_data`, for formats that can tell.
    pub fn start_at(&mut self, is_data: impl Fn(&Row) -> bool) {
        (self.header, self.preamble_end) = (None, 0);
        self.take_sample();
        let start = self.sample.iter().position(is_data).unwrap_or(0);
        self.preamble_end = self.sample.drain(..start).next_back().map_or(0, |row| row.line());
    }

    pub fn separator(&self) -> Separator {
        self.separator
    }

    /// How many rows [`for_each`](Self::for_each) has visited.
    pub fn rows_read(&self) -> u64 {
        self.rows_read
    }

    pub fn path(&self) -> &Path {
        self.lines.path()
    }

    /// The first lines as they are, comments included.
    pub fn top(&self) -> impl Iterator<Item = &str> {
        self.top.iter().map(|(_, line)| line.as_str())
    }

    pub fn header(&self) -> Option<&Row> {
        self.header.as_ref()
    }

    /// The header's name for `column`, or nothing.
    pub fn title(&self, column: usize) -> &str {
        self.header().map_or("", |header| header.get(column))
    }

    /// The last line that was taken for a title or a header, or 0.
    pub fn preamble_end(&self) -> u64 {
        self.preamble_end
    }

    /// The first rows of data.
    pub fn sample(&self) -> &[Row] {
        &self.sample
    }

    /// Whether `test` holds for more than half of the first rows.
    pub fn mostly(&self, test: impl Fn(&Row) -> bool) -> bool {
        2 * self.sample.iter().filter(|row| test(row)).count() > self.sample.len()
    }

    /// The usual number of cells in a row.
    pub fn width(&self) -> usize {
        header::usual_width(&self.sample)
    }

    /// The columns that hold data: neither empty, nor the row numbers that pandas and R add.
    pub fn columns(&self) -> Vec<usize> {
        let width = self.width().max(self.header().map_or(0, Row::width));
        let is_index =
            |column| column == 0 && self.header.is_some() && self.title(0).is_empty() && self.counts_rows(0);
        let is_used = |column| self.sample.iter().any(|row| !row.get(column).is_empty());
        (0..width).filter(|&column| is_used(column) && !is_index(column)).collect()
    }

    /// The column that the header calls `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.header()?.position(name)
    }

    /// The column that a user means: a name in the header, or a number from 1.
    pub fn column(&self, name: &str) -> Result<usize, Error> {
        let widest = self.sample.iter().chain(self.header()).map(Row::width).max().unwrap_or(0);
        let numbered = name.parse::<usize>().ok().filter(|number| (1..=widest).contains(number));
        numbered.map(|number| number - 1).or_else(|| self.position(name)).ok_or_else(|| {
            let names = self.header().map(|header| format!(", starting {}", a_few(header.cells())));
            self.error(format!(
                "there is no column {}; it has {widest}{}",
                quoted(name),
                names.unwrap_or_default()
            ))
        })
    }

    /// Blames the whole file.
    pub fn error(&self, problem: impl Into<String>) -> Error {
        Error::in_file(self.path(), problem)
    }

    /// The file's lines from the top, for a format that is no table after all.
    pub fn lines(&mut self) -> &mut Lines {
        &mut self.lines
    }

    /// Streams the rows of data through `visit`.
    pub fn for_each(&mut self, mut visit: impl FnMut(&Row) -> Result<(), Error>) -> Result<(), Error> {
        let mut row = Row::new(self.path_handle(), 0, "", self.separator);
        row.decimal_mark =
            DecimalMark::of(self.sample.iter().flat_map(Row::cells), self.separator == Separator::Semicolon);
        while let Some(line) = self.lines.read(&mut row.text)? {
            if line <= self.preamble_end || is_comment(&row.text) {
                continue;
            }
            row.line = line;
            self.split_across_lines(&mut row)?;
            let repeats = |header: &Row| self.lines.has_header.is_none() && header.cells().eq(row.cells());
            if row.width() > 0 && !self.header().is_some_and(repeats) {
                self.rows_read += 1;
                visit(&row)?;
            }
        }
        Ok(())
    }

    fn split_across_lines(&mut self, row: &mut Row) -> Result<(), Error> {
        let mut more = String::new();
        for _ in 0..LINES_IN_A_CELL {
            let length = row.text.len();
            if row.split(self.separator) {
                return Ok(());
            }
            row.text.truncate(length);
            if length > limits::LINE_BYTES || self.lines.read(&mut more)?.is_none() {
                break;
            }
            row.text.extend([" ", &more]);
        }
        Err(row.error(format!("a quote opens and never closes in {}", quoted(&row.text))))
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    match line.as_bytes().first() {
        Some(b'#') => !crate::spelling::starts_with_spreadsheet_error(line),
        Some(b'!' | b'%') => true,
        Some(b'/' | b'`' | b's') => {
            line.starts_with("//") || line.starts_with("```") || (line.starts_with("sep=") && line.len() < 7)
        }
        _ => false,
    }
}
