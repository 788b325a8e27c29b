//! What a method must do once it is fitted, and what it may.

use std::fmt::Debug;
use std::sync::{Mutex, PoisonError};

use mnet_metrics::Scores;
use mnet_store::Arrays;

use crate::error::Error;
use crate::problem::Problem;
use crate::scores::{Sink, check_score_count};
use crate::weights::Weights;

/// What a method learned from a [`Problem`]. Aspects are numbered as in that problem.
pub(crate) trait Learned: Debug + Send + Sync {
    /// All that a model file must keep, beyond the data set and the settings.
    fn to_arrays(&self) -> Arrays;

    /// Gets ready to score on the `problem` that it was fitted to.
    fn prepare<'a>(&'a self, problem: &'a Problem) -> Box<dyn Scorer + 'a>;

    /// `None` for a method that does not weigh networks.
    fn weights(&self, aspect: usize) -> Option<&Weights>;

    /// Whether a score is the chance that the protein has the term.
    fn gives_probabilities(&self) -> bool;
}

/// A fitted method with what it prepares once, such as its linear systems. Indices must be the problem's.
pub trait Scorer: Send + Sync {
    /// Hands `sink` the scores of `proteins` for the terms of `aspects`.
    fn score(&self, aspects: &[usize], proteins: &[u32], sink: Sink) -> Result<(), Error>;

    /// For each protein, whether any evidence about the aspect reaches it.
    fn linked(&self, aspect: usize) -> &[bool];

    /// For each term, what its score is multiplied by when a protein's best terms are picked.
    fn priorities(&self, aspect: usize) -> &[f32];

    /// The parts of one score, by source and then by network, without zeros. `None` if the method cannot tell.
    fn explain(&self, aspect: usize, protein: u32, term: usize) -> Result<Option<Vec<Contribution>>, Error>;

    /// The scores of `proteins` in one aspect, as a dense matrix.
    fn scores(&self, aspect: usize, proteins: &[u32]) -> Result<Scores, Error> {
        let terms = self.priorities(aspect).len();
        check_score_count(proteins.len(), terms)?;
        let values = Mutex::new(vec![0.0; proteins.len() * terms]);
        self.score(&[aspect], proteins, &|tile| {
            let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
            tile.rows.iter().for_each(|row| row.copy_to(&mut values[row.place * terms..][..terms]));
        })?;
        Ok(Scores::new(terms, values.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// What one of a term's training proteins adds to a score through one network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contribution {
    pub source: u32,
    /// `None` for what the scored protein's own label gives it directly.
    pub network: Option<usize>,
    pub value: f64,
    /// Whether that network has an edge between the source and the scored protein.
    pub is_neighbour: bool,
}
