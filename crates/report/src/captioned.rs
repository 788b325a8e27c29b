//! A table on the page, and the files that it is also written to.

use std::io::{self, Write};

use mnet_tabular::{Column, Field, Table, Value};

/// A table with its name and caption.
#[derive(Clone, Debug)]
pub struct CaptionedTable {
    name: String,
    pub caption: String,
    pub table: Table,
    /// Whether it is also written to files of its own.
    pub(crate) exported: bool,
    /// Whether it sums the results up.
    pub(crate) main: bool,
}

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

impl CaptionedTable {
    /// A table that is also written as `tables/NAME.tsv`, `.md` and `.tex`.
    pub fn new(name: &str, caption: impl Into<String>, rows: impl IntoIterator<Item = Vec<Field>>) -> Self {
        Self {
            name: name.into(),
            caption: caption.into(),
            table: Table::from_rows(rows),
            exported: true,
            main: false,
        }
    }

    pub(crate) fn main(self) -> Self {
        Self { main: true, ..self }
    }

    pub(crate) fn page_only(self) -> Self {
        Self { exported: false, ..self }
    }

    /// The caption, and what the ± in the cells means.
    pub(crate) fn full_caption(&self) -> String {
        let first = |column: &Column| (!self.table.is_empty()).then(|| column.cells.get(0));
        let has = |kind: fn(Value) -> bool| self.table.columns().iter().filter_map(first).any(kind);
        let sd = has(|value| matches!(value, Value::MeanSd(it) if it.count != 1))
            .then_some(" Values are mean ± sd over the folds.");
        let interval = has(|value| matches!(value, Value::Interval(_)))
            .then_some(" After a signed difference, paired by fold, ± gives its 95% interval.");
        [self.caption.as_str()].into_iter().chain(sd).chain(interval).collect()
    }

    /// Whether its cells must be stacked to fit the page.
    pub(crate) fn is_wide(&self) -> bool {
        self.table.columns().iter().filter(|column| !column.cells.is_text()).count() > 8
    }

    /// A cell's text, and its ± part.
    pub(crate) fn cell(column: &Column, row: usize) -> (String, String) {
        let mut text = column.cells.get(row).to_string();
        let at = text.find(" ±").filter(|_| !column.cells.is_text());
        let spread = text.split_off(at.unwrap_or(text.len()));
        (text, spread)
    }

    pub(crate) fn path(&self, format: Format) -> String {
        format!("tables/{}.{}", self.name, ["tsv", "md", "tex"][format as usize])
    }

    pub(crate) fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Tsv => self.table.write_tsv(out),
            Format::Markdown => self.table.write_markdown(&self.full_caption(), out),
            Format::Latex => self.table.write_latex(&self.full_caption(), out),
        }
    }
}
