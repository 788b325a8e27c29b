//! BioGRID's and PSI-MITAB's files. Each row is a unit, whatever its species, dated by its citation.

use mnet_tabular::Error;
use mnet_tabular::read::{Lines, Row, Sample, cross_references};

use super::year::year_in;
use crate::corpus::Builder;

/// BioGRID's titles, with `*` for A or B. The first that a row fills identifies the protein.
const IDS: [&str; 5] =
    ["Entrez Gene Interactor *", "INTERACTOR_*", "Systematic Name Interactor *", NAMES[0], NAMES[1]];
/// The first that a row fills is the concept's own name.
const NAMES: [&str; 6] = [
    "Official Symbol Interactor *",
    "OFFICIAL_SYMBOL_*",
    "Systematic Name Interactor *",
    "SWISS-PROT Accessions Interactor *",
    "Synonyms Interactor *",
    "ALIASES_FOR_*",
];

/// Gives the format's description, or `None` if the table holds no interactions.
pub fn read(
    lines: &mut Lines,
    sample: &Sample,
    builder: &mut Builder,
) -> Result<Option<&'static str>, Error> {
    let is_mitab = |row: &Row| {
        row.get(0).contains(':') && (row.get(9).starts_with("taxid:") || row.get(6).contains("MI:"))
    };
    let biogrid =
        IDS.iter().find_map(|id| sample.with_header(&["Experimental System", &id.replace('*', "A")]));
    let (rows, format) = match biogrid {
        Some(table) => (read_biogrid(lines, &table, builder)?, "a BioGRID network"),
        None if sample.mostly(is_mitab) => (
            lines.for_each_row(&sample.starting_at(is_mitab), |row| read_mitab(row, builder))?,
            "a PSI-MITAB network",
        ),
        None => return Ok(None),
    };
    builder.file.rows = rows;
    Ok(Some(format))
}

fn read_biogrid(lines: &mut Lines, table: &Sample, builder: &mut Builder) -> Result<u64, Error> {
    let citation = table.column(&["Author", "SOURCE"])?;
    let publication = table.column(&["Publication Source", "Pubmed ID"])?;
    let sides = ["A", "B"].map(|letter| {
        let columns = |titles: &[&str]| -> Vec<usize> {
            titles.iter().filter_map(|title| table.position(&title.replace('*', letter))).collect()
        };
        (columns(&IDS), columns(&NAMES))
    });
    lines.for_each_row(table, |row| {
        row.require(citation.max(publication) + 1)?;
        let pair = sides.each_ref().map(|(ids, names)| {
            let id = ids.iter().map(|&id| row.get(id)).find(|id| !["", "-"].contains(id)).unwrap_or_default();
            // TAB 1 writes Entrez gene 4087 as ETG4087.
            (id, names.iter().flat_map(|&column| row.get(column).split('|')).chain(id.strip_prefix("ETG")))
        });
        add(row, pair, row.get(citation), row.get(publication).trim_start_matches("PUBMED:"), builder)
    })
}

fn read_mitab(row: &Row, builder: &mut Builder) -> Result<(), Error> {
    let (citation, publication, is_negative) = (7, 8, 35);
    row.require(publication + 1)?;
    if row.get(is_negative).eq_ignore_ascii_case("true") {
        builder.file.drop("rows that report no interaction", "");
        return Ok(());
    }
    let pair = [0, 1].map(|side| {
        let names = || [2, 4].into_iter().flat_map(move |column| cross_references(row.get(column + side)));
        let symbol = names().find(|name| {
            let is_word = name.database.starts_with("entrez") && name.value.contains(char::is_alphabetic);
            name.remark == "gene name" || (name.remark.is_empty() && is_word)
        });
        let id = cross_references(row.get(side)).next().map_or("", |id| id.value);
        (id, symbol.into_iter().chain(names()).map(|name| name.value))
    });
    let pubmed = cross_references(row.get(publication)).find(|id| id.database == "pubmed");
    add(row, pair, row.get(citation), pubmed.map_or(row.get(publication), |id| id.value), builder)
}

/// `pair` holds each interactor's identifier and names, and `citation` reads like `Miller JP (2005)`.
fn add<'a>(
    row: &Row,
    pair: [(&str, impl Iterator<Item = &'a str>); 2],
    citation: &str,
    publication: &str,
    builder: &mut Builder,
) -> Result<(), Error> {
    let in_brackets = citation.rsplit_once('(').and_then(|(_, end)| year_in(end));
    let Some(year) = in_brackets.or_else(|| year_in(citation)) else {
        builder.file.drop("rows without a year in their citation", citation);
        return Ok(());
    };
    let mut concepts = Vec::with_capacity(2);
    for (id, names) in pair {
        let Some(concept) = builder.concept(id).map_err(|problem| row.error(problem))? else { continue };
        names.for_each(|name| builder.call(concept, name));
        concepts.push(concept);
    }
    let name = if ["", "-", "0"].contains(&publication) { citation } else { publication };
    let added = builder.document(name).and_then(|document| builder.unit(Some(document), year, &mut concepts));
    added.map_err(|problem| row.error(problem))
}
