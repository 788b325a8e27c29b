//! PSI-MITAB 2.5 to 2.8. Each detection method is a network.

use super::taxa::parse_taxon;
use super::{Contents, Fit, Format, Interaction, Interactor, Kind, Request};
use crate::Error;
use crate::identifiers::Level;
use crate::text::{Row, Table, has_word};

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
const CITATION: usize = 7;
const PUBLICATION: usize = 8;
const TAXON: usize = 9;
const NEGATIVE: usize = 35;

fn is_data(row: &Row) -> bool {
    row.get(ID).contains(':') && (row.get(TAXON).starts_with("taxid:") || row.get(METHOD).contains("MI:"))
}

fn recognise(table: &mut Table) -> Fit {
    let fits = table.mostly(is_data);
    if fits {
        table.start_at(is_data);
    }
    Fit::Certain.when(fits)
}

fn read(table: &mut Table, _: &Request, contents: &mut Contents) -> Result<(), Error> {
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
                    contents.genes.add(record, field.value, field.level());
                }
            }
            id
        });
        let method = fields(row.get(METHOD)).next();
        let title = method
            .map_or("unspecified", |field| if field.remark.is_empty() { field.value } else { field.remark });
        let network = contents.channel(row, "mitab", title)?;
        contents.link(row, network, pair, 1.0)
    })
}

pub(super) fn interactions(
    table: &mut Table,
    mut visit: impl FnMut(&Row, Interaction) -> Result<(), Error>,
) -> Result<(), Error> {
    table.for_each(|row| {
        row.require(PUBLICATION + 1)?;
        if is_negative(row) {
            return Ok(());
        }
        let pair = [0, 1].map(|side| Interactor {
            id: id(row, side),
            symbol: names(row, side).find(|name| name.level() == Level::Symbol).map_or("", |name| name.value),
            synonyms: names(row, side).map(|name| name.value).collect(),
        });
        let pubmed = fields(row.get(PUBLICATION)).find(|field| field.database == "pubmed");
        let publication = pubmed.map_or(row.get(PUBLICATION), |field| field.value);
        visit(row, Interaction { pair, citation: row.get(CITATION), publication })
    })
}

fn is_negative(row: &Row) -> bool {
    row.get(NEGATIVE).eq_ignore_ascii_case("true")
}

fn id(row: &Row, side: usize) -> &str {
    fields(row.get(ID + side)).next().map_or("", |field| field.value)
}

fn names(row: &Row, side: usize) -> impl Iterator<Item = Field<'_>> {
    fields(row.get(OTHER_IDS + side)).chain(fields(row.get(ALIASES + side)))
}

/// `database:value(remark)`.
struct Field<'a> {
    database: &'a str,
    value: &'a str,
    remark: &'a str,
}

impl Field<'_> {
    fn level(&self) -> Level {
        let is_entrez = self.database.starts_with("entrez");
        match self.remark {
            "gene name" => Level::Symbol,
            "locus name" => Level::Id,
            "" if is_entrez && !crate::spelling::is_digits(self.value) => Level::Symbol,
            "" if is_entrez || has_word(self.database, &["uniprot", "ensembl"]) => Level::Id,
            "" => Level::Reference,
            _ => Level::Synonym,
        }
    }
}

fn fields(cell: &str) -> impl Iterator<Item = Field<'_>> {
    cell.split('|').filter_map(|field| {
        let (database, rest) = field.split_once(':')?;
        // BioGRID's own numbers would pass for Entrez genes.
        if ["grid", "biogrid"].iter().any(|name| database.eq_ignore_ascii_case(name)) {
            return Some(Field { database, value: field, remark: "" });
        }
        let (value, remark) = match rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            Some(parts) => parts,
            // Brackets may be part of a name, as in the fly's l(2)gl and Su(H).
            None => match rest
                .rfind('(')
                .filter(|&open| rest.ends_with(')') && (rest.len() - open > 6 || rest.starts_with("MI:")))
            {
                Some(open) => rest.split_at(open),
                None => (rest, ""),
            },
        };
        Some(Field { database, value, remark: remark.trim_matches(['(', ')', '"']) })
    })
}
