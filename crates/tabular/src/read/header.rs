//! Tells a table's title, preamble and header from its data.
//!
//! A row is only ever passed over for a reason that data would not give. One that is neither clearly a
//! header nor sound data goes on to the reader, which names what is wrong with it.

use std::ops::Range;

use super::{Row, is_missing, is_number};
use crate::spelling::shape;

/// The most rows that can come before the data.
const LONGEST_PREAMBLE: usize = 60;
/// The most rows of settings, such as `date,2024-01-05`, that can come before a header.
const MOST_SETTINGS: usize = 8;
/// The fewest rows that make a spelling habit, such as a digit in every name, worth trusting.
const ROWS_FOR_A_HABIT: usize = 10;
/// Only the first columns are judged: a matrix may have thousands.
const JUDGED_COLUMNS: usize = 16;

/// Parts of column names that no gene's name has.
const WORDS: &str = "gene protein node vertex source target interactor partner bait prey symbol name query \
    subject from uniprot entrez ensembl accession identifier locus column term label annotation function \
    feature domain alias synonym regulator first second fold weight score probe id_ref";
/// Whole column names that could be genes too.
const SHORT_NAMES: &str =
    "a b u v x y i j to To TO id ID id1 id2 id_a id_b p1 p2 V1 V2 TF tf ORF orf src dst";

/// Whether `cell` holds one of the lower-case `words`, in any case.
pub fn has_word(cell: &str, words: &[&str]) -> bool {
    let cell = cell.to_ascii_lowercase();
    words.iter().any(|word| cell.contains(word))
}

/// Whether `cell` could be the name of a column.
pub fn is_column_name(cell: &str) -> bool {
    WORDS.split(' ').any(|word| has_word(cell, &[word])) || is_short_name(cell)
}

fn is_short_name(cell: &str) -> bool {
    SHORT_NAMES.split(' ').any(|name| name == cell)
}

/// The most common width among `rows`; of equals, the one met last.
pub fn usual_width(rows: &[Row]) -> usize {
    let count = |width: &usize| rows.iter().filter(|row| row.width() == *width).count();
    rows.iter().map(Row::width).max_by_key(count).unwrap_or(0)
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
        let is_named = candidate.keys().all(|key| is_column_name(row.get(key)))
            && candidate.keys().any(|key| candidate.is_named(key));
        if header_is_named && !is_named && !candidate.heads_matrix() && !candidate.holds_units() {
            break;
        }
        let is_wide_enough = row.width() + 1 >= width && row.width() >= width.min(2);
        if is_wide_enough
            && (is_named
                || header_is_named
                || candidate.heads_numbers()
                || (adjoins && candidate.breaks_habits()))
        {
            // A row of units may follow the names.
            if is_named || !header_is_named {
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
    /// The columns after the first that hold numbers below.
    numeric: Vec<usize>,
}

impl<'a> Candidate<'a> {
    fn new(row: &'a Row, below: Vec<&'a Row>, key: usize, width: usize) -> Self {
        let is_numeric = |&column: &usize| {
            let cells = || below.iter().map(|row| row.get(column)).filter(|cell| !is_missing(cell));
            let numbers = cells().filter(|cell| is_number(cell)).count();
            // In the second column one number may be a name, such as 1e5.
            numbers > usize::from(column == key + 1) && 4 * numbers >= 3 * cells().count()
        };
        let numeric = (key + 1..width.min(JUDGED_COLUMNS)).filter(is_numeric).collect();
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
        let recurs = |cell: &str| {
            !cell.is_empty() && !is_number(cell) && self.names_below().any(|other| other == cell)
        };
        let is_number_at = |&column: &usize| is_number(self.row.get(column));
        let has_numbers = if self.below.is_empty() {
            self.row.cells().any(is_number)
        } else {
            !self.numeric.is_empty()
                && self.numeric.iter().all(is_number_at)
                && !self.row.get(self.key).ends_with(':')
        };
        !self.heads_matrix()
            && (has_numbers || self.has_worded_number() || self.keys().any(|key| recurs(self.row.get(key))))
    }

    /// Whether the row is data but for a word beside one number, as in `score=0.5` or `fold 1`.
    fn has_worded_number(&self) -> bool {
        let cells = self.numeric.iter().map(|&column| self.row.get(column));
        let [odd] = cells.filter(|cell| !is_number(cell)).collect::<Vec<_>>()[..] else { return false };
        if self.is_named(self.key) || self.row.get(self.key).ends_with(':') {
            return false;
        }
        if self.blends_in(self.key) {
            // Where spaces part the cells, the word has pushed the number into a further one.
            odd.contains(char::is_numeric) || self.row.cells().skip(self.width).any(is_number)
        } else {
            odd.split([' ', '=', ':']).any(is_number) && !self.breaks_habits()
        }
    }

    /// Whether the cell is spelled like one of the names below.
    fn blends_in(&self, key: usize) -> bool {
        let own = shape(self.row.get(key));
        !self.is_named(key) && self.names_below().any(|other| shape(other) == own)
    }

    /// Samples may be called anything, numbers and genes included, so the corner decides.
    fn heads_matrix(&self) -> bool {
        let is_matrix = self.numeric.len() > 2 && self.numeric[0] == self.key + 1;
        is_matrix && (self.row.get(self.key).is_empty() || self.is_named(self.key))
    }

    /// Whether the cell reads as a column's name, in a way that the cells below it do not.
    fn is_named(&self, column: usize) -> bool {
        let cell = self.row.get(column);
        let lower = cell.to_ascii_lowercase();
        // Another header may follow, but not many.
        let is_rare = |word: &str| {
            2 * self.column(column).filter(|other| has_word(other, &[word])).count() < self.below.len().max(1)
        };
        let has_peer = || self.column(column).any(|other| other.len() <= cell.len() && !is_number(other));
        WORDS.split(' ').any(|word| lower.contains(word) && is_rare(word))
            || (is_short_name(cell) && !self.below.is_empty() && !has_peer())
    }

    /// Whether the row has a word above numbers, and is not a row of data with a bad number in it.
    fn heads_numbers(&self) -> bool {
        let is_word = |cell: &&str| {
            cell.contains(char::is_alphabetic)
                && !is_missing(cell)
                && cell.parse::<f64>().is_err()
                && !cell.starts_with('#')
        };
        let words: Vec<&str> =
            self.numeric.iter().map(|&column| self.row.get(column)).filter(is_word).collect();
        let has_number = self.numeric.iter().any(|&column| is_number(self.row.get(column)));
        let is_title =
            |word: &&str| is_column_name(word) || !(has_number || self.keys().all(|key| self.blends_in(key)));
        self.heads_matrix() || words.len() > 1 || words.iter().any(is_title)
    }

    /// Whether the row's names are spelled unlike all the others.
    fn breaks_habits(&self) -> bool {
        let habits: [fn(char) -> bool; 4] =
            [char::is_numeric, char::is_lowercase, char::is_whitespace, |c| c == ':'];
        let breaks = |column: usize, habit: fn(char) -> bool| {
            let has = self.row.get(column).contains(habit);
            self.column(column).all(|other| other.contains(habit) != has)
        };
        let stands_out = |key: usize| self.is_named(key) || habits.iter().any(|&habit| breaks(key, habit));
        self.below.len() >= ROWS_FOR_A_HABIT && self.keys().all(stands_out)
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
            && !self.row.text.contains(['\t', ',', ';'])
            && self.below.iter().all(|row| row.width() == self.width)
            && self.row.cells().skip(2).any(|cell| !is_number(cell));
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
