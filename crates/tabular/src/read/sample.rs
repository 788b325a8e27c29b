//! The first rows of a table, from which its layout is judged.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::frame::Frame;
use super::header;
use super::number::{is_fraction, is_missing, is_number, listed_numbers};
use super::row::Row;
use super::separator::Separator;
use super::title::{Title, is_usual_title};
use crate::error::{Error, a_few, quoted};
use crate::file_summary::FileSummary;
use crate::message::{Message, OptionKey};
use crate::spelling::{is_digits, starts_with_spreadsheet_error, without_decimal_zero};

/// The most rows in a sample, and about the most bytes.
pub(super) const SAMPLE_ROWS: usize = 200;
pub(super) const SAMPLE_BYTES: usize = 4 << 20;

/// One reading of a table's first lines: its separator, its header and its first rows of data. It reads no file.
#[derive(Clone, Debug)]
pub struct Sample {
    path: Arc<Path>,
    /// With their numbers. A frame has none.
    lines: Arc<[(u64, String)]>,
    separator: Separator,
    header: Option<Row>,
    titles: Vec<Title>,
    /// The header and the rows above it.
    above: Vec<Row>,
    rows: Vec<Row>,
}

impl Sample {
    /// Finds the separator and the header of a file's first `lines`.
    pub(super) fn of_lines(path: &Arc<Path>, lines: Vec<(u64, String)>) -> Self {
        let content: Vec<&str> =
            lines.iter().map(|it| it.1.as_str()).filter(|line| !is_comment(line)).collect();
        let plain = Self { separator: Separator::of(&content), lines: lines.into(), ..Self::empty(path) };
        let plain = plain.with_top(None, 0);
        let (header, start) = header::locate(&plain.rows);
        let above = start.checked_sub(1).map_or(0, |last| plain.rows[last].line());
        // Titles with spaces in them cannot be matched to columns that spaces separate.
        let fits = |header: &Row| {
            plain.separator != Separator::Spaces
                || plain.rows[start..].iter().any(|row| row.width() >= header.width())
        };
        let sample = plain.with_top(header.map(|index| plain.rows[index].clone()).filter(fits), above);
        match sample.commented_header().filter(|_| header.is_none()) {
            Some(header) => plain.with_top(Some(header), above),
            None => sample,
        }
    }

    pub(super) fn of_frame(path: &Arc<Path>, frame: &Frame) -> Self {
        let height = frame.height().min(SAMPLE_ROWS).min(3 + SAMPLE_BYTES / 8 / frame.width().max(1));
        let rows = (0..height).map(|row| Row::of_cells(path, row as u64, &frame.spelled_row(row)));
        Self {
            header: frame.titles.as_ref().map(|titles| Row::of_cells(path, 0, titles)),
            titles: frame.titles.iter().flatten().map(|title| Title::new(title)).collect(),
            rows: rows.filter(|row| row.width() > 0).collect(),
            ..Self::empty(path)
        }
    }

    fn empty(path: &Arc<Path>) -> Self {
        let (path, lines, separator) = (path.clone(), Arc::default(), Separator::Tab);
        Self { path, lines, separator, header: None, titles: Vec::new(), above: Vec::new(), rows: Vec::new() }
    }

    /// The same lines under `header`, with the data after the line `last_above`.
    fn with_top(&self, header: Option<Row>, last_above: u64) -> Self {
        let content = self.lines.iter().filter(|(_, line)| !is_comment(line));
        let rows = content.map(|(number, line)| Row::new(&self.path, *number, line, self.separator));
        let (mut above, rows): (Vec<Row>, _) =
            rows.filter(|row| row.width() > 0).partition(|row| row.line() <= last_above);
        above.extend(header.clone().filter(|header| above.iter().all(|row| row.line() != header.line())));
        let mut sample = Self {
            header,
            above,
            rows,
            separator: self.separator,
            lines: self.lines.clone(),
            ..Self::empty(&self.path)
        };
        // Files joined end to end repeat their header.
        sample.rows.retain(|row| sample.header.as_ref().is_none_or(|header| !repeats(header, row)));
        sample.titles = sample.header.iter().flat_map(Row::cells).map(Title::new).collect();
        if sample.lacks_corner() {
            sample.titles.insert(0, Title::default());
            sample.header.iter_mut().for_each(|header| header.cells.insert(0, 0..0));
        }
        sample
    }

