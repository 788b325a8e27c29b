//! Tables whose rows list names of one gene.

use mnet_tabular::Error;
use mnet_tabular::read::Sample;
use mnet_tabular::spelling::{is_digits, without_decimal_zero};

use super::role::{Layout, Reader, Role, wrong_count};
use crate::accessions::{is_probe, is_uniprot};
use crate::identifiers::Level;

/// Columns that describe a gene without naming it.
const DESCRIPTIONS: &str = "tax taxon taxid organism species chr chrom chromosome location type biotype description \
    annotation designation full status date size length start end strand source group pubmed family note title \
    index row go ontology";
const SYNONYMS: &str = "synonym alias aliases prev previous other former";
const IDS: &str =
    "id entrez ensembl uniprot accession acc xref dbxref locus orf systematic probe probeset entry refseq";

pub fn judge(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    if picked.is_empty() && sample.width() == 3 && sample.has_fractions(2) && sample.share_names(0, 1) {
        return Err(Error::wrong_kind(sample.path(), "an edge list", "a table of identifiers"));
    }
    identifiers(sample, picked)
}

pub fn identifiers(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let mut columns = if picked.is_empty() { naming_columns(sample) } else { picked.into() };
    if columns.len() < 2 {
        let problem = sample.error("a table of identifiers needs two columns of names or more");
        return Err(if picked.is_empty() {
            problem
        } else {
            wrong_count(sample, "two or more columns of names")
        });
    }
    if sample.is_titled() && picked.is_empty() {
        // A row's first identifier is its key, so the order must not be the file's.
        columns.sort_by_key(|&column| {
            let title = sample.title(column);
            let keys = ["id", "string protein external id", "gene id", "hgnc id"];
            (
                !keys.iter().any(|key| title.is(&[key]) && title.has("id")),
                !title.has("gene"),
                title.words().count(),
                title,
            )
        });
    }
    // Without titles, the first column that is spelled like symbols holds the symbols, and later ones synonyms.
    let mut has_symbols = columns.iter().any(|&column| titled_level(sample, column) == Some(Level::Symbol));
    let mut layout = Layout::new("a table of identifiers", Reader::Identifiers, sample);
    for column in columns {
        let level = titled_level(sample, column).unwrap_or_else(|| {
            if sample.holds(column, |cell| is_identifier(without_decimal_zero(cell))) {
                Level::Id
            } else if sample.cells(column).any(|cell| cell.contains('|'))
                || std::mem::replace(&mut has_symbols, true)
            {
                Level::Synonym
            } else {
                Level::Symbol
            }
        });
        layout = layout.with(Role::Alias(level), [column]);
    }
    if sample.is_titled() && picked.is_empty() {
        layout.columns.sort_by_key(|column| column.1 != Role::Alias(Level::Id));
    }
    let is_taxon = |&column: &usize| {
        sample.title(column).is(&["tax taxon taxid id ncbi"]) && sample.title(column).has("tax taxon taxid")
    };
    Ok(layout.with(Role::Taxon, sample.columns().into_iter().find(is_taxon)))
}

fn titled_level(sample: &Sample, column: usize) -> Option<Level> {
    let title = sample.title(column);
    let has_names = title.has("gene") && title.words().any(|word| word == "names");
    if (title.has(SYNONYMS) || has_names) && !title.has("primary") {
        Some(Level::Synonym)
    } else if title.has("symbol preferred primary standard") || (title.has("gene") && title.has("name")) {
        Some(Level::Symbol)
    } else {
        title.has(IDS).then_some(Level::Id)
    }
}

/// The columns that hold names, not row numbers, categories, positions or prose.
fn naming_columns(sample: &Sample) -> Vec<usize> {
    let mut columns = sample.columns();
    let (is_narrow, first) = (columns.len() <= 3, columns[0]);
    columns.retain(|&column| {
        let (title, cells) = (sample.title(column), sample.cells(column).count());
        let is_named = titled_level(sample, column).is_some()
            || title.is_name()
            || (!sample.is_titled() && column == first);
        let is_category = (cells >= 20 && 20 * sample.distinct(column).len() <= cells)
            || (sample.is_titled() && sample.is_constant(column));
        let is_count = sample.holds_integers(column)
            && !sample.is_index(column)
            && (!is_narrow || title.is_weight() || title.is_remark());
        let is_list = titled_level(sample, column) == Some(Level::Synonym);
        let is_prose = sample
            .holds(column, |cell| cell.contains(' ') && !cell.contains([',', ';', '|', '/']))
            && !is_list;
        let is_other = title.has(DESCRIPTIONS)
            || sample.has_fractions(column)
                && !sample.holds(column, |cell| is_digits(without_decimal_zero(cell)))
            || is_prose;
        !is_other && (is_named || !(is_category || is_count || cells == 0))
    });
    if columns.len() > 2 {
        columns.retain(|&column| !sample.is_index(column));
    }
    columns
}

/// Whether `cell` is spelled like a database's identifier: with a long number, or as UniProt's or a yeast ORF.
fn is_identifier(cell: &str) -> bool {
    let has_number = |length| cell.as_bytes().windows(length).any(|run| run.iter().all(u8::is_ascii_digit));
    let is_orf = cell.starts_with('Y') && cell.len() >= 7 && has_number(3);
    is_digits(cell) || has_number(5) || is_uniprot(cell) || is_orf || is_probe(cell)
}
