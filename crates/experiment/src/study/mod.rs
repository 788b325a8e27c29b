//! Cross-validation of any methods on one data set and one set of folds.

mod batch;
mod task;
mod timing;

use mnet_graph::text::Lines;
use mnet_graph::{Dataset, Opener};
use mnet_solver::{Networks, Settings};

use self::batch::Batch;
pub(crate) use self::task::{Outcome, Piece, Scope, Task};
pub use self::timing::Timing;
use crate::folds::{self, Split};
use crate::pieces::Pieces;
use crate::{Error, FoldsConfig, Progress, ResultsFolder, Run, ScoresTable};

/// A data set with its folds, ready for any number of runs.
pub struct Study<'a> {
    pub(crate) dataset: &'a Dataset,
    /// All of the data set's.
    networks: Networks,
    /// For each aspect.
    splits: Vec<Vec<Split>>,
    top_k: Option<usize>,
    progress: &'a dyn Progress,
    pieces: Option<Pieces>,
}

impl<'a> Study<'a> {
    pub fn new(
        dataset: &'a Dataset,
        config: &FoldsConfig,
        seed: u64,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        Self::new_from(dataset, config, seed, progress, &Lines::open)
    }

    /// Like [`new`](Self::new), with a folds file that need not be on disk.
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
        Self { dataset, networks: Networks::new(&dataset.networks), splits, top_k, progress, pieces: None }
    }

    /// Keeps each finished fold of each run in `folder`, and uses those that an earlier study left there.
    pub fn resumable(self, folder: &ResultsFolder) -> Result<Self, Error> {
        Ok(Self { pieces: Some(Pieces::new(folder.pieces(), self.dataset, self.top_k)?), ..self })
    }

    /// How many of the pieces used so far an earlier study left, and how many were used in all.
    pub fn reuse(&self) -> (usize, usize) {
        self.pieces.as_ref().map_or((0, 0), Pieces::reuse)
    }

    /// Deletes the pieces that this study used, once its results are safe.
    pub fn discard_pieces(&self) {
        self.pieces.iter().for_each(Pieces::discard);
    }

    /// For each aspect, how many labelled proteins the folds file leaves out, which are never tested.
    pub fn untested(&self) -> impl Iterator<Item = (&str, usize)> {
        folds::untested(self.dataset, &self.splits)
    }

    /// One run for each aspect and each of `settings`, in that order.
    pub fn evaluate(
        &self,
        settings: &[Settings],
        scores: Option<&mut ScoresTable>,
    ) -> Result<Vec<Run>, Error> {
        self.run_all(&Task::each(settings), scores)
    }

    /// Runs `tasks` on all the networks, aspect by aspect. Fails if one of them has no result.
    pub(crate) fn run_all(
        &self,
        tasks: &[Task],
        mut scores: Option<&mut ScoresTable>,
    ) -> Result<Vec<Run>, Error> {
        // Pieces hold no scores.
        let pieces = self.pieces.as_ref().filter(|_| scores.is_none());
        let mut runs = Vec::new();
        for (aspect, labels) in self.dataset.aspects.iter().enumerate() {
            let steps = self.splits[aspect].len() * tasks.len();
            self.progress.begin(&format!("cross-validating {}", labels.aspect), steps as u64);
            let batch = Batch { tasks, networks: &self.networks, aspect, pieces };
            for (task, folds) in tasks.iter().zip(self.test_folds(batch, scores.as_deref_mut())?) {
                runs.push(task.outcome(self.dataset, aspect, folds)?);
            }
        }
        Ok(runs)
    }

    /// One fold of one task on all the networks, as [`run_all`](Self::run_all) works it out.
    pub(crate) fn piece(&self, task: &Task, aspect: usize, split: &Split) -> Result<Piece, Error> {
        let batch =
            Batch { tasks: std::slice::from_ref(task), networks: &self.networks, aspect, pieces: None };
        let mut slot = [None];
        self.fill_fold(batch, split, &mut slot, None)?;
        let [piece] = slot;
        Ok(piece.expect("every empty slot is filled"))
    }

    /// For each aspect, the outcome of each of `tasks`.
    pub(crate) fn attempt(&self, stage: &str, tasks: &[Task]) -> Result<Vec<Vec<Outcome>>, Error> {
        self.begin(stage, tasks);
        let mut outcomes = vec![Vec::new(); self.splits.len()];
        for tasks in tasks.chunk_by(|a, b| a.scope == b.scope) {
            let subset = (tasks[0].scope != Scope::All).then(|| self.normalise(tasks[0].scope));
            let networks = subset.as_ref().unwrap_or(&self.networks);
            for (aspect, outcomes) in outcomes.iter_mut().enumerate() {
                let folds =
                    self.test_folds(Batch { tasks, networks, aspect, pieces: self.pieces.as_ref() }, None)?;
                outcomes.extend(
                    tasks.iter().zip(folds).map(|(task, folds)| task.outcome(self.dataset, aspect, folds)),
                );
            }
        }
        Ok(outcomes)
    }

    fn begin(&self, stage: &str, tasks: &[Task]) {
        self.progress.begin(stage, (self.splits.iter().map(Vec::len).sum::<usize>() * tasks.len()) as u64);
    }

    fn normalise(&self, scope: Scope) -> Networks {
        Networks::new(scope.pick(&self.dataset.networks))
    }
}