    /// A comment just above the data that has a title for each column, as NCBI and STRING write theirs.
    fn commented_header(&self) -> Option<Row> {
        let first = self.rows.first()?.line();
        let (number, line) = self.lines.iter().take_while(|(number, _)| *number < first).last()?;
        let row = Row::new(&self.path, *number, line.trim_start_matches('#'), self.separator);
        let is_known = |cell: &str| Title::new(cell).is_known();
        let is_sure = row
            .cells()
            .any(|cell| is_usual_title(cell) && (is_known(cell) || self.separator == Separator::Tab))
            && (self.separator != Separator::Spaces || row.cells().all(is_known));
        (line.starts_with('#') && is_sure && row.width() > 1 && row.width() >= self.width()).then_some(row)
    }

    /// R writes no title above its row names, not even an empty one.
    fn lacks_corner(&self) -> bool {
        let misfits = |shift: usize| {
            (shift..).zip(&self.titles).any(|(column, title)| {
                let is_measure = title.is_weight() || title.is_p_value() || title.has("fc log");
                (title.is_name() && self.has_fractions(column))
                    || (is_measure && self.is_text(column))
                    || (title.has("year")
                        && !self.holds(column, |cell| cell.len() >= 4 && cell.starts_with(['1', '2'])))
            })
        };
        let heads_numbers = || !self.title(0).is_name() && self.is_numeric(1);
        self.header()
            .is_some_and(|header| !header.text().trim_end_matches(['"', ' ']).ends_with([',', ';', '\t']))
            && self.width() == self.titles.len() + 1
            && self.rows.iter().all(|row| row.width() <= self.titles.len() + 1)
            && !misfits(1)
            && ((self.holds_integers(0) && self.distinct(0).len() == self.rows.len())
                || misfits(0)
                || heads_numbers())
    }

    /// The reading whose header is the first line with all of the `titles`, if there is one. For formats
    /// that title their columns, this is surer than any guess.
    pub fn with_header(&self, titles: &[&str]) -> Option<Self> {
        let fits = |row: &Row| titles.iter().all(|title| row.position(title).is_some());
        if self.header().is_some_and(fits) {
            return Some(self.clone());
        }
        let initial = Title::new(titles[0]).words().next()?.to_owned();
        let is_likely = |line: &str| line.len() < 1 << 14 && line.to_ascii_lowercase().contains(&initial);
        let likely = self.lines.iter().filter(|(_, line)| is_likely(line));
        let mut readings = likely.flat_map(|line| Separator::ALL.map(|separator| (line, separator)));
        readings.find_map(|((number, line), separator)| {
            let row = Row::new(&self.path, *number, line.trim_start_matches('#'), separator);
            let sample = fits(&row).then(|| Self { separator, ..self.clone() }.with_top(Some(row), *number));
            sample.filter(|sample| !sample.rows.is_empty())
        })
    }

    /// The reading without a header whose data start at the first row that `is_data`.
    pub fn starting_at(&self, is_data: impl Fn(&Row) -> bool) -> Self {
        if self.lines.is_empty() {
            return Self { header: None, titles: Vec::new(), ..self.clone() };
        }
        let start = self.with_top(None, 0).rows.into_iter().find(|row| is_data(row));
        self.with_top(None, start.map_or(0, |row| row.line() - 1))
    }

    pub fn path(&self) -> &Arc<Path> {
        &self.path
    }

