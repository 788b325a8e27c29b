//! From a fitted method to the measures of one fold.

use std::ops::Range;

use mnet_graph::sparse::{row_indices, select_rows};
use mnet_graph::{Sparse, Term};
use mnet_metrics::{CalibrationBin, Hierarchy, Measures, Scores};
use mnet_solver::{Error, Scorer};

/// Probabilities are worked out for as many proteins at a time as give this many.
const PROBABILITIES_AT_ONCE: usize = 1 << 23;

/// What the scores of a fold's test proteins are set against. Each matrix is all proteins by terms.
pub(super) struct Answers<'a> {
    pub test: &'a [u32],
    pub terms: &'a [Term],
    pub truth: &'a Sparse,
    /// What bears a probability out, which in a forecast is more than the `truth`.
    pub confirmed: &'a Sparse,
    /// What a forecast knew to be false, and so would not predict.
    pub denied: Option<&'a Sparse>,
    pub hierarchy: Option<&'a Hierarchy>,
}

impl Answers<'_> {
    /// The scores of the test proteins at `places`.
    pub fn scores(&self, scorer: &dyn Scorer, places: Range<usize>) -> Result<Scores, Error> {
        let proteins = &self.test[places];
        let scores = scorer.scores(0, proteins)?;
        let Some(denied) = self.denied else { return Ok(scores) };
        let mut values = scores.into_values();
        for (row, &protein) in values.chunks_mut(self.terms.len()).zip(proteins) {
            row_indices(denied, protein as usize).iter().for_each(|&term| row[term as usize] = 0.0);
        }
        Ok(Scores::new(self.terms.len(), values))
    }

    /// For scores that are no probabilities. They come term by term, so all are needed at once.
    pub fn judge_scores(&self, scores: &Scores, priorities: &[f32], top_k: usize) -> Measures {
        let truth = select_rows(self.truth, self.test);
        let measures = Measures::with_priorities(scores, &truth, top_k, priorities);
        match self.hierarchy {
            Some(hierarchy) => measures.with_weighted_fmax(scores, &truth, hierarchy),
            None => measures,
        }
    }

    /// Probabilities come protein by protein, and none is below a descendant's.
    pub fn judge_probabilities(&self, scorer: &dyn Scorer, top_k: usize) -> Result<Measures, Error> {
        let (truth, mut bins) = (select_rows(self.truth, self.test), Vec::new());
        // A root is always right and never listed.
        let counts: Vec<bool> = self.terms.iter().map(|term| !term.is_root).collect();
        let mut measures = Measures::in_blocks(
            &truth,
            (top_k, scorer.priorities(0)),
            self.hierarchy,
            PROBABILITIES_AT_ONCE.div_ceil(self.terms.len()),
            |places| self.scores(scorer, places),
            |places, scores| {
                bins.push(CalibrationBin::of(
                    scores,
                    &select_rows(self.confirmed, &self.test[places]),
                    &counts,
                ))
            },
        )?;
        measures.calibration = CalibrationBin::pool(bins.iter().map(Vec::as_slice));
        Ok(measures)
    }
}
