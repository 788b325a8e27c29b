//! Numbers as spreadsheets write them.

use crate::spelling::without_decimal_zero;

/// What a table's first rows show about its decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    /// Semicolons separate the cells, which suggests commas, but none was seen.
    Either,
    Comma,
}

impl DecimalMark {
    pub fn of<'a>(mut cells: impl Iterator<Item = &'a str>, semicolons: bool) -> Self {
        if cells
            .any(|cell| cell.contains(',') && is_number(cell) && (semicolons || !may_be_grouped(cell, ',')))
        {
            Self::Comma
        } else if semicolons {
            Self::Either
        } else {
            Self::Point
        }
    }

    /// The number in `cell`, or what is wrong with it.
    #[inline]
    pub fn parse(self, cell: &str) -> Result<f64, &'static str> {
        // Most scores and counts are whole numbers, which are quicker to read.
        if let Ok(whole) = cell.parse::<u32>() {
            return Ok(whole.into());
        }
        let grouping = match self {
            Self::Point => Some(','),
            Self::Either => None,
            Self::Comma => Some('.'),
        };
        let plain = cell.parse();
        if (plain.is_err() || self == Self::Comma) && grouping.is_some_and(|mark| may_be_grouped(cell, mark))
        {
            return Err("may have a decimal mark or a thousands mark; write numbers without thousands marks");
        }
        plain.or_else(|_| respelled(cell).parse()).map_err(|_| "is not a number")
    }
}

fn respelled(cell: &str) -> String {
    cell.replace(',', ".").replace('\u{2212}', "-")
}

/// Whether `cell` could be a whole number with `mark` before its last three digits.
fn may_be_grouped(cell: &str, mark: char) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    cell.trim_start_matches('-').split_once(mark).is_some_and(|(high, low)| {
        (1..=3).contains(&high.len())
            && !high.starts_with('0')
            && low.len() == 3
            && digits(high)
            && digits(low)
    })
}

/// Whether `cell` is a number in digits, with either decimal mark.
pub fn is_number(cell: &str) -> bool {
    cell.starts_with(|first: char| first.is_ascii_digit() || "+-.\u{2212}".contains(first))
        && cell.parse::<f64>().or_else(|_| respelled(cell).parse()).is_ok_and(f64::is_finite)
}

/// Whether `cell` is one of the ways to write that a number is missing.
pub fn is_missing(cell: &str) -> bool {
    ["", "-", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether `cell` is a number that could be no name. Names such as `1e5` and `7157.0` exist.
pub fn is_fraction(cell: &str) -> bool {
    (cell.contains(['.', ',']) || cell.contains("e-") || cell.contains("E-"))
        && is_number(cell)
        && without_decimal_zero(cell) == cell
}

/// The numbers in a cell that lists several, as `0.4|0.7` or `[0.4, 0.7]`.
pub(super) fn listed_numbers(cell: &str) -> Option<Vec<&str>> {
    let inner = cell.trim_matches(['[', ']', '{', '}']);
    // A bare comma may be a decimal or a thousands mark.
    let is_comma_list =
        inner.contains(", ") || inner.starts_with("0.") || inner.split(',').all(|part| part.contains('.'));
    let marks: &[char] = if inner.contains(['|', ';']) || !is_comma_list { &['|', ';'] } else { &[','] };
    let parts: Vec<&str> = inner.split(marks).map(str::trim).filter(|part| !is_missing(part)).collect();
    (!parts.is_empty() && parts != [cell] && parts.iter().all(|part| is_number(part))).then_some(parts)
}
