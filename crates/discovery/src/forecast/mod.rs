//! The default ranker: a linear score, learned by forecasting the last years from the graph as it was before them.
//!
//! Its weights start from a fixed rule and leave it as far as the history warrants.

mod closed;
mod open;
mod profile;
mod spectrum;

use std::fmt;
use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_learn::{List, generator};
use ndarray::{Array2, Axis, aview1};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use profile::Profile;

use crate::{Error, Graph, Pool, Question, Task, Trial, Year};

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
/// How firmly the weights are held to the fixed rule.
const STIFFNESS: f64 = 300.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Forecaster {
    weights: Vec<f32>,
    /// How many questions it learned from, and the first and the last year of their answers.
    pub history: Option<(usize, Year, Year)>,
}

impl Forecaster {
    pub fn train(graph: &Arc<Graph>, task: Task, seed: u64, progress: &dyn Progress) -> Result<Self, Error> {
        progress.begin("learning from the last years", 1);
        let corpus = graph.corpus();
        let years: Vec<Year> =
            corpus.eras.iter().map(|era| era.year).filter(|&year| year <= graph.cutoff()).collect();
        let work = if task == Task::Open {
            graph.tallies.len() + corpus.units.range(graph.era.units - 1).end
        } else {
            1
        };
        let most_questions = (ENOUGH_WORK / work).max(BATCH);
        let (mut lists, mut answers, mut since) = (Vec::new(), 0, 0);
        // LION's edges name no documents, which closed discovery needs for its answers.
        let can_learn = task == Task::Open || !corpus.states_metrics();
        for at in (0..years.len() - 1).rev().take(if can_learn { EARLIER_GRAPHS } else { 0 }) {
            if answers >= ENOUGH_ANSWERS || lists.len() >= most_questions {
                break;
            }
            let (earlier, until) =
                (Graph::at(corpus, Some(years[at]))?, years[(at + HORIZON).min(years.len() - 1)]);
            if (earlier.links() as f64) < LEAST_SHARE * graph.links() as f64 {
                break;
            }
            let (profile, mut concepts) = (Profile::new(&earlier), (0..earlier.size()).collect::<Vec<_>>());
            let mut random = generator(seed, &format!("questions {}", years[at]));
            concepts.shuffle(&mut random);
            let mut questions: Vec<Question> = Vec::new();
            // Few concepts would give a large graph's pairs, so each gives a share.
            for concept in concepts {
                let mut own = earlier.questions(task, concept, until);
                questions.extend_from_slice(own.partial_shuffle(&mut random, 4).0);
                if questions.len() > 4 * ENOUGH_ANSWERS {
                    break;
                }
            }
            for batch in questions.chunks(BATCH) {
                if answers >= ENOUGH_ANSWERS || lists.len() >= most_questions {
                    break;
                }
                let list = |&question: &Question| {
                    earlier
                        .trial(question, until)
                        .map(|trial| (trial.gold.len(), sampled(&profile, &trial, until, seed)))
                };
                for (gold, list) in batch.par_iter().with_max_len(1).filter_map(list).collect::<Vec<_>>() {
                    (answers, since) = (answers + gold, years[at + 1]);
                    lists.push(list);
                }
            }
        }
        let history = (lists.len() >= FEWEST_QUESTIONS).then_some((lists.len(), since, graph.era.year));
        let rule = fixed_rule(task);
        Ok(Self {
            weights: if history.is_some() { mnet_learn::fit_lists(lists, &rule, STIFFNESS) } else { rule },
            history,
        })
    }

    pub fn serves(&self, task: Task) -> bool {
        self.weights.len() == fixed_rule(task).len()
    }

    /// Each candidate's share of the chance that the right answers have, by the model. They sum to 1.
    pub fn scores(&self, profile: &Profile, pool: &Pool) -> Vec<f32> {
        let scores = features(profile, pool).dot(&aview1(&self.weights));
        let top = scores.fold(f32::MIN, |top, &score| top.max(score));
        let shares = scores.mapv(|score| f64::from(score - top).exp());
        let sum = shares.sum();
        shares.iter().map(|share| (share / sum) as f32).collect()
    }
}

fn fixed_rule(task: Task) -> Vec<f32> {
    let features: &[(&str, f32)] = if task == Task::Open { &open::FEATURES } else { &closed::FEATURES };
    features.iter().map(|&(_, weight)| weight).collect()
}

/// Candidates by features.
fn features(profile: &Profile, pool: &Pool) -> Array2<f32> {
    match pool.question {
        Question::Open(a) => Array2::from(open::features(profile, a, &pool.candidates)),
        Question::Closed(a, c) => Array2::from(closed::features(profile, [a, c], pool)),
    }
}

/// The right candidates and a sample of the others, most of all those that are hard to tell from them.
fn sampled(profile: &Profile, Trial { pool, gold }: &Trial, until: Year, seed: u64) -> List {
    let features = features(profile, pool);
    let scores = features.dot(&aview1(&fixed_rule(pool.question.task())));
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let mut random = generator(seed, &format!("{:?}", pool.question));
    // The answers to one question, and those from one large screen, are not each a piece of evidence.
    let weight = |answer: u32| {
        let (a, c) = match pool.question {
            Question::Open(a) => (a, answer),
            Question::Closed(a, c) => (a, c),
        };
        let units = profile.graph.first_document(a, c, until).map_or(1, |units| units.len());
        (gold.len() as f32).sqrt().recip() * (units as f32 / ORDINARY_DOCUMENT).max(1.0).sqrt().recip()
    };
    let (mut kept, mut log_counts, mut relevance) = (Vec::new(), Vec::new(), Vec::new());
    for (rank, place) in (1..).zip(order) {
        let is_right = gold.binary_search(&(place as u32)).is_ok();
        let chance = if is_right { 1.0 } else { (ALWAYS_KEPT / rank as f32).min(1.0) };
        if random.random::<f32>() < chance {
            kept.push(place);
            log_counts.push(-chance.ln());
            relevance.push(if is_right { weight(pool.candidates[place]) } else { 0.0 });
        }
    }
    List {
        features: features.select(Axis(0), &kept),
        log_counts: log_counts.into(),
        relevance: relevance.into(),
    }
}

impl fmt::Display for Forecaster {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.history {
            None => write!(out, "default has too little history to learn from, and uses its fixed rule"),
            Some((questions, first, last)) => {
                let years = if first == last { first.to_string() } else { format!("{first} to {last}") };
                write!(
                    out,
                    "default learned from {} that were answered in {years}",
                    mnet_tabular::counted(questions, "question")
                )
            }
        }
    }
}
