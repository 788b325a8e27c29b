//! A data set with its folds, and the test of one method on one of them.

use std::path::Path;
use std::sync::Arc;

use mnet_graph::sparse::{column_counts, without_rows};
use mnet_graph::{Dataset, Sparse};
use mnet_interrupt::{Progress, Silent};
use mnet_metrics::{Hierarchy, Scores};
use mnet_solver::{Fitted, Hidden, Networks, Problem, Settings};
use mnet_tabular::read::Lines;
use mnet_tabular::read::Opener;

use super::by_identity::IdentityGroup;
use super::checkpoints::{Checkpoints, Keys};
use super::folds::{self, Split};
use super::judging::Answers;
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
    /// For a forecast, all that curators later gave the test proteins, with or without an experiment.
    pub(super) curated: Option<&'a [Sparse]>,
    /// For each aspect, if there is an ontology.
    hierarchies: Option<Vec<Hierarchy>>,
    top_k: Option<usize>,
    pub(super) progress: &'a dyn Progress,
    pub(super) checkpoints: Option<Checkpoints>,
}

/// All that a method may see in one fold.
pub(super) struct Fold {
    aspect: usize,
    problem: Problem,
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
        let networks = Networks::of(dataset);
        let has_ontology =
            dataset.ontology.iter().flat_map(|it| it.terms()).any(|term| !term.parents.is_empty());
        let hierarchies = has_ontology.then(|| dataset.aspects.iter().map(Hierarchy::new).collect());
        Self {
            dataset,
            networks,
            splits,
            later: None,
            curated: None,
            hierarchies,
            top_k,
            progress,
            checkpoints: None,
        }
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

    pub(super) fn fold(&self, networks: &Arc<Networks>, aspect: usize, split: &Split) -> Fold {
        let hidden = if self.later.is_some() { Hidden::InTestedAspect } else { Hidden::InAllAspects };
        let problem = Problem::of_fold(networks, self.dataset, aspect, &split.test, hidden);
        Fold { aspect, problem }
    }

    /// Gives the test proteins' scores too if they are wanted.
    pub(super) fn test(
        &self,
        &Fold { aspect, ref problem }: &Fold,
        split: &Split,
        settings: &Settings,
        wants_scores: bool,
    ) -> Result<(FoldResult, Option<Scores>), mnet_solver::Error> {
        let fitted = Fitted::fit(problem, settings, &Silent)?;
        let (scorer, training, labels) =
            (fitted.prepare(problem), &problem.aspects[0], &self.dataset.aspects[aspect]);
        let answers = Answers {
            test: &split.test,
            terms: &labels.terms,
            truth: self.later.map_or(&labels.members, |later| &later[aspect]),
            confirmed: self.curated.map_or(&labels.members, |curated| &curated[aspect]),
            // In cross-validation a protein's NOT rows are hidden with its labels.
            denied: self.later.and(Some(&labels.denied)),
            hierarchy: self.hierarchies.as_ref().map(|all| &all[aspect]),
        };
        let top_k = self.top_k.unwrap_or(training.mean_labels());
        let scores = (wants_scores || !fitted.gives_probabilities())
            .then(|| answers.scores(&*scorer, 0..split.test.len()));
        let scores = scores.transpose()?;
        let measures = match scores.as_ref().filter(|_| !fitted.gives_probabilities()) {
            Some(scores) => answers.judge_scores(scores, scorer.priorities(0), top_k),
            None => answers.judge_probabilities(&*scorer, top_k)?,
        };
        let by_identity = self.dataset.homology.as_ref().map(|homology| {
            IdentityGroup::of_fold(homology, labels, &split.test, |places| {
                let test = &places.iter().map(|&place| split.test[place]).collect::<Vec<_>>();
                let answers = Answers { test, ..answers };
                match scores.as_ref().filter(|_| !fitted.gives_probabilities()) {
                    Some(scores) => {
                        let rows = places.iter().flat_map(|&place| scores.row(place)).copied().collect();
                        Ok(answers.judge_scores(
                            &Scores::new(scores.terms(), rows),
                            scorer.priorities(0),
                            top_k,
                        ))
                    }
                    None => answers.judge_probabilities(&*scorer, top_k),
                }
            })
        });
        let result = FoldResult {
            repeat: split.repeat,
            fold: split.fold,
            settings: fitted.settings()[0],
            top_k,
            trained: training.training_size(),
            tested: split.test.len(),
            unlinked: split.test.iter().filter(|&&protein| !scorer.linked(0)[protein as usize]).count(),
            measures,
            by_identity: by_identity.transpose()?.unwrap_or_default(),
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
