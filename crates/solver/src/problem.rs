//! All that a method may see.

use std::sync::{Arc, OnceLock};

use mnet_graph::sparse::{row_indices, without_rows};
use mnet_graph::{Labels, Sparse, Term};

use crate::networks::Networks;
use crate::settings::Weighting;

/// The networks and the training labels. Test labels have no way in.
#[derive(Debug)]
pub struct Problem {
    pub networks: Arc<Networks>,
    /// Those whose terms are to be predicted.
    pub aspects: Vec<AspectProblem>,
    /// The data set's other aspects, which serve only as evidence.
    pub others: Vec<AspectProblem>,
}

/// Which labels of a fold's test proteins are hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hidden {
    /// For cross-validation: curators often label a protein in all aspects from one experiment.
    InAllAspects,
    /// For a forecast, in which the others were known at the time.
    InTestedAspect,
}

impl Problem {
    /// Trains on all the labels of every aspect.
    pub fn new(networks: &Arc<Networks>, aspects: &[Labels]) -> Self {
        let aspects = aspects.iter().map(|labels| AspectProblem::of(networks, labels, &[])).collect();
        Self { networks: networks.clone(), aspects, others: Vec::new() }
    }

    /// Predicts only the aspect at `tested`, and without labels of the `test` proteins.
    pub fn of_fold(
        networks: &Arc<Networks>,
        aspects: &[Labels],
        tested: usize,
        test: &[u32],
        hidden: Hidden,
    ) -> Self {
        let aspect = |(at, labels)| {
            let is_hidden = at == tested || hidden == Hidden::InAllAspects;
            AspectProblem::of(networks, labels, if is_hidden { test } else { &[] })
        };
        let mut others: Vec<AspectProblem> = aspects.iter().enumerate().map(aspect).collect();
        Self { networks: networks.clone(), aspects: vec![others.remove(tested)], others }
    }
}

impl From<AspectProblem> for Problem {
    fn from(only: AspectProblem) -> Self {
        Self { networks: only.networks.clone(), aspects: vec![only], others: Vec::new() }
    }
}

/// The networks, and one aspect's terms and training labels.
#[derive(Debug)]
pub struct AspectProblem {
    /// Such as `bp`.
    pub name: String,
    pub(crate) networks: Arc<Networks>,
    pub(crate) terms: Arc<[Term]>,
    /// Proteins by terms.
    pub(crate) labels: Sparse,
    /// Terms by proteins.
    pub(crate) members: Sparse,
    /// Which proteins have a label.
    pub(crate) trained: Vec<bool>,
    /// Kept for a sweep's next value of lambda.
    pub(crate) alignment: OnceLock<Vec<f64>>,
}

impl AspectProblem {
    /// `labels` is proteins by terms, and proteins whose rows are empty are not trained on. Panics on another shape.
    pub(crate) fn new(networks: &Arc<Networks>, terms: Arc<[Term]>, labels: Sparse) -> Self {
        assert_eq!(labels.shape(), (networks.proteins(), terms.len()));
        let trained = (0..labels.rows()).map(|protein| !row_indices(&labels, protein).is_empty()).collect();
        let (name, members) = (String::new(), labels.transpose_view().to_csr());
        Self { name, networks: networks.clone(), terms, labels, members, trained, alignment: OnceLock::new() }
    }

    fn of(networks: &Arc<Networks>, Labels { aspect, terms, members, .. }: &Labels, hidden: &[u32]) -> Self {
        let labels = if hidden.is_empty() { members.clone() } else { without_rows(members, hidden) };
        Self { name: aspect.clone(), ..Self::new(networks, terms[..].into(), labels) }
    }

    /// The same problem without the labels of the `hidden` proteins.
    pub(crate) fn without(&self, hidden: &[u32]) -> Self {
        let labels = without_rows(&self.labels, hidden);
        Self { name: self.name.clone(), ..Self::new(&self.networks, self.terms.clone(), labels) }
    }

    /// A training protein's mean number of labels, rounded up.
    pub fn mean_labels(&self) -> usize {
        self.labels.nnz().div_ceil(self.training_size().max(1))
    }

    /// How many proteins have a label.
    pub fn training_size(&self) -> usize {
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

#[cfg(test)]
mod tests {
    use mnet_graph::sparse::{filled_rows, indicator_matrix};

    use super::*;

    #[test]
    fn cross_validation_hides_a_test_protein_in_every_aspect_and_a_forecast_in_one() {
        let networks = Arc::new(Networks::new(&[crate::testing::network(3, [(0, 1, 1.0)])]));
        let aspects = ["bp", "mf"]
            .map(|name| Labels::new(name, vec![Term::default()], indicator_matrix(1, [[0]; 3])).unwrap());
        for (hidden, known) in [(Hidden::InAllAspects, &[0, 2][..]), (Hidden::InTestedAspect, &[0, 1, 2])] {
            let Problem { aspects, others, .. } = Problem::of_fold(&networks, &aspects, 1, &[1], hidden);
            assert_eq!((&*aspects[0].name, filled_rows(&aspects[0].labels)), ("mf", vec![0, 2]));
            assert_eq!((&*others[0].name, &filled_rows(&others[0].labels)[..]), ("bp", known));
        }
    }
}
