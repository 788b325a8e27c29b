//! Cross-validation of any methods on one data set and one set of folds.

use std::cell::OnceCell;
use std::time::Instant;

use mnet_graph::text::Lines;
use mnet_graph::{Dataset, Labels, Opener, Sparse};
use mnet_solver::{Fitted, Networks, Problem, Scores, Settings};
use rayon::prelude::*;

use crate::fit::fit;
use crate::folds::{self, Split};
use crate::pieces::{Key, Pieces};
use crate::run::run_name;
use crate::{Error, FoldResult, FoldsConfig, Measures, Progress, ResultsFolder, Run, ScoresTable, Unsolved};

/// Folds run side by side while their score tables together stay under this.
const SCORE_BYTES_AT_ONCE: usize = 512 << 20;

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

/// A run to be made on each aspect.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub settings: Settings,
    pub scope: Scope,
    /// See [`Run::variant`].
    pub variant: String,
}

/// Which of the data set's networks a run is given. The proteins and the folds stay the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    All,
    Only(usize),
    Without(usize),
}

/// A run with the wall-clock time that it took on its own.
#[derive(Clone, Debug)]
pub struct Timing {
    pub run: Run,
    pub seconds: f64,
    pub threads: usize,
}

pub(crate) type Outcome = Result<Run, Unsolved>;
/// One fold of one run, or why the solver failed on it.
pub(crate) type Piece = Result<FoldResult, String>;

/// Tasks on the same networks and aspect, which share the work that no setting changes.
#[derive(Clone, Copy)]
struct Batch<'b> {
    tasks: &'b [Task],
    networks: &'b Networks,
    aspect: usize,
    pieces: Option<&'b Pieces>,
}

impl Task {
    pub fn new(settings: Settings, variant: impl Into<String>) -> Self {
        Self { settings, scope: Scope::All, variant: variant.into() }
    }

    /// One task for each of `settings`.
    pub fn each(settings: &[Settings]) -> Vec<Self> {
        settings.iter().map(|settings| Self::new(settings.clone(), "")).collect()
    }

    /// A mean over the folds that happened to converge would be no result either.
    pub fn outcome(&self, dataset: &Dataset, aspect: usize, folds: Vec<Piece>) -> Outcome {
        let (Task { settings, scope, variant }, labels) = (self.clone(), &dataset.aspects[aspect]);
        let aspect = labels.aspect.clone();
        match folds.into_iter().collect() {
            Ok(folds) => {
                let networks = scope.pick(&dataset.networks).iter().map(|it| it.name.clone()).collect();
                Ok(Run { aspect, settings, variant, networks, term_sizes: term_sizes(labels), folds })
            }
            Err(reason) => Err(Unsolved { aspect, name: run_name(&settings, &variant), reason }),
        }
    }
}

impl Scope {
    /// From one item for each of the data set's networks, those of the networks in scope.
    pub fn pick<T>(self, items: &[T]) -> Vec<&T> {
        let holds = |network| match self {
            Self::All => true,
            Self::Only(only) => network == only,
            Self::Without(without) => network != without,
        };
        items.iter().enumerate().filter(|&(network, _)| holds(network)).map(|(_, item)| item).collect()
    }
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

    /// Times each of `tasks` on each aspect, one after the other.
    pub(crate) fn time(&self, stage: &str, tasks: &[Task]) -> Result<Vec<Result<Timing, Unsolved>>, Error> {
        self.begin(stage, tasks);
        let pairs = (0..self.splits.len()).flat_map(|aspect| tasks.iter().map(move |task| (task, aspect)));
        pairs.map(|(task, aspect)| self.time_one(task, aspect)).collect()
    }

    /// A time is only ever that of a run that shared and reused nothing. It is a piece of its own.
    fn time_one(&self, task: &Task, aspect: usize) -> Result<Result<Timing, Unsolved>, Error> {
        let (splits, threads) = (&self.splits[aspect], rayon::current_num_threads());
        let keys =
            self.pieces.iter().flat_map(|pieces| splits.iter().map(|it| pieces.keys.of(task, aspect, it)));
        let fold_keys = keys.collect::<Result<Vec<Key>, _>>()?;
        let key = Key::of(&(&fold_keys, threads, mnet_solver::instruction_set()))?;

        let earlier = self.pieces.as_ref().and_then(|pieces| pieces.load(&key));
        let (seconds, folds): (f64, Vec<Piece>) = if let Some(earlier) = earlier {
            self.progress.advance(splits.len() as u64);
            earlier
        } else {
            let started = Instant::now();
            let networks = &self.normalise(task.scope);
            let batch = Batch { tasks: std::slice::from_ref(task), networks, aspect, pieces: None };
            let folds = self.test_folds(batch, None)?.concat();
            let timed = (started.elapsed().as_secs_f64(), folds);
            if let Some(pieces) = &self.pieces {
                fold_keys.iter().zip(&timed.1).try_for_each(|(key, piece)| pieces.save(key, piece))?;
                pieces.save(&key, &timed)?;
            }
            timed
        };
        Ok(task.outcome(self.dataset, aspect, folds).map(|run| Timing { run, seconds, threads }))
    }

