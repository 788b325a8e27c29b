//! A matrix of genes by samples. Each gene links to those that correlate best with it.

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use super::contents::{Contents, Request};
use super::protein_columns::ProteinColumns;
use crate::layout::{Basis, FEWEST_SAMPLES, Layout, Role};
use crate::limits;
use crate::similarity::{correlated_pairs, standardise};

/// The rows that STAR adds to its counts. HTSeq's start with two underscores.
const SUMMARY_ROWS: [&str; 4] = ["N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"];
/// With fewer rows, a sample may by chance be constant or count the rows.
const FEWEST_JUDGED_ROWS: usize = 4;

pub fn read(
    lines: &mut Lines,
    layout: &Layout,
    request: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let (samples, gene) = (layout.all(Role::Value), ProteinColumns::new(layout, 0));
    let (mut genes, mut values, width) = (Vec::new(), Vec::new(), layout.row_width());
    let rows = lines.for_each_row(&layout.sample, |row| {
        width.check(row)?;
        let name = gene.name(row, &mut contents.genes);
        if SUMMARY_ROWS.contains(&name) || name.starts_with("__") {
            contents.summary.drop("rows that sum up reads", name);
        } else if let Some(protein) = contents.protein(row, name)? {
            if genes.len() >= limits::COMPARED_GENES {
                return Err(
                    row.error(format!("past the limit of {} genes in a matrix", limits::COMPARED_GENES))
                );
            }
            genes.push(protein);
            for &column in &samples {
                values.push(row.optional_number(column, "expression value")?.unwrap_or(f32::NAN));
            }
        }
        Ok(())
    })?;

    let is_judged = layout.basis == Basis::Judged && genes.len() >= FEWEST_JUDGED_ROWS;
    let (kept, unmeasured): (Vec<usize>, Vec<usize>) = (0..samples.len())
        .partition(|&place| !is_judged || is_measured(values[place..].iter().step_by(samples.len()), rows));
    contents.summary.left_out.extend(unmeasured.iter().map(|&place| layout.sample.label(samples[place])));
    if kept.len() < FEWEST_SAMPLES {
        return Err(layout
            .sample
            .error(format!("correlations need {FEWEST_SAMPLES} samples that vary; it has {}", kept.len())));
    }

    // In order of name, so that ties do not depend on the order of the rows.
    let mut order: Vec<(u32, &[f32])> = genes.into_iter().zip(values.chunks(samples.len())).collect();
    order.sort_by_key(|&(gene, _)| contents.proteins.get(gene));
    let (mut genes, mut profiles) = (Vec::new(), Vec::with_capacity(order.len() * kept.len()));
    for (gene, row) in order {
        let (name, start) = (contents.proteins.get(gene), profiles.len());
        profiles.extend(kept.iter().map(|&place| row[place]));
        let known = profiles[start..].iter().filter(|value| !value.is_nan()).count();
        if known < FEWEST_SAMPLES.max(kept.len().div_ceil(2)) {
            contents.summary.drop("genes with too few values", name);
        } else if !standardise(&mut profiles[start..]) {
            contents.summary.drop("genes whose values never vary", name);
        } else {
            if known < kept.len() {
                contents.summary.change("genes with their mean in place of missing values", name);
            }
            genes.push(gene);
        }
        profiles.truncate(genes.len() * kept.len());
    }
    drop(values);
    contents.set_built_network(correlated_pairs(&profiles, kept.len(), request.inputs.neighbours), &genes);
    Ok(rows)
}

/// Whether a column varies, and is not the numbers of the file's `rows` in some order.
fn is_measured<'a>(mut values: impl Iterator<Item = &'a f32> + Clone, rows: u64) -> bool {
    let first = values.clone().next().map(|value| value.to_bits());
    let mut seen = foldhash::HashSet::default();
    let is_new_number = |value: &f32| {
        value.fract() == 0.0 && (0.0..=rows as f32).contains(value) && seen.insert(value.to_bits())
    };
    values.clone().any(|value| Some(value.to_bits()) != first) && !(rows >= 8 && values.all(is_new_number))
}
