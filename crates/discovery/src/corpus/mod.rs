//! Dated records, each of which links its concepts.
//!
//! Units, documents and concepts are all numbered by year first. What is known at a cut-off is therefore a prefix
//! of each, which no later record can change.

mod builder;
mod documents;

use std::fmt;
use std::ops::Range;

use mnet_tabular::{FileSummary, counted};

pub(crate) use builder::Builder;
pub(crate) use documents::Documents;

use crate::concepts::Concepts;
use crate::edge_metric::EdgeMetric;
use crate::error::Error;
use crate::lists::Lists;

pub type Year = u16;
/// The year of a plain edge list.
pub(crate) const UNDATED: Year = 0;

/// All records of the inputs. A unit is a sentence, an article or a row of interactions.
#[derive(Debug)]
pub struct Corpus {
    pub concepts: Concepts,
    /// What was read, and what was dropped.
    pub files: Vec<FileSummary>,
    /// Each unit's concepts.
    pub(crate) units: Lists,
    /// Each concept's units, ascending.
    pub(crate) units_of: Lists,
    /// Each unit's document, ascending.
    pub(crate) document_of: Vec<u32>,
    /// Each document's number among the `documents`. Empty for LION's edges, which name none.
    name_of_document: Vec<u32>,
    documents: Documents,
    /// One for each year that has a record. Never empty.
    pub(crate) snapshots: Vec<Snapshot>,
    pub(crate) stated: Option<StatedMetrics>,
}

/// How much is known at the end of a year.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Snapshot {
    pub year: Year,
    pub units: u32,
    pub concepts: u32,
}

/// Edge metrics that a file states, where each unit is one edge.
#[derive(Debug)]
pub(crate) struct StatedMetrics {
    /// The year whose values were kept; `None` for the last.
    pub cutoff: Option<Year>,
    pub last_year: Year,
    pub values: Vec<(EdgeMetric, Vec<f32>)>,
}

impl Corpus {
    /// The first and the last year.
    pub fn years(&self) -> (Year, Year) {
        let last = self.snapshots[self.snapshots.len() - 1].year;
        (self.snapshots[0].year, self.stated.as_ref().map_or(last, |stated| stated.last_year.max(last)))
    }

    /// The latest year that leaves a fifth of the units to come, or else the first year.
    pub fn benchmark_cutoff(&self) -> Year {
        let leaves_enough =
            |snapshot: &&Snapshot| 5 * u64::from(snapshot.units) <= 4 * self.units.len() as u64;
        self.snapshots.iter().rfind(leaves_enough).unwrap_or(&self.snapshots[0]).year
    }

    /// Whether the edge metrics come from the file, and hold for one cut-off only.
    pub fn states_metrics(&self) -> bool {
        self.stated.is_some()
    }

    /// Whether a graph of this corpus has the `metric`.
    pub fn has(&self, metric: EdgeMetric) -> bool {
        self.stated.as_ref().is_none_or(|stated| stated.values.iter().any(|column| column.0 == metric))
    }

    pub(crate) fn snapshot(&self, cutoff: Year) -> Result<Snapshot, Error> {
        let (first, last) = self.years();
        let snapshot = self.snapshots.iter().rfind(|snapshot| snapshot.year <= cutoff && cutoff <= last);
        snapshot.copied().ok_or(Error::Cutoff { cutoff, first, last })
    }

    pub(crate) fn year_of(&self, unit: u32) -> Year {
        self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.units <= unit)].year
    }

    /// The concept's units among the `units`.
    pub(crate) fn units_within(&self, concept: u32, units: Range<u32>) -> &[u32] {
        let all = self.units_of.get(concept);
        &all[all.partition_point(|&unit| unit < units.start)..all.partition_point(|&unit| unit < units.end)]
    }

    /// The units of the document that `unit` is part of.
    pub(crate) fn document_around(&self, unit: u32) -> Range<u32> {
        let own = self.document_of[unit as usize];
        let start = |document| self.document_of.partition_point(|&other| other < document) as u32;
        start(own)..start(own + 1)
    }

    pub(crate) fn document_name(&self, unit: u32) -> Option<String> {
        let name = self.name_of_document.get(self.document_of[unit as usize] as usize)?;
        Some(self.documents.name(*name))
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ((first, last), concepts) = (self.years(), counted(self.concepts.all.len(), "concept"));
        write!(out, "{} with {concepts}", counted(self.units.len(), "record"))?;
        if last != UNDATED {
            write!(out, ", from {first} to {last}")?;
        }
        FileSummary::notes(&self.files).iter().try_for_each(|note| write!(out, "\n{note}"))
    }
}