    fn begin(&self, stage: &str, tasks: &[Task]) {
        self.progress.begin(stage, (self.splits.iter().map(Vec::len).sum::<usize>() * tasks.len()) as u64);
    }

    fn normalise(&self, scope: Scope) -> Networks {
        Networks::new(scope.pick(&self.dataset.networks))
    }

    /// For each task of the batch, its piece of each fold.
    fn test_folds(
        &self,
        batch: Batch,
        mut scores: Option<&mut ScoresTable>,
    ) -> Result<Vec<Vec<Piece>>, Error> {
        let splits = &self.splits[batch.aspect];
        let stored = |split| {
            let load = |task| match batch.pieces {
                Some(pieces) => Ok(pieces.load(&pieces.keys.of(task, batch.aspect, split)?)),
                None => Ok(None),
            };
            batch.tasks.iter().map(load).collect::<Result<Vec<Option<Piece>>, Error>>()
        };
        let mut by_fold = splits.par_iter().map(stored).collect::<Result<Vec<_>, _>>()?;
        self.progress.advance(by_fold.iter().flatten().flatten().count() as u64);
        for (at, task) in batch.tasks.iter().enumerate() {
            if by_fold.iter().any(|pieces| pieces[at].is_none()) {
                // Fitting meets any failure again, and reports it for its own task.
                let _ = Fitted::prepare(batch.networks, &task.settings);
            }
        }

        if scores.is_some() {
            for (split, pieces) in splits.iter().zip(&mut by_fold) {
                self.fill_fold(batch, split, pieces, scores.as_deref_mut())?;
            }
        } else {
            let most_tested = splits.iter().map(|split| split.test.len()).max().unwrap_or(1);
            let fold_bytes = most_tested * self.dataset.aspects[batch.aspect].terms.len() * size_of::<f32>();
            let at_once = (SCORE_BYTES_AT_ONCE / fold_bytes).max(1);
            for (splits, by_fold) in splits.chunks(at_once).zip(by_fold.chunks_mut(at_once)) {
                let folds = splits.par_iter().zip(by_fold).with_max_len(1);
                folds.try_for_each(|(split, pieces)| self.fill_fold(batch, split, pieces, None))?;
            }
        }
        let of_task = |at: usize| by_fold.iter_mut().filter_map(|pieces| pieces[at].take()).collect();
        Ok((0..batch.tasks.len()).map(of_task).collect())
    }

    /// Works out the fold's missing `pieces`. They share its [`Problem`], and with it what no parameter changes.
    fn fill_fold(
        &self,
        batch: Batch,
        split: &Split,
        pieces: &mut [Option<Piece>],
        mut saved: Option<&mut ScoresTable>,
    ) -> Result<(), Error> {
        let labels = &self.dataset.aspects[batch.aspect];
        let shared = OnceCell::new();
        for (task, slot) in batch.tasks.iter().zip(pieces).filter(|(_, slot)| slot.is_none()) {
            let (problem, truth) = shared.get_or_init(|| {
                let training = mnet_solver::without_rows(&labels.members, &split.test);
                (Problem::new(batch.networks, &labels.terms, training), split.truth(&labels.members))
            });
            let piece = match self.test(problem, truth, split, &task.settings) {
                Ok((result, scores)) => {
                    if let Some(saved) = saved.as_deref_mut() {
                        let ids =
                            split.test.iter().map(|&at| self.dataset.proteins.ids[at as usize].as_str());
                        saved.append(labels, &result, &ids.collect::<Vec<_>>(), &scores)?;
                    }
                    Ok(result)
                }
                Err(Error::Solver(failure)) => Err(failure.to_string()),
                Err(other) => return Err(other),
            };
            if let Some(pieces) = batch.pieces {
                pieces.save(&pieces.keys.of(task, batch.aspect, split)?, &piece)?;
            }
            *slot = Some(piece);
            self.progress.advance(1);
        }
        Ok(())
    }

    fn test(
        &self,
        problem: &Problem,
        truth: &Sparse,
        split: &Split,
        settings: &Settings,
    ) -> Result<(FoldResult, Scores), Error> {
        let (fitted, settings) = fit(problem, settings)?;
        let scores = fitted.scores(problem, &split.test)?;
        let (linked, top_k) = (fitted.linked(problem), self.top_k.unwrap_or(problem.mean_labels()));
        let result = FoldResult {
            repeat: split.repeat,
            fold: split.fold,
            settings,
            top_k,
            trained: folds::labelled(problem.labels()).len(),
            tested: split.test.len(),
            unlinked: split.test.iter().filter(|&&protein| !linked[protein as usize]).count(),
            measures: Measures::of_method(&fitted, problem, &scores, truth, top_k),
            weights: fitted.weights().cloned(),
        };
        Ok((result, scores))
    }
}

fn term_sizes(labels: &Labels) -> Vec<usize> {
    let mut sizes = vec![0; labels.terms.len()];
    labels.members.indices().iter().for_each(|&term| sizes[term as usize] += 1);
    sizes
}
