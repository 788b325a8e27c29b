//! Any table whose rows list names of one gene, NCBI's `gene_info` and STRING's `info` among them.

use mnet_tabular::Error;
use mnet_tabular::read::Lines;
use mnet_tabular::spelling::{fault, is_digits, is_formatted_number};

use super::contents::{Contents, Request};
use crate::accessions::{is_probe, split_string_id};
use crate::identifiers::Level;
use crate::layout::{Basis, Layout, Role};
use crate::taxa::parse_taxon;

/// A column of names.
struct Column {
    index: usize,
    level: Level,
    /// UniProt separates its gene names by spaces.
    has_spaced_list: bool,
    /// Or transcripts, of which a gene has several.
    has_probes: bool,
}

pub fn read(lines: &mut Lines, layout: &Layout, _: &Request, contents: &mut Contents) -> Result<u64, Error> {
    let (sample, taxon) = (&layout.sample, layout.first(Role::Taxon));
    let is_array = ["GB_ACC", "GB_LIST", "SPOT_ID"].iter().any(|title| sample.position(title).is_some());
    let describe = |&(index, role, _): &(usize, Role, usize)| {
        let (Role::Alias(level), title) = (role, sample.title(index)) else { return None };
        let has_probes = title.has("probe probeset transcript")
            || (is_array && title.is(&["id"]))
            || sample.holds(index, is_probe);
        Some(Column {
            index,
            level,
            has_spaced_list: level.is_weak() && title.has("gene") && title.has("name"),
            has_probes,
        })
    };
    let columns: Vec<Column> = layout.columns.iter().filter_map(describe).collect();
    let names_gene = |column: &&Column| {
        !column.has_probes
            && (column.level == Level::Symbol
                || (column.level == Level::Id
                    && (sample.title(column.index).has("gene entrez") || !sample.is_titled())))
    };
    let gene_columns: Vec<usize> = columns.iter().filter(names_gene).map(|column| column.index).collect();
    contents.genes.are_distinct =
        ["GeneID", "hgnc_id"].iter().any(|title| sample.position(title) == Some(columns[0].index))
            || (layout.basis == Basis::Known && sample.header().is_none());
    lines.for_each_row(sample, |row| {
        if !contents.admits_taxon(taxon.and_then(|column| parse_taxon(row.get(column)))) {
            return Ok(());
        }
        let is_key = |column: &&Column| !column.level.is_weak() && fault(row.get(column.index)).is_none();
        let Some(key) = columns.iter().find(is_key) else {
            contents.summary.drop("rows without an identifier or symbol", "");
            return Ok(());
        };
        let (record, _) = contents.genes.record(row.get(key.index), key.level);
        let gene = gene_columns.iter().map(|&column| row.get(column)).find(|gene| is_name(gene));
        for column in &columns {
            let cell = row.get(column.index);
            // A probe of several genes must not take their names from the probes of one.
            let level = if cell.contains("///") { column.level.max(Level::Synonym) } else { column.level };
            for name in names(cell, column) {
                if let Some(reason) = fault(name).filter(|_| name != "-" && !level.is_weak()) {
                    contents.summary.drop(reason, name);
                }
                contents.genes.add(record, name, level);
                contents.genes.add(record, without_prefix(name).unwrap_or_default(), level);
                if let Some(gene) = gene.filter(|_| column.has_probes && is_name(name)) {
                    contents.genes.add_probe(name, gene);
                }
            }
        }
        contents.genes.check_size().map_err(|problem| row.error(problem))
    })
}

/// Array makers write `---`, and R `NA`, where a probe has no gene.
fn is_name(cell: &str) -> bool {
    fault(cell).is_none() && !["---", "NA"].contains(&cell)
}

fn names<'a>(cell: &'a str, column: &Column) -> impl Iterator<Item = &'a str> {
    let (is_list, spaced) =
        (column.level != Level::Symbol && !is_formatted_number(cell), column.has_spaced_list);
    let parts = cell.split(move |letter| {
        letter == '|' || (is_list && matches!(letter, ',' | ';')) || (spaced && letter == ' ')
    });
    parts.flat_map(|part| part.split("///")).map(str::trim).filter(|name| !name.is_empty() && *name != "---")
}

/// `Ensembl:ENSG00000121410` and `9606.ENSP00000262539` as other files write them. A bare number, as
/// from `MIM:138670`, would pass for an Entrez gene.
fn without_prefix(name: &str) -> Option<&str> {
    let plain =
        name.split_once(':').map(|(_, plain)| plain).filter(|plain| plain.len() > 5 && !is_digits(plain));
    plain.or_else(|| split_string_id(name).map(|(_, plain)| plain))
}
