//! The columns that name one protein of a row.

use mnet_tabular::read::Row;
use mnet_tabular::spelling::is_digits;

use crate::identifiers::{Genes, Level};
use crate::layout::{Layout, Role};
use crate::taxa::parse_taxon;

#[derive(Default)]
pub struct ProteinColumns {
    ids: Vec<usize>,
    aliases: Vec<(usize, Level)>,
    database: Option<usize>,
    taxon: Option<usize>,
}

impl ProteinColumns {
    /// `end` is 0, or 1 for an edge's second protein.
    pub fn new(layout: &Layout, end: usize) -> Self {
        let mut own = Self::default();
        for &(column, role, _) in layout.columns.iter().filter(|column| column.2 == end) {
            match role {
                Role::Protein => own.ids.push(column),
                Role::Alias(level) => own.aliases.push((column, level)),
                Role::Database => own.database = Some(column),
                Role::Taxon => own.taxon = own.taxon.or(Some(column)),
                _ => {}
            }
        }
        own
    }

    pub fn taxon(&self, row: &Row) -> Option<u32> {
        parse_taxon(row.get(self.taxon?))
    }

    /// The database, if the row says, and the identifier in it.
    pub fn id<'a>(&self, row: &'a Row) -> (&'a str, &'a str) {
        let mut ids = self.ids.iter().map(|&column| row.get(column));
        let id = ids
            .clone()
            .find(|id| !["", "-", "NA", "0"].contains(id))
            .or_else(|| ids.find(|id| !id.is_empty() && *id != "-"));
        match (self.database, id.unwrap_or_default()) {
            (Some(column), id) if self.ids.contains(&column) => id.split_once(':').unwrap_or(("", id)),
            (database, id) => (database.map_or("", |column| row.get(column)), id),
        }
    }

    /// The identifier. When it is first met, the row's other names for it go to `genes`.
    pub fn name<'a>(&self, row: &'a Row, genes: &mut Genes) -> &'a str {
        let (database, id) = self.id(row);
        let has_others = !(id.is_empty() || (self.aliases.is_empty() && database.is_empty()));
        if has_others && let Some(record) = genes.start(id) {
            // BioGRID's TAB 1 writes Entrez gene 4087 as ETG4087.
            genes.add(
                record,
                id.strip_prefix("ETG").filter(|number| is_digits(number)).unwrap_or_default(),
                Level::Id,
            );
            if !database.is_empty() {
                genes.add(record, &format!("{database}:{id}"), Level::Id);
            }
            let aliases = self.aliases.iter().filter(|&&(column, _)| row.get(column) != "NA");
            aliases.for_each(|&(column, level)| genes.add(record, row.get(column), level));
        }
        id
    }
}
