//! All that a method may see.

use std::sync::OnceLock;

use mnet_graph::{Sparse, Term};

use crate::sparse::{row_indices, without_rows};
use crate::{Networks, Weighting};

/// The networks, the terms and the training labels. Test labels have no way in.
#[derive(Debug)]
pub struct Problem<'a> {
    pub(crate) networks: &'a Networks,
    pub(crate) terms: &'a [Term],
    /// Proteins by terms.
    pub(crate) labels: Sparse,
    /// Terms by proteins.
    pub(crate) members: Sparse,
    /// Which proteins have a label.
    pub(crate) trained: Vec<bool>,
    /// Kept for a sweep's next value of lambda.
    pub(crate) alignment: OnceLock<Vec<f64>>,
}

impl<'a> Problem<'a> {
    /// `labels` is proteins by terms, and proteins whose rows are empty are not trained on.
    ///
    /// # Panics
    /// If its shape is any other.
    pub fn new(networks: &'a Networks, terms: &'a [Term], labels: Sparse) -> Self {
        assert_eq!(labels.shape(), (networks.proteins(), terms.len()));
        let trained = (0..labels.rows()).map(|protein| !row_indices(&labels, protein).is_empty()).collect();
        let members = labels.transpose_view().to_csr();
        Self { networks, terms, labels, members, trained, alignment: OnceLock::new() }
    }

    /// The same problem without the labels of the `hidden` proteins.
    pub fn without(&self, hidden: &[u32]) -> Self {
        Self::new(self.networks, self.terms, without_rows(&self.labels, hidden))
    }

    pub fn labels(&self) -> &Sparse {
        &self.labels
    }

    /// A training protein's mean number of labels, rounded up.
    pub fn mean_labels(&self) -> usize {
        self.labels.nnz().div_ceil(self.training_size().max(1))
    }

    pub(crate) fn training_size(&self) -> usize {
        self.trained.iter().filter(|&&trained| trained).count()
    }

    /// Each term's number of training proteins.
    pub(crate) fn term_sizes(&self) -> impl Iterator<Item = f64> {
        (0..self.terms.len()).map(|term| row_indices(&self.members, term).len() as f64)
    }

    /// Each term's share of the training proteins.
    pub(crate) fn frequencies(&self) -> Vec<f64> {
        let trained = self.training_size().max(1) as f64;
        self.term_sizes().map(|size| size / trained).collect()
    }

    /// What each term's labels are multiplied by before they are propagated.
    pub(crate) fn term_weights(&self, weighting: Weighting) -> Vec<f32> {
        // A lone term would weigh ln 1 = 0, whether or not other terms have members outside the training set.
        if weighting == Weighting::Unweighted || self.term_sizes().filter(|&size| size > 0.0).count() < 2 {
            return vec![1.0; self.terms.len()];
        }
        self.term_sizes().map(|size| (self.labels.nnz() as f64 / size.max(1.0)).ln() as f32).collect()
    }

    /// The diagonal of H. Proteins that no label reaches under these network weights are marked too: their
    /// scores are zero either way, and marking them keeps the systems definite.
    pub(crate) fn clamp(&self, weights: &[f64]) -> Vec<f32> {
        let linked = self.networks.linked(weights, &self.trained);
        self.trained.iter().zip(linked).map(|(&trained, linked)| f32::from(trained || !linked)).collect()
    }

    pub(crate) fn equal_weights(&self) -> Vec<f64> {
        vec![1.0 / self.networks.count() as f64; self.networks.count()]
    }
}
