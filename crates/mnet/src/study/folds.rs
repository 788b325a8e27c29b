//! Which labelled proteins are held out when.

use std::collections::BTreeMap;
use std::path::Path;

use mnet_graph::sparse::filled_rows;
use mnet_graph::{Dataset, Labels};
use mnet_metrics::k_fold;
use mnet_tabular::read::Opener;
use serde::{Deserialize, Serialize};

use crate::config::{FoldsConfig, MAX_FOLDS};
use crate::error::Error;

/// One fold's test proteins. All other labelled proteins are trained on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub repeat: u32,
    pub fold: u32,
    /// Ascending and not empty.
    pub test: Vec<u32>,
}

/// The folds of each aspect.
pub(crate) fn of_aspects(
    dataset: &Dataset,
    config: &FoldsConfig,
    seed: u64,
    open: Opener,
) -> Result<Vec<Vec<Split>>, Error> {
    config.check()?;
    dataset.check().map_err(|why| Error::InvalidDataset(why.to_string()))?;
    let aspects = dataset.aspects.iter();
    let splits: Vec<Vec<Split>> = match &config.file {
        Some(path) => {
            let fold_of = mnet_graph::read_folds_from(open(path)?, &dataset.proteins)?;
            aspects.map(|labels| given(labels, &fold_of, path)).collect::<Result<_, _>>()?
        }
        None => aspects.map(|labels| seeded(labels, config, seed)).collect::<Result<_, _>>()?,
    };
    // Now, and not after the first fit.
    for (labels, splits) in dataset.aspects.iter().zip(&splits) {
        splits
            .iter()
            .try_for_each(|split| mnet_solver::check_score_count(split.test.len(), labels.terms.len()))?;
    }
    Ok(splits)
}

/// A sentence for each aspect with labelled proteins that are in none of its `splits`.
pub(crate) fn untested_notes(dataset: &Dataset, splits: &[Vec<Split>]) -> Vec<String> {
    let note = |(labels, splits): (&Labels, &Vec<Split>)| {
        let tested: usize =
            splits.iter().filter(|split| split.repeat == 1).map(|split| split.test.len()).sum();
        let untested = filled_rows(&labels.members).len().saturating_sub(tested);
        (untested > 0).then(|| {
            format!("{}: {untested} labelled proteins have no fold, and are only trained on", labels.aspect)
        })
    };
    dataset.aspects.iter().zip(splits).filter_map(note).collect()
}

fn seeded(
    labels: &Labels,
    &FoldsConfig { count, repeats, .. }: &FoldsConfig,
    seed: u64,
) -> Result<Vec<Split>, Error> {
    let (aspect, proteins) = (&labels.aspect, filled_rows(&labels.members));
    if proteins.len() < count {
        return Err(Error::unanswerable(format!(
            "{aspect} has {} labelled proteins, too few for {count} folds",
            proteins.len()
        )));
    }
    let repeat = |repeat| {
        (1..).zip(k_fold(&proteins, count, seed, repeat)).map(move |(fold, test)| Split {
            repeat,
            fold,
            test,
        })
    };
    Ok((1..=repeats as u32).flat_map(repeat).collect())
}

/// The folds that the file at `path` gives. A protein without one is only ever trained on.
fn given(labels: &Labels, fold_of: &[Option<u32>], path: &Path) -> Result<Vec<Split>, Error> {
    let mut tests: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for protein in filled_rows(&labels.members) {
        if let Some(fold) = fold_of[protein as usize] {
            tests.entry(fold).or_default().push(protein);
        }
    }
    let problem = match tests.len() {
        folds @ ..2 => format!(
            "spreads the labelled proteins of {} over {folds} folds; at least 2 are needed",
            labels.aspect
        ),
        folds if folds > MAX_FOLDS => format!("names {folds} folds, past the limit of {MAX_FOLDS}"),
        _ => return Ok(tests.into_iter().map(|(fold, test)| Split { repeat: 1, fold, test }).collect()),
    };
    Err(Error::unanswerable(format!("{} {problem}", path.display())))
}
