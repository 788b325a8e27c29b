//! BioGRID's files. Each row is a unit, whatever its species, dated by its citation.

use mnet_graph::Error;
use mnet_graph::text::Table;

use super::year::year_in;
use crate::corpus::Builder;

/// Gives the format's description, or `None` if the table holds no interactions.
pub fn read(table: &mut Table, builder: &mut Builder) -> Result<Option<&'static str>, Error> {
    let mut concepts = Vec::new();
    let format = mnet_graph::read_interactions(table, |row, interaction| {
        let in_brackets = interaction.citation.rsplit_once('(').and_then(|(_, end)| year_in(end));
        let Some(year) = in_brackets.or_else(|| year_in(interaction.citation)) else {
            builder.file.drop("rows without a year in their citation", interaction.citation);
            return Ok(());
        };
        for side in interaction.pair {
            let Some(concept) = builder.concept(side.id).map_err(|problem| row.error(problem))? else {
                continue;
            };
            // TAB 1 writes Entrez gene 4087 as ETG4087.
            let names = [side.symbol].into_iter().chain(side.synonyms).chain(side.id.strip_prefix("ETG"));
            names.for_each(|name| builder.call(concept, name));
            concepts.push(concept);
        }
        let publication = interaction.publication.trim_start_matches("PUBMED:");
        let name = if ["", "-", "0"].contains(&publication) { interaction.citation } else { publication };
        let added =
            builder.document(name).and_then(|document| builder.unit(Some(document), year, &mut concepts));
        added.map_err(|problem| row.error(problem))
    })?;
    builder.file.rows = table.rows_read();
    Ok(format)
}
