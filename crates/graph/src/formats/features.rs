//! Genes and their features, such as domains. Each gene links to those that share its rarer ones.

use std::collections::BTreeSet;

use super::{Contents, Fit, Format, Kind, Request, gmt, picked_columns};
use crate::similarity::similar_pairs;
use crate::{Error, limits};
use mnet_tabular::read::{TableReader, has_word};
use mnet_tabular::spelling::{is_accession, shape};

pub const FORMAT: Format = Format {
    name: "features",
    description: "a gene-to-feature table",
    serves: &[Kind::Network],
    recognise,
    read,
};

const TITLES: [&str; 10] = [
    "feature",
    "domain",
    "pfam",
    "interpro",
    "prosite",
    "motif",
    "family",
    "phenotype",
    "pathway",
    "keyword",
];
const ACCESSIONS: [&str; 8] = ["PF", "IPR", "PS", "SSF", "SM", "PTHR", "MP:", "HP:"];

/// The genes' column and the features', where a title or well-known accessions tell. A table with two
/// columns of genes is a network, whatever else it says about them.
fn named_columns(table: &TableReader) -> Option<Vec<usize>> {
    let is_known = |cell: &str| {
        ACCESSIONS.iter().any(|prefix| cell.len() >= prefix.len() + 5 && is_accession(cell, prefix))
    };
    let holds_features = |&column: &usize| {
        has_word(table.title(column), &TITLES)
            || table.mostly(|row| features(row.get(column)).next().is_some_and(is_known))
    };
    let columns = table.columns();
    let (features, others): (Vec<usize>, Vec<usize>) =
        columns.iter().take(8).partition(|column| holds_features(column));
    let (&gene, &feature) = others.first().zip(features.first())?;
    columns[..2].contains(&feature).then(|| vec![gene, feature]).filter(|_| columns[..2].contains(&gene))
}

/// Two columns that hold different things, by their titles or their spelling.
fn recognise(table: &mut TableReader) -> Fit {
    if named_columns(table).is_some() {
        return Fit::Likely;
    }
    let [gene, feature] = table.columns()[..] else { return Fit::No };
    let cells = |column| table.sample().iter().map(move |row| row.get(column));
    let [gene_shapes, feature_shapes] =
        [gene, feature].map(|column| cells(column).map(shape).collect::<Vec<_>>());
    let alike = feature_shapes.iter().filter(|shape| gene_shapes.contains(shape)).count();
    let genes: BTreeSet<&str> = cells(gene).collect();
    let is_apart = genes.len() >= 20
        && 10 * alike < feature_shapes.len()
        && !cells(feature).any(|cell| genes.contains(cell));
    // Sorted edges can start with names of another spelling, but features are shared and of many spellings.
    let has_words = table.mostly(|row| row.get(feature).contains(['_', ' ']));
    Fit::Likely.when(is_apart && has_words)
}

/// UniProt lists a protein's domains in one cell.
fn features(cell: &str) -> impl Iterator<Item = &str> {
    let has_spaced_words = cell.split([';', '|', ',']).any(|part| part.trim().contains(' '));
    cell.split(move |letter| matches!(letter, ';' | '|') || (letter == ',' && !has_spaced_words))
        .map(str::trim)
        .filter(|part| !part.is_empty())
}

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let picked = picked_columns(table, request, 2..=2, "a gene and a feature")?;
    if picked.is_none() && (gmt::FORMAT.recognise)(table) != Fit::No {
        (gmt::FORMAT.read)(table, request, contents)?;
    } else {
        let [gene, feature, ..] =
            picked.or_else(|| named_columns(table)).unwrap_or_else(|| table.columns())[..]
        else {
            return Err(table.error("a gene-to-feature table needs two columns"));
        };
        table.for_each(|row| {
            let cell = row.get(feature);
            features(cell)
                .chain(cell.is_empty().then_some(""))
                .try_for_each(|id| contents.annotate(row, row.get(gene), id).map(drop))?;
            too_many_genes(contents).map_or(Ok(()), |problem| Err(row.error(problem)))
        })?;
    }
    if let Some(problem) = too_many_genes(contents) {
        return Err(table.error(problem));
    }
    // In order of name, so that neither ties nor rounding depend on the order of the rows.
    let ((genes, gene_ranks), (_, feature_ranks)) = (contents.proteins.ranking(), contents.terms.ranking());
    let mut pairs = std::mem::take(&mut contents.annotations);
    pairs.iter_mut().for_each(|pair| *pair = (gene_ranks[pair.0 as usize], feature_ranks[pair.1 as usize]));
    pairs.sort_unstable();
    pairs.dedup();
    contents.set_built_network(
        similar_pairs(&pairs, genes.len(), feature_ranks.len(), request.inputs.neighbours),
        &genes,
    );
    Ok(())
}

fn too_many_genes(contents: &Contents) -> Option<String> {
    (contents.proteins.len() > limits::COMPARED_GENES)
        .then(|| format!("past the limit of {} genes in a table of features", limits::COMPARED_GENES))
}
