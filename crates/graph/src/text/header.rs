//! Tells a table's title, preamble and header from its data.

use super::{Row, is_missing, is_number};

/// The most rows that can come before the data.
const LONGEST_PREAMBLE: usize = 60;
/// The fewest rows that make a spelling habit, such as a digit in every name, worth trusting.
const ROWS_FOR_A_HABIT: usize = 10;

/// Parts of column names that no gene's name has.
const WORDS: [&str; 34] = [
    "gene",
    "protein",
    "node",
    "vertex",
    "source",
    "target",
    "interactor",
    "partner",
    "bait",
    "prey",
    "symbol",
    "name",
    "query",
    "subject",
    "from",
    "uniprot",
    "entrez",
    "ensembl",
    "accession",
    "identifier",
    "locus",
    "column",
    "term",
    "label",
    "annotation",
    "function",
    "feature",
    "domain",
    "alias",
    "synonym",
    "regulator",
    "first",
    "second",
    "fold",
];
/// Whole column names that could be genes too.
const SHORT_NAMES: [&str; 27] = [
    "a", "b", "u", "v", "x", "y", "i", "j", "to", "To", "TO", "id", "ID", "id1", "id2", "id_a", "id_b", "p1",
    "p2", "V1", "V2", "TF", "tf", "ORF", "orf", "src", "dst",
];

/// Whether `cell` holds one of the lower-case `words`, in any case.
pub fn has_word(cell: &str, words: &[&str]) -> bool {
    let cell = cell.to_ascii_lowercase();
    words.iter().any(|word| cell.contains(word))
}

/// The most common width among `rows`; of equals, the one met last.
pub fn usual_width(rows: &[Row]) -> usize {
    let count = |width: &usize| rows.iter().filter(|row| row.width() == *width).count();
    rows.iter().map(Row::width).max_by_key(count).unwrap_or(0)
}

/// The index of the header among `rows`, if there is one, and of the first row of data.
pub fn locate(rows: &[Row]) -> (Option<usize>, usize) {
    let width = usual_width(rows);
    let (mut header, mut start) = (None, 0);
    let mut header_is_named = false;
    for (index, row) in rows.iter().enumerate().take(LONGEST_PREAMBLE) {
        // Files joined end to end repeat their header, which is no sign that it is data.
        let below: Vec<&Row> = rows[index + 1..]
            .iter()
            .filter(|other| other.width() >= width && !other.cells().eq(row.cells()))
            .collect();
        let candidate = Candidate {
            row,
            below: &below,
            key: rows[rows.len() - 1].cells().take_while(|cell| cell.is_empty()).count(),
        };
        if candidate.is_data() {
            break;
        }
        let named = candidate.keys().all(|column| candidate.is_named(column));
        let adjoins = start == index;
        if row.width() + 1 >= width && row.width() >= width.min(2) && (named || candidate.stands_out(adjoins))
        {
            // A row of units may follow the names.
            if named || !header_is_named {
                (header, header_is_named) = (Some(index), named);
            }
            start = index + 1;
        } else if adjoins && candidate.is_title(width) {
            start = index + 1;
        }
    }
    (header, start)
}

/// A row near the top, and the full rows below it.
struct Candidate<'a> {
    row: &'a Row,
    below: &'a [&'a Row],
    /// The first column in use.
    key: usize,
}

impl Candidate<'_> {
    /// The columns that name things in every kind of table.
    fn keys(&self) -> std::ops::Range<usize> {
        self.key..self.row.width().clamp(self.key + 1, self.key + 2)
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.below.iter().map(move |row| row.get(column))
    }

    fn numeric_columns(&self) -> impl Iterator<Item = usize> {
        let width = self.below.last().map_or(0, |row| row.width());
        // The first columns decide: a matrix may have thousands.
        (self.key + 1..width.min(16)).filter(|&column| {
            let numbers = self.column(column).filter(|cell| is_number(cell)).count();
            let enough = if column > self.key + 1 { 1 } else { 2 };
            numbers >= enough && 4 * numbers >= 3 * self.below.len()
        })
    }

    fn is_data(&self) -> bool {
        let recurs = |cell: &str| {
            !cell.is_empty()
                && !is_number(cell)
                && self.keys().any(|key| self.column(key).any(|other| other == cell))
        };
        let mut numeric = self.numeric_columns().peekable();
        let has_numbers = numeric.peek().is_some() && numeric.all(|column| is_number(self.row.get(column)));
        let is_titled = self.row.get(self.key).is_empty() || self.is_named(self.key);
        self.keys().any(|key| recurs(self.row.get(key))) || (has_numbers && !is_titled && !self.is_title(0))
    }

    /// Whether the cell reads as a column's name, in a way that the cells below it do not.
    fn is_named(&self, column: usize) -> bool {
        let cell = self.row.get(column);
        let alone = |word: &&str| {
            has_word(cell, &[word]) && !self.column(column).any(|other| has_word(other, &[word]))
        };
        let has_peer = || self.column(column).any(|other| other.len() <= cell.len() && !is_number(other));
        WORDS.iter().any(alone) || (SHORT_NAMES.contains(&cell) && !self.below.is_empty() && !has_peer())
    }

    /// Whether the row has words above numbers or, right at the top, names spelled unlike all others.
    fn stands_out(&self, is_at_top: bool) -> bool {
        let is_word = |cell: &str| {
            !is_number(cell)
                && !is_missing(cell)
                && cell.parse::<f64>().is_err()
                && !cell.starts_with('#')
                && cell.contains(char::is_alphabetic)
        };
        let habits: [fn(char) -> bool; 4] =
            [|c| c.is_ascii_digit(), char::is_lowercase, char::is_whitespace, |c| c == ':'];
        let breaks_habit = |column: usize| {
            self.below.len() >= ROWS_FOR_A_HABIT
                && habits.iter().any(|&habit| {
                    let has = self.row.get(column).contains(habit);
                    self.column(column).all(|other| other.contains(habit) != has)
                })
        };
        let above_numbers = self.numeric_columns().any(|column| is_word(self.row.get(column)));
        let above_matrix =
            self.numeric_columns().count() > 2 && (self.row.get(0).is_empty() || self.is_named(self.key));
        above_numbers
            || (is_at_top && (above_matrix || self.keys().all(|key| self.is_named(key) || breaks_habit(key))))
    }

    /// Whether the row reads as prose above a table of `width` columns.
    fn is_title(&self, width: usize) -> bool {
        let first = self.row.get(self.key);
        let has_spaces = |cell: &str| cell.contains(' ');
        let is_sentence = self.row.width() > width
            && width > 0
            && !self.row.text.contains(['\t', ',', ';'])
            && self.below.iter().all(|row| row.width() == width)
            && !self.row.cells().skip(2).all(|cell| cell.contains('.') && is_number(cell));
        !self.below.is_empty()
            && ((self.row.width() == 1 && width > 1)
                || first.ends_with(':')
                || is_sentence
                || (self.row.width() != width
                    && has_spaces(first)
                    && !self.column(self.key).any(has_spaces)
                    && width > 0))
    }
}

/// Whether `cell` could be the name of a column.
pub fn is_column_name(cell: &str) -> bool {
    has_word(cell, &WORDS) || SHORT_NAMES.contains(&cell)
}
