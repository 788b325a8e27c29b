//! An annotation file on its own, with no network to match it to.

use std::path::Path;

use mnet_tabular::read::Lines;
use mnet_tabular::{Error, FileSummary, Names};

use crate::formats::{self, Contents, Request};
use crate::inputs::{Inputs, Purpose};
use crate::layout::Kind;
use crate::taxa::EVERY_TAXON;

/// A file's labels in its own names, not propagated.
#[derive(Debug)]
pub struct Annotations {
    pub proteins: Names,
    pub terms: Names,
    /// Protein and term.
    pub pairs: Vec<(u32, u32)>,
    pub summary: FileSummary,
}

impl Annotations {
    /// Reads any of the annotation formats, for all species. `evidence` is as in [`Inputs`].
    pub fn read(path: &Path, evidence: &[String]) -> Result<Self, Error> {
        let inputs = Inputs { evidence: evidence.into(), ..Inputs::default() };
        crate::evidence::check_codes(&inputs)?;
        let Contents { proteins, terms, annotations, summary, .. } =
            read_alone(path, &inputs, &[], None, &[])?;
        if annotations.is_empty() {
            return Err(Error::in_file(
                path,
                format!("no annotation is left (dropped: {})", summary.losses()),
            ));
        }
        Ok(Self { proteins, terms, pairs: annotations, summary })
    }
}

/// Without `taxa`, keeps the rows of every species.
pub(crate) fn read_alone(
    path: &Path,
    inputs: &Inputs,
    taxa: &[u32],
    format: Option<&str>,
    columns: &[String],
) -> Result<Contents, Error> {
    let (purpose, kind, taxa) =
        (Purpose::Evaluate, Kind::Annotations, if taxa.is_empty() { &[EVERY_TAXON] } else { taxa });
    formats::read(Lines::open(path)?, &Request { inputs, purpose, kind, format, columns, taxa })
}
