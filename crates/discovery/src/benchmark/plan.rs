//! Which methods a benchmark runs, and their training.

use std::sync::Arc;

use crate::error::Error;
use crate::graph::Graph;
use crate::method::{Family, Method};
use crate::question::{Candidates, Task};
use crate::ranker::Trainer;
use crate::scorer::Scorer;
use crate::training::Training;
use mnet_tabular::{Message, OptionKey, Table, message, quoted};
use serde::{Serialize, Serializer};

use mnet_interrupt::Progress;

const MOST_RUNS: usize = 100;

/// The wrong candidates that a right answer is ranked among.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Negatives {
    /// The paper's protocol, which rewards whatever is popular.
    #[default]
    All,
    /// Those of like popularity.
    Matched,
}

impl std::str::FromStr for Negatives {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "all" => Ok(Self::All),
            "matched" => Ok(Self::Matched),
            _ => Err(Error::Setting(message!(
                OptionKey::new("negatives"),
                " is all or matched, not ",
                quoted(name)
            ))),
        }
    }
}

/// The checked settings of a benchmark.
#[derive(Clone, Debug, Serialize)]
pub struct BenchmarkPlan {
    pub task: Task,
    #[serde(serialize_with = "names")]
    pub methods: Vec<Method>,
    pub training: Training,
    /// Seeds that each neural method is trained with. Its results are their mean.
    pub runs: usize,
}

/// Scorers that go over the questions together.
pub(super) struct Round {
    scorers: Vec<Scorer>,
    /// For each of their methods, its place in the plan and the share of its result that this round gives.
    pub shares: Vec<(usize, f64)>,
}

impl BenchmarkPlan {
    /// The paper's.
    pub const RUNS: usize = 5;

    /// The methods that the `names` stand for, by default ours and the baselines, and always `popularity`, which is
    /// hard to beat. Without a `task` it is open discovery, unless a name is only for closed.
    pub fn new(names: &[String], task: Option<Task>, training: Training, runs: usize) -> Result<Self, Error> {
        training.check()?;
        if !(1..=MOST_RUNS).contains(&runs) {
            return Err(Error::Setting(message!(
                OptionKey::new("runs"),
                format!(" must be from 1 to {MOST_RUNS}")
            )));
        }
        let is_closed = |name: &String| {
            Method::matching(name, Task::Open).is_err() && Method::matching(name, Task::Closed).is_ok()
        };
        let task = task.unwrap_or(if names.iter().any(is_closed) { Task::Closed } else { Task::Open });
        let usual = ["default", "baselines"].map(String::from);
        let mut named = vec![Method::POPULARITY];
        for name in if names.is_empty() { &usual } else { names } {
            named.extend(Method::matching(name, task)?);
        }
        let methods = Method::all(task).into_iter().filter(|method| named.contains(method)).collect();
        Ok(Self { task, methods, training, runs })
    }

    /// The plan without the methods whose metric the graph's file lacks, with a note on each such metric.
    pub(super) fn possible_on(&self, graph: &Graph, notes: &mut Vec<Message>) -> Self {
        let mut plan = self.clone();
        plan.methods.retain(|method| {
            let lacking = method.family.metric().filter(|&metric| !graph.corpus().has(metric));
            let note = lacking.map(|it| {
                format!("the input has no {} values, so the methods that need them are left out", it.name())
                    .into()
            });
            notes.extend(note.filter(|note| !notes.contains(note)));
            lacking.is_none()
        });
        plan
    }

    /// Trains the methods and hands them to `visit`, the quick ones together and each net alone, to bound the
    /// memory. Gives what each learned from; one that could not learn says so in the `notes`.
    pub(super) fn for_each_round(
        &self,
        graph: &Arc<Graph>,
        progress: &dyn Progress,
        notes: &mut Vec<Message>,
        mut visit: impl FnMut(&Round),
    ) -> Result<Vec<Message>, Error> {
        let (nets, others): (Vec<_>, Vec<_>) = Scorer::batches(&self.methods)
            .into_iter()
            .partition(|batch| matches!(batch[0].family, Family::Net(..)));
        let mut training_notes = Vec::new();
        let mut round = |trainer: &mut Trainer, batches: &[Vec<Method>], runs: usize| {
            let mut round = Round { scorers: Vec::new(), shares: Vec::new() };
            for batch in batches {
                let ranker = trainer.train(batch[0])?;
                if ranker.uses_fixed_rule() { &mut *notes } else { &mut training_notes }
                    .extend(ranker.training_note().map(Message::from));
                round.scorers.push(Scorer::of_batch(graph, &ranker, batch)?);
                let places = (0..).zip(&self.methods).filter(|(_, method)| batch.contains(method));
                round.shares.extend(places.map(|(place, _)| (place, (runs as f64).recip())));
            }
            visit(&round);
            Ok::<(), Error>(())
        };
        round(&mut Trainer::new(graph, self.task, self.training, progress), &others, 1)?;
        for run in 0..self.runs as u64 {
            let training = Training { seed: self.training.seed.wrapping_add(run), ..self.training };
            let mut trainer = Trainer::new(graph, self.task, training, progress);
            nets.chunks(1).try_for_each(|net| round(&mut trainer, net, self.runs))?;
        }
        Ok(training_notes)
    }
}

impl Round {
    /// For each method, the candidates' scores.
    pub fn scores(&self, candidates: &Candidates) -> impl Iterator<Item = Vec<f32>> {
        self.scorers.iter().flat_map(move |scorer| scorer.scores(candidates))
    }
}

/// The table `method`, `metric`, `value`.
pub(super) fn metrics_table<const N: usize>(
    methods: &[Method],
    metrics: [&str; N],
    values: &[[f64; N]],
) -> Table {
    Table::default()
        .with("method", methods.iter().flat_map(|method| vec![method.to_string(); N]))
        .with("metric", methods.iter().flat_map(|_| metrics))
        .with("value", values.as_flattened().iter().copied())
}

fn names<S: Serializer>(methods: &[Method], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(methods.iter().map(Method::to_string))
}
