//! What a name's spelling says about it.

const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];
const MONTHS: [&str; 13] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec"];

pub fn starts_with_spreadsheet_error(text: &str) -> bool {
    SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Why `cell` names no gene, if it does not. `NA`, `nan`, `null` and `1e5` are names.
pub fn fault(cell: &str) -> Option<&'static str> {
    if cell.is_empty() || cell == "-" {
        Some("rows with a name missing")
    } else if starts_with_spreadsheet_error(cell) || is_formula(cell) {
        Some("rows with a spreadsheet formula or error for a name")
    } else if is_date(cell) {
        Some("rows with a name that a spreadsheet made a date")
    } else if is_formatted_number(cell) {
        Some("rows with a name that is formatted as a number")
    } else if ["total", "grand total"].iter().any(|word| cell.eq_ignore_ascii_case(word)) {
        Some("rows of totals")
    } else {
        None
    }
}

/// `cell` without the `.0` that pandas gives every numeric identifier in a column with gaps.
pub fn without_decimal_zero(cell: &str) -> &str {
    cell.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(cell)
}

/// `cell` as a name: without that `.0`, or the apostrophe that keeps a spreadsheet from taking it for a formula.
pub fn plain_name(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|name| name.starts_with(['=', '+', '-', '@']))
        .unwrap_or(without_decimal_zero(cell))
}

/// `7,157` or `2.31E+19`, which may have been a list of two genes or the clone 2310009E13.
pub fn is_formatted_number(cell: &str) -> bool {
    let Some((high, low)) = cell
        .split_once(['.', ',', ' ', '\u{a0}', '\u{202f}'])
        .filter(|(high, _)| high.len() <= 3 && is_digits(high))
    else {
        return false;
    };
    let is_grouped =
        low.split(['.', ',', ' ', '\u{a0}', '\u{202f}']).all(|group| group.len() == 3 && is_digits(group));
    is_grouped
        || low.split_once("E+").is_some_and(|(digits, power)| is_digits(digits) && is_digits(power))
        || (high == "0" && is_digits(low))
}

fn is_formula(cell: &str) -> bool {
    cell.starts_with(['=', '@']) || (cell.starts_with(['+', '-']) && cell.contains(['(', '|']))
}

/// `2-Sep` and its kin, which stand for SEPT2 or MARCH1 but cannot be traced back: MARC1 gives `1-Mar` too.
pub fn is_date(cell: &str) -> bool {
    if !cell.contains(['-', '/']) {
        return false;
    }
    let is_month = |part: &str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
    let is_day = |part: &str| part.len() <= 2 && is_digits(part);
    let is_year = |part: &str| matches!(part.len(), 2 | 4) && is_digits(part);
    match cell.split(['-', '/']).collect::<Vec<_>>()[..] {
        // Without the zero this could be a gene: the fly has dec-1.
        [first, second] => {
            (is_day(first) && is_month(second))
                || (is_month(first) && is_day(second) && second.starts_with('0'))
        }
        [first, second, third] => {
            (is_day(second) || is_month(second))
                && ((is_day(first) && is_year(third))
                    || (first.len() == 4 && is_year(first) && is_day(third)))
        }
        _ => false,
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `YAL001C` and `YPR161C` are both `A9A`.
pub fn shape(cell: &str) -> Vec<u8> {
    let class = |byte: u8| match byte {
        b'0'..=b'9' => b'9',
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' => b'a',
        other => other,
    };
    let mut shape: Vec<u8> = cell.bytes().map(class).collect();
    shape.dedup();
    shape
}
