//! Genes and their features, such as domains. Each gene links to those that share its rarer ones.

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use super::contents::{Contents, Request};
use super::{gmt, labels};
use crate::layout::{Layout, Role};
use crate::limits;
use crate::similarity::similar_pairs;

pub fn read(
    lines: &mut Lines,
    layout: &Layout,
    request: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let rows = match layout.columns[..] {
        [(_, Role::Term, _)] => gmt::read(lines, layout, request, contents)?,
        _ => lines.for_each_row(&layout.sample, |row| {
            match layout.columns[..] {
                [(gene, ..), ref features @ ..] => features.iter().try_for_each(|&(column, role, _)| {
                    let cell = row.get(column).trim_end_matches(';');
                    labels::for_each_term(cell, role, |id| {
                        contents.annotate(row, row.get(gene), id).map(drop)
                    })
                })?,
                // GeneMANIA's attributes: a gene, a description and its features.
                [] => {
                    row.cells().skip(2).try_for_each(|id| contents.annotate(row, row.get(0), id).map(drop))?
                }
            }
            too_many_genes(contents).map_or(Ok(()), |problem| Err(row.error(problem)))
        })?,
    };
    if let Some(problem) = too_many_genes(contents) {
        return Err(layout.sample.error(problem));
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
    Ok(rows)
}

fn too_many_genes(contents: &Contents) -> Option<String> {
    (contents.proteins.len() > limits::COMPARED_GENES)
        .then(|| format!("past the limit of {} genes in a table of features", limits::COMPARED_GENES))
}
