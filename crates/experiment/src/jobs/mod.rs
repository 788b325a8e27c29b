//! An evaluation or a sweep as jobs that share nothing but one file.
//!
//! A job is one fold of one method, at one setting, on one aspect. It writes the [piece](crate::pieces) that a
//! single process would have made of that fold.

mod file;
mod merge;

use std::io::{self, Write};
use std::path::Path;

use mnet_graph::text::Lines;
use mnet_graph::{Dataset, Summary};
use serde_json::Value;

pub(crate) use merge::listed;
pub use merge::{Fault, Merged};

use crate::folds::{self, Split};
use crate::output::describe_inputs;
use crate::pieces::{self, Keys};
use crate::run::run_name;
use crate::study::Task;
use crate::{Cell, Config, Error, Progress, ResultsFolder, Study, SweepPlan};

/// A study's loaded data, folds and settings: all that its jobs and their merge need.
#[derive(Debug)]
pub struct JobPlan {
    config: Config,
    /// `None` for an evaluation.
    sweep: Option<SweepPlan>,
    tasks: Vec<Task>,
    dataset: Dataset,
    loaded: Summary,
    /// The paths and hashes of the files that were loaded.
    inputs: Vec<Value>,
    /// For each aspect.
    splits: Vec<Vec<Split>>,
}

#[derive(Clone, Copy)]
struct Job<'a> {
    number: usize,
    aspect: usize,
    task: &'a Task,
    split: &'a Split,
}

impl JobPlan {
    /// Plans the `sweep`, or without one an evaluation of the `config`'s methods.
    pub fn new(
        config: Config,
        sweep: Option<SweepPlan>,
        dataset: Dataset,
        loaded: Summary,
    ) -> Result<Self, Error> {
        let splits = folds::of_aspects(&dataset, &config.folds, config.model.seed, &Lines::open)?;
        let inputs = describe_inputs(&loaded.files.iter().chain(&config.folds.file).collect::<Vec<_>>())?;
        Ok(Self { tasks: tasks(&config, sweep.as_ref())?, config, sweep, dataset, loaded, inputs, splits })
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn loaded(&self) -> &Summary {
        &self.loaded
    }

    /// How many jobs there are. They are numbered from 1.
    pub fn jobs(&self) -> usize {
        self.tasks.len() * self.splits.iter().map(Vec::len).sum::<usize>()
    }

    /// As [`Study::untested`].
    pub fn untested(&self) -> impl Iterator<Item = (&str, usize)> {
        folds::untested(&self.dataset, &self.splits)
    }

    /// Writes a row for each job.
    pub fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "job\taspect\tmethod\tsetting\trepeat\tfold")?;
        self.each_job().try_for_each(|Job { number, aspect, task, split: Split { repeat, fold, .. } }| {
            let (aspect, method) = (Cell(&self.dataset.aspects[aspect].aspect), task.settings.method().name);
            let setting = if task.variant.is_empty() { "default" } else { &task.variant };
            writeln!(out, "{number}\t{aspect}\t{method}\t{setting}\t{repeat}\t{fold}")
        })
    }

    /// Runs job `number`, and writes its piece to `out`. A fold that does not converge is an error.
    pub fn run(&self, number: usize, out: &Path, progress: &dyn Progress) -> Result<(), Error> {
        let job = self.each_job().find(|job| job.number == number).ok_or_else(|| {
            Error::Usage(format!("there is no job {number}; the plan has jobs 1 to {}", self.jobs()))
        })?;
        progress.begin(&self.name(job), 1);
        let (Job { aspect, task, split, .. }, top_k) = (job, self.config.folds.top_k);
        let (key, piece) = rayon::join(
            || Keys::new(&self.dataset, top_k)?.of(task, aspect, split),
            || Study::with_splits(&self.dataset, Vec::new(), top_k, progress).piece(task, aspect, split),
        );
        let piece = piece?;
        task.outcome(&self.dataset, aspect, vec![piece.clone()])?;
        Ok(pieces::write(out, &key?, &piece)?)
    }

    /// Puts the merged results in place, with a record of the plan at `path` and of what it was made from.
    pub fn commit(&self, mut folder: ResultsFolder, path: &Path) -> Result<(), Error> {
        folder.record("jobs", self.jobs());
        folder.record("planned_from", &self.inputs[..]);
        folder.commit_settings("jobs merge", &self.config, Some(self.config.model.seed), &[&path.into()])
    }

    /// By aspect, then by task, then by fold: the order of the result tables.
    fn each_job(&self) -> impl Iterator<Item = Job<'_>> {
        let jobs = self.splits.iter().enumerate().flat_map(|(aspect, splits)| {
            self.tasks.iter().flat_map(move |task| splits.iter().map(move |split| (aspect, task, split)))
        });
        (1..).zip(jobs).map(|(number, (aspect, task, split))| Job { number, aspect, task, split })
    }

    fn name(&self, Job { number, aspect, task, split }: Job) -> String {
        let (aspect, run) = (&self.dataset.aspects[aspect].aspect, run_name(&task.settings, &task.variant));
        format!("job {number} ({aspect}, {run}, repeat {}, fold {})", split.repeat, split.fold)
    }
}

fn tasks(config: &Config, sweep: Option<&SweepPlan>) -> Result<Vec<Task>, Error> {
    match sweep {
        Some(sweep) => Ok(sweep.tasks.clone()),
        None => Ok(Task::each(&config.model.settings()?)),
    }
}
