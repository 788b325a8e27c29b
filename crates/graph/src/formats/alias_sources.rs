//! Tables with one alias a row and the source that it came from: STRING's, GeneMANIA's and UniProt's.

use mnet_tabular::read::Lines;
use mnet_tabular::{Error, Names};

use super::contents::{Contents, Request};
use crate::accessions::split_string_id;
use crate::identifiers::Level;
use crate::layout::Layout;

/// The level of a name by words in its source; the first line that fits counts.
const LEVELS: [(&[&str], Level); 5] = [
    (&["paralog", "trans_name"], Level::Reference),
    (&["synonym", "alias_symbol", "prev_symbol"], Level::Synonym),
    (
        &["hgnc_symbol", "biomart_hugo", "uniprot_gn_name", "gene name", "gene_name", "sgd_name"],
        Level::Symbol,
    ),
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
        let source = source.to_ascii_lowercase();
        LEVELS
            .iter()
            .find(|(words, _)| words.iter().any(|word| source.contains(word)))
            .map_or(Level::Reference, |&(_, level)| level)
    };
    if sources.contains('_') {
        sources.split(' ').map(of).min().unwrap_or(Level::Reference)
    } else {
        of(sources)
    }
}

pub fn read(lines: &mut Lines, layout: &Layout, _: &Request, contents: &mut Contents) -> Result<u64, Error> {
    let (mut sources, mut ranks) = (Names::default(), Vec::new());
    let [id, alias, source] = [0, 1, 2].map(|place| layout.columns[place].0);
    let rows = lines.for_each_row(&layout.sample, |row| {
        let (record, is_new) = contents.genes.record(row.get(id), Level::Id);
        if let Some((_, plain)) = split_string_id(row.get(id)).filter(|_| is_new) {
            contents.genes.add(record, plain, Level::Id);
        }
        // Names with spaces are descriptions, which no network or annotation uses.
        if !row.get(alias).contains(' ') {
            let source = sources.intern(row.get(source));
            if source as usize == ranks.len() {
                // UniProt has one entry for genes with the same protein, and gives each the names of all.
                let is_second_hand = sources.get(source).split(' ').all(|source| source.contains("UniProt"));
                ranks.push((level(sources.get(source)), is_second_hand));
            }
            match ranks[source as usize] {
                (level, true) if !level.is_weak() => {
                    contents.genes.add_second_hand(record, row.get(alias), level)
                }
                (level, _) => contents.genes.add(record, row.get(alias), level),
            }
        }
        contents.genes.check_size().map_err(|problem| row.error(problem))
    })?;
    contents.genes.settle();
    Ok(rows)
}
