//! What was read, what was dropped and why.

use std::fmt;
use std::path::PathBuf;

use mnet_tabular::{FileSummary, Message, counted, grouped};
use serde::{Deserialize, Serialize};

/// An account of one load. It displays in the short form; [`Inspection`](crate::Inspection) has the long one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    pub proteins: usize,
    /// Proteins with a kept term in any aspect.
    pub labelled: usize,
    /// Proteins with a sequence.
    pub sequences: usize,
    pub read: Vec<FileSummary>,
    pub references: Vec<ReferenceSummary>,
    pub networks: Vec<NetworkSummary>,
    pub aspects: Vec<AspectSummary>,
    /// The term sizes that were kept.
    pub members: Option<crate::members::Members>,
    /// What a user should know before trusting the results.
    pub notes: Vec<Message>,
    /// The ontology's `data-version`.
    pub ontology_release: Option<String>,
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
pub struct ReferenceSummary {
    pub name: String,
    pub config: PathBuf,
    /// Those with a label and a sequence.
    pub proteins: usize,
    /// How many of the data set's proteins have a homologue among them, if that was searched for.
    pub reached: Option<usize>,
    /// Its annotations, and then its other files.
    pub read: Vec<FileSummary>,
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

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl Summary {
    /// The short form, with the options that its notes mention.
    pub fn message(&self) -> Message {
        self.with_notes(fmt::from_fn(|out| self.write_counts(out)).to_string())
    }

    pub(crate) fn with_notes(&self, counts: String) -> Message {
        self.notes.iter().fold(counts.into(), |text: Message, note| text.then("\nnote: ").then(note))
    }

    /// A line on the sequences, if there are any, and one for each reference.
    pub fn sequence_lines(&self) -> Vec<String> {
        let reference = |ReferenceSummary { name, proteins, reached, read, .. }: &ReferenceSummary| {
            let reached = reached.map(|count| {
                format!(", with homologues of {} of the sequences", percent(count, self.sequences))
            });
            let lost = read.first().and_then(FileSummary::loss_note).map(|note| format!("; {note}"));
            let proteins = counted(*proteins, "labelled protein");
            format!("reference {name}: {proteins}{}{}", reached.unwrap_or_default(), lost.unwrap_or_default())
        };
        let own =
            (self.sequences > 0).then(|| format!("sequences for {}", counted(self.sequences, "protein")));
        own.into_iter().chain(self.references.iter().map(reference)).collect()
    }

    fn write_counts(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let edges: usize = self.networks.iter().map(|network| network.edges).sum();
        let (networks, proteins) =
            (counted(self.networks.len(), "network"), counted(self.proteins, "protein"));
        match self.networks.len() {
            0 => write!(out, "{proteins} and no network")?,
            _ => write!(out, "{networks} with {} over {proteins}", counted(edges, "edge"))?,
        }
        let coverage = self.networks.iter().map(|network| network.labelled);
        if let (Some(least), Some(most), 1..) = (coverage.clone().min(), coverage.max(), self.labelled) {
            let [least, most] = [least, most].map(|count| percent(count, self.labelled));
            let range = if least == most { most } else { format!("{least} to {most}") };
            write!(out, "; a network covers {range} of the {} labelled", grouped(self.labelled))?;
        }
        self.sequence_lines().iter().try_for_each(|line| write!(out, "\n{line}"))?;
        for aspect in &self.aspects {
            let (terms, proteins) = (counted(aspect.terms, "term"), counted(aspect.proteins, "protein"));
            match (aspect.proteins, self.references.len()) {
                (_, 0) => write!(out, "\n{}: {terms} on {proteins}", aspect.aspect)?,
                (0, _) => write!(out, "\n{}: {terms}, all from the references", aspect.aspect)?,
                _ => write!(out, "\n{}: {terms}, with own labels on {proteins}", aspect.aspect)?,
            }
        }
        FileSummary::notes(&self.read).iter().try_for_each(|note| write!(out, "\n{note}"))
    }
}

pub(crate) fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
