//! A data set with its folds, and the test of one method on one of them.

use std::path::Path;
use std::sync::Arc;

use mnet_graph::sparse::{column_counts, select_rows, without_rows};
use mnet_graph::{Dataset, Sparse};
use mnet_interrupt::{Progress, Silent};
use mnet_metrics::{Measures, Scores};
use mnet_solver::{Fitted, Hidden, Networks, Problem, Settings};
use mnet_tabular::read::Lines;
use mnet_tabular::read::Opener;

use super::checkpoints::{Checkpoints, Keys};
use super::folds::{self, Split};
use super::run::FoldResult;
use crate::config::FoldsConfig;
use crate::error::Error;

/// A data set with its folds, ready for any number of runs. The [crate's page](crate#evaluate) has an example.
pub struct Study<'a> {
    pub(super) dataset: &'a Dataset,
    /// All of the data set's.
    pub(crate) networks: Arc<Networks>,
    /// For each aspect.
    pub(super) splits: Vec<Vec<Split>>,
    /// For a forecast, each aspect's true labels. Otherwise they are the data set's own.
    pub(super) later: Option<&'a [Sparse]>,
    top_k: Option<usize>,
    pub(super) progress: &'a dyn Progress,
    pub(super) checkpoints: Option<Checkpoints>,
}

impl<'a> Study<'a> {
    /// Draws the folds from `seed`, or reads them from the `config`'s file.
    pub fn new(
        dataset: &'a Dataset,
        config: &FoldsConfig,
        seed: u64,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        Self::new_from(dataset, config, seed, progress, &Lines::open)
    }

    /// Like [`new`](Self::new), with a folds file that need not be on disk.
    #[doc(hidden)]
    pub fn new_from(
        dataset: &'a Dataset,
        config: &FoldsConfig,
        seed: u64,
        progress: &'a dyn Progress,
        open: Opener,
    ) -> Result<Self, Error> {
        Ok(Self::with_splits(
            dataset,
            folds::of_aspects(dataset, config, seed, open)?,
            config.top_k,
            progress,
        ))
    }

    pub(crate) fn with_splits(
        dataset: &'a Dataset,
        splits: Vec<Vec<Split>>,
        top_k: Option<usize>,
        progress: &'a dyn Progress,
    ) -> Self {
        let networks = Arc::new(Networks::new(&dataset.networks));
        Self { dataset, networks, splits, later: None, top_k, progress, checkpoints: None }
    }

    /// Keeps each finished fold of each run in `folder`, and uses those that this build left there earlier.
    pub fn with_checkpoints(mut self, folder: &Path) -> Result<Self, Error> {
        self.checkpoints =
            Some(Checkpoints::new(folder.into(), Keys::new(self.dataset, self.later, self.top_k)?));
        Ok(self)
    }

    /// How many of the checkpoints used so far an earlier study left, and how many were used in all.
    pub fn reuse(&self) -> (usize, usize) {
        self.checkpoints.as_ref().map_or((0, 0), Checkpoints::reuse)
    }

    /// Deletes the checkpoints that this study used, once its results are safe.
    pub fn discard_checkpoints(&self) {
        self.checkpoints.iter().for_each(Checkpoints::discard);
    }

    /// A sentence for each aspect with labelled proteins that a file of folds leaves out.
    pub fn notes(&self) -> Vec<String> {
        if self.later.is_some() { Vec::new() } else { folds::untested_notes(self.dataset, &self.splits) }
    }

    /// All that a method may see in one fold, and the labels that it should find.
    pub(super) fn fold(&self, networks: &Arc<Networks>, aspect: usize, split: &Split) -> (Problem, Sparse) {
        let (truth, hidden) = match self.later {
            Some(later) => (&later[aspect], Hidden::InTestedAspect),
            None => (&self.dataset.aspects[aspect].members, Hidden::InAllAspects),
        };
        (
            Problem::of_fold(networks, &self.dataset.aspects, aspect, &split.test, hidden),
            select_rows(truth, &split.test),
        )
    }

    pub(super) fn test(
        &self,
        (problem, truth): &(Problem, Sparse),
        split: &Split,
        settings: &Settings,
    ) -> Result<(FoldResult, Scores), mnet_solver::Error> {
        let fitted = Fitted::fit(problem, settings, &Silent)?;
        let (scorer, training) = (fitted.prepare(problem), &problem.aspects[0]);
        let (scores, top_k) = (scorer.scores(0, &split.test)?, self.top_k.unwrap_or(training.mean_labels()));
        let measures = Measures::with_priorities(&scores, truth, top_k, scorer.priorities(0));
        let result = FoldResult {
            repeat: split.repeat,
            fold: split.fold,
            settings: fitted.settings()[0],
            top_k,
            trained: training.training_size(),
            tested: split.test.len(),
            unlinked: split.test.iter().filter(|&&protein| !scorer.linked(0)[protein as usize]).count(),
            measures: if fitted.gives_probabilities() {
                measures.with_calibration(&scores, truth)
            } else {
                measures
            },
            weights: fitted.weights(0).cloned(),
        };
        Ok((result, scores))
    }

    /// How many training and test proteins have each term.
    pub(super) fn term_sizes(&self, aspect: usize) -> Vec<usize> {
        let members = &self.dataset.aspects[aspect].members;
        match (self.later, &self.splits[aspect][..]) {
            (Some(later), [split]) => column_counts(&(&without_rows(members, &split.test) + &later[aspect])),
            _ => column_counts(members),
        }
    }
}
