//! PSI-MITAB 2.5 to 2.8. Each detection method is a network.

use super::taxa::parse_taxon;
use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use crate::identifiers::Level;
use mnet_tabular::read::{CrossReference, Row, TableReader, cross_references, has_word};

pub const FORMAT: Format = Format {
    name: "mitab",
    description: "a PSI-MITAB network",
    serves: &[Kind::Network, Kind::Aliases],
    recognise,
    read,
};

// The first of the two columns, for A and B, where there are two.
const ID: usize = 0;
const OTHER_IDS: usize = 2;
const ALIASES: usize = 4;
const METHOD: usize = 6;
const TAXON: usize = 9;
const NEGATIVE: usize = 35;

fn is_data(row: &Row) -> bool {
    row.get(ID).contains(':') && (row.get(TAXON).starts_with("taxid:") || row.get(METHOD).contains("MI:"))
}

fn recognise(table: &mut TableReader) -> Fit {
    let fits = table.mostly(is_data);
    if fits {
        table.start_at(is_data);
    }
    Fit::Certain.when(fits)
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    table.for_each(|row| {
        row.require(TAXON + 2)?;
        if is_negative(row) {
            contents.summary.drop("rows that report no interaction", "");
            return Ok(());
        }
        if !contents.admits_taxa([0, 1].map(|side| parse_taxon(row.get(TAXON + side)))) {
            return Ok(());
        }
        let pair = [0, 1].map(|side| {
            let id = id(row, side);
            if let Some(record) = contents.genes.start(id) {
                for field in names(row, side) {
                    contents.genes.add(record, field.value, level(field));
                }
            }
            id
        });
        let method = cross_references(row.get(METHOD)).next();
        let title = method
            .map_or("unspecified", |field| if field.remark.is_empty() { field.value } else { field.remark });
        let network = contents.channel(row, "mitab", title)?;
        contents.link(row, network, pair, 1.0)
    })
}

fn is_negative(row: &Row) -> bool {
    row.get(NEGATIVE).eq_ignore_ascii_case("true")
}

fn id(row: &Row, side: usize) -> &str {
    cross_references(row.get(ID + side)).next().map_or("", |field| field.value)
}

fn names(row: &Row, side: usize) -> impl Iterator<Item = CrossReference<'_>> {
    cross_references(row.get(OTHER_IDS + side)).chain(cross_references(row.get(ALIASES + side)))
}

fn level(name: CrossReference) -> Level {
    let is_entrez = name.database.starts_with("entrez");
    match name.remark {
        "gene name" => Level::Symbol,
        "locus name" => Level::Id,
        "" if is_entrez && !mnet_tabular::spelling::is_digits(name.value) => Level::Symbol,
        "" if is_entrez || has_word(name.database, &["uniprot", "ensembl"]) => Level::Id,
        "" => Level::Reference,
        _ => Level::Synonym,
    }
}
