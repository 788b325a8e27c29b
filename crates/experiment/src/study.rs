//! Cross-validation of any methods on one data set and one set of folds.

use mnet_graph::{Dataset, Labels};
use mnet_solver::{Fitted, Networks, Problem, Settings};
use rayon::prelude::*;

use crate::fit::fit;
use crate::folds::{self, Split};
use crate::{Error, FoldResult, FoldsConfig, Measures, Progress, Run, ScoresTable};

/// Folds run side by side while their score tables together stay under this.
const SCORE_BYTES_AT_ONCE: usize = 512 << 20;

/// A data set with its folds, ready for any number of runs.
pub struct Study<'a> {
    dataset: &'a Dataset,
    networks: Networks,
    /// For each aspect.
    splits: Vec<Vec<Split>>,
    top_k: Option<usize>,
    progress: &'a dyn Progress,
}

impl<'a> Study<'a> {
    pub fn new(
        dataset: &'a Dataset,
        config: &FoldsConfig,
        seed: u64,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        config.check()?;
        let aspects = dataset.aspects.iter();
        let splits: Result<_, Error> = match &config.file {
            Some(path) => {
                let fold_of = mnet_graph::read_folds(path, &dataset.proteins)?;
                aspects.map(|labels| folds::given(labels, &fold_of, path)).collect()
            }
            None => aspects.map(|labels| folds::seeded(labels, config, seed)).collect(),
        };
        let networks = Networks::new(&dataset.networks);
        Ok(Self { dataset, networks, splits: splits?, top_k: config.top_k, progress })
    }

    /// For each aspect, how many labelled proteins the folds file leaves out, which are never tested.
    pub fn untested(&self) -> impl Iterator<Item = (&str, usize)> {
        self.dataset.aspects.iter().zip(&self.splits).map(|(labels, splits)| {
            let tested: usize =
                splits.iter().filter(|split| split.repeat == 1).map(|split| split.test.len()).sum();
            (labels.aspect.as_str(), folds::labelled(&labels.members).len() - tested)
        })
    }

    /// One run for each aspect and each of `settings`, in that order.
    pub fn evaluate(
        &self,
        settings: &[Settings],
        mut scores: Option<&mut ScoresTable>,
    ) -> Result<Vec<Run>, Error> {
        settings.iter().try_for_each(|settings| Fitted::prepare(&self.networks, settings))?;
        let mut runs = Vec::new();
        for (labels, splits) in self.dataset.aspects.iter().zip(&self.splits) {
            self.progress.begin(
                &format!("cross-validating {}", labels.aspect),
                (splits.len() * settings.len()) as u64,
            );
            let mut by_fold = Vec::new();
            if let Some(scores) = scores.as_deref_mut() {
                for split in splits {
                    by_fold.push(self.test_fold(labels, split, settings, Some(scores))?);
                }
            } else {
                let most_tested = splits.iter().map(|split| split.test.len()).max().unwrap_or(1);
                let at_once = SCORE_BYTES_AT_ONCE / (most_tested * labels.terms.len() * size_of::<f32>());
                for batch in splits.chunks(at_once.max(1)) {
                    let tested = batch.par_iter().with_max_len(1);
                    let tested = tested.map(|split| self.test_fold(labels, split, settings, None));
                    by_fold.extend(tested.collect::<Result<Vec<_>, _>>()?);
                }
            }
            runs.extend(settings.iter().enumerate().map(|(at, settings)| Run {
                aspect: labels.aspect.clone(),
                settings: settings.clone(),
                networks: self.dataset.networks.iter().map(|network| network.name.clone()).collect(),
                folds: by_fold.iter().map(|results| results[at].clone()).collect(),
            }));
        }
        Ok(runs)
    }

    /// All `settings` share the fold's [`Problem`], and with it the work that no parameter changes.
    fn test_fold(
        &self,
        labels: &Labels,
        split: &Split,
        settings: &[Settings],
        mut saved: Option<&mut ScoresTable>,
    ) -> Result<Vec<FoldResult>, Error> {
        let problem = Problem::new(&self.networks, &labels.terms, split.training_labels(&labels.members));
        let truth = split.truth(&labels.members);
        let top_k = self.top_k.unwrap_or(problem.mean_labels());
        let test_one = |settings| {
            let (fitted, settings) = fit(&problem, settings)?;
            let scores = fitted.scores(&problem, &split.test)?;
            let linked = fitted.linked(&problem);
            let result = FoldResult {
                repeat: split.repeat,
                fold: split.fold,
                settings,
                top_k,
                tested: split.test.len(),
                unlinked: split.test.iter().filter(|&&protein| !linked[protein as usize]).count(),
                measures: Measures::new(&scores, &truth, top_k),
                weights: fitted.weights().cloned(),
            };
            if let Some(saved) = saved.as_deref_mut() {
                let proteins =
                    split.test.iter().map(|&protein| self.dataset.proteins.ids[protein as usize].as_str());
                saved.append(labels, &result, &proteins.collect::<Vec<_>>(), &scores)?;
            }
            self.progress.advance(1);
            Ok(result)
        };
        settings.iter().map(test_one).collect()
    }
}
