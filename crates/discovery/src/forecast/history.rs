//! Training data from the graph's own past: earlier graphs, and the questions that the next years answered.

use std::sync::Arc;

use mnet_learn::{List, generator};
use ndarray::{Axis, aview1};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::embedding::Svd;
use super::features;
use super::graph_features::GraphFeatures;
use crate::corpus::Year;
use crate::error::Error;
use crate::graph::Graph;
use crate::question::{Question, Task};
use crate::test_query::TestQuery;

/// The most earlier graphs to learn from, and the most years with records that each must forecast.
const EARLIER_GRAPHS: usize = 6;
const HORIZON: usize = 3;
/// A graph with a smaller share of today's links is too unlike it to learn from.
const LEAST_SHARE: f64 = 0.1;
/// With fewer questions the fixed rule stands.
const FEWEST_QUESTIONS: usize = 30;
/// Learning stops at this many right answers, or at so many questions that they visit this many entries.
const ENOUGH_ANSWERS: usize = 10_000;
const ENOUGH_WORK: usize = 2_000_000_000;
/// Questions are tried in batches of this many.
const BATCH: usize = 64;
/// Of the wrong candidates these first ones by the fixed rule are kept, and ever fewer of the rest.
const ALWAYS_KEPT: f32 = 64.0;
/// The most units in a document whose answers count in full.
const ORDINARY_DOCUMENT: f32 = 10.0;

/// How many questions were learned from, and the first and the last year of their answers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct History {
    pub questions: usize,
    pub first: Year,
    pub last: Year,
}

/// A list for each question, the latest years first, or `None` if there are too few.
pub(super) fn training_lists(
    graph: &Arc<Graph>,
    task: Task,
    svd_dimensions: usize,
    fixed_rule: &[f32],
    seed: u64,
) -> Result<Option<(Vec<List>, History)>, Error> {
    let (corpus, last) = (graph.corpus(), graph.snapshot.year);
    let years: Vec<Year> = corpus.snapshots.iter().map(|it| it.year).filter(|&year| year <= last).collect();
    let work = match task {
        Task::Open => graph.cooccurrences.len() + corpus.units.range(graph.snapshot.units - 1).end,
        // LION's edges name no documents, which closed discovery needs for its answers.
        Task::Closed if corpus.states_metrics() => return Ok(None),
        Task::Closed => 1,
    };
    let (mut lists, mut answers, mut first) = (Vec::new(), 0, last);
    'years: for at in (0..years.len() - 1).rev().take(EARLIER_GRAPHS) {
        let (earlier, until) =
            (Graph::at(corpus, Some(years[at]))?, years[(at + HORIZON).min(years.len() - 1)]);
        if (earlier.links() as f64) < LEAST_SHARE * graph.links() as f64 {
            break;
        }
        let features = GraphFeatures::new(&earlier, &Svd::of(&earlier, svd_dimensions));
        for batch in draw_questions(&earlier, task, until, seed).chunks(BATCH) {
            let queries = batch.par_iter().with_max_len(1).filter_map(|&it| earlier.test_query(it, until));
            let list =
                |query: TestQuery| (query.gold.len(), sampled(&features, &query, fixed_rule, until, seed));
            for (gold, list) in queries.map(list).collect::<Vec<_>>() {
                (answers, first) = (answers + gold, years[at + 1]);
                lists.push(list);
            }
            if answers >= ENOUGH_ANSWERS || lists.len() >= (ENOUGH_WORK / work).max(BATCH) {
                break 'years;
            }
        }
    }
    let history = History { questions: lists.len(), first, last };
    Ok((lists.len() >= FEWEST_QUESTIONS).then_some((lists, history)))
}

/// Questions about random concepts. Each gives at most four, or a few hubs would give all pairs of a large graph.
fn draw_questions(graph: &Graph, task: Task, until: Year, seed: u64) -> Vec<Question> {
    let mut random = generator(seed, &format!("questions {}", graph.cutoff()));
    let mut concepts: Vec<u32> = (0..graph.size()).collect();
    concepts.shuffle(&mut random);
    let some = |concept| graph.questions(task, concept, until).partial_shuffle(&mut random, 4).0.to_vec();
    concepts.into_iter().flat_map(some).take(4 * ENOUGH_ANSWERS).collect()
}

/// The right candidates and a sample of the others, most of all those that are hard to tell from them.
fn sampled(features: &GraphFeatures, query: &TestQuery, fixed_rule: &[f32], until: Year, seed: u64) -> List {
    let (TestQuery { candidates, gold }, graph) = (query, &features.graph);
    let features = features::of_candidates(features, candidates);
    let scores = features.dot(&aview1(fixed_rule));
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let mut random = generator(seed, &format!("{:?}", candidates.question));
    // The answers to one question are not independent, nor are those from one large screen, so they weigh less.
    let weight = |answer: u32| {
        let (a, c) = match candidates.question {
            Question::Open(a) => (a, answer),
            Question::Closed(a, c) => (a, c),
        };
        let units = graph.first_document(a, c, until).map_or(1, |units| units.len());
        (gold.len() as f32 * (units as f32 / ORDINARY_DOCUMENT).max(1.0)).sqrt().recip()
    };
    let (mut kept, mut log_counts, mut relevance) = (Vec::new(), Vec::new(), Vec::new());
    for (rank, place) in (1..).zip(order) {
        let is_right = gold.binary_search(&(place as u32)).is_ok();
        let chance = if is_right { 1.0 } else { (ALWAYS_KEPT / rank as f32).min(1.0) };
        if random.random::<f32>() < chance {
            kept.push(place);
            log_counts.push(-chance.ln());
            relevance.push(if is_right { weight(candidates.concepts[place]) } else { 0.0 });
        }
    }
    List {
        features: features.select(Axis(0), &kept),
        log_counts: log_counts.into(),
        relevance: relevance.into(),
    }
}
