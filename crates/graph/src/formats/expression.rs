//! A matrix of genes by samples. Each gene links to those that correlate best with it.

use std::path::Path;

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use super::contents::{Contents, Request};
use super::protein_columns::ProteinColumns;
use crate::layout::{Basis, FEWEST_SAMPLES, Layout, Role};
use crate::limits;
use crate::similarity::{correlated_pairs, sparse_correlated_pairs, standardise};
use crate::sparse::{Sparse, from_rows, row_entries, row_parts};

/// The rows that STAR adds to its counts. HTSeq's start with two underscores.
const SUMMARY_ROWS: [&str; 4] = ["N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"];
const NEVER_VARY: &str = "genes whose values never vary";
/// Dense products are the faster when more than one value in this many is not zero.
const DENSE_FROM: usize = 8;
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

    let profiles =
        genes.into_iter().zip(values.chunks(samples.len()).map(|row| kept.iter().map(|&place| row[place])));
    let (genes, profiles) = standardised(profiles.collect(), kept.len(), contents);
    drop(values);
    contents.set_built_network(correlated_pairs(&profiles, kept.len(), request.inputs.neighbours), &genes);
    Ok(rows)
}

/// The genes that can be correlated, and their profiles. They are in order of name, so that ties do not depend
/// on the order of the rows.
fn standardised(
    mut rows: Vec<(u32, impl Iterator<Item = f32>)>,
    samples: usize,
    contents: &mut Contents,
) -> (Vec<u32>, Vec<f32>) {
    rows.sort_by_key(|&(gene, _)| contents.proteins.get(gene));
    let (mut genes, mut profiles) = (Vec::new(), Vec::with_capacity(rows.len() * samples));
    for (gene, row) in rows {
        let (name, start) = (contents.proteins.get(gene), profiles.len());
        profiles.extend(row);
        let known = profiles[start..].iter().filter(|value| !value.is_nan()).count();
        if known < FEWEST_SAMPLES.max(samples.div_ceil(2)) {
            contents.summary.drop("genes with too few values", name);
        } else if !standardise(&mut profiles[start..]) {
            contents.summary.drop(NEVER_VARY, name);
        } else {
            if known < samples {
                contents.summary.change("genes with their mean in place of missing values", name);
            }
            genes.push(gene);
        }
        profiles.truncate(genes.len() * samples);
    }
    (genes, profiles)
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

/// An expression matrix in memory, genes by samples. NaN marks a missing value.
#[derive(Clone, Debug)]
pub struct Expression {
    genes: Vec<String>,
    samples: usize,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    Dense(Vec<f32>),
    Sparse(Sparse),
}

impl Expression {
    /// `values` holds one gene's samples after another's.
    pub fn dense(genes: Vec<String>, values: Vec<f32>) -> Result<Self, Error> {
        let samples = values.len() / genes.len().max(1);
        Self::check(&genes, genes.len() * samples == values.len(), samples, &values)?;
        Ok(Self { genes, samples, values: Values::Dense(values) })
    }

    /// What `values` does not store is 0.
    pub fn sparse(genes: Vec<String>, values: Sparse) -> Result<Self, Error> {
        Self::check(&genes, genes.len() == values.rows(), values.cols(), values.data())?;
        Ok(Self { genes, samples: values.cols(), values: Values::Sparse(values.into_csr()) })
    }

    fn check(genes: &[String], fits: bool, samples: usize, values: &[f32]) -> Result<(), Error> {
        let most = limits::COMPARED_GENES;
        Err(Error::setting(match () {
            () if !fits => {
                format!("an expression matrix has not a row for each of its {} genes", genes.len())
            }
            () if samples < FEWEST_SAMPLES => {
                format!("correlations need {FEWEST_SAMPLES} samples or more, not {samples}")
            }
            () if genes.len() > most => format!("an expression matrix is past the limit of {most} genes"),
            () if values.iter().any(|value| value.is_infinite()) => "an expression value is infinite".into(),
            () => return Ok(()),
        }))
    }

    /// Its network, as if it were the file `path`.
    pub(crate) fn read(&self, path: &Path, request: &Request) -> Result<Contents, Error> {
        let (mut contents, samples, wanted) =
            (Contents::new(path, request), self.samples, request.inputs.neighbours);
        (contents.summary.format, contents.summary.rows) =
            ("an expression matrix".into(), self.genes.len() as u64);
        let mut rows = Vec::new();
        for (row, name) in self.genes.iter().enumerate() {
            let gene = contents.protein_named(name).map_err(|problem| Error::in_file(path, problem))?;
            rows.extend(gene.map(|gene| (gene, row)));
        }
        let (genes, profiles) = match &self.values {
            Values::Dense(values) => {
                let profile =
                    |(gene, row): (u32, usize)| (gene, values[row * samples..][..samples].iter().copied());
                standardised(rows.into_iter().map(profile).collect(), samples, &mut contents)
            }
            Values::Sparse(values)
                if DENSE_FROM * values.nnz() > rows.len() * samples
                    || values.data().iter().any(|it| it.is_nan()) =>
            {
                let profile = |(gene, row)| {
                    let mut entries = row_entries(values, row).peekable();
                    (
                        gene,
                        (0..samples)
                            .map(move |sample| entries.next_if(|it| it.0 == sample).map_or(0.0, |it| it.1)),
                    )
                };
                standardised(rows.into_iter().map(profile).collect(), samples, &mut contents)
            }
            Values::Sparse(values) => {
                rows.sort_by_key(|&(gene, _)| contents.proteins.get(gene));
                let is_flat = |&mut (_, row): &mut (u32, usize)| {
                    let stored = row_parts(values, row).1;
                    stored.iter().all(|&value| value == if stored.len() == samples { stored[0] } else { 0.0 })
                };
                rows.extract_if(.., is_flat)
                    .for_each(|(gene, _)| contents.summary.drop(NEVER_VARY, contents.proteins.get(gene)));
                let varying = from_rows(samples, rows.iter().map(|&(_, row)| row_entries(values, row)));
                let genes: Vec<u32> = rows.iter().map(|&(gene, _)| gene).collect();
                contents.set_built_network(sparse_correlated_pairs(&varying, wanted), &genes);
                return Ok(contents);
            }
        };
        contents.set_built_network(correlated_pairs(&profiles, samples, wanted), &genes);
        Ok(contents)
    }
}
