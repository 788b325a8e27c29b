use std::fmt;

/// A user's text as one cell of a tab-separated table, which a spreadsheet will not run as a formula.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a>(pub &'a str);

impl fmt::Display for Cell<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let guard = if self.0.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        if self.0.contains(['\t', '\n', '\r', '"']) {
            write!(out, "\"{guard}{}\"", self.0.replace('"', "\"\""))
        } else {
            write!(out, "{guard}{}", self.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_and_separators_stay_text() {
        let cells = ["14-3-3", "=1+1", "a\tb", "@say \"hi\""].map(|text| Cell(text).to_string());
        assert_eq!(cells, ["14-3-3", "'=1+1", "\"a\tb\"", "\"'@say \"\"hi\"\"\""]);
    }
}
