//! Running the folds of several tasks, side by side and without redoing checkpoints.

use std::cell::OnceCell;
use std::sync::Arc;

use mnet_solver::{Fitted, Networks, Settings};
use rayon::prelude::*;

use super::checkpoints::Checkpoints;
use super::cross_validation::Study;
use super::folds::Split;
use super::held_out::HeldOut;
use super::run::Run;
use super::task::{FoldOutcome, Outcome, Scope, Task};
use crate::error::Error;

/// Folds run side by side while their score matrices together stay under this.
const SCORE_BYTES_AT_ONCE: usize = 512 << 20;

type Visit<'v> = &'v mut dyn FnMut(HeldOut) -> Result<(), Error>;

/// Tasks on the same networks and aspect, which share the work that no setting changes.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'b> {
    pub tasks: &'b [Task],
    pub networks: &'b Arc<Networks>,
    pub aspect: usize,
    pub checkpoints: Option<&'b Checkpoints>,
}

impl Study<'_> {
    /// One run for each aspect and each of `settings`, in that order.
    pub fn evaluate(&self, settings: &[Settings]) -> Result<Vec<Run>, Error> {
        self.run_all(&Task::each(settings), None)
    }

    /// Like [`evaluate`](Self::evaluate), and hands `visit` each fold's scores in turn. It uses no checkpoints.
    pub fn evaluate_with(
        &self,
        settings: &[Settings],
        mut visit: impl FnMut(HeldOut) -> Result<(), Error>,
    ) -> Result<Vec<Run>, Error> {
        self.run_all(&Task::each(settings), Some(&mut visit))
    }

    /// Runs `tasks` on all the networks, aspect by aspect. Fails if one of them has no result.
    pub(super) fn run_all(&self, tasks: &[Task], mut visit: Option<Visit>) -> Result<Vec<Run>, Error> {
        tasks.iter().try_for_each(|task| crate::method_needs::check(task.settings.method(), self.dataset))?;
        let checkpoints = self.checkpoints.as_ref().filter(|_| visit.is_none());
        let mut runs = Vec::new();
        for (aspect, splits) in self.splits.iter().enumerate().filter(|(_, splits)| !splits.is_empty()) {
            let stage = format!("cross-validating {}", self.dataset.aspects[aspect].aspect);
            self.progress.begin(&stage, (splits.len() * tasks.len()) as u64);
            let batch = Batch { tasks, networks: &self.networks, aspect, checkpoints };
            for (task, folds) in tasks.iter().zip(self.test_folds(batch, &mut visit)?) {
                runs.push(self.outcome(task, aspect, folds)?);
            }
        }
        Ok(runs)
    }

    /// For each aspect, the outcome of each of `tasks`.
    pub(super) fn attempt(&self, stage: &str, tasks: &[Task]) -> Result<Vec<Vec<Outcome>>, Error> {
        self.begin(stage, tasks);
        let mut outcomes = vec![Vec::new(); self.splits.len()];
        for tasks in tasks.chunk_by(|a, b| a.scope == b.scope) {
            let subset = (tasks[0].scope != Scope::All).then(|| self.normalise(tasks[0].scope));
            let networks = subset.as_ref().unwrap_or(&self.networks);
            for (aspect, outcomes) in outcomes.iter_mut().enumerate() {
                let batch = Batch { tasks, networks, aspect, checkpoints: self.checkpoints.as_ref() };
                let folds = self.test_folds(batch, &mut None)?;
                outcomes
                    .extend(tasks.iter().zip(folds).map(|(task, folds)| self.outcome(task, aspect, folds)));
            }
        }
        Ok(outcomes)
    }

    pub(super) fn begin(&self, stage: &str, tasks: &[Task]) {
        self.progress.begin(stage, (self.splits.iter().map(Vec::len).sum::<usize>() * tasks.len()) as u64);
    }

    pub(super) fn normalise(&self, scope: Scope) -> Arc<Networks> {
        Arc::new(Networks::new(scope.pick(&self.dataset.networks)))
    }

    pub(crate) fn outcome(&self, task: &Task, aspect: usize, folds: Vec<FoldOutcome>) -> Outcome {
        task.outcome(self.dataset, aspect, self.term_sizes(aspect), folds)
    }

    /// One fold of one task on all the networks, as [`run_all`](Self::run_all) works it out.
    pub(crate) fn test_one(&self, task: &Task, aspect: usize, split: &Split) -> FoldOutcome {
        let tested = self.test(&self.fold(&self.networks, aspect, split), split, &task.settings, false);
        tested.map(|(result, _)| result).map_err(|failure| failure.to_string())
    }

    /// For each task of the batch, its outcome in each fold.
    pub(super) fn test_folds(
        &self,
        batch: Batch,
        visit: &mut Option<Visit>,
    ) -> Result<Vec<Vec<FoldOutcome>>, Error> {
        let splits = &self.splits[batch.aspect];
        let stored = |split| {
            let load = |task| match batch.checkpoints {
                Some(checkpoints) => Ok(checkpoints.load(&checkpoints.keys.of(task, batch.aspect, split)?)),
                None => Ok(None),
            };
            batch.tasks.iter().map(load).collect::<Result<Vec<Option<FoldOutcome>>, Error>>()
        };
        let mut by_fold = splits.par_iter().map(stored).collect::<Result<Vec<_>, _>>()?;
        self.progress.advance(by_fold.iter().flatten().flatten().count() as u64);
        for (at, task) in batch.tasks.iter().enumerate() {
            if by_fold.iter().any(|outcomes| outcomes[at].is_none()) {
                // Fitting meets any failure again, and reports it for its own task.
                let _ = Fitted::share(batch.networks, &task.settings);
            }
        }

        if visit.is_some() {
            for (split, outcomes) in splits.iter().zip(&mut by_fold) {
                self.fill_fold(batch, split, outcomes, visit)?;
            }
        } else {
            let most_tested = splits.iter().map(|split| split.test.len()).max().unwrap_or(1);
            let fold_bytes = most_tested * self.dataset.aspects[batch.aspect].terms.len() * size_of::<f32>();
            let at_once = (SCORE_BYTES_AT_ONCE / fold_bytes).max(1);
            for (splits, by_fold) in splits.chunks(at_once).zip(by_fold.chunks_mut(at_once)) {
                let folds = splits.par_iter().zip(by_fold).with_max_len(1);
                folds.try_for_each(|(split, outcomes)| self.fill_fold(batch, split, outcomes, &mut None))?;
            }
        }
        let of_task = |at: usize| by_fold.iter_mut().filter_map(|outcomes| outcomes[at].take()).collect();
        Ok((0..batch.tasks.len()).map(of_task).collect())
    }

    /// Works out the fold's missing `outcomes`. They share its problem, and with it what no parameter changes.
    fn fill_fold(
        &self,
        batch: Batch,
        split: &Split,
        outcomes: &mut [Option<FoldOutcome>],
        visit: &mut Option<Visit>,
    ) -> Result<(), Error> {
        let fold = OnceCell::new();
        for (task, slot) in batch.tasks.iter().zip(outcomes).filter(|(_, slot)| slot.is_none()) {
            let fold = fold.get_or_init(|| self.fold(batch.networks, batch.aspect, split));
            let outcome = match (self.test(fold, split, &task.settings, visit.is_some()), visit.as_mut()) {
                (Ok((result, Some(scores))), Some(visit)) => {
                    let proteins = split
                        .test
                        .iter()
                        .map(|&at| self.dataset.proteins.ids[at as usize].as_str())
                        .collect();
                    visit(HeldOut {
                        labels: &self.dataset.aspects[batch.aspect],
                        fold: &result,
                        proteins,
                        scores,
                    })?;
                    Ok(result)
                }
                (Ok((result, _)), _) => Ok(result),
                (Err(failure), _) => Err(failure.to_string()),
            };
            if let Some(checkpoints) = batch.checkpoints {
                checkpoints.save(&checkpoints.keys.of(task, batch.aspect, split)?, &outcome)?;
            }
            *slot = Some(outcome);
            self.progress.advance(1);
        }
        Ok(())
    }
}
