//! What was read, what was dropped and why.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::a_few;

/// An account of one load. It displays in the short form; [`Inspection`](crate::Inspection) has the long one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    pub proteins: usize,
    /// Proteins with a kept term in any aspect.
    pub labelled: usize,
    pub read: Vec<FileSummary>,
    pub networks: Vec<NetworkSummary>,
    pub aspects: Vec<AspectSummary>,
    /// What a user should know before trusting the results.
    pub notes: Vec<String>,
}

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetworkSummary {
    pub name: String,
    pub proteins: usize,
    pub edges: usize,
    /// How many of its proteins are labelled.
    pub labelled: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AspectSummary {
    pub aspect: String,
    pub terms: usize,
    pub proteins: usize,
    pub labels: usize,
    pub terms_too_small: usize,
    pub terms_too_large: usize,
}

impl FileSummary {
    /// Counts one thing as dropped. An empty `example` is none.
    pub fn drop(&mut self, reason: &'static str, example: &str) {
        tally(&mut self.dropped, reason, 1, example);
    }

    pub(crate) fn drop_many(&mut self, reason: &'static str, count: usize) {
        tally(&mut self.dropped, reason, count as u64, "");
    }

    pub(crate) fn change(&mut self, reason: &'static str, example: &str) {
        tally(&mut self.changed, reason, 1, example);
    }

    /// A line on what was dropped, if anything was.
    pub fn loss_note(&self) -> Option<String> {
        let name = self.path.file_name().unwrap_or_default().display();
        (!self.dropped.is_empty()).then(|| format!("dropped from {name}: {}", self.losses()))
    }

    /// The dropped counts in one line.
    pub(crate) fn losses(&self) -> String {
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

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let edges: usize = self.networks.iter().map(|network| network.edges).sum();
        let (networks, proteins) =
            (counted(self.networks.len(), "network"), counted(self.proteins, "protein"));
        write!(out, "{networks} with {} over {proteins}", counted(edges, "edge"))?;
        let coverage = self.networks.iter().map(|network| network.labelled);
        if let (Some(least), Some(most), 1..) = (coverage.clone().min(), coverage.max(), self.labelled) {
            let [least, most] = [least, most].map(|count| percent(count, self.labelled));
            let range = if least == most { most } else { format!("{least} to {most}") };
            write!(out, "; a network covers {range} of the {} labelled", grouped(self.labelled))?;
        }
        for aspect in &self.aspects {
            let (terms, proteins) = (counted(aspect.terms, "term"), counted(aspect.proteins, "protein"));
            write!(out, "\n{}: {terms} on {proteins}", aspect.aspect)?;
        }
        self.read.iter().filter_map(FileSummary::loss_note).try_for_each(|note| write!(out, "\n{note}"))?;
        self.notes.iter().try_for_each(|note| write!(out, "\nnote: {note}"))
    }
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl ToString) -> String {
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

pub(crate) fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
