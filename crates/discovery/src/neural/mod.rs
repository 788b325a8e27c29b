//! The neural rankers of Crichton et al. (2020), on frozen LINE vectors.

mod cnn;
mod epochs;
mod examples;
mod inputs;
mod perceptron;

use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_learn::{Cnn, Net, generator};
use rayon::prelude::*;

pub(crate) use epochs::Epochs;
use examples::{Examples, linking};
use inputs::NetInputs;

use crate::error::Error;
use crate::graph::Graph;
use crate::line::Embedding;
use crate::method::{Architecture, Combiner};
use crate::question::{Candidates, Question};
use crate::training::Training;

/// Rows that go through a net at once.
const CHUNK: usize = 256;

/// A trained net with the vectors that it reads.
#[derive(Clone, Debug)]
pub(crate) struct NeuralRanker {
    pub combiner: Combiner,
    pub embedding: Arc<Embedding>,
    pub weights: Weights,
    pub epochs: Epochs,
}

#[derive(Clone, Debug)]
pub(crate) enum Weights {
    Perceptron(Net),
    Cnn(Cnn),
}

/// A net on the graph that it is to rank in.
pub(crate) struct NeuralScorer {
    graph: Arc<Graph>,
    inputs: NetInputs,
    weights: Weights,
    /// By entry, to order a window's rows.
    jaccard: Vec<f32>,
}

impl Weights {
    pub fn parameters(&self) -> Vec<f32> {
        match self {
            Self::Perceptron(net) => net.parameters(),
            Self::Cnn(net) => net.parameters(),
        }
    }

    /// `None` unless there are as many `values` as the `architecture` has with so many `inputs`.
    pub fn from_parameters(architecture: Architecture, inputs: usize, values: &[f32]) -> Option<Self> {
        match architecture {
            Architecture::Od2 => Cnn::from_parameters(inputs, values).map(Self::Cnn),
            _ => Net::from_parameters(&perceptron::layers(inputs), values).map(Self::Perceptron),
        }
    }
}

impl NeuralRanker {
    pub fn train(
        graph: &Graph,
        embedding: &Arc<Embedding>,
        architecture: Architecture,
        combiner: Combiner,
        training: &Training,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let (is_cnn, random) = (architecture == Architecture::Od2, &mut generator(training.seed, "neural"));
        let most_epochs = training.epochs.unwrap_or(if is_cnn { 20 } else { 150 });
        progress.begin(&format!("training {}/{}", architecture.name(), combiner.name()), most_epochs as u64);
        let inputs = NetInputs::new(embedding, graph, combiner)?;
        let examples = Examples::draw(graph, architecture, training.examples, random)?;
        let (weights, epochs) = if is_cnn {
            let learner = cnn::Learner::new(&inputs, &examples, random);
            let (net, epochs) = epochs::run(learner, &examples, most_epochs, random, progress);
            (Weights::Cnn(net), epochs)
        } else {
            let learner = perceptron::Learner::new(&inputs, architecture.arity(), random);
            let (net, epochs) = epochs::run(learner, &examples, most_epochs, random, progress);
            (Weights::Perceptron(net), epochs)
        };
        Ok(Self { combiner, embedding: embedding.clone(), weights, epochs })
    }

    pub fn scorer(&self, graph: &Arc<Graph>) -> Result<NeuralScorer, Error> {
        let inputs = NetInputs::new(&self.embedding, graph, self.combiner)?;
        let jaccard = if matches!(self.weights, Weights::Cnn(_)) { graph.jaccard()? } else { Vec::new() };
        Ok(NeuralScorer { graph: graph.clone(), inputs, weights: self.weights.clone(), jaccard })
    }
}

impl NeuralScorer {
    /// For each entry, the probability that its ends are linked.
    pub fn link_scores(&self) -> Vec<[f32; 1]> {
        let pairs = self.graph.map_entries(|from, to, _| [from, to]);
        self.odds(&pairs).into_iter().map(|odds| [mnet_learn::sigmoid(odds)]).collect()
    }

    /// Scores before the net's sigmoid or softplus, which keeps their order but would round some to ties.
    pub fn scores(&self, candidates: &Candidates) -> Vec<f32> {
        match (candidates.question, &self.weights) {
            (Question::Closed(a, c), _) => {
                self.odds(&candidates.concepts.iter().map(|&b| [a, b, c]).collect::<Vec<_>>())
            }
            (Question::Open(a), Weights::Cnn(net)) => in_chunks(&candidates.concepts, |candidates| {
                let mut windows = self.inputs.no_windows();
                for &c in candidates {
                    self.inputs.add_window(&mut windows, a, &linking(&self.graph, &self.jaccard, a, c), c);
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