    /// The file's name in lower case, without `.gz`.
    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        name.trim_end_matches(".gz").into()
    }

    pub fn separator(&self) -> Separator {
        self.separator
    }

    /// The first lines as they are, comments included.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(_, line)| line.as_str())
    }

    pub fn header(&self) -> Option<&Row> {
        self.header.as_ref()
    }

    /// The rows that were taken for a preamble or a header.
    pub fn above(&self) -> &[Row] {
        &self.above
    }

    /// The first rows of data.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Whether a header says anything, which the `V1 V2 V3` of a plain table does not.
    pub fn is_titled(&self) -> bool {
        let titles = self.titles.iter().filter(|title| !title.is_empty());
        titles.clone().count() > 3 || titles.clone().any(|title| !title.is_placeholder())
    }

    /// Empty if the column has none.
    pub fn title(&self, column: usize) -> &Title {
        static NONE: Title = Title::NONE;
        self.titles.get(column).unwrap_or(&NONE)
    }

    /// The title as it is written.
    pub fn heading(&self, column: usize) -> &str {
        self.header().map_or("", |header| header.get(column))
    }

    /// What a message calls the column.
    pub fn label(&self, column: usize) -> String {
        match self.heading(column) {
            "" => format!("column {}", column + 1),
            heading => quoted(heading),
        }
    }

    /// The column that the header calls `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.header()?.position(name)
    }

    /// The column that the header calls any of the `names`, which it must have.
    pub fn column(&self, names: &[&str]) -> Result<usize, Error> {
        let found = names.iter().find_map(|name| self.position(name));
        found.ok_or_else(|| self.error(format!("there is no column {}", names.join(" or "))))
    }

    /// The usual number of cells in a row.
    pub fn width(&self) -> usize {
        header::usual_width(&self.rows)
    }

    /// The columns that have a title or any cell. Made-up titles give their order, and show which are row numbers.
    pub fn columns(&self) -> Vec<usize> {
        let is_used = |&column: &usize| {
            (self.is_titled() && !self.title(column).is_empty())
                || self.rows.iter().any(|row| !row.get(column).is_empty())
        };
        let mut columns: Vec<usize> = (0..self.width().max(self.titles.len())).filter(is_used).collect();
        if self.header.is_some() && !self.is_titled() {
            columns.retain(|&column| !self.is_index(column));
            columns.sort_by_key(|&column| self.title(column));
        }
        columns
    }

    /// Whether `test` holds for more than half of the rows.
    pub fn mostly(&self, test: impl Fn(&Row) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| test(row)).count() > self.rows.len()
    }

    /// The column's cells that are not missing.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.get(column)).filter(|cell| !is_missing(cell))
    }

    pub fn distinct(&self, column: usize) -> BTreeSet<&str> {
        self.cells(column).collect()
    }

    /// Whether `test` holds for more than half of the column's cells.
    pub fn holds(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.cells(column).filter(|cell| test(cell)).count() > self.cells(column).count()
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.holds(column, |cell| is_number(cell) || listed_numbers(cell).is_some())
    }

    pub fn is_text(&self, column: usize) -> bool {
        self.cells(column).next().is_some() && !self.is_numeric(column)
    }

    /// Whether it holds numbers that could be no names.
    pub fn has_fractions(&self, column: usize) -> bool {
        self.is_numeric(column) && self.cells(column).any(is_fraction)
    }

    pub fn holds_integers(&self, column: usize) -> bool {
        self.cells(column).next().is_some()
            && self.cells(column).all(|cell| is_digits(without_decimal_zero(cell)))
    }

    pub fn is_constant(&self, column: usize) -> bool {
        self.rows.len() > 1 && self.rows.iter().all(|row| row.get(column) == self.rows[0].get(column))
    }

    /// Whether two columns have a name in common, as the ends of edges do.
    pub fn share_names(&self, a: usize, b: usize) -> bool {
        self.distinct(a).intersection(&self.distinct(b)).any(|name| !is_number(name))
    }

    /// Whether the column is a frame's index of whole numbers, in any order, as pandas and R title it.
    pub fn is_index(&self, column: usize) -> bool {
        let title = self.title(column);
        let is_untitled =
            title.is_empty() || title.has("unnamed") || ["X", "...1"].contains(&self.heading(column));
        self.header.is_some() && is_untitled && self.holds_integers(column)
    }

    /// Whether the column's numbers are 0 or 1 up to the number of rows, in any order.
    pub fn counts_rows(&self, column: usize) -> bool {
        let number = |cell: &str| without_decimal_zero(cell).trim_end_matches(['.', ')']).parse().ok();
        let numbers: BTreeSet<usize> = self.cells(column).filter_map(number).collect();
        let ends = numbers.first().zip(numbers.last());
        numbers.len() == self.rows.len()
            && ends.is_some_and(|(&first, &last)| first <= 1 && last - first < numbers.len())
    }

    /// The columns that a user means: each a title, a number from 1, or a range of numbers such as `5-28`.
    pub fn pick(&self, names: &[String]) -> Result<Vec<usize>, Error> {
        let widest = self.rows.iter().chain(self.header()).map(Row::width).max().unwrap_or(0);
        let number = |name: &str| name.parse::<usize>().ok().filter(|number| (1..=widest).contains(number));
        let mut columns = Vec::new();
        for name in names {
            let exact = self.header().and_then(|header| header.cells().position(|cell| cell == name));
            let single = number(name).map(|number| number - 1).or(exact).or_else(|| self.position(name));
            let range = name.split_once('-').and_then(|(from, to)| Some(number(from)? - 1..number(to)?));
            columns.extend(range.filter(|_| exact.is_none()).or(single.map(|it| it..it + 1)).ok_or_else(
                || {
                    let titles = self.header().map(|header| format!(", starting {}", a_few(header.cells())));
                    self.error(format!(
                        "there is no column {}; it has {widest}{}",
                        quoted(name),
                        titles.unwrap_or_default()
                    ))
                },
            )?);
        }
        Ok(columns)
    }

    /// The option `key` for this file alone.
    pub fn option(&self, key: &'static str) -> OptionKey {
        OptionKey::new(key).for_input(self.path.file_name().unwrap_or_default().display())
    }

    /// The option that picks `columns` from this file.
    pub fn option_to_pick(&self, columns: &[usize]) -> OptionKey {
        let spell = |run: &[usize]| match run {
            [first, _, _, .., last] => vec![format!("{}-{}", first + 1, last + 1)],
            _ => run.iter().map(|column| (column + 1).to_string()).collect(),
        };
        self.option("columns").set_to_list(columns.chunk_by(|a, b| a + 1 == *b).flat_map(spell))
    }

    /// Blames the whole file.
    pub fn error(&self, problem: impl Into<Message>) -> Error {
        Error::in_file(&self.path, problem)
    }

    /// Tells the `summary` which rows were taken for a header, and which columns are not among the `used`.
    pub fn account(&self, used: impl IntoIterator<Item = usize>, summary: &mut FileSummary) {
        let used: BTreeSet<usize> = used.into_iter().collect();
        let describe = |row: &Row| (row.line(), row.cells().take(4).collect::<Vec<_>>().join(", "));
        summary.header = self.above.iter().map(describe).collect();
        let is_left_out = |column: &usize| {
            !used.contains(column)
                && self.rows.iter().chain(self.header()).any(|row| !row.get(*column).is_empty())
        };
        let left_out = (0..self.width().max(self.titles.len())).filter(is_left_out);
        summary.left_out.splice(..0, left_out.map(|column| self.label(column)));
    }
}

/// Whether `row` is the `header` again, which may have been given a corner.
#[inline]
pub(super) fn repeats(header: &Row, row: &Row) -> bool {
    let corner = usize::from(header.width() == row.width() + 1 && header.get(0).is_empty());
    header.get(corner) == row.get(0) && header.cells().skip(corner).eq(row.cells())
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    match line.as_bytes().first() {
        Some(b'#') => !starts_with_spreadsheet_error(line),
        Some(b'!' | b'%') => true,
        Some(b'/' | b'`' | b's') => {
            line.starts_with("//") || line.starts_with("```") || (line.starts_with("sep=") && line.len() < 7)
        }
        _ => false,
    }
}
