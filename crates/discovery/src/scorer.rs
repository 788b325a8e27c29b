//! Scores a question's candidates.

use std::sync::Arc;

use crate::edge_metric::EdgeMetric;
use crate::error::Error;
use crate::forecast::ForecastScorer;
use crate::graph::Graph;
use crate::method::{Accumulator, Family, Method};
use crate::neural::NeuralScorer;
use crate::paths::{self, Rule};
use crate::question::{Candidates, Task};
use crate::ranker::{Learned, Ranker};

/// From this many metrics on, one pass with all in a vector beats a pass for each.
const METRICS_FOR_ONE_PASS: usize = 3;

/// A ranker with all that it works out once for a graph, so that each question is quick.
pub struct Scorer {
    pub(crate) graph: Arc<Graph>,
    pub(crate) task: Task,
    kind: Kind,
}

enum Kind {
    Popularity,
    Specificity(ForecastScorer),
    Forecast(ForecastScorer),
    Links(Vec<[f32; 1]>, Vec<Rule>),
    Metrics(Vec<[f32; EdgeMetric::ALL.len()]>, Vec<Rule>),
    Neural(Box<NeuralScorer>),
}

impl Scorer {
    /// Fails if the `ranker` has seen years that the `graph` has not, or lacks its concepts.
    pub fn new(graph: &Arc<Graph>, ranker: &Ranker) -> Result<Self, Error> {
        Self::of_batch(graph, ranker, &[ranker.method])
    }

    /// Groups `methods` into batches that one scorer can serve, from the ranker of the first in each.
    pub(crate) fn batches(methods: &[Method]) -> Vec<Vec<Method>> {
        let is_one_pass = metrics(methods).len() >= METRICS_FOR_ONE_PASS;
        let is_metric = |method: &Method| matches!(method.family, Family::Metric(_));
        let share =
            |a: &Method, b: &Method| a.family == b.family || (is_one_pass && is_metric(a) && is_metric(b));
        methods.chunk_by(share).map(Vec::from).collect()
    }

    pub(crate) fn of_batch(graph: &Arc<Graph>, ranker: &Ranker, batch: &[Method]) -> Result<Self, Error> {
        if ranker.cutoff > graph.cutoff() && !matches!(ranker.learned, Learned::Nothing) {
            let (learned, cutoff) = (ranker.cutoff, graph.cutoff());
            return Err(Error::unanswerable(format!(
                "the ranker learned from records up to {learned}, which is after the cut-off {cutoff}"
            )));
        }
        let metrics = metrics(batch);
        let rule = |method: &Method| {
            let lane = metrics.iter().position(|&metric| method.family == Family::Metric(metric));
            Some((lane.unwrap_or(0), method.aggregator?, method.accumulator.unwrap_or(Accumulator::Sum)))
        };
        let (rules, family) = (batch.iter().filter_map(rule).collect(), ranker.method.family);
        let kind = match &ranker.learned {
            Learned::Nothing if metrics.is_empty() => Kind::Popularity,
            Learned::Nothing if metrics.len() == 1 => Kind::Links(graph.values(&metrics)?, rules),
            Learned::Nothing => Kind::Metrics(graph.values(&metrics)?, rules),
            Learned::Forecaster(model) if family == Family::Default => Kind::Specificity(model.scorer(graph)),
            Learned::Forecaster(model) => Kind::Forecast(model.scorer(graph)),
            Learned::Neural(net) if family.scores_links() => {
                Kind::Links(net.scorer(graph)?.link_scores(), rules)
            }
            Learned::Neural(net) => Kind::Neural(Box::new(net.scorer(graph)?)),
        };
        Ok(Self { graph: graph.clone(), task: ranker.task, kind })
    }

    /// For each method, the scores of the `candidates`, which are of this graph and task.
    pub(crate) fn scores(&self, candidates: &Candidates) -> Vec<Vec<f32>> {
        match &self.kind {
            Kind::Popularity => {
                vec![candidates.concepts.iter().map(|&it| self.graph.popularity(it)).collect()]
            }
            Kind::Specificity(scorer) => vec![scorer.specificity(candidates)],
            Kind::Forecast(scorer) => vec![scorer.probabilities(candidates)],
            Kind::Links(values, rules) => paths::scores(&self.graph, values, rules, candidates),
            Kind::Metrics(values, rules) => paths::scores(&self.graph, values, rules, candidates),
            Kind::Neural(scorer) => vec![scorer.scores(candidates)],
        }
    }
}

fn metrics(methods: &[Method]) -> Vec<EdgeMetric> {
    let is_used = |&metric: &EdgeMetric| methods.iter().any(|method| method.family == Family::Metric(metric));
    EdgeMetric::ALL.into_iter().filter(is_used).collect()
}
