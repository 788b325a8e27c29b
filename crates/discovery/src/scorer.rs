//! Scores a question's candidates.

use std::sync::Arc;

use crate::forecast::{Forecaster, Profile};
use crate::neural::Applied;
use crate::paths::{self, Rule};
use crate::ranker::Learned;
use crate::{Accumulator, EdgeMetric, Error, Graph, Method, Pool, Ranker, Source, Task};

/// From this many metrics on, one pass with all in a vector beats a pass for each.
const METRICS_FOR_ONE_PASS: usize = 3;

/// One or more methods, made ready for the questions of one task on one graph.
pub struct Scorer {
    graph: Arc<Graph>,
    task: Task,
    kind: Kind,
}

enum Kind {
    Popularity,
    Forecast(Forecaster, Box<Profile>),
    Links(Vec<[f32; 1]>, Vec<Rule>),
    Metrics(Vec<[f32; EdgeMetric::ALL.len()]>, Vec<Rule>),
    Neural(Box<Applied>),
}

impl Scorer {
    /// Parts `methods` into batches that one scorer can serve, from the ranker of the first in each.
    pub fn batches(methods: &[Method]) -> Vec<Vec<Method>> {
        let is_one_pass = metrics(methods).len() >= METRICS_FOR_ONE_PASS;
        let is_metric = |method: &Method| matches!(method.source, Source::Metric(_));
        let share =
            |a: &Method, b: &Method| a.source == b.source || (is_one_pass && is_metric(a) && is_metric(b));
        let mut batches: Vec<Vec<Method>> = Vec::new();
        for method in methods {
            match batches.iter_mut().find(|batch| share(&batch[0], method)) {
                Some(batch) => batch.push(*method),
                None => batches.push(vec![*method]),
            }
        }
        batches
    }

    /// Fails if the `ranker` has seen years that the `graph` has not, or lacks its concepts.
    pub fn of_ranker(graph: &Arc<Graph>, ranker: &Ranker) -> Result<Self, Error> {
        Self::of_batch(graph, ranker, &[ranker.method()])
    }

    /// The same for one of the [`batches`](Self::batches).
    pub fn of_batch(graph: &Arc<Graph>, ranker: &Ranker, batch: &[Method]) -> Result<Self, Error> {
        if ranker.cutoff() > graph.cutoff() && !matches!(ranker.learned, Learned::Nothing) {
            let (learned, cutoff) = (ranker.cutoff(), graph.cutoff());
            return Err(Error::Unanswerable(format!(
                "the ranker learned from records up to {learned}, which is after the cut-off {cutoff}"
            )));
        }
        let metrics = metrics(batch);
        let rule = |method: &Method| {
            let lane =
                metrics.iter().position(|&metric| method.source == Source::Metric(metric)).unwrap_or(0);
            Some((lane, method.aggregator?, method.accumulator.unwrap_or(Accumulator::Sum)))
        };
        let rules = batch.iter().filter_map(rule).collect();
        let kind = match &ranker.learned {
            Learned::Nothing if metrics.is_empty() => Kind::Popularity,
            Learned::Nothing if metrics.len() == 1 => Kind::Links(graph.values(&metrics)?, rules),
            Learned::Nothing => Kind::Metrics(graph.values(&metrics)?, rules),
            Learned::Forecaster(forecaster) => {
                Kind::Forecast(forecaster.clone(), Box::new(Profile::new(graph)))
            }
            Learned::Neural(neural) if ranker.method().source.scores_links() => {
                Kind::Links(neural.on(graph)?.link_scores(), rules)
            }
            Learned::Neural(neural) => Kind::Neural(Box::new(neural.on(graph)?)),
        };
        Ok(Self { graph: graph.clone(), task: ranker.task(), kind })
    }

    pub fn task(&self) -> Task {
        self.task
    }

    /// For each method, the scores of the candidates.
    ///
    /// # Panics
    /// If the `pool` is of another graph or task.
    pub fn scores(&self, pool: &Pool) -> Vec<Vec<f32>> {
        assert_eq!(pool.question.task(), self.task, "a scorer serves one task");
        match &self.kind {
            Kind::Popularity => {
                vec![pool.candidates.iter().map(|&it| self.graph.units[it as usize] as f32).collect()]
            }
            Kind::Forecast(forecaster, profile) => vec![forecaster.scores(profile, pool)],
            Kind::Links(values, rules) => paths::scores(&self.graph, values, rules, pool),
            Kind::Metrics(values, rules) => paths::scores(&self.graph, values, rules, pool),
            Kind::Neural(applied) => vec![applied.scores(pool)],
        }
    }

    /// The candidates with the first method's scores, best first and ties by identifier.
    pub fn ranked(&self, pool: &Pool) -> Vec<(u32, f32)> {
        let mut ranked: Vec<_> =
            pool.candidates.iter().copied().zip(self.scores(pool).swap_remove(0)).collect();
        let id = |concept| self.graph.corpus().concepts.id(concept);
        ranked.sort_by(|a, b| (b.1 + 0.0).total_cmp(&(a.1 + 0.0)).then_with(|| id(a.0).cmp(id(b.0))));
        ranked
    }
}

fn metrics(methods: &[Method]) -> Vec<EdgeMetric> {
    let is_used = |&metric: &EdgeMetric| methods.iter().any(|method| method.source == Source::Metric(metric));
    EdgeMetric::ALL.into_iter().filter(is_used).collect()
}
