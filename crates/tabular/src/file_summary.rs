//! What was read from one file, what was dropped and why.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::a_few;

/// The most columns that a note names.
const MOST_NAMED: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    pub path: PathBuf,
    pub format: Cow<'static, str>,
    /// Rows of data, or an ontology's terms.
    pub rows: u64,
    /// The line and the first cells of each row that was taken for a preamble or a header.
    pub header: Vec<(u64, String)>,
    /// The columns that were not read.
    pub left_out: Vec<String>,
    pub taxon: Option<u32>,
    pub dropped: Vec<Count>,
    /// What was kept in another form than the file's.
    pub changed: Vec<Count>,
}

/// How often something happened in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub reason: Cow<'static, str>,
    pub count: u64,
    pub examples: Vec<String>,
}

impl FileSummary {
    /// Counts one thing as dropped. An empty `example` is none.
    pub fn drop(&mut self, reason: &'static str, example: &str) {
        tally(&mut self.dropped, reason, 1, example);
    }

    pub fn drop_many(&mut self, reason: &'static str, count: usize) {
        tally(&mut self.dropped, reason, count as u64, "");
    }

    pub fn change(&mut self, reason: &'static str, example: &str) {
        tally(&mut self.changed, reason, 1, example);
    }

    /// A phrase on the rows and the columns that were not read as data, if there are any.
    pub fn layout_note(&self) -> Option<String> {
        let header = match &self.header[..] {
            [] => None,
            [(first, _), _, _, .., (last, cells)] => Some(format!("lines {first} to {last} ({cells})")),
            rows => Some(
                rows.iter()
                    .map(|(line, cells)| format!("line {line} ({cells})"))
                    .collect::<Vec<_>>()
                    .join(", "),
            ),
        };
        let mut columns = self.left_out[..self.left_out.len().min(MOST_NAMED)].join(", ");
        columns.extend(
            (self.left_out.len() > MOST_NAMED)
                .then(|| format!(" and {} more", self.left_out.len() - MOST_NAMED)),
        );
        let parts = [
            header.map(|rows| format!("took {} for a header", rows.replace(char::is_control, " "))),
            (!columns.is_empty()).then(|| format!("left out {columns}")),
        ];
        parts.into_iter().flatten().reduce(|header, columns| format!("{header}; {columns}"))
    }

    /// The [`layout_note`](Self::layout_note)s and the losses of all `files`, a line each. Files of one layout
    /// share a line.
    pub fn notes(files: &[Self]) -> Vec<String> {
        let layouts: Vec<_> =
            files.iter().filter_map(|file| Some((file.name(), file.layout_note()?))).collect();
        let layouts = layouts.chunk_by(|a, b| a.1 == b.1).map(|alike| match alike {
            [(name, note), others @ ..] if !others.is_empty() => {
                format!("{name} and {}: {note}", counted(others.len(), "more file"))
            }
            _ => format!("{}: {}", alike[0].0, alike[0].1),
        });
        layouts.chain(files.iter().filter_map(Self::loss_note)).collect()
    }

    fn name(&self) -> impl fmt::Display {
        self.path.file_name().unwrap_or_default().display()
    }

    /// A line on what was dropped, if anything was.
    pub fn loss_note(&self) -> Option<String> {
        (!self.dropped.is_empty()).then(|| format!("dropped from {}: {}", self.name(), self.losses()))
    }

    /// The dropped counts in one line.
    pub fn losses(&self) -> String {
        let parts = self.dropped.iter().map(|count| {
            Count { examples: count.examples.iter().take(1).cloned().collect(), ..count.clone() }.to_string()
        });
        parts.collect::<Vec<_>>().join("; ")
    }
}

fn tally(counts: &mut Vec<Count>, reason: &'static str, count: u64, example: &str) {
    if count == 0 {
        return;
    }
    let index = counts.iter().position(|known| known.reason == reason).unwrap_or_else(|| {
        counts.push(Count { reason: reason.into(), count: 0, examples: Vec::new() });
        counts.len() - 1
    });
    let entry = &mut counts[index];
    entry.count += count;
    if !example.is_empty() && entry.examples.len() < 4 && !entry.examples.iter().any(|known| known == example)
    {
        entry.examples.push(example.into());
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", grouped(self.count), self.reason)?;
        if self.examples.is_empty() {
            return Ok(());
        }
        write!(out, ", such as {}", a_few(self.examples.iter().map(String::as_str)))
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A count with its noun, such as `1,024 edges`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
