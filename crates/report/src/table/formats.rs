//! A table as TSV, Markdown and LaTeX.

use std::io::{self, Write};

use mnet_experiment::Cell;

use super::{Field, Table, Value, escape};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Tsv,
    Markdown,
    Latex,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Tsv, Self::Markdown, Self::Latex];

    pub fn name(self) -> &'static str {
        ["TSV", "Markdown", "LaTeX"][self as usize]
    }
}

impl Table {
    pub(crate) fn path(&self, format: Format) -> String {
        format!("tables/{}.{}", self.name, ["tsv", "md", "tex"][format as usize])
    }

    pub(crate) fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Tsv => self.write_tsv(out),
            Format::Markdown => self.write_markdown(out),
            Format::Latex => self.write_latex(out),
        }
    }

    fn write_tsv(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = |field: &Field| {
            let parts = tsv_parts(&field.value).into_iter();
            let names = parts.map(|(suffix, _)| Cell(&format!("{}{suffix}", field.key)).to_string());
            names.collect::<Vec<_>>().join("\t")
        };
        let cells = |field: &Field| {
            tsv_parts(&field.value).into_iter().map(|(_, cell)| cell).collect::<Vec<_>>().join("\t")
        };
        writeln!(out, "{}", joined(self.columns(), "\t", names))?;
        self.rows.iter().try_for_each(|row| writeln!(out, "{}", joined(row, "\t", cells)))
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n", escape::markdown(&self.full_caption()))?;
        writeln!(out, "| {} |", joined(self.columns(), " | ", |field| escape::markdown(&field.title)))?;
        let rule = |field: &Field| if field.is_text() { "---" } else { "--:" }.into();
        writeln!(out, "|{}|", joined(self.columns(), "|", rule))?;
        let cell = |field: &Field| escape::markdown(&field.value.to_string());
        self.rows.iter().try_for_each(|row| writeln!(out, "| {} |", joined(row, " | ", cell)))
    }

    /// A bare `tabular`, so that the author chooses its float, size and caption.
    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "% {}", escape::latex(&self.full_caption()))?;
        let alignment = joined(self.columns(), "", |field| if field.is_text() { "l" } else { "r" }.into());
        writeln!(out, "\\begin{{tabular}}{{{alignment}}}\n\\hline")?;
        let titles = joined(self.columns(), " & ", |field| escape::latex(&field.title));
        writeln!(out, "{titles} \\\\\n\\hline")?;
        let cell = |field: &Field| match &field.value {
            Value::Text(text) => escape::latex(text),
            number => match number.to_string() {
                word if word.starts_with(char::is_alphabetic) => word,
                digits => format!("${}$", digits.replace('±', "\\pm").replace('*', "^{*}")),
            },
        };
        self.rows.iter().try_for_each(|row| writeln!(out, "{} \\\\", joined(row, " & ", cell)))?;
        writeln!(out, "\\hline\n\\end{{tabular}}")
    }
}

/// Each number of a value in a column of its own, with what that column's name ends in.
fn tsv_parts(value: &Value) -> Vec<(&'static str, String)> {
    let numbers = match *value {
        Value::Text(ref text) => return vec![("", Cell(text).to_string())],
        Value::Exact(number) | Value::Rounded(number, _) => vec![("", number)],
        Value::Spread(spread) => {
            vec![("", spread.mean), ("_sd", if spread.count == 0 { f64::NAN } else { spread.sd })]
        }
        Value::Interval(it) => {
            vec![("", it.mean), ("_low", it.mean - it.margin), ("_high", it.mean + it.margin)]
        }
    };
    numbers.into_iter().map(|(suffix, number)| (suffix, number.to_string())).collect()
}

fn joined(fields: &[Field], separator: &str, cell: impl Fn(&Field) -> String) -> String {
    fields.iter().map(cell).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use mnet_learn::{Interval, Spread};

    use super::*;

    fn written(format: Format) -> String {
        let row = |name: &str, values: &[f64], mean| {
            vec![
                Field::new("network", name),
                Field::titled("fmax", "Fmax", Spread::of(values.iter().copied())),
                Field::new("loss", Interval { mean, margin: 0.25 }),
            ]
        };
        let table = Table::new("t", "Two rows.", [row("=a&b", &[1.0, 3.0, 5.0], -0.5), row("c", &[], 0.125)]);
        let mut out = Vec::new();
        table.write(format, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn tsv_gives_each_number_a_column() {
        let expected = "network\tfmax\tfmax_sd\tloss\tloss_low\tloss_high\n\
                        '=a&b\t3\t2\t-0.5\t-0.75\t-0.25\n\
                        c\tNaN\tNaN\t0.125\t-0.125\t0.375\n";
        assert_eq!(written(Format::Tsv), expected);
    }

    #[test]
    fn markdown_and_latex_star_an_interval_that_excludes_zero() {
        let markdown = r"Two rows. Values are mean ± sd over the folds. After a signed difference, paired by fold, ± gives its 95% interval.

| network | Fmax | loss |
|---|--:|--:|
| =a&amp;b | 3.0000 ± 2.0000 | -0.5000 ± 0.2500\* |
| c | n/a | +0.1250 ± 0.2500 |
";
        assert_eq!(written(Format::Markdown), markdown);
        let latex = r"% Two rows. Values are mean ± sd over the folds. After a signed difference, paired by fold, ± gives its 95\% interval.
\begin{tabular}{lrr}
\hline
network & Fmax & loss \\
\hline
=a\&b & $3.0000 \pm 2.0000$ & $-0.5000 \pm 0.2500^{*}$ \\
c & n/a & $+0.1250 \pm 0.2500$ \\
\hline
\end{tabular}
";
        assert_eq!(written(Format::Latex), latex);
    }
}
