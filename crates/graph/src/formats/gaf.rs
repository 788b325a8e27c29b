//! GO's annotation file, GAF 1.0 to 2.2.

use super::taxa::parse_taxon;
use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use crate::identifiers::{Genes, Level};
use crate::ontology::go_aspect;
use mnet_tabular::read::{Row, TableReader};

pub const FORMAT: Format = Format {
    name: "gaf",
    description: "GAF annotations",
    serves: &[Kind::Annotations, Kind::Aliases],
    recognise,
    read,
};

const DATABASE: usize = 0;
const ID: usize = 1;
const SYMBOL: usize = 2;
const QUALIFIER: usize = 3;
const TERM: usize = 4;
const EVIDENCE: usize = 6;
const ASPECT: usize = 8;
const SYNONYMS: usize = 10;
const TAXON: usize = 12;

fn is_data(row: &Row) -> bool {
    row.get(TERM).contains(':') && row.get(ASPECT).len() == 1 && parse_taxon(row.get(TAXON)).is_some()
}

fn recognise(table: &mut TableReader) -> Fit {
    let fits = table.mostly(is_data) || table.top().any(|line| line.starts_with("!gaf-version"));
    if fits {
        table.start_at(|row| row.get(TERM).contains(':'));
    }
    Fit::Certain.when(fits)
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    table.for_each(|row| {
        row.require(TAXON + 1)?;
        if !contents.admits_taxon(parse_taxon(row.get(TAXON))) {
            return Ok(());
        }
        if let Some(record) = start_product(&mut contents.genes, row.get(DATABASE), row.get(ID)) {
            contents.genes.add(record, row.get(SYMBOL), Level::Symbol);
            contents.genes.add(record, row.get(SYNONYMS), Level::Synonym);
        }
        if contents.admits_claim(row.get(QUALIFIER), row.get(EVIDENCE))
            && let Some(facts) = contents.annotate(row, row.get(ID), row.get(TERM))?
        {
            facts.aspect = facts.aspect.or_else(|| go_aspect(row.get(ASPECT)));
        }
        Ok(())
    })
}

/// Starts the record of a gene product that is new, with the other ways to write its identifier.
pub fn start_product(genes: &mut Genes, database: &str, id: &str) -> Option<u32> {
    let record = genes.start(id)?;
    genes.add(record, &format!("{database}:{id}"), Level::Id);
    if let Some((protein, _isoform)) = id.split_once(['-', ':']).filter(|_| database == "UniProtKB") {
        genes.add(record, protein, Level::Reference);
    }
    Some(record)
}
