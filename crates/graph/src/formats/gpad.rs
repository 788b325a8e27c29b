//! GO's GPAD 1.1, 1.2 and 2.0. Version 2 joins the first two columns and gives negation one of its own.

use super::gaf::start_product;
use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use mnet_tabular::read::{Row, TableReader};

pub const FORMAT: Format =
    Format { name: "gpad", description: "GPAD annotations", serves: &[Kind::Annotations], recognise, read };

const TERM: usize = 3;
const EVIDENCE: usize = 5;

fn is_data(row: &Row) -> bool {
    row.get(TERM).contains(':') && row.get(EVIDENCE).starts_with("ECO:")
}

fn recognise(table: &mut TableReader) -> Fit {
    let fits = table.mostly(is_data);
    if fits {
        table.start_at(|row| row.get(TERM).contains(':'));
    }
    Fit::Certain.when(fits)
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    table.for_each(|row| {
        row.require(EVIDENCE + 1)?;
        let (database, id, qualifier) = match row.get(0).split_once(':') {
            Some((database, id)) => (database, id, row.get(1)),
            None => (row.get(0), row.get(1), row.get(2)),
        };
        start_product(&mut contents.genes, database, id);
        if contents.admits_claim(qualifier, row.get(EVIDENCE)) {
            contents.annotate(row, id, row.get(TERM))?;
        }
        Ok(())
    })
}
