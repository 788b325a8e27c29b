//! Tells a table's title, preamble and header from its data.
//!
//! A row is a header only on evidence: usual titles, or words above numbers. One that is neither clearly a
//! header nor sound data goes on to the reader, which names what is wrong with it.

use std::ops::Range;

use super::number::{is_fraction, is_missing, is_number};
use super::row::Row;
use super::title::{Title, is_short_title, is_usual_title};
use crate::spelling::{is_digits, shape};

/// The most rows that can come before the data.
const LONGEST_PREAMBLE: usize = 60;
/// The most rows of settings, such as `date,2024-01-05`, that can come before a header.
const MOST_SETTINGS: usize = 8;
/// Only the first columns are judged: a matrix may have thousands.
const JUDGED_COLUMNS: usize = 16;

/// Whether `cell` is a number, or true or false.
fn is_value(cell: &str) -> bool {
    is_number(cell) || ["true", "false"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The most common width among `rows`; of equals, the one met last.
pub fn usual_width(rows: &[Row]) -> usize {
    let mut counts = vec![0; rows.iter().map(Row::width).max().map_or(0, |widest| widest + 1)];
    rows.iter().for_each(|row| counts[row.width()] += 1);
    rows.iter().map(Row::width).max_by_key(|&width| counts[width]).unwrap_or(0)
}

/// The index of the header among `rows`, if there is one, and of the first row of data.
pub fn locate(rows: &[Row]) -> (Option<usize>, usize) {
    let width = usual_width(rows);
    let key = rows.last().map_or(0, |row| row.cells().take_while(|cell| cell.is_empty()).count());
    let (mut header, mut header_is_named, mut start) = (None, false, 0);
    for (index, row) in rows.iter().enumerate().take(LONGEST_PREAMBLE) {
        // Files joined end to end repeat their header, which is no sign that it is data.
        let is_body = |other: &&Row| other.width() >= width && !other.cells().eq(row.cells());
        let below: Vec<&Row> = rows[index + 1..].iter().filter(is_body).collect();
        let candidate = Candidate::new(row, below, key, width);
        let adjoins = start == index;
        let is_too_late = (header.is_some() && !adjoins) || index - start > MOST_SETTINGS;
        if is_too_late || (index > 0 && candidate.below.is_empty()) || candidate.is_data() {
            break;
        }
        let is_named = candidate.has_titles();
        if header_is_named && !is_named && !candidate.heads_matrix() && !candidate.holds_units() {
            break;
        }
        let is_wide_enough = row.width() + 1 >= width && (row.width() >= width.min(2) || is_named);
        if is_wide_enough && (is_named || header_is_named || candidate.heads_numbers()) {
            // A row of units may follow the names.
            if is_named || !(header_is_named || (header.is_some() && candidate.holds_units())) {
                (header, header_is_named) = (Some(index), is_named);
            }
            start = index + 1;
        } else if adjoins && candidate.is_title() {
            start = index + 1;
        }
    }
    (header, start)
}

/// A row near the top, and the full rows below it.
struct Candidate<'a> {
    row: &'a Row,
    below: Vec<&'a Row>,
    /// The first column in use.
    key: usize,
    width: usize,
    /// The columns that hold numbers below, other than numeric names in the first.
    numeric: Vec<usize>,
}

impl<'a> Candidate<'a> {
    fn new(row: &'a Row, below: Vec<&'a Row>, key: usize, width: usize) -> Self {
        let is_numeric = |&column: &usize| {
            let cells = || below.iter().map(|row| row.get(column)).filter(|cell| !is_missing(cell));
            let numbers = cells().filter(|cell| is_value(cell)).count();
            // In the second column one number may be a name, such as 1e5.
            numbers > usize::from(column == key + 1)
                && 4 * numbers >= 3 * cells().count()
                && (column > key || cells().any(is_fraction))
        };
        let numeric = (key..width.min(JUDGED_COLUMNS)).filter(is_numeric).collect();
        Self { row, below, key, width, numeric }
    }

    /// The columns that name things in every kind of table.
    fn keys(&self) -> Range<usize> {
        self.key..self.row.width().clamp(self.key + 1, self.key + 2)
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.below.iter().map(move |row| row.get(column))
    }

    fn names_below(&self) -> impl Iterator<Item = &str> {
        self.keys().flat_map(|key| self.column(key))
    }

    /// Whether a name of the row comes again below, or it has numbers where the others do.
    fn is_data(&self) -> bool {
        let recurs =
            |cell: &str| !cell.is_empty() && !is_value(cell) && self.names_below().any(|other| other == cell);
        let is_value_at = |&column: &usize| is_value(self.row.get(column));
        let has_numbers = if self.below.is_empty() {
            self.row.cells().any(is_value)
        } else {
            !self.numeric.is_empty()
                && self.numeric.iter().all(is_value_at)
                && !self.row.get(self.key).ends_with(':')
        };
        !self.heads_matrix()
            && !self.numbers_columns()
            && (has_numbers
                || (self.known_titles() < 2
                    && (self.has_worded_number() || self.keys().any(|key| recurs(self.row.get(key))))))
    }

    /// Whether the row is data but for a word beside one number, as in `score=0.5` or `fold 1`.
    fn has_worded_number(&self) -> bool {
        let cells = self.numeric.iter().map(|&column| self.row.get(column));
        let [odd] = cells.filter(|cell| !is_value(cell)).collect::<Vec<_>>()[..] else { return false };
        if self.is_named(self.key) || self.row.get(self.key).ends_with(':') {
            return false;
        }
        if self.blends_in(self.key) {
            // Where spaces part the cells, the word has pushed the number into a further one.
            odd.contains(char::is_numeric) || self.row.cells().skip(self.width).any(is_value)
        } else {
            odd.split([' ', '=', ':']).any(is_value)
        }
    }

    /// Whether the cell is spelled like one of the names below.
    fn blends_in(&self, key: usize) -> bool {
        let own = shape(self.row.get(key));
        !self.is_named(key) && self.names_below().any(|other| shape(other) == own)
    }

    /// Samples may be called anything, numbers and genes included, so the corner or their all being words decides.
    fn heads_matrix(&self) -> bool {
        let is_word = |cell: &str| !is_value(cell) && !is_missing(cell);
        let has_corner = self.row.get(self.key).is_empty() || self.is_named(self.key);
        self.numeric.len() > 2
            && (has_corner && self.numeric[0] == self.key + 1 || self.row.cells().skip(1).all(is_word))
    }

    /// Whether it is the `0,1,2` or `V1,V2,V3` that pandas and R write for a frame without titles.
    fn numbers_columns(&self) -> bool {
        let corner = usize::from(self.row.get(0).is_empty());
        let titles = || self.row.cells().skip(corner);
        let is_made_up = |cell: &str| !is_value(cell) && Title::new(cell).is_placeholder();
        let counts = titles().enumerate().all(|(place, cell)| cell.parse() == Ok(place))
            && (corner == 1 || !self.column(0).any(is_value));
        !self.below.is_empty()
            && (counts || (titles().all(is_made_up) && !self.names_below().any(is_made_up)))
    }

    fn known_titles(&self) -> usize {
        let is_title = |&column: &usize| self.is_named(column) && Title::new(self.row.get(column)).is_known();
        (0..self.row.width().min(JUDGED_COLUMNS)).filter(is_title).count()
    }

    /// Whether the row starts with usual titles, has two anywhere, or leaves a corner above row numbers.
    fn has_titles(&self) -> bool {
        let titles = self.known_titles();
        let has_corner =
            self.row.get(0).is_empty() && !self.below.is_empty() && self.column(0).all(is_digits);
        let starts_with_titles = self.keys().all(|key| is_usual_title(self.row.get(key)))
            && self.keys().any(|key| self.is_named(key));
        let is_short = self.row.width() + 1 == self.width && self.row.width() == 1;
        if is_short && !(titles == 1 && self.column(0).all(is_digits)) {
            return false;
        }
        starts_with_titles || titles > 1 || (has_corner && !self.holds_units()) || self.numbers_columns()
    }

    /// Whether the cell reads as a column's title, in a way that the cells below it do not.
    fn is_named(&self, column: usize) -> bool {
        let cell = self.row.get(column);
        // Another header may follow, but not many.
        let is_rare = |word: &str| {
            let uses = self.column(column).filter(|other| other.to_ascii_lowercase().contains(word));
            2 * uses.count() < self.below.len().max(1)
        };
        let has_peer = || self.column(column).any(|other| other.len() <= cell.len() && !is_value(other));
        Title::new(cell).usual_words().any(is_rare)
            || (is_short_title(cell) && !self.below.is_empty() && !has_peer())
    }

    /// Whether the row has a word above numbers, and is not a row of data with a bad number in it.
    fn heads_numbers(&self) -> bool {
        let is_word = |cell: &&str| {
            cell.contains(char::is_alphabetic)
                && !is_missing(cell)
                && !is_value(cell)
                && cell.parse::<f64>().is_err()
                && !cell.starts_with('#')
        };
        let words: Vec<&str> =
            self.numeric.iter().map(|&column| self.row.get(column)).filter(is_word).collect();
        let has_number = self.numeric.iter().any(|&column| is_value(self.row.get(column)));
        let is_title =
            |word: &&str| is_usual_title(word) || !(has_number || self.keys().all(|key| self.blends_in(key)));
        self.heads_matrix() || words.len() > 1 || words.iter().any(is_title)
    }

    /// Whether the row names nothing, as a row of units below the header.
    fn holds_units(&self) -> bool {
        let is_blank = |cell: &str| cell.starts_with(['(', '[']) || !cell.contains(char::is_alphanumeric);
        self.keys().all(|key| is_blank(self.row.get(key)))
    }

    /// Whether the row reads as prose.
    fn is_title(&self) -> bool {
        let (first, own_width) = (self.row.get(self.key), self.row.width());
        let is_sentence = own_width > self.width
            && !self.row.text().contains(['\t', ',', ';'])
            && self.below.iter().all(|row| row.width() == self.width)
            && self.row.cells().skip(2).any(|cell| !is_value(cell));
        let is_phrase = first.contains(' ') && !self.column(self.key).any(|other| other.contains(' '));
        // A quoted cell may go on in the next line.
        let is_open = self.row.cells().any(|cell| cell.starts_with('"'));
        !self.below.is_empty()
            && !is_open
            && (first.ends_with(':')
                || is_sentence
                || (own_width != self.width && (own_width == 1 || is_phrase)))
    }
}
