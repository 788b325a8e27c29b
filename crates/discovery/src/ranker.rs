//! Training a method, and keeping what it learned.

use std::path::Path;
use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_store::Container;
use serde::{Deserialize, Serialize};

use crate::forecast::Forecaster;
use crate::neural::Neural;
use crate::{Embedding, Error, Graph, Method, Source, Task, Year, limits};

/// Any change to what [`Ranker`] serialises, or to the default ranker's features, needs a new version here.
const RANKER_FILE: Container = Container { kind: "an mnet ranker file", magic: *b"MNETRANK", version: 1 };

/// The seed, and the budget of LINE and the neural rankers. The defaults are the paper's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Training {
    /// Of each of LINE's orders.
    pub dimensions: usize,
    /// Edges that LINE draws for each order; by default in proportion to the graph.
    pub samples: Option<u64>,
    pub examples: usize,
    /// The most; by default the model's.
    pub epochs: Option<usize>,
    pub seed: u64,
}

/// One method, ready to rank.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranker {
    method: Method,
    task: Task,
    /// The last year that it may have learned from.
    cutoff: Year,
    pub(crate) learned: Learned,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Learned {
    Nothing,
    Forecaster(Forecaster),
    Neural(Box<Neural>),
}

/// Trains methods on one graph, and so on nothing after its cut-off. They share one embedding.
pub struct Trainer<'a> {
    graph: &'a Arc<Graph>,
    task: Task,
    training: Training,
    progress: &'a dyn Progress,
    embedding: Option<Arc<Embedding>>,
}

impl Default for Training {
    fn default() -> Self {
        Self::PAPER
    }
}

impl Training {
    pub const PAPER: Self = Self { dimensions: 50, samples: None, examples: 200_000, epochs: None, seed: 0 };

    /// Refuses what no data could make right, so that nobody waits for a load first.
    pub fn check(&self) -> Result<(), Error> {
        Err(Error::Setting(if !(1..=limits::DIMENSIONS).contains(&self.dimensions) {
            format!("the dimensions must be from 1 to {}", limits::DIMENSIONS)
        } else if !(2..=limits::EXAMPLES).contains(&self.examples) {
            format!("the examples must number from 2 to {}", limits::EXAMPLES)
        } else if self.samples == Some(0) || self.epochs == Some(0) {
            "samples and epochs must be at least 1".into()
        } else {
            return Ok(());
        }))
    }
}

impl<'a> Trainer<'a> {
    pub fn new(graph: &'a Arc<Graph>, task: Task, training: Training, progress: &'a dyn Progress) -> Self {
        Self { graph, task, training, progress, embedding: None }
    }

    /// The `method` must be one of the task's.
    pub fn ranker(&mut self, method: Method) -> Result<Ranker, Error> {
        let Self { graph, task, training, progress, .. } = *self;
        training.check()?;
        if !Method::all(task).contains(&method) {
            return Err(Error::Setting(format!("{method} is no method of {task} discovery")));
        }
        let learned = match method.source {
            Source::Popularity | Source::Metric(_) => Learned::Nothing,
            Source::Default => Learned::Forecaster(Forecaster::train(graph, task, training.seed, progress)?),
            Source::Net(model, combiner) => {
                let embedding = match &self.embedding {
                    Some(embedding) => embedding,
                    None => self.embedding.insert(Arc::new(Embedding::train(graph, &training, progress)?)),
                };
                Learned::Neural(Box::new(Neural::train(
                    graph,
                    embedding,
                    (model, combiner),
                    &training,
                    progress,
                )?))
            }
        };
        Ok(Ranker { method, task, cutoff: graph.cutoff(), learned })
    }
}

impl Ranker {
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Ok(RANKER_FILE.save(path, self)?)
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let ranker: Self = RANKER_FILE.open(path)?;
        // The checksum vouches for the bytes, but not for the program that wrote them.
        let fits = match (&ranker.learned, ranker.method.source) {
            (Learned::Nothing, Source::Popularity | Source::Metric(_)) => true,
            (Learned::Forecaster(forecaster), Source::Default) => forecaster.serves(ranker.task),
            (Learned::Neural(neural), Source::Net(model, combiner)) => neural.is(model, combiner),
            _ => false,
        };
        if fits && Method::all(ranker.task).contains(&ranker.method) {
            return Ok(ranker);
        }
        Err(mnet_store::Error::Damaged { path: path.into(), reason: "its parts do not fit together".into() }
            .into())
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn task(&self) -> Task {
        self.task
    }

    /// The last year that it may have learned from.
    pub fn cutoff(&self) -> Year {
        self.cutoff
    }

    /// Whether it should have learned, but had too little history.
    pub fn fell_back(&self) -> bool {
        matches!(&self.learned, Learned::Forecaster(forecaster) if forecaster.history.is_none())
    }

    /// What it learned from, in a sentence, if it learns.
    pub fn account(&self) -> Option<String> {
        match &self.learned {
            Learned::Nothing => None,
            Learned::Forecaster(forecaster) => Some(forecaster.to_string()),
            Learned::Neural(neural) => Some(format!("{} {neural}", self.method.source)),
        }
    }
}
