//! A table as TSV, aligned text, Markdown and LaTeX.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::column::{Cells, Column};
use super::escape;
use super::frame::Table;
use super::value::Value;

/// A user's text as one cell of a tab-separated table, which a spreadsheet will not run as a formula.
#[derive(Clone, Copy, Debug)]
pub struct TsvText<'a>(pub &'a str);

impl fmt::Display for TsvText<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let guard = if self.0.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        if self.0.contains(['\t', '\n', '\r', '"']) {
            write!(out, "\"{guard}{}\"", self.0.replace('"', "\"\""))
        } else {
            write!(out, "{guard}{}", self.0)
        }
    }
}

impl Table {
    /// The first line of the TSV. A mean's sd and an interval's ends get columns of their own.
    pub fn tsv_header(&self) -> String {
        let keys = |column: &Column| {
            let suffixes: &[&str] = match column.cells.first_value() {
                Some(Value::MeanSd(_)) => &["", "_sd"],
                Some(Value::Interval(_)) => &["", "_low", "_high"],
                _ => &[""],
            };
            let keys = suffixes.iter().map(|suffix| format!("{}{suffix}", TsvText(&column.key)));
            keys.collect::<Vec<_>>().join("\t")
        };
        self.joined("\t", keys) + "\n"
    }

    /// Writes the header and the rows, with every digit of each number.
    pub fn write_tsv(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.tsv_header().as_bytes())?;
        self.write_tsv_rows(out)
    }

    /// Writes the rows alone, as for a result that comes in several tables.
    pub fn write_tsv_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        let escape = |column: &Column| match &column.cells {
            Cells::Text(names, _) => names.iter().map(|name| TsvText(name).to_string()).collect(),
            _ => Vec::new(),
        };
        let escaped: Vec<Vec<String>> = self.columns().iter().map(escape).collect();
        let (mut text, mut digits) = (String::new(), zmij::Buffer::new());
        for row in 0..self.len() {
            for (column, escaped) in self.columns().iter().zip(&escaped) {
                match &column.cells {
                    Cells::Text(_, codes) => text.write_str(&escaped[codes[row] as usize]),
                    Cells::Single(cells) => text.write_str(digits.format(cells[row])),
                    // pandas reads a long run of leading zeros as 0.
                    Cells::Double(cells) if cells[row] != 0.0 && cells[row].abs() < 1e-5 => {
                        write!(text, "{:e}", cells[row])
                    }
                    Cells::Double(cells) => write!(text, "{}", cells[row]),
                    Cells::Integer(cells) => text.write_str(itoa::Buffer::new().format(cells[row])),
                    Cells::Boolean(cells) => write!(text, "{}", cells[row]),
                    Cells::Values(cells) => write_tsv_value(&mut text, &cells[row]),
                }
                .map_err(io::Error::other)?;
                text.push('\t');
            }
            text.pop();
            text.push('\n');
            if text.len() >= 1 << 16 {
                out.write_all(text.as_bytes())?;
                text.clear();
            }
        }
        out.write_all(text.as_bytes())
    }

    /// Writes a pipe table under its `caption`.
    pub fn write_markdown(&self, caption: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n", escape::markdown(caption))?;
        writeln!(out, "| {} |", self.joined(" | ", |column| escape::markdown(&column.title)))?;
        writeln!(
            out,
            "|{}|",
            self.joined("|", |column| if column.cells.is_text() { "---" } else { "--:" }.into())
        )?;
        (0..self.len()).try_for_each(|row| {
            writeln!(out, "| {} |", self.joined(" | ", |it| escape::markdown(&it.cells.get(row).to_string())))
        })
    }

    /// Writes a bare `tabular`, so that the author chooses its float and size. The `caption` is a comment.
    pub fn write_latex(&self, caption: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "% {}", escape::latex(caption))?;
        let alignment = self.joined("", |column| if column.cells.is_text() { "l" } else { "r" }.into());
        writeln!(out, "\\begin{{tabular}}{{{alignment}}}\n\\hline")?;
        writeln!(out, "{} \\\\\n\\hline", self.joined(" & ", |column| escape::latex(&column.title)))?;
        let cell = |value| match value {
            Value::Text(text) => escape::latex(&text),
            number => match number.to_string() {
                word if word.is_empty() || word.starts_with(char::is_alphabetic) => word,
                digits => format!("${}$", digits.replace('±', "\\pm").replace('*', "^{*}")),
            },
        };
        for row in 0..self.len() {
            writeln!(out, "{} \\\\", self.joined(" & ", |column| cell(column.cells.get(row))))?;
        }
        writeln!(out, "\\hline\n\\end{{tabular}}")
    }

    fn joined(&self, separator: &str, cell: impl Fn(&Column) -> String) -> String {
        self.columns().iter().map(cell).collect::<Vec<_>>().join(separator)
    }
}

