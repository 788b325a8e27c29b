//! Time-sliced evaluation: the right answers are the links that came after the cut-off.

use std::path::Path;
use std::sync::Arc;

use mnet_learn::Ranking;
use mnet_tabular::{Message, OptionKey, Table, counted, grouped, message};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::matched::{MatchedLists, Matching};
use super::plan::{BenchmarkPlan, Negatives, metrics_table};
use crate::corpus::Year;
use crate::error::Error;
use crate::graph::Graph;
use crate::literature::Literature;
use crate::question::{Question, Task};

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
    pub negatives: Negatives,
    /// What each method learned from, and how negatives were matched.
    pub notes: Vec<Message>,
    /// What a user should know before trusting the results.
    pub warnings: Vec<Message>,
}

impl Benchmark {
    /// A row for each method and metric.
    pub fn table(&self) -> Table {
        metrics_table(&self.plan.methods, RANK_METRICS, &self.values)
    }
}

impl BenchmarkPlan {
    /// Asks about the concepts or pairs in the file `queries`, or about all, or a `sample` of so many questions.
    pub fn run(
        &self,
        literature: Literature,
        queries: Option<&Path>,
        sample: Option<usize>,
        negatives: Negatives,
    ) -> Result<Benchmark, Error> {
        let (graph, mut warnings, mut notes) = (self.graph(literature)?, Vec::new(), Vec::new());
        let rows = match queries {
            None => (0..graph.size()).map(|concept| vec![concept]).collect(),
            Some(path) => {
                let (rows, problems) =
                    crate::read::read_queries((literature.open)(path)?, &graph, self.task)?;
                if let count @ 1.. = problems.len() {
                    let first = problems[..count.min(5)].join(", ");
                    warnings.push(format!("left out of the queries ({count}): {first}").into());
                }
                rows
            }
        };
        let mut questions = self.questions(&graph, &rows, sample);
        if questions.is_empty() {
            let problem = format!("no query gains a link to one of its candidates after {}", graph.cutoff());
            return Err(Error::unanswerable(problem));
        }
        let matched =
            (negatives == Negatives::Matched).then(|| self.matched(&graph, &mut questions, &mut notes));
        let (matched, plan) = (matched.transpose()?, self.possible_on(&graph, &mut warnings));

        let mut values = vec![[0.0; 4]; plan.methods.len()];
        notes.extend(plan.for_each_round(&graph, literature.progress, &mut warnings, |round| {
            literature.progress.begin("ranking", questions.len() as u64);
            let piece = |questions: &[Question]| {
                let mut sums = vec![[0.0; 4]; round.shares.len()];
                for query in questions.iter().filter_map(|&question| graph.test_query(question, Year::MAX)) {
                    let matched =
                        matched.as_ref().map(|it| (it, Matching::new(&graph, &query, self.training.seed)));
                    for (sums, scores) in sums.iter_mut().zip(round.scores(&query.candidates)) {
                        let values = match &matched {
                            Some((lists, matching)) => lists.measure(matching, &scores),
                            None => measure(&scores, &query.gold),
                        };
                        add(sums, values, 1.0);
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
        })?);
        Ok(Benchmark { plan, graph, queries: questions.len(), values, negatives, notes, warnings })
    }

    /// The graph at a cut-off that leaves something to test on.
    fn graph(&self, literature: Literature) -> Result<Arc<Graph>, Error> {
        let corpus = literature.corpus(&self.methods)?;
        if corpus.states_metrics() && self.task == Task::Closed {
            let problem = "LION's edges name no documents, so closed discovery needs known discoveries: use ";
            return Err(Error::Setting(message!(problem, OptionKey::new("cases"))));
        } else if corpus.states_metrics() && literature.cutoff.is_none() {
            return Err(Error::lion_needs_cutoff());
        }
        let cutoff = literature.cutoff.unwrap_or(corpus.benchmark_cutoff());
        if cutoff == corpus.years().1 {
            let problem =
                format!("the data end in {cutoff}, so nothing after that cut-off is left to test on");
            return Err(Error::unanswerable(problem));
        }
        Graph::at(&corpus, Some(cutoff))
    }

    /// Settles the number of matched negatives, and keeps the `questions` with an answer that can have so many.
    fn matched(
        &self,
        graph: &Graph,
        questions: &mut Vec<Question>,
        notes: &mut Vec<Message>,
    ) -> Result<MatchedLists, Error> {
        let room = |&question: &Question| -> Vec<usize> {
            let query = graph.test_query(question, Year::MAX);
            query
                .map_or(Vec::new(), |query| Matching::new(graph, &query, self.training.seed).room().collect())
        };
        let room: Vec<Vec<usize>> = questions.par_iter().map(room).collect();
        let (all, lists) = (room.concat(), MatchedLists::longest_for(room.concat()));
        let fitting = |room: &[usize]| room.iter().filter(|&&room| room >= lists.negatives).count();
        *questions =
            questions.iter().zip(&room).filter(|(_, room)| fitting(room) > 0).map(|it| *it.0).collect();
        if questions.is_empty() {
            return Err(Error::unanswerable(
                "no right answer has wrong candidates of like popularity to match it",
            ));
        }
        let ([rank, map, ..], negatives) = (lists.chance(), counted(lists.negatives, "wrong candidate"));
        let (fit, all) = (grouped(fitting(&all)), counted(all.len(), "right answer"));
        notes.push(Message::from(format!(
            "{fit} of {all} are each ranked with {negatives} of like popularity; chance is a mean rank of {rank} and a MAP of {map:.4}"
        )));
        Ok(lists)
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
