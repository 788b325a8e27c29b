//! Tables of a document, a year and concepts. Each row is a unit, unless no row has more than one concept.

use std::collections::HashSet;

use mnet_tabular::Error;
use mnet_tabular::read::{Separator, TableReader, has_word};

use super::year::{dated_columns, year_at};
use crate::corpus::Builder;

pub const DESCRIPTION: &str = "a table of documents, years and concepts";
const CONCEPT_TITLES: [&str; 9] =
    ["concept", "mesh", "term", "keyword", "entit", "descriptor", "heading", "gene", "protein"];

pub fn read(mut table: TableReader, builder: &mut Builder) -> Result<(), Error> {
    let (document, year, others) = dated_columns(&mut table).filter(|found| !found.2.is_empty()).ok_or_else(|| {
        table.error("expected rows with the columns document, year and concepts, or a BioGRID, MEDLINE, PubTator or LION file")
    })?;
    let titled: Vec<usize> =
        others.iter().copied().filter(|&column| has_word(table.title(column), &CONCEPT_TITLES)).collect();
    let columns = concept_columns(&table, if titled.is_empty() { others } else { titled })?;
    // Unquoted lists spill into columns without a title.
    let spill = table
        .header()
        .map_or(0, |header| header.width())
        .max(columns[columns.len() - 1].max(document).max(year) + 1);
    let marks = list_marks(&table, document, &columns);

    let (first, mut concepts) = (builder.next_unit(), Vec::new());
    table.for_each(|row| {
        let Some(year) = year_at(row, year)? else {
            builder.file.drop("records without a year", row.get(document));
            return Ok(());
        };

        for cell in columns.iter().copied().chain(spill..row.width()).map(|column| row.get(column)) {
            for id in items(cell, marks).filter(|id| !id.is_empty()) {
                concepts.extend(builder.concept(id).map_err(|problem| row.error(problem))?);
            }
        }
        let added =
            builder.document(row.get(document)).and_then(|it| builder.unit(Some(it), year, &mut concepts));
        added.map_err(|problem| row.error(problem))
    })?;
    builder.file.rows = table.rows_read();
    builder.join_lone_concepts(first);
    Ok(())
}

/// Refuses a choice of columns that would take titles, journals or names beside identifiers for concepts.
fn concept_columns(table: &TableReader, mut columns: Vec<usize>) -> Result<Vec<usize>, Error> {
    let titles =
        |columns: &[usize]| columns.iter().map(|&column| table.title(column).to_string()).collect::<Vec<_>>();
    if columns.iter().any(|&column| !has_word(table.title(column), &["name", "count", "type"])) {
        columns.retain(|&column| !has_word(table.title(column), &["name", "count", "type"]));
    }
    let stem = |title: &String| {
        title
            .trim_end_matches(|letter: char| letter.is_ascii_digit() || "ABab _.".contains(letter))
            .to_string()
    };
    let stems: HashSet<String> =
        titles(&columns).iter().filter(|title| !title.is_empty()).map(stem).collect();
    let all_concepts = columns.iter().all(|&column| has_word(table.title(column), &CONCEPT_TITLES));
    if stems.len() > 1 && !all_concepts {
        let titles = titles(&columns).join(", ");
        return Err(table.error(format!("which of {titles} holds the concepts? Call that column `concepts`")));
    }
    Ok(columns)
}

/// What parts the concepts in a cell. Names hold commas and spaces, so those count only where nothing else could
/// link two concepts.
fn list_marks(table: &TableReader, document: usize, columns: &[usize]) -> &'static [char] {
    let cells = || table.sample().iter().map(|row| row.get(columns[0]));
    let documents: HashSet<&str> = table.sample().iter().map(|row| row.get(document)).collect();
    let are_identifiers = |mark: char| {
        let is_identifier =
            |part: &str| part.contains(|letter: char| letter.is_ascii_digit()) && !part.trim().contains(' ');
        cells().flat_map(|cell| cell.split(mark)).filter(|part| !part.is_empty()).all(is_identifier)
    };
    let could_be = |mark: char| {
        cells().any(|cell| cell.contains(mark))
            && (documents.len() == table.sample().len() || are_identifiers(mark))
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
