//! BioGRID's TAB 1, 2 and 3. Each experimental system is a network.

use super::taxa::parse_taxon;
use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use crate::identifiers::Level;
use mnet_tabular::read::{Row, TableReader};

pub const FORMAT: Format = Format {
    name: "biogrid",
    description: "a BioGRID network",
    serves: &[Kind::Network, Kind::Aliases],
    recognise: |table| {
        Fit::Certain.when(IDS.iter().any(|id| table.find_header(&[SYSTEM, &id.replace('*', "A")])))
    },
    read,
};

const SYSTEM: &str = "Experimental System";
/// Column names, with `*` for A or B. The first of these that a row fills identifies the protein.
const IDS: [&str; 3] = ["Entrez Gene Interactor *", "INTERACTOR_*", "Systematic Name Interactor *"];
const TAXA: [&str; 3] = ["Organism ID Interactor *", "Organism Interactor *", "ORGANISM_*_ID"];
const NAMES: [(&str, Level); 8] = [
    ("Systematic Name Interactor *", Level::Id),
    ("SWISS-PROT Accessions Interactor *", Level::Id),
    ("Official Symbol Interactor *", Level::Symbol),
    ("OFFICIAL_SYMBOL_*", Level::Symbol),
    ("Synonyms Interactor *", Level::Synonym),
    ("ALIASES_FOR_*", Level::Synonym),
    ("TREMBL Accessions Interactor *", Level::Reference),
    ("REFSEQ Accessions Interactor *", Level::Reference),
];

/// The columns that describe one of the two interactors.
struct Side {
    ids: Vec<usize>,
    taxon: Option<usize>,
    names: Vec<(usize, Level)>,
}

impl Side {
    fn new(table: &TableReader, letter: &str) -> Self {
        let find = |title: &str| table.position(&title.replace('*', letter));
        let names: Vec<(usize, Level)> =
            NAMES.iter().filter_map(|&(title, level)| Some((find(title)?, level))).collect();
        let symbols = names.iter().filter(|(_, level)| *level == Level::Symbol).map(|&(column, _)| column);
        Self {
            ids: IDS.into_iter().filter_map(find).chain(symbols).collect(),
            taxon: TAXA.into_iter().find_map(find),
            names,
        }
    }

    fn id<'a>(&self, row: &'a Row) -> &'a str {
        let mut ids = self.ids.iter().map(|&column| row.get(column));
        ids.find(|id| !id.is_empty() && *id != "-").unwrap_or_default()
    }
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    let system = table.column(SYSTEM)?;
    let sides = ["A", "B"].map(|letter| Side::new(table, letter));
    let width = sides.iter().filter_map(|side| side.taxon).fold(system, usize::max) + 1;
    table.for_each(|row| {
        row.require(width)?;
        if !contents.admits_taxa(sides.each_ref().map(|side| parse_taxon(row.get(side.taxon?)))) {
            return Ok(());
        }
        let pair = sides.each_ref().map(|side| {
            let id = side.id(row);
            if let Some(record) = contents.genes.start(id) {
                // TAB 1 writes Entrez gene 4087 as ETG4087.
                let entrez =
                    id.strip_prefix("ETG").filter(|number| mnet_tabular::spelling::is_digits(number));
                contents.genes.add(record, entrez.unwrap_or_default(), Level::Id);
                side.names
                    .iter()
                    .for_each(|&(column, level)| contents.genes.add(record, row.get(column), level));
            }
            id
        });
        let network = contents.channel(row, "biogrid", row.get(system))?;
        contents.link(row, network, pair, 1.0)
    })
}
