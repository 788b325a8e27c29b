//! The list of jobs, and running one.

use mnet_graph::{Dataset, Summary};
use mnet_interrupt::Progress;
use mnet_store::{Container, InputHash, OutputFile};
use mnet_tabular::Table;
use mnet_tabular::read::Lines;

use crate::config::Config;
use crate::error::Error;
use crate::study::checkpoints::{self, Keys};
use crate::study::folds::{self, Split};
use crate::study::run::run_name;
use crate::study::task::Task;
use crate::study::{Study, SweepPlan};

/// A study's loaded data, folds and settings: all that its jobs and their merge need.
#[derive(Debug)]
pub struct JobPlan {
    pub(super) config: Config,
    /// `None` for an evaluation.
    pub(super) sweep: Option<SweepPlan>,
    pub(super) tasks: Vec<Task>,
    pub(super) dataset: Dataset,
    pub(super) loaded: Summary,
    /// The paths and hashes of the files that were loaded.
    pub(super) inputs: Vec<InputHash>,
    /// For each aspect.
    pub(super) splits: Vec<Vec<Split>>,
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub number: usize,
    pub aspect: usize,
    pub task: &'a Task,
    pub split: &'a Split,
}

impl JobPlan {
    /// The kind of file that a job writes.
    pub const PIECE_FILE: Container = checkpoints::FILE;

    /// Plans the `sweep`, or without one an evaluation of the `config`'s methods.
    pub fn new(
        config: Config,
        sweep: Option<SweepPlan>,
        dataset: Dataset,
        loaded: Summary,
    ) -> Result<Self, Error> {
        let splits = folds::of_aspects(&dataset, &config.folds, config.model.seed, &Lines::open)?;
        let inputs = InputHash::of_all(&loaded.files.iter().chain(&config.folds.file).collect::<Vec<_>>())?;
        Ok(Self { tasks: tasks(&config, sweep.as_ref())?, config, sweep, dataset, loaded, inputs, splits })
    }

    /// The settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// What was loaded.
    pub fn loaded(&self) -> &Summary {
        &self.loaded
    }

    /// How many jobs there are. They are numbered from 1.
    pub fn jobs(&self) -> usize {
        self.tasks.len() * self.splits.iter().map(Vec::len).sum::<usize>()
    }

    /// The paths and hashes of the files that were loaded.
    pub fn inputs(&self) -> &[InputHash] {
        &self.inputs
    }

    /// As [`Study::notes`].
    pub fn notes(&self) -> Vec<String> {
        folds::untested_notes(&self.dataset, &self.splits)
    }

    /// `job`, `aspect`, `method`, `setting`, `repeat`, `fold`.
    pub fn table(&self) -> Table {
        let jobs = || self.each_job();
        Table::default()
            .with("job", jobs().map(|job| job.number))
            .with("aspect", jobs().map(|job| &self.dataset.aspects[job.aspect].aspect))
            .with("method", jobs().map(|job| job.task.settings.method().name()))
            .with(
                "setting",
                jobs().map(|job| if job.task.variant.is_empty() { "default" } else { &job.task.variant }),
            )
            .with("repeat", jobs().map(|job| job.split.repeat))
            .with("fold", jobs().map(|job| job.split.fold))
    }

    /// Runs job `number`, and writes its piece to `out`. A fold that does not converge is an error.
    pub fn run(&self, number: usize, out: &OutputFile, progress: &dyn Progress) -> Result<(), Error> {
        let job = self.each_job().find(|job| job.number == number).ok_or_else(|| {
            Error::usage(format!("there is no job {number}; the plan has jobs 1 to {}", self.jobs()))
        })?;
        progress.begin(&self.name(job), 1);
        let (Job { aspect, task, split, .. }, top_k) = (job, self.config.folds.top_k);
        let (key, outcome) = rayon::join(
            || Keys::new(&self.dataset, None, top_k)?.of(task, aspect, split),
            || Study::with_splits(&self.dataset, Vec::new(), top_k, progress).test_one(task, aspect, split),
        );
        let key = key?;
        task.outcome(&self.dataset, aspect, Vec::new(), vec![outcome.clone()])?;
        Ok(out.write(|out| checkpoints::write(out, &key, &outcome))?)
    }

    /// By aspect, then by task, then by fold: the order of the result tables.
    pub(super) fn each_job(&self) -> impl Iterator<Item = Job<'_>> {
        let jobs = self.splits.iter().enumerate().flat_map(|(aspect, splits)| {
            self.tasks.iter().flat_map(move |task| splits.iter().map(move |split| (aspect, task, split)))
        });
        (1..).zip(jobs).map(|(number, (aspect, task, split))| Job { number, aspect, task, split })
    }

    pub(super) fn name(&self, Job { number, aspect, task, split }: Job) -> String {
        let (aspect, run) = (&self.dataset.aspects[aspect].aspect, run_name(&task.settings, &task.variant));
        format!("job {number} ({aspect}, {run}, repeat {}, fold {})", split.repeat, split.fold)
    }
}

pub(super) fn tasks(config: &Config, sweep: Option<&SweepPlan>) -> Result<Vec<Task>, Error> {
    match sweep {
        Some(sweep) => Ok(sweep.tasks.clone()),
        None => Ok(Task::each(&config.model.settings()?)),
    }
}
