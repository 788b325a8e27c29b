//! Any table whose rows list names of one gene, NCBI's `gene_info` and STRING's `info` among them.

use std::collections::BTreeSet;

use super::edge_list::is_fraction;
use super::string_links::split_id;
use super::taxa::parse_taxon;
use super::{Contents, Fit, Format, Kind, Request, picked_columns};
use crate::identifiers::Level;
use crate::{Error, limits};
use mnet_tabular::read::{Row, TableReader, has_word};
use mnet_tabular::spelling::{fault, is_digits, is_formatted_number, without_decimal_zero};

pub const FORMAT: Format = Format {
    name: "identifiers",
    description: "a table of identifiers",
    serves: &[Kind::Aliases],
    recognise: |_| Fit::Fallback,
    read,
};

pub const KNOWN: Format = Format {
    name: "",
    recognise: |table| {
        let headers: [&[&str]; 4] = [
            &["GeneID", "Symbol", "Synonyms"],
            &["string_protein_id", "preferred_name"],
            &["string_protein_id", "symbol"],
            &["protein_external_id", "preferred_name"],
        ];
        Fit::Certain.when(headers.iter().any(|names| table.find_header(names)))
    },
    ..FORMAT
};

/// Columns that describe a gene without naming it.
const DESCRIPTIONS: [&str; 22] = [
    "tax",
    "organism",
    "species",
    "chrom",
    "location",
    "type",
    "description",
    "annotation",
    "designation",
    "full_name",
    "status",
    "date",
    "size",
    "length",
    "start",
    "end",
    "strand",
    "source",
    "group",
    "pubmed",
    "family",
    "note",
];

/// A column of names.
struct Column {
    index: usize,
    level: Level,
    /// UniProt parts its gene names by spaces.
    has_spaced_list: bool,
}

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let picked = picked_columns(table, request, 2..=usize::MAX, "two or more columns of names")?;
    let columns = describe_columns(table, picked.unwrap_or_else(|| naming_columns(table)));
    if columns.len() < 2 {
        return Err(table.error("a table of identifiers needs two columns of names or more"));
    }
    let taxon = ["tax_id", "taxon", "taxon_id"].into_iter().find_map(|title| table.position(title));
    contents.genes.are_distinct =
        ["GeneID", "hgnc_id"].iter().any(|title| table.position(title) == Some(columns[0].index));
    table.for_each(|row| {
        if !contents.admits_taxon(taxon.and_then(|column| parse_taxon(row.get(column)))) {
            return Ok(());
        }
        let is_key = |column: &&Column| !column.level.is_weak() && fault(row.get(column.index)).is_none();
        let Some(key) = columns.iter().find(is_key) else {
            contents.summary.drop("rows without an identifier or symbol", "");
            return Ok(());
        };
        let (record, _) = contents.genes.record(row.get(key.index), key.level);
        for column in &columns {
            for name in names(row.get(column.index), column) {
                if let Some(reason) = fault(name).filter(|_| name != "-" && !column.level.is_weak()) {
                    contents.summary.drop(reason, name);
                }
                contents.genes.add(record, name, column.level);
                contents.genes.add(record, without_prefix(name).unwrap_or_default(), column.level);
            }
        }
        check_size(row, contents)
    })
}

pub fn check_size(row: &Row, contents: &Contents) -> Result<(), Error> {
    let (limit, what) = if contents.genes.size() > limits::ALIASES {
        (limits::ALIASES, "names")
    } else if contents.genes.bytes() > limits::NAMES_BYTES {
        (limits::NAMES_BYTES, "bytes of names")
    } else {
        return Ok(());
    };
    Err(row.error(format!("past the limit of {limit} {what}; keep one species' rows")))
}

fn names<'a>(cell: &'a str, column: &Column) -> impl Iterator<Item = &'a str> {
    let (is_list, spaced) =
        (column.level != Level::Symbol && !is_formatted_number(cell), column.has_spaced_list);
    let parts = cell.split(move |letter| {
        letter == '|' || (is_list && matches!(letter, ',' | ';')) || (spaced && letter == ' ')
    });
    parts.flat_map(|part| part.split("///")).map(str::trim).filter(|name| !name.is_empty())
}

