//! Runs that are timed on their own.

use std::time::Instant;

use super::batch::Batch;
use super::checkpoints::Key;
use super::cross_validation::Study;
use super::run::Run;
use super::task::{FoldOutcome, Task};
use crate::error::{Error, Unsolved};

/// A run with the wall-clock time that it took on its own.
#[derive(Clone, Debug)]
pub struct Timing {
    /// What was timed.
    pub run: Run,
    /// From normalising the networks to the last metric.
    pub seconds: f64,
    /// How many it had.
    pub threads: usize,
}

impl Study<'_> {
    /// Times each of `tasks` on each aspect, one after the other.
    pub(crate) fn time(&self, stage: &str, tasks: &[Task]) -> Result<Vec<Result<Timing, Unsolved>>, Error> {
        self.begin(stage, tasks);
        let pairs = (0..self.splits.len()).flat_map(|aspect| tasks.iter().map(move |task| (task, aspect)));
        pairs.map(|(task, aspect)| self.time_one(task, aspect)).collect()
    }

    /// A time is only ever that of a run that shared and reused nothing. It is a checkpoint of its own.
    fn time_one(&self, task: &Task, aspect: usize) -> Result<Result<Timing, Unsolved>, Error> {
        let (splits, threads) = (&self.splits[aspect], rayon::current_num_threads());
        let keys = self
            .checkpoints
            .iter()
            .flat_map(|checkpoints| splits.iter().map(|it| checkpoints.keys.of(task, aspect, it)));
        let fold_keys = keys.collect::<Result<Vec<Key>, _>>()?;
        let key = Key::of(&(&fold_keys, threads, mnet_solver::instruction_set()))?;

        let earlier = self.checkpoints.as_ref().and_then(|checkpoints| checkpoints.load(&key));
        let (seconds, folds): (f64, Vec<FoldOutcome>) = if let Some(earlier) = earlier {
            self.progress.advance(splits.len() as u64);
            earlier
        } else {
            let started = Instant::now();
            let networks = &self.normalise(task.scope);
            let batch = Batch { tasks: std::slice::from_ref(task), networks, aspect, checkpoints: None };
            let folds = self.test_folds(batch, &mut None)?.concat();
            let timed = (started.elapsed().as_secs_f64(), folds);
            if let Some(checkpoints) = &self.checkpoints {
                fold_keys
                    .iter()
                    .zip(&timed.1)
                    .try_for_each(|(key, checkpoint)| checkpoints.save(key, checkpoint))?;
                checkpoints.save(&key, &timed)?;
            }
            timed
        };
        Ok(self.outcome(task, aspect, folds).map(|run| Timing { run, seconds, threads }))
    }
}
