//! The features of either task, by name.
//!
//! Ranker files hold weights by these names. So a feature keeps its name, its meaning and its place, and a new one
//! goes at the end.

use ndarray::Array2;

use super::graph_features::{CONCEPT_FEATURES, GraphFeatures};
use super::{closed, open};
use crate::question::{Candidates, Question, Task};

pub(crate) fn feature_names(task: Task) -> impl Iterator<Item = &'static str> {
    let own: &[&str] = if task == Task::Open { &open::FEATURES } else { &closed::FEATURES };
    CONCEPT_FEATURES.iter().chain(own).copied()
}

/// A weight for each feature, zero unless it is `named`. Fails with a name that is no feature.
pub(crate) fn weights_by_name<'a>(
    task: Task,
    named: impl IntoIterator<Item = (&'a str, f32)>,
) -> Result<Vec<f32>, &'a str> {
    let mut weights = vec![0.0; feature_names(task).count()];
    for (name, weight) in named {
        weights[feature_names(task).position(|own| own == name).ok_or(name)?] = weight;
    }
    Ok(weights)
}

/// The weights before any learning.
pub(super) fn fixed_rule(task: Task) -> Vec<f32> {
    let rule = if task == Task::Open { open::FIXED_RULE } else { closed::FIXED_RULE };
    weights_by_name(task, rule.iter().copied()).expect("the rule names features")
}

/// Candidates by features.
pub(super) fn of_candidates(features: &GraphFeatures, candidates: &Candidates) -> Array2<f32> {
    let own = match candidates.question {
        Question::Open(a) => Array2::from(open::features(features, a, &candidates.concepts)),
        Question::Closed(a, c) => Array2::from(closed::features(features, [a, c], candidates)),
    };
    let mut all = Vec::with_capacity(own.len() + own.nrows() * CONCEPT_FEATURES.len());
    for (&concept, own) in candidates.concepts.iter().zip(own.rows()) {
        all.extend_from_slice(&features.of_concepts[concept as usize]);
        all.extend(own);
    }
    Array2::from_shape_vec((own.nrows(), CONCEPT_FEATURES.len() + own.ncols()), all).expect("whole rows")
}
