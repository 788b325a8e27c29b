//! Reads a table's rows as its layout says.

mod alias_sources;
mod contents;
mod edges;
mod expression;
mod features;
mod gmt;
mod hits;
mod identifiers;
mod labels;
mod mitab;
mod protein_columns;
mod scored;
mod side_claims;
mod string_links;
mod term_names;

pub use contents::{Contents, Request, TermFacts};
pub use expression::Expression;
pub use scored::{read_accretion, read_predictions};

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use crate::layout::{self, Basis, Reader, Role};
use crate::ontology::{Ontology, is_obo, parse_obo};

const ONTOLOGY: &str = "an ontology in OBO format";

/// Judges a file's layout and reads it.
pub fn read(mut lines: Lines, request: &Request) -> Result<Contents, Error> {
    let layout = layout::judge(&lines.sample()?, request.kind, request.format, request.columns)?;
    let mut contents = Contents::new(lines.path(), request);
    let read = match layout.reader {
        Reader::Edges => edges::read,
        Reader::Sif => edges::read_sif,
        Reader::Matrix => edges::read_matrix,
        Reader::String => string_links::read,
        Reader::Mitab => mitab::read,
        Reader::Expression => expression::read,
        Reader::Features => features::read,
        Reader::Hits => hits::read,
        Reader::Labels => labels::read,
        Reader::LabelMatrix => labels::read_matrix,
        Reader::GeneSets => gmt::read,
        Reader::Identifiers => identifiers::read,
        Reader::AliasSources => alias_sources::read,
        Reader::TermNames => term_names::read,
        Reader::Obo => term_names::read_obo,
        Reader::Skip => |_: &mut Lines, _: &_, _: &Request, _: &mut Contents| Ok(0),
    };
    contents.summary.rows = read(&mut lines, &layout, request, &mut contents)?;
    contents.summary.format = layout.description.into();
    contents.is_recognised = layout.basis == Basis::Known;
    let has_go_evidence =
        layout.columns.iter().any(|it| matches!(it.1, Role::Evidence | Role::GoTerms | Role::GoNumber));
    contents.needs_ontology = has_go_evidence && (contents.is_recognised || contents.taxa.kept().is_some());
    contents.is_companion = matches!(layout.reader, Reader::Skip | Reader::AliasSources);
    // A format that goes by position has no titles to name, and a row of one without columns is read whole.
    let is_whole = layout.columns.is_empty() || (contents.is_recognised && layout.sample.header().is_none());
    let spills = layout.reader == Reader::Labels && layout.sample.header().is_none();
    let is_read =
        |&column: &usize| is_whole || (spills && layout.sample.holds(column, crate::accessions::has_go_id));
    let used =
        layout.columns.iter().map(|column| column.0).chain(layout.unused().into_iter().filter(is_read));
    layout.sample.account(used, &mut contents.summary);
    Ok(contents)
}

impl Ontology {
    /// Reads an OBO file, plain or gzipped.
    pub fn read(path: &std::path::Path) -> Result<Self, Error> {
        read_ontology(Lines::open(path)?)
    }
}

/// Reads an OBO file, or says what the file is instead.
pub fn read_ontology(mut lines: Lines) -> Result<Ontology, Error> {
    if is_obo(lines.peek_first(200)?.iter().map(|(_, line)| line.as_str())) {
        return parse_obo(&mut lines);
    }
    layout::refuse_known(&lines.sample()?, ONTOLOGY)?;
    Err(Error::wrong_kind(lines.path(), "a table", ONTOLOGY))
}
