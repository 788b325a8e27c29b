//! Tables with one alias a row and the source that it came from: STRING's and GeneMANIA's.

use super::string_links::split_id;
use super::{Contents, Fit, Format, Kind, Request, id_table};
use crate::identifiers::Level;
use crate::{Error, Names};
use mnet_tabular::read::{TableReader, has_word};

pub const STRING: Format = Format {
    name: "string-aliases",
    description: "STRING's aliases",
    serves: &[Kind::Aliases],
    recognise: |table| {
        let has_old_header =
            table.top().next().is_some_and(|line| line.starts_with("## string_protein_id ## alias"));
        Fit::Certain.when(has_old_header || table.find_header(&["string_protein_id", "alias", "source"]))
    },
    read,
};

/// GeneMANIA ships this among its networks, so `--network` takes it too.
pub const GENEMANIA: Format = Format {
    name: "genemania-identifiers",
    description: "GeneMANIA's identifiers",
    serves: &[Kind::Aliases, Kind::Network],
    recognise: |table| Fit::Certain.when(table.find_header(&["Preferred_Name", "Name", "Source"])),
    read,
};

/// The level of a name by words in its source; the first line that fits counts.
const LEVELS: [(&[&str], Level); 5] = [
    (&["paralog", "trans_name"], Level::Reference),
    (&["synonym", "alias_symbol", "prev_symbol"], Level::Synonym),
    (&["hgnc_symbol", "biomart_hugo", "uniprot_gn_name", "gene name"], Level::Symbol),
    (
        &[
            "uniprot_ac",
            "uniprot id",
            "geneid",
            "gene id",
            "entrez_id",
            "ensembl_gene",
            "hgnc_id",
            "sgd_id",
            "orderedlocus",
            "dr_sgd",
            "dr_mgi",
            "dr_flybase",
        ],
        Level::Id,
    ),
    (&["kegg_name", "orfnames", "ensembl_uniprot", "uniprot_id"], Level::Synonym),
];

/// Older STRING files list several sources in a cell.
fn level(sources: &str) -> Level {
    let of = |source: &str| {
        LEVELS.iter().find(|(words, _)| has_word(source, words)).map_or(Level::Reference, |&(_, level)| level)
    };
    if sources.contains('_') {
        sources.split(' ').map(of).min().unwrap_or(Level::Reference)
    } else {
        of(sources)
    }
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    contents.is_companion = true;
    let (mut sources, mut levels) = (Names::default(), Vec::new());
    let [id, alias, source] = table.columns().first_chunk().copied().unwrap_or([0, 1, 2]);
    table.for_each(|row| {
        let (record, is_new) = contents.genes.record(row.get(id), Level::Id);
        if let Some((_, plain)) = split_id(row.get(id)).filter(|_| is_new) {
            contents.genes.add(record, plain, Level::Id);
        }
        // Names with spaces are descriptions, which no network or annotation uses.
        if !row.get(alias).contains(' ') {
            let source = sources.intern(row.get(source));
            if source as usize == levels.len() {
                levels.push(level(sources.get(source)));
            }
            contents.genes.add(record, row.get(alias), levels[source as usize]);
        }
        id_table::check_size(row, contents)
    })
}
