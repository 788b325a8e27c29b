//! SGD's `SGD_features.tab`, where a gene's parts name it as their parent but are not the gene.

use super::{Contents, Fit, Format, Kind, Request, id_table};
use crate::Error;
use crate::identifiers::Level;
use mnet_tabular::read::{Row, TableReader};
use mnet_tabular::spelling::is_accession;

pub const FORMAT: Format = Format {
    name: "sgd-features",
    description: "SGD's table of features",
    serves: &[Kind::Aliases],
    recognise,
    read,
};

const NAMES: [(usize, Level); 4] =
    [(3, Level::Id), (4, Level::Symbol), (5, Level::Synonym), (7, Level::Reference)];

fn is_data(row: &Row) -> bool {
    row.get(0).len() == 10 && is_accession(row.get(0), "S") && row.width() >= 12
}

fn recognise(table: &mut TableReader) -> Fit {
    let fits = table.mostly(is_data) && table.sample().iter().any(|row| row.get(1) == "ORF");
    if fits {
        table.start_at(is_data);
    }
    Fit::Certain.when(fits)
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    contents.genes.are_distinct = true;
    table.for_each(|row| {
        if NAMES.iter().any(|&(column, _)| !row.get(column).is_empty()) {
            let (record, _) = contents.genes.record(row.get(0), Level::Id);
            NAMES.iter().for_each(|&(column, level)| contents.genes.add(record, row.get(column), level));
        }
        id_table::check_size(row, contents)
    })
}
