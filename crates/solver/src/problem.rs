//! All that a method may see.

use std::sync::{Arc, OnceLock};

use mnet_graph::sparse::{row_indices, without_rows};
use mnet_graph::{Dataset, Hits, Labels, Ontology, Sparse, Term};

use crate::networks::Networks;
use crate::screens::thinned;
use crate::settings::Weighting;

/// The networks and the training labels. Test labels have no way in.
#[derive(Debug)]
pub struct Problem {
    pub networks: Arc<Networks>,
    /// Those whose terms are to be predicted.
    pub aspects: Vec<AspectProblem>,
    /// The data set's other aspects, which serve only as evidence.
    pub others: Vec<AspectProblem>,
    pub(crate) targets: Targets,
}

/// The proteins that will be asked about, which probabilities must be right for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Targets {
    /// Like the training proteins, as in cross-validation.
    Labelled,
    /// Those that nobody has annotated in the aspect yet.
    Unstudied,
}

/// The hits between sequences, which are numbered as in [`mnet_graph::Homology`].
#[derive(Clone, Debug)]
pub(crate) struct Homology {
    /// Where each reference's sequences start, and last the species' own.
    pub starts: Vec<usize>,
    pub hits: Arc<Hits>,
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
    pub fn new(networks: &Arc<Networks>, dataset: &Dataset) -> Self {
        let aspects = dataset.aspects.iter().map(|labels| AspectProblem::of(networks, dataset, labels, &[]));
        Self {
            networks: networks.clone(),
            aspects: aspects.collect(),
            others: Vec::new(),
            targets: Targets::Unstudied,
        }
    }

    /// Predicts only the aspect at `tested`, and without labels of the `test` proteins.
    pub fn of_fold(
        networks: &Arc<Networks>,
        dataset: &Dataset,
        tested: usize,
        test: &[u32],
        hidden: Hidden,
    ) -> Self {
        let aspect = |(at, labels)| {
            let is_hidden = at == tested || hidden == Hidden::InAllAspects;
            AspectProblem::of(networks, dataset, labels, if is_hidden { test } else { &[] })
        };
        let mut others: Vec<AspectProblem> = dataset.aspects.iter().enumerate().map(aspect).collect();
        let targets = if hidden == Hidden::InAllAspects { Targets::Labelled } else { Targets::Unstudied };
        Self { networks: networks.clone(), aspects: vec![others.remove(tested)], others, targets }
    }
}

impl From<AspectProblem> for Problem {
    fn from(only: AspectProblem) -> Self {
        Self {
            networks: only.networks.clone(),
            aspects: vec![only],
            others: Vec::new(),
            targets: Targets::Labelled,
        }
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
    training_size: usize,
    pub(crate) homology: Option<Homology>,
    /// The references' proteins by terms.
    pub(crate) reference_labels: Sparse,
    ontology: Option<Arc<Ontology>>,
    without_screens: OnceLock<Option<Box<Self>>>,
    /// Kept for a sweep's next value of lambda.
    pub(crate) alignment: OnceLock<Vec<f64>>,
}

impl AspectProblem {
    /// `labels` is proteins by terms, and proteins whose rows are empty are not trained on. Panics on another shape.
    pub(crate) fn new(networks: &Arc<Networks>, terms: Arc<[Term]>, labels: Sparse) -> Self {
        assert_eq!(labels.shape(), (networks.proteins(), terms.len()));
        let trained: Vec<bool> =
            (0..labels.rows()).map(|protein| !row_indices(&labels, protein).is_empty()).collect();
        let training_size = trained.iter().filter(|&&trained| trained).count();
        let (name, members) = (String::new(), labels.transpose_view().to_csr());
        let (networks, reference_labels) = (networks.clone(), Sparse::zero((0, terms.len())));
        Self {
            name,
            networks,
            terms,
            labels,
            members,
            trained,
            training_size,
            homology: None,
            reference_labels,
            ontology: None,
            without_screens: OnceLock::new(),
            alignment: OnceLock::new(),
        }
    }

    fn of(networks: &Arc<Networks>, dataset: &Dataset, labels: &Labels, hidden: &[u32]) -> Self {
        let Labels { aspect, terms, members, reference_members, .. } = labels;
        let labels = if hidden.is_empty() { members.clone() } else { without_rows(members, hidden) };
        let homology = dataset.homology.as_ref().map(|homology| Homology {
            starts: [0].into_iter().chain(homology.reference_ranges().map(|range| range.end)).collect(),
            hits: homology.hits.clone(),
        });
        let (name, reference_labels) = (aspect.clone(), reference_members.clone());
        let ontology = dataset.ontology.clone();
        Self { name, homology, reference_labels, ontology, ..Self::new(networks, terms[..].into(), labels) }
    }

    /// The same problem, with no more labels from [screens](crate::screens) than curation would give.
    pub(crate) fn without_screens(&self) -> &Self {
        let thin = || {
            let ontology = self.ontology.as_ref().filter(|_| self.name == "cc")?;
            let own = thinned(&self.labels, std::iter::once(0..self.labels.rows()), &self.terms, ontology);
            let references =
                self.homology.iter().flat_map(|it| it.starts.windows(2).map(|ends| ends[0]..ends[1]));
            let theirs = thinned(&self.reference_labels, references, &self.terms, ontology);
            (own.is_some() || theirs.is_some()).then(|| {
                Box::new(Self {
                    name: self.name.clone(),
                    homology: self.homology.clone(),
                    reference_labels: theirs.unwrap_or_else(|| self.reference_labels.clone()),
                    ..Self::new(
                        &self.networks,
                        self.terms.clone(),
                        own.unwrap_or_else(|| self.labels.clone()),
                    )
                })
            })
        };
        self.without_screens.get_or_init(thin).as_deref().unwrap_or(self)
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
        self.training_size
    }

    /// The training proteins that have a term, ascending.
    pub fn members(&self, term: usize) -> &[u32] {
        row_indices(&self.members, term)
    }

    /// Which terms are the top of an ontology.
    pub(crate) fn roots(&self) -> Vec<bool> {
        self.terms.iter().map(|term| term.is_root).collect()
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
    use super::*;

    #[test]
    fn cross_validation_hides_a_test_protein_in_every_aspect_and_a_forecast_in_one() {
        let (dataset, _) = mnet_graph::demo(mnet_graph::Purpose::Evaluate).unwrap();
        let networks = Networks::of(&dataset);
        let has_all = |&at: &usize| dataset.aspects.iter().all(|it| !row_indices(&it.members, at).is_empty());
        let protein = (0..networks.proteins()).find(has_all).unwrap();
        for (hidden, is_known) in [(Hidden::InAllAspects, false), (Hidden::InTestedAspect, true)] {
            let Problem { aspects, others, .. } =
                Problem::of_fold(&networks, &dataset, 1, &[protein as u32], hidden);
            assert_eq!((&aspects[0].name, aspects[0].trained[protein]), (&dataset.aspects[1].aspect, false));
            assert_eq!(others.iter().map(|other| other.trained[protein]).collect::<Vec<_>>(), [is_known; 2]);
        }
    }
}