fn write_tsv_value(line: &mut String, value: &Value) -> fmt::Result {
    match *value {
        Value::Text(ref text) => write!(line, "{}", TsvText(text)),
        Value::Exact(number) | Value::Rounded(number, _) => write!(line, "{number}"),
        Value::MeanSd(it) => write!(line, "{}\t{}", it.mean, if it.count == 0 { f64::NAN } else { it.sd }),
        Value::Interval(it) => write!(line, "{}\t{}\t{}", it.mean, it.mean - it.margin, it.mean + it.margin),
        Value::Missing => Ok(()),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let titles = self.columns().iter().map(|column| column.title.clone()).collect();
        let row = |row| self.columns().iter().map(|column| column.cells.get(row).brief()).collect();
        out.write_str(&aligned(&[titles].into_iter().chain((0..self.len()).map(row)).collect::<Vec<_>>()))
    }
}

/// Indented lines with their columns lined up, as a [`Table`] displays. The rows need no titles, nor one length.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let width = |at: usize| rows.iter().filter_map(|row| row.get(at)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let line: String = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        format!("{}\n", line.trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use mnet_learn::{Interval, MeanSd};

    use super::super::frame::Field;
    use super::*;

    fn summary() -> Table {
        let row = |name: &str, values: &[f64], mean| {
            vec![
                Field::new("network", name),
                Field::titled("fmax", "Fmax", MeanSd::of(values.iter().copied())),
                Field::new("loss", Interval { mean, margin: 0.25 }),
            ]
        };
        Table::from_rows([row("=a&b", &[1.0, 3.0, 5.0], -0.5), row("c", &[], 0.125)])
    }

    fn written(write: impl Fn(&Table, &mut dyn Write) -> io::Result<()>) -> String {
        let mut out = Vec::new();
        write(&summary(), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn formulas_and_separators_stay_text() {
        let cells = ["14-3-3", "=1+1", "a\tb", "@say \"hi\""].map(|text| TsvText(text).to_string());
        assert_eq!(cells, ["14-3-3", "'=1+1", "\"a\tb\"", "\"'@say \"\"hi\"\"\""]);
    }

    #[test]
    fn tsv_gives_each_number_a_column_and_text_only_the_means() {
        let expected = "network\tfmax\tfmax_sd\tloss\tloss_low\tloss_high\n\
                        '=a&b\t3\t2\t-0.5\t-0.75\t-0.25\n\
                        c\tNaN\tNaN\t0.125\t-0.125\t0.375\n";
        assert_eq!(written(Table::write_tsv), expected);
        let text = "  network  Fmax    loss\n  =a&b     3.0000  -0.5000*\n  c        n/a     +0.1250\n";
        assert_eq!(summary().to_string(), text);
    }

    #[test]
    fn markdown_and_latex_star_an_interval_that_excludes_zero() {
        let markdown = r"Two rows, 95%.

| network | Fmax | loss |
|---|--:|--:|
| =a&amp;b | 3.0000 ± 2.0000 | -0.5000 ± 0.2500\* |
| c | n/a | +0.1250 ± 0.2500 |
";
        assert_eq!(written(|table, out| table.write_markdown("Two rows, 95%.", out)), markdown);
        let latex = r"% Two rows, 95\%.
\begin{tabular}{lrr}
\hline
network & Fmax & loss \\
\hline
=a\&b & $3.0000 \pm 2.0000$ & $-0.5000 \pm 0.2500^{*}$ \\
c & n/a & $+0.1250 \pm 0.2500$ \\
\hline
\end{tabular}
";
        assert_eq!(written(|table, out| table.write_latex("Two rows, 95%.", out)), latex);
    }
}
