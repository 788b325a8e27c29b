//! Fitting and testing the folds of several tasks, side by side and without redoing stored pieces.

use std::cell::OnceCell;

use mnet_graph::Sparse;
use mnet_solver::{Fitted, Networks, Problem, Scores, Settings};
use rayon::prelude::*;

use super::{Piece, Study, Task};
use crate::fit::fit;
use crate::folds::{self, Split};
use crate::pieces::Pieces;
use crate::{Error, FoldResult, Measures, ScoresTable};

/// Folds run side by side while their score tables together stay under this.
const SCORE_BYTES_AT_ONCE: usize = 512 << 20;

/// Tasks on the same networks and aspect, which share the work that no setting changes.
#[derive(Clone, Copy)]
pub(super) struct Batch<'b> {
    pub tasks: &'b [Task],
    pub networks: &'b Networks,
    pub aspect: usize,
    pub pieces: Option<&'b Pieces>,
}

impl Study<'_> {
    /// For each task of the batch, its piece of each fold.
    pub(super) fn test_folds(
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
    pub(super) fn fill_fold(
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
