//! Gives each protein its k best terms.

use std::sync::{Mutex, PoisonError};

use mnet_learn::TopK;
use mnet_solver::{Networks, Problem, Tile, row_indices};

use crate::{Error, Model, Progress};

/// What to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct PredictOptions {
    /// By default a labelled protein's mean number of terms, rounded up.
    pub top_k: Option<usize>,
    /// Also list terms that a protein was trained with.
    pub include_known: bool,
}

/// The predictions of one aspect.
#[derive(Clone, Debug)]
pub struct AspectPredictions {
    /// For each protein asked for, term indices with their scores, best first.
    pub ranked: Vec<Vec<(u32, f32)>>,
    /// Those of them that get nothing, because no weighted network links them to a labelled protein.
    pub unlinked: Vec<u32>,
}

impl Model {
    /// Predictions for the given indices into the data set's proteins, aspect by aspect.
    pub fn predict(
        &self,
        proteins: &[u32],
        options: PredictOptions,
        progress: &dyn Progress,
    ) -> Result<Vec<AspectPredictions>, Error> {
        self.check_proteins(proteins)?;
        let networks = Networks::new(&self.dataset.networks);
        let mut predictions = Vec::new();
        for (labels, model) in self.dataset.aspects.iter().zip(&self.aspects) {
            progress.begin(
                &format!("predicting {}", labels.aspect),
                (proteins.len() * labels.terms.len()) as u64,
            );
            let problem = Problem::new(&networks, &labels.terms, labels.members.clone());
            let linked = model.fitted.linked(&problem);
            let top_k = options.top_k.unwrap_or(problem.mean_labels());
            let priorities = model.fitted.priorities(&problem);
            // Only the best are kept, so that memory does not grow with proteins times terms. Each
            // term carries its score, since it is ranked by another value.
            let best = Mutex::new(vec![TopK::<(u32, u32)>::new(top_k); proteins.len()]);
            model.fitted.score_tiles(&problem, proteins, &|tile: Tile| {
                let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
                for (row, scores) in tile.rows().filter(|(row, _)| linked[proteins[*row] as usize]) {
                    let known = row_indices(&labels.members, proteins[row] as usize);
                    for (term, &score) in (tile.terms.start as u32..).zip(scores) {
                        let value = score * priorities[term as usize];
                        // Exactly zero means that no member of the term can be reached.
                        if best[row].admits(value)
                            && score != 0.0
                            && !labels.terms[term as usize].is_root
                            && (options.include_known || known.binary_search(&term).is_err())
                        {
                            best[row].offer((term, score.to_bits()), value);
                        }
                    }
                }
                progress.advance(tile.values.len() as u64);
            })?;
            let best = best.into_inner().unwrap_or_else(PoisonError::into_inner);
            let with_score = |((term, bits), _)| (term, f32::from_bits(bits));
            predictions.push(AspectPredictions {
                ranked: best
                    .into_iter()
                    .map(|best| best.ranked().into_iter().map(with_score).collect())
                    .collect(),
                unlinked: proteins.iter().copied().filter(|&protein| !linked[protein as usize]).collect(),
            });
        }
        Ok(predictions)
    }
}
