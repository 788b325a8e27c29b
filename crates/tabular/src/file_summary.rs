//! What was read from one file, what was dropped and why.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::a_few;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    pub path: PathBuf,
    pub format: Cow<'static, str>,
    /// Rows of data, or an ontology's terms.
    pub rows: u64,
    /// The last line that was taken for a title or a header, or 0.
    pub header_end: u64,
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

    /// A line on what was dropped, if anything was.
    pub fn loss_note(&self) -> Option<String> {
        let name = self.path.file_name().unwrap_or_default().display();
        (!self.dropped.is_empty()).then(|| format!("dropped from {name}: {}", self.losses()))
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
