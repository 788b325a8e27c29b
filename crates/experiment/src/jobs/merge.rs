//! From the jobs' pieces to a study's runs. Nothing is computed here, so what is lacking is an error.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::JobPlan;
use crate::pieces::{self, Key, Keys};
use crate::study::Piece;
use crate::{Error, Run, Sweep};

/// What [`Study::evaluate`](crate::Study::evaluate) or [`Study::sweep`](crate::Study::sweep) would have given.
#[derive(Debug)]
pub enum Merged {
    Evaluation(Vec<Run>),
    Sweep(Sweep),
}

/// One reason why pieces cannot be merged.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// A file that is absent, damaged or no piece at all.
    #[error(transparent)]
    Unreadable(#[from] mnet_store::Error),
    #[error("{0} is foreign: a piece of other data, folds or settings, or of another version of mnet")]
    Foreign(PathBuf),
    #[error("the piece of {0} is missing")]
    Missing(String),
}

impl JobPlan {
    /// Joins the pieces at `paths`, which are files or folders of them. A piece is known by what it holds.
    pub fn merge(&self, paths: &[PathBuf]) -> Result<Merged, Error> {
        let keys = Keys::new(&self.dataset, self.config.folds.top_k)?;
        let wanted = self.each_job().map(|job| keys.of(job.task, job.aspect, job.split));
        let wanted = wanted.collect::<Result<Vec<Key>, _>>()?;
        let mut found: BTreeMap<&Key, Option<Piece>> = wanted.iter().map(|key| (key, None)).collect();

        let files = paths.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let contents: Vec<_> = files.par_iter().map(|file| pieces::read(file)).collect();
        let mut faults = Vec::new();
        for (file, content) in files.into_iter().zip(contents) {
            match content.map(|(key, piece)| (found.get_mut(&key), piece)) {
                Ok((Some(slot), piece)) => *slot = Some(piece),
                Ok((None, _)) => faults.push(Fault::Foreign(file)),
                Err(cause) => faults.push(cause.into()),
            }
        }
        let missing = self.each_job().zip(&wanted).filter(|(_, key)| found[key].is_none());
        faults.extend(missing.map(|(job, _)| Fault::Missing(self.name(job))));
        if !faults.is_empty() {
            return Err(Error::Unmerged(faults));
        }

        let (mut in_order, mut runs) = (wanted.iter().filter_map(|key| found[key].clone()), Vec::new());
        for (aspect, splits) in self.splits.iter().enumerate() {
            for task in &self.tasks {
                runs.push(task.outcome(
                    &self.dataset,
                    aspect,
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
    files.retain(|file| file.extension().is_some_and(|extension| extension == pieces::EXTENSION));
    files.sort();
    Ok(files)
}

/// The first of the `faults`, a line each.
pub(crate) fn listed(faults: &[Fault]) -> String {
    const SHOWN: usize = 20;
    let lines = faults.iter().take(SHOWN).map(|fault| format!("\n  {fault}"));
    lines.chain((faults.len() > SHOWN).then(|| format!("\n  and {} more", faults.len() - SHOWN))).collect()
}
