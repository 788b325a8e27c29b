//! Tables of a document, a year and concepts. Each row is a unit, unless no row has more than one concept.

use std::collections::HashSet;

use mnet_tabular::Error;
use mnet_tabular::read::{Lines, Sample, Separator};

use super::year::{CONCEPT_TITLES, Dated, year_at};
use crate::corpus::Builder;

pub const DESCRIPTION: &str = "a table of documents, years and concepts";

pub fn read(mut lines: Lines, sample: &Sample, builder: &mut Builder) -> Result<(), Error> {
    let Dated { sample: table, document, year, others } = Dated::judge(sample).filter(|it| !it.others.is_empty()).ok_or_else(|| {
        sample.error("expected rows with the columns document, year and concepts, or a BioGRID, MEDLINE, PubTator or LION file")
    })?;
    let columns = concept_columns(&table, others.clone())?;
    let types = others.into_iter().find(|it| table.title(*it).has("type") && !columns.contains(it));
    // Unquoted lists spill into columns without a title.
    let spill = table
        .header()
        .map_or(0, |header| header.width())
        .max(columns[columns.len() - 1].max(document).max(year) + 1);
    let marks = list_marks(&table, document, &columns);

    let (first, mut concepts) = (builder.next_unit(), Vec::new());
    builder.file.rows = lines.for_each_row(&table, |row| {
        let Some(year) = year_at(row, year)? else {
            builder.file.drop("records without a year", row.get(document));
            return Ok(());
        };

        for cell in columns.iter().copied().chain(spill..row.width()).map(|column| row.get(column)) {
            for id in items(cell, marks).filter(|id| !id.is_empty()) {
                concepts.extend(builder.concept(id).map_err(|problem| row.error(problem))?);
            }
        }
        if let (Some(column), &[concept]) = (types, &concepts[..]) {
            builder.classify(concept, row.get(column));
        }
        let added =
            builder.document(row.get(document)).and_then(|it| builder.unit(Some(it), year, &mut concepts));
        added.map_err(|problem| row.error(problem))
    })?;
    let spilled = if table.header().is_none() { spill..table.width() } else { 0..0 };
    table.account([document, year].into_iter().chain(columns).chain(types).chain(spilled), &mut builder.file);
    builder.join_lone_concepts(first);
    Ok(())
}

/// Refuses a choice of columns that would take titles, journals or names beside identifiers for concepts.
fn concept_columns(table: &Sample, mut columns: Vec<usize>) -> Result<Vec<usize>, Error> {
    let mut prefer = |test: &dyn Fn(usize) -> bool| {
        if columns.iter().any(|&column| test(column)) {
            columns.retain(|&column| test(column));
        }
    };
    prefer(&|column| table.title(column).has(CONCEPT_TITLES));
    prefer(&|column| !table.title(column).has("name count type"));
    let stem = |&column: &usize| {
        table.heading(column).trim_end_matches(|last: char| last.is_ascii_digit() || "ABab _.".contains(last))
    };
    let stems: HashSet<&str> = columns.iter().map(stem).filter(|stem| !stem.is_empty()).collect();
    if stems.len() > 1 && !table.title(columns[0]).has(CONCEPT_TITLES) {
        let titles = columns.iter().map(|&column| table.heading(column)).collect::<Vec<_>>().join(", ");
        return Err(table.error(format!("which of {titles} holds the concepts? Call that column `concepts`")));
    }
    Ok(columns)
}

/// What separates the concepts in a cell. Names hold commas and spaces, so those count only where nothing else could
/// link two concepts.
fn list_marks(table: &Sample, document: usize, columns: &[usize]) -> &'static [char] {
    let cells = || table.rows().iter().map(|row| row.get(columns[0]));
    let documents: HashSet<&str> = table.rows().iter().map(|row| row.get(document)).collect();
    let are_identifiers = |mark: char| {
        let is_identifier =
            |part: &str| part.contains(|letter: char| letter.is_ascii_digit()) && !part.trim().contains(' ');
        cells().flat_map(|cell| cell.split(mark)).filter(|part| !part.is_empty()).all(is_identifier)
    };
    let could_be = |mark: char| {
        cells().any(|cell| cell.contains(mark))
            && (documents.len() == table.rows().len() || are_identifiers(mark))
    };
    if columns.len() > 1
        || table.separator() == Separator::Spaces
        || cells().any(|cell| cell.contains(['|', ';']))
    {
        &['|', ';']
    } else if could_be(',') {
        &['|', ';', ',']
    } else if could_be(' ') && are_identifiers(' ') {
        &['|', ';', ' ']
    } else {
        &['|', ';']
    }
}

/// The concepts in a cell, which may be a list as Python or JSON write one.
fn items<'a>(cell: &'a str, marks: &'a [char]) -> impl Iterator<Item = &'a str> {
    let listed = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let mut quoted = listed.filter(|inner| inner.is_empty() || inner.starts_with(['\'', '"']));
    let plain = quoted.is_none().then(|| cell.split(marks).map(str::trim));
    let quoted = std::iter::from_fn(move || {
        let rest = quoted?.trim_start_matches([',', ' ']);
        let (quote, rest) = rest.split_at_checked(1)?;
        let (item, rest) = rest.split_once(quote)?;
        quoted = Some(rest);
        Some(item)
    });
    plain.into_iter().flatten().chain(quoted)
}
