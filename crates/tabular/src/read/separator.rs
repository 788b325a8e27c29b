//! What separates a table's cells.

use std::ops::Range;

use super::number::is_number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    /// Any run of spaces and tabs.
    Spaces,
}

impl Separator {
    /// In order of precedence: each can be part of a cell in a table that uses an earlier one.
    pub(super) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Spaces];

    /// The first separator that splits most of `lines`. The later half decides, as a preamble comes first.
    pub(super) fn of(lines: &[&str]) -> Self {
        let lines = &lines[lines.len() / 2..];
        let mut cells = Vec::new();
        let mut parts = |separator: Self, line: &str| {
            separator.split(&mut line.to_owned(), &mut cells);
            // A trailing comma still marks a CSV file, but a trailing tab is often an accident.
            cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                || (separator != Self::Tab && cells.len() > 1)
        };
        let decimal_commas = lines.iter().all(|line| {
            let words = line.split_whitespace();
            words.clone().count() > 2
                && words.filter(|word| word.contains(',')).all(|word| is_number(word) && !word.ends_with(','))
        });
        let lists_in_csv =
            lines.iter().all(|line| line.split(';').next().is_some_and(|first| first.contains(',')));
        let fits = |&separator: &Self| {
            let is_within_cells = (separator == Self::Comma && decimal_commas)
                || (separator == Self::Semicolon && lists_in_csv);
            !is_within_cells && 2 * lines.iter().filter(|line| parts(separator, line)).count() >= lines.len()
        };
        Self::ALL.into_iter().find(fits).unwrap_or(Self::Tab)
    }

    /// How this separator reads inside a phrase, if it can be part of one.
    pub fn within_prose(self) -> Option<&'static str> {
        match self {
            Self::Tab | Self::Semicolon => None,
            Self::Comma => Some(", "),
            Self::Spaces => Some(" "),
        }
    }

    fn is(self, byte: u8) -> bool {
        match self {
            Self::Tab => byte == b'\t',
            Self::Semicolon => byte == b';',
            Self::Comma => byte == b',',
            Self::Spaces => byte == b' ' || byte == b'\t',
        }
    }

    /// Finds the trimmed, unquoted cells of `text`, to which cells that need rewriting are appended.
    /// Returns whether every quote was closed; one that is not stays part of its cell.
    pub(super) fn split(self, text: &mut String, cells: &mut Vec<Range<usize>>) -> bool {
        cells.clear();
        let (length, mut start, mut closed) = (text.len(), 0, true);
        while start <= length {
            let bytes = &text.as_bytes()[..length];
            let mut end =
                bytes[start..].iter().position(|&byte| self.is(byte)).map_or(length, |at| start + at);
            let mut cell = trimmed(text, start..end);
            let blank = cell.is_empty();
            if !blank && bytes[cell.start] == b'"' {
                match self.closing_quote(bytes, cell.start + 1) {
                    Ok((quote, next)) => {
                        (cell, end) = (unescaped(text, cell.start + 1..quote), next);
                    }
                    Err(is_open) => closed &= !is_open,
                }
            }
            if !(blank && self == Self::Spaces) {
                cells.push(cell);
            }
            start = end + 1;
        }
        closed
    }

    /// Where the quoted cell that starts at `from` closes and where it ends, or else whether it is still
    /// open. Between tabs a quote never hides a tab: in a GAF one stray quote would merge cells.
    fn closing_quote(self, bytes: &[u8], mut from: usize) -> Result<(usize, usize), bool> {
        loop {
            let stop = if self == Self::Tab { b'\t' } else { b'"' };
            let found = memchr::memchr2(b'"', stop, &bytes[from..]).map(|at| from + at);
            let quote =
                found.filter(|&at| bytes[at] == b'"').ok_or(matches!(self, Self::Comma | Self::Semicolon))?;
            if bytes.get(quote + 1) == Some(&b'"') {
                from = quote + 2;
                continue;
            }
            let padding =
                bytes[quote + 1..].iter().take_while(|&&byte| byte == b' ' && !self.is(byte)).count();
            let next = quote + 1 + padding;
            return if bytes.get(next).is_none_or(|&byte| self.is(byte)) {
                Ok((quote, next))
            } else {
                Err(false)
            };
        }
    }
}

fn trimmed(text: &str, cell: Range<usize>) -> Range<usize> {
    if let [first, .., last] | [first @ last] = text.as_bytes()[cell.clone()]
        && first.is_ascii_graphic()
        && last.is_ascii_graphic()
    {
        return cell;
    }
    // Pasting and joining files leave marks of no width at the edges of cells.
    let is_padding = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}');
    let rest = text[cell.clone()].trim_start_matches(is_padding);
    let start = cell.end - rest.len();
    start..start + rest.trim_end_matches(is_padding).len()
}

fn unescaped(text: &mut String, cell: Range<usize>) -> Range<usize> {
    let cell = trimmed(text, cell);
    if !text[cell.clone()].contains('"') {
        return cell;
    }
    let (plain, start) = (text[cell].replace("\"\"", "\""), text.len());
    text.push_str(&plain);
    start..text.len()
}
