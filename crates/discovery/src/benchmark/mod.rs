//! Time-sliced evaluation: methods see the years up to a cut-off, and are judged on the links that came after.

mod cases;
mod plan;

use std::path::Path;
use std::sync::Arc;

use crate::{Graph, Question, Task, Year};
use mnet_learn::Ranking;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::Literature;

use crate::Error;
pub use cases::{CaseRank, CaseRanks, RankedCase};
pub use plan::BenchmarkPlan;

/// Mean rank, mean average precision, mean reciprocal rank and R-precision.
pub const RANK_METRICS: [&str; 4] = ["mr", "map", "mrr", "r_precision"];
/// Questions are summed in so many pieces at most, in order, so that the thread count changes nothing.
const PIECES: usize = 256;

pub struct Benchmark {
    /// With the methods that could be run.
    pub plan: BenchmarkPlan,
    pub graph: Arc<Graph>,
    /// The questions that have a right answer.
    pub queries: usize,
    /// For each method, its [`RANK_METRICS`].
    pub values: Vec<[f64; 4]>,
    /// What each method learned from.
    pub accounts: Vec<String>,
    /// What a user should know before trusting the results.
    pub notes: Vec<String>,
}

impl Benchmark {
    /// The method, the metric and the value of each row of `metrics.tsv`.
    pub fn rows(&self) -> impl Iterator<Item = (String, &'static str, f64)> {
        self.plan.methods.iter().zip(&self.values).flat_map(|(method, values)| {
            RANK_METRICS.into_iter().zip(*values).map(|(metric, value)| (method.to_string(), metric, value))
        })
    }
}

impl BenchmarkPlan {
    /// Asks about the concepts or pairs in the file `queries`, or about all, or a `sample` of so many questions.
    pub fn run(
        &self,
        literature: Literature,
        queries: Option<&Path>,
        sample: Option<usize>,
    ) -> Result<Benchmark, Error> {
        let corpus = literature.corpus(&self.methods)?;
        if corpus.states_metrics() && (self.task == Task::Closed || literature.cutoff.is_none()) {
            return Err(Error::Setting(match self.task {
                Task::Open => "LION's edges are read for one year; give it with --cutoff".into(),
                Task::Closed => "LION's edges name no documents, so closed discovery needs known discoveries: give --cases".into(),
            }));
        }
        let cutoff = literature.cutoff.unwrap_or(corpus.benchmark_cutoff());
        let (graph, mut notes) = (Graph::at(&corpus, Some(cutoff))?, Vec::new());
        if cutoff == corpus.years().1 {
            return Err(Error::Unanswerable(format!(
                "the data end in {cutoff}, so nothing after that cut-off is left to test on"
            )));
        }
        let rows = match queries {
            None => (0..graph.size()).map(|concept| vec![concept]).collect(),
            Some(path) => {
                let (rows, problems) = crate::read_queries((literature.open)(path)?, &graph, self.task)?;
                if !problems.is_empty() {
                    notes.push(format!(
                        "left out of the queries ({}): {}",
                        problems.len(),
                        problems[..problems.len().min(5)].join(", ")
                            + if problems.len() > 5 { ", ..." } else { "" }
                    ));
                }
                rows
            }
        };
        let questions = self.questions(&graph, &rows, sample);
        if questions.is_empty() {
            return Err(Error::Unanswerable(format!(
                "no query gains a link to one of its candidates after {cutoff}"
            )));
        }

        let plan = self.possible_on(&graph, &mut notes);
        let mut values = vec![[0.0; 4]; plan.methods.len()];
        let accounts = plan.for_each_round(&graph, literature.progress, &mut notes, |round| {
            literature.progress.begin("ranking", questions.len() as u64);
            let piece = |questions: &[Question]| {
                let mut sums = vec![[0.0; 4]; round.shares.len()];
                for trial in questions.iter().filter_map(|&question| graph.trial(question, Year::MAX)) {
                    for (sums, scores) in sums.iter_mut().zip(round.scores(&trial.pool)) {
                        add(sums, measure(&scores, &trial.gold), 1.0);
                    }
                }
                literature.progress.advance(questions.len() as u64);
                sums
            };
            let pieces = questions.par_chunks(questions.len().div_ceil(PIECES)).with_max_len(1).map(piece);
            for (sums, &(place, share)) in
                pieces.collect::<Vec<_>>().iter().flat_map(|sums| sums.iter().zip(&round.shares))
            {
                add(&mut values[place], *sums, share / questions.len() as f64);
            }
        })?;
        Ok(Benchmark { plan, graph, queries: questions.len(), values, accounts, notes })
    }

    /// The questions about the concepts or pairs in `rows` that have a right answer.
    fn questions(&self, graph: &Graph, rows: &[Vec<u32>], sample: Option<usize>) -> Vec<Question> {
        let ask = |row: &Vec<u32>| match row[..] {
            [a, c] => vec![Question::Closed(a.min(c), a.max(c))],
            _ => graph.questions(self.task, row[0], Year::MAX),
        };
        let mut asked: Vec<Question> = rows.par_iter().flat_map_iter(ask).collect();
        asked.par_sort_unstable();
        asked.dedup();
        let most = sample.unwrap_or(asked.len()).max(1);
        if most < asked.len() {
            asked.shuffle(&mut mnet_learn::generator(self.training.seed, "sample"));
        }
        let answered = |some: &[Question]| {
            some.par_iter().copied().filter(|&it| graph.is_answered(it, Year::MAX)).collect::<Vec<_>>()
        };
        asked.chunks(most).flat_map(answered).take(most).collect()
    }
}

/// One question's [`RANK_METRICS`]. Tied candidates share the middle of their ranks.
fn measure(scores: &[f32], gold: &[u32]) -> [f64; 4] {
    let (ranking, count) = (Ranking::new(scores, gold), gold.len() as f64);
    let mean =
        |value: fn(f64, f64) -> f64| ranking.mid_ranks().map(|rank| value(rank, count)).sum::<f64>() / count;
    let precision = ranking.average_precision().unwrap_or(f64::NAN);
    [
        mean(|rank, _| rank),
        precision,
        mean(|rank, _| rank.recip()),
        mean(|rank, count| f64::from(rank <= count)),
    ]
}

fn add(sums: &mut [f64; 4], values: [f64; 4], weight: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_question_with_ties_worked_on_paper() {
        // The right answers rank 1 and 3, the middle of 2 to 4.
        let found = super::measure(&[0.9, 0.5, 0.5, 0.5, 0.1], &[0, 2]);
        assert_eq!(found, [2.0, (1.0 + 2.0 / 4.0) / 2.0, (1.0 + 1.0 / 3.0) / 2.0, 0.5]);
    }
}
