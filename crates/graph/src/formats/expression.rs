//! A matrix of genes by samples. Each gene links to those that correlate best with it.

use std::collections::BTreeSet;

use super::edge_list::is_fraction;
use super::{Contents, Fit, Format, Kind, Request, picked_columns};
use crate::similarity::{correlated_pairs, standardise};
use crate::{Error, limits};
use mnet_tabular::read::{TableReader, has_word, is_missing, is_number};

pub const FORMAT: Format = Format {
    name: "expression",
    description: "an expression matrix",
    serves: &[Kind::Network],
    recognise,
    read,
};

/// With two samples every correlation is 1 or -1.
const FEWEST_SAMPLES: usize = 3;
/// Numeric columns that counting tools put before the samples.
const NOT_SAMPLES: [&str; 8] =
    ["start", "end", "length", "chr", "chromosome", "gweight", "entrez", "entrezid"];

/// The columns in use, the genes' first. That is the first one, unless it holds measurements.
fn columns(table: &TableReader) -> Vec<usize> {
    let mut columns = table.columns();
    let has_fractions =
        |column: usize| table.sample().iter().take(50).any(|row| is_fraction(row.get(column)));
    let is_text =
        |&column: &usize| table.mostly(|row| !is_number(row.get(column)) && !is_missing(row.get(column)));
    if columns.first().is_some_and(|&first| has_fractions(first))
        && let Some(place) = columns.iter().position(is_text)
    {
        columns[..=place].rotate_right(1);
    }
    columns
}

fn sample_columns(table: &TableReader) -> Vec<usize> {
    let rows = &table.sample()[..table.sample().len().min(50)];
    let is_numeric = |&column: &usize| {
        let cells = || rows.iter().map(|row| row.get(column));
        2 * cells().filter(|cell| is_number(cell) || is_missing(cell)).count() > rows.len()
    };
    let is_sample = |&column: &usize| {
        let title = table.title(column);
        !NOT_SAMPLES.iter().any(|name| title.eq_ignore_ascii_case(name)) && !has_word(title, &["entrez_gene"])
    };
    columns(table).into_iter().skip(1).filter(is_numeric).filter(is_sample).collect()
}

/// A name and then numbers, with each name in one row. A table of edges has a second name, or repeats its first.
fn recognise(table: &mut TableReader) -> Fit {
    let (columns, samples) = (columns(table), sample_columns(table));
    if samples.len() < FEWEST_SAMPLES {
        return Fit::No;
    }
    let names = |column: usize| table.sample().iter().map(|row| row.get(column)).collect::<BTreeSet<_>>();
    let is_distinct = 4 * names(columns[0]).len() >= 3 * table.sample().len();
    let second = table.title(columns[1]);
    let is_described = has_word(second, &["description", "name", "symbol", "chr", "identifier", "entrez"])
        && !second.ends_with(['2', 'B', 'b']);
    let holds_values = samples[0] == columns[1]
        && !(mnet_tabular::read::is_column_name(second)
            || (table.header().is_none()
                && table.mostly(|row| mnet_tabular::spelling::is_digits(row.get(columns[0])))
                && columns.len() < 8));
    let has_weight = columns.iter().any(|&column| {
        has_word(table.title(column), &["score", "weight"]) && !has_word(table.title(column), &["gweight"])
    });
    Fit::Likely.when(is_distinct && !has_weight && (holds_values || is_described))
}

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let picked = picked_columns(table, request, 2..=usize::MAX, "the gene and then its samples")?;
    let (gene, samples) = match picked {
        Some(columns) => (columns[0], columns[1..].to_vec()),
        None => (columns(table).first().copied().unwrap_or(0), sample_columns(table)),
    };
    if samples.len() < FEWEST_SAMPLES {
        return Err(table.error(format!(
            "correlations need {FEWEST_SAMPLES} columns of numbers or more; it has {}",
            samples.len()
        )));
    }
    let (mut genes, mut profiles, mut profile) = (Vec::new(), Vec::new(), Vec::new());
    table.for_each(|row| {
        profile.clear();
        for &column in &samples {
            profile.push(row.optional_number(column, "expression value")?.unwrap_or(f32::NAN));
        }
        let (name, known) = (row.get(gene), profile.iter().filter(|value| !value.is_nan()).count());
        if known < FEWEST_SAMPLES.max(samples.len().div_ceil(2)) {
            contents.summary.drop("genes with too few values", name);
        } else if !standardise(&mut profile) {
            contents.summary.drop("genes whose values never vary", name);
        } else if let Some(protein) = contents.protein(row, name)? {
            if genes.len() >= limits::COMPARED_GENES {
                return Err(
                    row.error(format!("past the limit of {} genes in a matrix", limits::COMPARED_GENES))
                );
            }
            if known < samples.len() {
                contents.summary.change("genes with their mean in place of missing values", name);
            }
            genes.push(protein);
            profiles.extend_from_slice(&profile);
        }
        Ok(())
    })?;

    // In order of name, so that ties do not depend on the order of the rows.
    let mut rows: Vec<(u32, &[f32])> = genes.into_iter().zip(profiles.chunks(samples.len())).collect();
    rows.sort_by_key(|&(gene, _)| contents.proteins.get(gene));
    let (genes, sorted): (Vec<u32>, Vec<&[f32]>) = rows.into_iter().unzip();
    let sorted = sorted.concat();
    drop(profiles);
    contents.set_built_network(correlated_pairs(&sorted, samples.len(), request.inputs.neighbours), &genes);
    Ok(())
}
