//! From the jobs' pieces to a study's runs. Nothing is computed here, so what is lacking is an error.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mnet_graph::sparse::column_counts;
use rayon::prelude::*;

use super::plan::JobPlan;
use crate::error::Error;
use crate::study::checkpoints::{self, Key, Keys};
use crate::study::task::FoldOutcome;
use crate::study::{Run, Sweep};

/// A message names at most this many pieces.
const FAULTS_SHOWN: usize = 20;

/// What [`Study::evaluate`](crate::study::Study::evaluate) or [`Study::sweep`](crate::study::Study::sweep) would have given.
#[derive(Debug)]
pub enum Merged {
    /// For a plan without a parameter.
    Evaluation(Vec<Run>),
    /// For a plan with one.
    Sweep(Sweep),
}

impl JobPlan {
    /// Joins the pieces at `paths`, which are files or folders of them. A piece is known by what it holds.
    pub fn merge(&self, paths: &[PathBuf]) -> Result<Merged, Error> {
        let keys = Keys::new(&self.dataset, None, self.config.folds.top_k)?;
        let wanted = self.each_job().map(|job| keys.of(job.task, job.aspect, job.split));
        let wanted = wanted.collect::<Result<Vec<Key>, _>>()?;
        let mut found: BTreeMap<&Key, Option<FoldOutcome>> = wanted.iter().map(|key| (key, None)).collect();

        let files = paths.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let read = |file: &PathBuf| checkpoints::read(file, |key| found.contains_key(key));
        let (contents, mut faults) = (files.par_iter().map(read).collect::<Vec<_>>(), Vec::new());
        for (file, content) in files.into_iter().zip(contents) {
            match content {
                Ok(Some((key, outcome))) => {
                    *found.get_mut(&key).expect("only wanted keys are read") = Some(outcome)
                }
                Ok(None) => faults.push(format!(
                    "{} is foreign: a piece of other data, folds or settings, or of another build of mnet",
                    file.display()
                )),
                Err(cause) => faults.push(cause.to_string()),
            }
        }
        let missing = self.each_job().zip(&wanted).filter(|(_, key)| found[key].is_none());
        faults.extend(missing.map(|(job, _)| format!("the piece of {} is missing", self.name(job))));
        if !faults.is_empty() {
            let more = faults.drain(FAULTS_SHOWN.min(faults.len())..).count();
            faults.extend((more > 0).then(|| format!("and {more} more")));
            return Err(Error::unanswerable(format!("nothing was merged:\n  {}", faults.join("\n  "))));
        }

        let (mut in_order, mut runs) = (wanted.iter().filter_map(|key| found[key].clone()), Vec::new());
        for (aspect, splits) in self.splits.iter().enumerate() {
            for task in &self.tasks {
                runs.push(task.outcome(
                    &self.dataset,
                    aspect,
                    column_counts(&self.dataset.aspects[aspect].members),
                    in_order.by_ref().take(splits.len()).collect(),
                )?);
            }
        }
        Ok(match &self.sweep {
            Some(sweep) => Merged::Sweep(sweep.with_runs(runs)),
            None => Merged::Evaluation(runs),
        })
    }
}

/// `path` itself, or a folder's pieces in order of name.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, mnet_store::Error> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        entries.map_err(|cause| mnet_store::Error::Read { path: path.into(), cause })?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == checkpoints::EXTENSION));
    files.sort();
    Ok(files)
}
