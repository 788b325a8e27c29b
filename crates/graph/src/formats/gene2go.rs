//! NCBI's gene2go: the annotations of every species, by Entrez gene.

use super::taxa::parse_taxon;
use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use crate::ontology::go_aspect;
use mnet_tabular::read::TableReader;

pub const FORMAT: Format = Format {
    name: "gene2go",
    description: "NCBI's gene2go annotations",
    serves: &[Kind::Annotations],
    recognise: |table| Fit::Certain.when(table.find_header(&COLUMNS)),
    read,
};

const COLUMNS: [&str; 7] = ["tax_id", "GeneID", "GO_ID", "Evidence", "Qualifier", "GO_term", "Category"];

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    let [taxon, gene, term, evidence, qualifier, name, aspect] = COLUMNS.map(|title| table.column(title));
    let (taxon, gene, term, evidence, qualifier, name, aspect) =
        (taxon?, gene?, term?, evidence?, qualifier?, name?, aspect?);
    table.for_each(|row| {
        row.require(evidence.max(term) + 1)?;
        if contents.admits_taxon(parse_taxon(row.get(taxon)))
            && contents.admits_claim(row.get(qualifier), row.get(evidence))
            && let Some(facts) = contents.annotate(row, row.get(gene), row.get(term))?
        {
            facts.aspect = facts.aspect.or_else(|| go_aspect(row.get(aspect)));
            facts.call(row.get(name));
        }
        Ok(())
    })
}
