//! PSI-MITAB 2.5 to 2.8. Each detection method is a network.

use mnet_tabular::Error;
use mnet_tabular::read::{CrossReference, Lines, Row, cross_references};

use super::contents::{Contents, Request};
use crate::identifiers::Level;
use crate::layout::Layout;
use crate::taxa::parse_taxon;

// The first of the two columns, for A and B, where there are two.
const ID: usize = 0;
const OTHER_IDS: usize = 2;
const ALIASES: usize = 4;
const METHOD: usize = 6;
const TAXON: usize = 9;
const NEGATIVE: usize = 35;

pub fn read(lines: &mut Lines, layout: &Layout, _: &Request, contents: &mut Contents) -> Result<u64, Error> {
    lines.for_each_row(&layout.sample, |row| {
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
        "" if is_entrez || ["uniprot", "ensembl"].iter().any(|it| name.database.contains(it)) => Level::Id,
        "" => Level::Reference,
        _ => Level::Synonym,
    }
}