/// `Ensembl:ENSG00000121410` and `9606.ENSP00000262539` as other files write them. A bare number, as
/// from `MIM:138670`, would pass for an Entrez gene.
fn without_prefix(name: &str) -> Option<&str> {
    let plain =
        name.split_once(':').map(|(_, plain)| plain).filter(|plain| plain.len() > 5 && !is_digits(plain));
    plain.or_else(|| split_id(name).map(|(_, plain)| plain))
}

/// The columns that hold names, not categories, positions or prose.
fn naming_columns(table: &TableReader) -> Vec<usize> {
    let mut columns = table.columns();
    let is_narrow = columns.len() <= 3;
    let first = columns.first().copied();
    columns.retain(|&column| {
        let title = table.title(column);
        let cells: Vec<&str> = table
            .sample()
            .iter()
            .map(|row| without_decimal_zero(row.get(column)))
            .filter(|cell| fault(cell).is_none())
            .collect();
        let most = |test: fn(&str) -> bool| 2 * cells.iter().filter(|cell| test(cell)).count() > cells.len();
        let is_category = cells.len() >= 20
            && 20 * cells.iter().collect::<BTreeSet<_>>().len() <= cells.len()
            && Some(column) != first;
        let is_named = has_word(title, &["id", "entrez", "gene", "symbol", "synonym", "alias"]);
        let is_measure =
            most(is_fraction) || (most(is_digits) && !is_named && !is_narrow && Some(column) != first);
        let is_prose = most(|cell| cell.contains(' ') && !cell.contains([',', ';', '|', '/']))
            && !has_word(title, &["gene names", "synonym", "alias"]);
        !(has_word(title, &DESCRIPTIONS) || is_category || is_measure || is_prose)
    });
    // A rare kind of name may be empty in all of the first rows.
    let titles = table.header().into_iter().flat_map(|header| header.cells().enumerate());
    let rare: Vec<usize> = titles
        .filter(|(column, title)| {
            !columns.contains(column)
                && has_word(title, &["symbol", "synonym", "alias"])
                && !has_word(title, &DESCRIPTIONS)
        })
        .map(|(column, _)| column)
        .collect();
    columns.extend(rare);
    columns
}

/// Levels come from the titles. Without them, the first column that is spelled like symbols holds the
/// symbols, and later such columns synonyms.
fn describe_columns(table: &TableReader, columns: Vec<usize>) -> Vec<Column> {
    let by_title = |column: usize| match table.title(column) {
        title
            if has_word(title, &["synonym", "alias", "prev", "other", "former", "gene names"])
                && !has_word(title, &["primary"]) =>
        {
            Some(Level::Synonym)
        }
        title
            if has_word(
                title,
                &["symbol", "preferred", "primary", "gene name", "gene_name", "genename", "standard"],
            ) =>
        {
            Some(Level::Symbol)
        }
        title
            if has_word(
                title,
                &["id", "entrez", "ensembl", "uniprot", "accession", "xref", "locus", "orf", "systematic"],
            ) =>
        {
            Some(Level::Id)
        }
        _ => None,
    };
    let mut has_symbols = columns.iter().any(|&column| by_title(column) == Some(Level::Symbol));
    let describe = |index: usize| {
        let level = by_title(index).unwrap_or_else(|| {
            if table.mostly(|row| is_accession(without_decimal_zero(row.get(index)))) {
                Level::Id
            } else if table.sample().iter().any(|row| row.get(index).contains('|'))
                || std::mem::replace(&mut has_symbols, true)
            {
                Level::Synonym
            } else {
                Level::Symbol
            }
        });
        Column {
            index,
            level,
            has_spaced_list: level == Level::Synonym && has_word(table.title(index), &["gene names"]),
        }
    };
    columns.into_iter().map(describe).collect()
}

/// Whether `cell` is spelled like a database's identifier: with a long number, or as UniProt's or a yeast ORF.
fn is_accession(cell: &str) -> bool {
    let bytes = cell.as_bytes();
    let has_number = |length| bytes.windows(length).any(|run| run.iter().all(u8::is_ascii_digit));
    let is_uniprot = matches!(bytes.len(), 6 | 10) && bytes[1].is_ascii_digit() && bytes[5].is_ascii_digit();
    let is_orf = cell.starts_with('Y') && bytes.len() >= 7 && has_number(3);
    is_digits(cell) || has_number(5) || is_uniprot || is_orf
}
