//! The neural rankers of Crichton et al. (2020), on frozen LINE vectors.

mod combiner;
mod epochs;
mod examples;
mod perceptron;
mod window;

use std::fmt;
use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_learn::{Net, WindowNet, generator};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use combiner::Combiner;
use combiner::Inputs;
use epochs::Outcome;
use examples::Examples;

use crate::{Embedding, Error, Graph, Pool, Question, Task, Training};

/// Rows that go through a net at once.
const CHUNK: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Model {
    /// Scores a link, for closed discovery.
    Cd1,
    /// Scores a path.
    Cd2,
    /// Scores a link, for open discovery.
    Od1,
    /// Scores all paths to a candidate.
    Od2,
}

/// A trained net with the vectors that it reads.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Neural {
    combiner: Combiner,
    embedding: Arc<Embedding>,
    weights: Weights,
    outcome: Outcome,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Weights {
    Perceptron(Net),
    Window(WindowNet),
}

/// A net on the graph that it is to rank in.
pub(crate) struct Applied {
    graph: Arc<Graph>,
    inputs: Inputs,
    weights: Weights,
    /// By entry, to order a window's rows.
    jaccard: Vec<f32>,
}

impl Model {
    pub const ALL: [Self; 4] = [Self::Cd1, Self::Cd2, Self::Od1, Self::Od2];

    pub fn name(self) -> &'static str {
        ["cd-1", "cd-2", "od-1", "od-2"][self as usize]
    }

    pub fn task(self) -> Task {
        if matches!(self, Self::Cd1 | Self::Cd2) { Task::Closed } else { Task::Open }
    }

    pub(crate) fn usual_combiner(self) -> Combiner {
        if self == Self::Od2 { Combiner::Hadamard } else { Combiner::Concatenate }
    }

    /// The concepts in one row of its input.
    fn arity(self) -> usize {
        if matches!(self, Self::Cd1 | Self::Od1) { 2 } else { 3 }
    }
}

impl Neural {
    pub fn train(
        graph: &Graph,
        embedding: &Arc<Embedding>,
        (model, combiner): (Model, Combiner),
        training: &Training,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let most_epochs = training.epochs.unwrap_or(if model == Model::Od2 { 20 } else { 150 });
        progress.begin(&format!("training {}/{}", model.name(), combiner.name()), most_epochs as u64);
        let (inputs, mut random) =
            (Inputs::new(embedding, graph, combiner)?, generator(training.seed, "neural"));
        let examples = Examples::draw(graph, model, training.examples, &mut random)?;
        let (weights, outcome) = if model == Model::Od2 {
            let learner = window::Learner::new(&inputs, &examples, &mut random);
            epochs::run(learner, &examples, most_epochs, &mut random, progress)
        } else {
            let learner = perceptron::Learner::new(&inputs, model.arity(), &mut random);
            epochs::run(learner, &examples, most_epochs, &mut random, progress)
        };
        Ok(Self { combiner, embedding: embedding.clone(), weights, outcome })
    }

    /// Whether it is whole, and of this kind.
    pub fn is(&self, model: Model, combiner: Combiner) -> bool {
        let Embedding { ids, width, values } = &*self.embedding;
        let is_whole = *width > 0 && Some(values.len()) == ids.len().checked_mul(*width) && !ids.is_empty();
        is_whole
            && self.combiner == combiner
            && match &self.weights {
                Weights::Perceptron(net) => {
                    model != Model::Od2 && net.shape() == Some((combiner.width(*width, model.arity()), 2))
                }
                Weights::Window(net) => model == Model::Od2 && net.takes(combiner.width(*width, 3)),
            }
    }

    pub fn on(&self, graph: &Arc<Graph>) -> Result<Applied, Error> {
        let inputs = Inputs::new(&self.embedding, graph, self.combiner)?;
        let jaccard = if matches!(self.weights, Weights::Window(_)) { graph.jaccard()? } else { Vec::new() };
        Ok(Applied { graph: graph.clone(), inputs, weights: self.weights.clone(), jaccard })
    }
}

impl Applied {
    /// For each entry, the probability that its ends are linked.
    pub fn link_scores(&self) -> Vec<[f32; 1]> {
        let pairs = self.graph.map_entries(|from, to, _| [from, to]);
        self.odds(&pairs).into_iter().map(|odds| [mnet_learn::sigmoid(odds)]).collect()
    }

    /// Scores before the net's last squashing, which keeps their order but would round some to ties.
    pub fn scores(&self, pool: &Pool) -> Vec<f32> {
        match (pool.question, &self.weights) {
            (Question::Closed(a, c), _) => {
                self.odds(&pool.candidates.iter().map(|&b| [a, b, c]).collect::<Vec<_>>())
            }
            (Question::Open(a), Weights::Window(net)) => in_chunks(&pool.candidates, |candidates| {
                let mut windows = self.inputs.no_windows();
                for &c in candidates {
                    self.inputs.add_window(
                        &mut windows,
                        a,
                        &window::linking(&self.graph, &self.jaccard, a, c),
                        c,
                    );
                }
                net.logits(&windows)
            }),
            (Question::Open(_), Weights::Perceptron(_)) => unreachable!("od-1 scores links"),
        }
    }

    fn odds<const ARITY: usize>(&self, tuples: &[[u32; ARITY]]) -> Vec<f32> {
        let Weights::Perceptron(net) = &self.weights else { unreachable!("od-2 scores windows") };
        in_chunks(tuples, |tuples| {
            let rows = self.inputs.rows(ARITY, tuples.iter().map(|tuple| &tuple[..]));
            perceptron::log_odds(&net.outputs(rows.t()))
        })
    }
}

fn in_chunks<T: Sync>(items: &[T], score: impl Fn(&[T]) -> Vec<f32> + Sync) -> Vec<f32> {
    let chunks = items.par_chunks(CHUNK).inspect(|_| mnet_interrupt::checkpoint());
    chunks.flat_map_iter(&score).collect()
}

impl fmt::Display for Neural {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Outcome { epochs, best_epoch, loss } = self.outcome;
        write!(out, "keeps epoch {best_epoch} of {epochs}, with a loss of {loss:.4} on held-out examples")
    }
}
