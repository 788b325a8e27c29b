//! Which labelled proteins are held out when.

use std::collections::BTreeMap;
use std::path::Path;

use mnet_graph::{Dataset, Labels, Opener, Sparse};
use mnet_solver::{Scores, indicator_matrix, row_indices};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::config::MAX_FOLDS;
use crate::{Error, FoldsConfig};

/// One fold's test proteins. All other labelled proteins are trained on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub repeat: u32,
    pub fold: u32,
    /// Ascending and not empty.
    pub test: Vec<u32>,
}

impl Split {
    /// The test proteins' rows of `members`.
    pub fn truth(&self, members: &Sparse) -> Sparse {
        let rows = self.test.iter().map(|&protein| row_indices(members, protein as usize).iter().copied());
        indicator_matrix(members.cols(), rows)
    }
}

pub(crate) fn labelled(members: &Sparse) -> Vec<u32> {
    (0..members.rows() as u32).filter(|&protein| !row_indices(members, protein as usize).is_empty()).collect()
}

/// Deals the shuffled `proteins` out to `count` folds, of which there must be no more than proteins.
pub(crate) fn deal(
    proteins: &[u32],
    count: usize,
    seed: u64,
    repeat: u32,
) -> impl Iterator<Item = Split> + use<> {
    let mut shuffled = proteins.to_vec();
    shuffled.shuffle(&mut mnet_learn::generator(seed, &format!("folds {repeat}")));
    (0..count).map(move |fold| {
        let mut test: Vec<u32> = shuffled[fold..].iter().step_by(count).copied().collect();
        test.sort_unstable();
        Split { repeat, fold: fold as u32 + 1, test }
    })
}

/// The folds of each aspect.
pub(crate) fn of_aspects(
    dataset: &Dataset,
    config: &FoldsConfig,
    seed: u64,
    open: Opener,
) -> Result<Vec<Vec<Split>>, Error> {
    config.check()?;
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
        splits.iter().try_for_each(|split| Scores::check_size(split.test.len(), labels.terms.len()))?;
    }
    Ok(splits)
}

/// For each aspect, how many labelled proteins are in none of its `splits`.
pub(crate) fn untested<'a>(
    dataset: &'a Dataset,
    splits: &[Vec<Split>],
) -> impl Iterator<Item = (&'a str, usize)> {
    dataset.aspects.iter().zip(splits).map(|(labels, splits)| {
        let tested: usize =
            splits.iter().filter(|split| split.repeat == 1).map(|split| split.test.len()).sum();
        (labels.aspect.as_str(), labelled(&labels.members).len() - tested)
    })
}

fn seeded(labels: &Labels, config: &FoldsConfig, seed: u64) -> Result<Vec<Split>, Error> {
    let proteins = labelled(&labels.members);
    if proteins.len() < config.count {
        let aspect = labels.aspect.clone();
        return Err(Error::TooFewProteins { aspect, labelled: proteins.len(), folds: config.count });
    }
    Ok((1..=config.repeats as u32).flat_map(|repeat| deal(&proteins, config.count, seed, repeat)).collect())
}

/// The folds that the file at `path` gives. A protein without one is only ever trained on.
fn given(labels: &Labels, fold_of: &[Option<u32>], path: &Path) -> Result<Vec<Split>, Error> {
    let mut tests: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for protein in labelled(&labels.members) {
        if let Some(fold) = fold_of[protein as usize] {
            tests.entry(fold).or_default().push(protein);
        }
    }
    match tests.len() {
        folds @ ..2 => Err(Error::TooFewFolds { path: path.into(), aspect: labels.aspect.clone(), folds }),
        folds if folds > MAX_FOLDS => Err(Error::TooManyFolds { path: path.into(), folds, limit: MAX_FOLDS }),
        _ => Ok(tests.into_iter().map(|(fold, test)| Split { repeat: 1, fold, test }).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dealt_folds_are_an_even_partition_that_follows_seed_and_repeat() {
        let proteins: Vec<u32> = (0..23).map(|protein| protein * 2).collect();
        let tests =
            |seed, repeat| deal(&proteins, 5, seed, repeat).map(|split| split.test).collect::<Vec<_>>();
        assert_eq!(tests(1, 1).iter().map(Vec::len).collect::<Vec<_>>(), [5, 5, 5, 4, 4]);
        let mut all = tests(1, 1).concat();
        all.sort_unstable();
        assert_eq!(all, proteins);
        assert_eq!(tests(1, 1), tests(1, 1));
        assert_ne!(tests(1, 1), tests(2, 1));
        assert_ne!(tests(1, 1), tests(1, 2));
    }
}
