//! How well each term is predicted, with the folds of each repeat pooled.

use mnet_graph::Term;
use mnet_learn::MeanSd;
use mnet_metrics::{Pooled, TermMeasures};

/// One term in one run. Its measures are those of [`TermMeasures`], averaged over the repeats.
#[derive(Clone, Debug, PartialEq)]
pub struct TermResult {
    /// Such as `GO:0006281`.
    pub id: String,
    /// Empty where none is known.
    pub name: String,
    /// How many proteins have it, whether trained on or tested.
    pub members: usize,
    /// The area under its ROC curve. NaN if no member was tested.
    pub auc: f64,
    /// Its average precision. NaN if no member was tested.
    pub ap: f64,
}

impl TermResult {
    pub(super) fn of_all(terms: &[Term], sizes: Vec<usize>, repeats: &[Pooled]) -> Vec<Self> {
        let result = |(at, (term, members)): (usize, (&Term, usize))| {
            let mean = |measure: fn(TermMeasures) -> f64| {
                MeanSd::of(repeats.iter().map(|it| measure(it.terms[at]))).mean
            };
            Self {
                id: term.id.clone(),
                name: term.name.clone(),
                members,
                auc: mean(|it| it.auc),
                ap: mean(|it| it.ap),
            }
        };
        terms.iter().zip(sizes).enumerate().map(result).collect()
    }
}
