//! The model behind `default` and `forecast`: a conditional logit over each question's candidates.
//!
//! It learns by forecasting the last years from the graph as it was before them. Its weights start from a fixed
//! rule, and leave it as far as that history warrants.

mod closed;
mod embedding;
mod features;
mod graph_features;
mod history;
mod open;

use std::sync::Arc;

use mnet_interrupt::Progress;
use ndarray::{Array1, aview1};

pub(crate) use embedding::{SVD_DIMENSIONS, Svd};
pub(crate) use features::{feature_names, weights_by_name};
use graph_features::GraphFeatures;
pub(crate) use history::History;

use crate::error::Error;
use crate::graph::Graph;
use crate::question::{Candidates, Question, Task};

/// On the distance of the weights from the fixed rule.
const L2_PENALTY: f64 = 300.0;
/// Added to each concept's popularity, as a multiple of the mean. Without it the rarest concepts would lead.
const PSEUDOCOUNT: f32 = 3.0;
/// A concept of so many units keeps half its score, since little is known of it.
const HALF_WEIGHT_UNITS: f32 = 5.0;
/// The weight of a linking concept's context cosine with the end that it is less like.
const FARTHER_END: f32 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct Forecaster {
    /// One for each of the [`feature_names`].
    pub weights: Vec<f32>,
    /// `None` if it uses the fixed rule.
    pub history: Option<History>,
    pub svd_dimensions: usize,
    /// That of the graph that it was trained on, which is the costly part of ranking there.
    pub svd: Option<Arc<Svd>>,
}

/// A forecaster on the graph that it is to rank in.
pub(crate) struct ForecastScorer {
    weights: Vec<f32>,
    features: Box<GraphFeatures>,
    pseudocount: f32,
}

impl Forecaster {
    pub fn train(graph: &Arc<Graph>, task: Task, seed: u64, progress: &dyn Progress) -> Result<Self, Error> {
        progress.begin("learning from the last years", 1);
        let (rule, svd_dimensions) = (features::fixed_rule(task), *SVD_DIMENSIONS.end());
        let (weights, history) = match history::training_lists(graph, task, svd_dimensions, &rule, seed)? {
            Some((lists, history)) => (mnet_learn::fit_lists(lists, &rule, L2_PENALTY), Some(history)),
            None => (rule, None),
        };
        Ok(Self { weights, history, svd_dimensions, svd: Some(Arc::new(Svd::of(graph, svd_dimensions))) })
    }

    pub fn scorer(&self, graph: &Arc<Graph>) -> ForecastScorer {
        let features = Box::new(match self.svd.as_ref().filter(|svd| svd.is_of(graph)) {
            Some(svd) => GraphFeatures::new(graph, svd),
            None => GraphFeatures::new(graph, &Svd::of(graph, self.svd_dimensions)),
        });
        let mentions: f64 = graph.units.iter().copied().map(f64::from).sum();
        let pseudocount = PSEUDOCOUNT * (mentions / f64::from(graph.size())) as f32;
        ForecastScorer { weights: self.weights.clone(), features, pseudocount }
    }
}

impl ForecastScorer {
    /// Each candidate's chance of being the next right answer. They sum to 1.
    pub fn probabilities(&self, candidates: &Candidates) -> Vec<f32> {
        softmax(&self.logits(candidates)).iter().map(|&share| share as f32).collect()
    }

    /// How many times likelier each candidate is than if answers were drawn by popularity, discounted for rare ones.
    pub fn specificity(&self, candidates: &Candidates) -> Vec<f32> {
        let (mut logits, concepts, features) =
            (self.logits(candidates), &candidates.concepts, &self.features);
        let units = concepts.iter().map(|&concept| features.graph.popularity(concept));
        for ((logit, &b), units) in logits.iter_mut().zip(concepts).zip(units.clone()) {
            *logit += match candidates.question {
                // If chance alone should have linked two concepts by now, they avoid each other.
                Question::Open(a) => {
                    -(features.graph.popularity(a) * units / features.graph.snapshot.units as f32).ln_1p()
                }
                // A document that links A and C is mostly about one of them, but what connects the two is like both.
                Question::Closed(a, c) => {
                    FARTHER_END * features.context_cosine(a, b).min(features.context_cosine(c, b))
                }
            };
        }
        let total: f64 = units.clone().map(|units| f64::from(units + self.pseudocount)).sum();
        let score = |(share, units): (&f64, f32)| {
            (share * total) as f32 / (units + self.pseudocount) * units / (units + HALF_WEIGHT_UNITS)
        };
        softmax(&logits).iter().zip(units).map(score).collect()
    }

    fn logits(&self, candidates: &Candidates) -> Array1<f32> {
        features::of_candidates(&self.features, candidates).dot(&aview1(&self.weights))
    }
}

fn softmax(logits: &Array1<f32>) -> Array1<f64> {
    let top = logits.fold(f32::MIN, |top, &logit| top.max(logit));
    let shares = logits.mapv(|logit| f64::from(logit - top).exp());
    &shares / shares.sum()
}
