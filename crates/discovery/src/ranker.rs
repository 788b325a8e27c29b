//! A trained method.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_store::Provenance;
use mnet_tabular::counted;

use crate::corpus::Year;
use crate::error::Error;
use crate::forecast::{Forecaster, History};
use crate::graph::Graph;
use crate::line::Embedding;
use crate::method::{Family, Method};
use crate::neural::{Epochs, NeuralRanker};
use crate::question::Task;
use crate::training::Training;

/// One method, ready to rank. It displays as a description of itself and of how it was made.
#[derive(Clone, Debug)]
pub struct Ranker {
    pub(crate) method: Method,
    pub(crate) task: Task,
    pub(crate) cutoff: Year,
    pub(crate) learned: Learned,
    pub(crate) provenance: Provenance,
}

#[derive(Clone, Debug)]
pub(crate) enum Learned {
    Nothing,
    Forecaster(Forecaster),
    Neural(Box<NeuralRanker>),
}

/// Trains methods on one graph, and so on nothing after its cut-off. They share one LINE embedding.
pub(crate) struct Trainer<'a> {
    graph: &'a Arc<Graph>,
    task: Task,
    training: Training,
    progress: &'a dyn Progress,
    embedding: Option<Arc<Embedding>>,
}

impl<'a> Trainer<'a> {
    pub fn new(graph: &'a Arc<Graph>, task: Task, training: Training, progress: &'a dyn Progress) -> Self {
        Self { graph, task, training, progress, embedding: None }
    }

    pub fn train(&mut self, method: Method) -> Result<Ranker, Error> {
        let Self { graph, task, training, progress, .. } = *self;
        training.check()?;
        if !Method::all(task).contains(&method) {
            return Err(Error::setting(format!("{method} is no method of {task} discovery")));
        }
        let learned = match method.family {
            Family::Popularity | Family::Metric(_) => Learned::Nothing,
            Family::Default | Family::Forecast => {
                Learned::Forecaster(Forecaster::train(graph, task, training.seed, progress)?)
            }
            Family::Net(architecture, combiner) => {
                let embedding = match &self.embedding {
                    Some(embedding) => embedding,
                    None => self.embedding.insert(Arc::new(Embedding::train(graph, &training, progress)?)),
                };
                let net = NeuralRanker::train(graph, embedding, architecture, combiner, &training, progress)?;
                Learned::Neural(Box::new(net))
            }
        };
        Ok(Ranker { method, task, cutoff: graph.cutoff(), learned, provenance: Provenance::default() })
    }
}

impl Ranker {
    /// Trains one of the `task`'s methods, and records the settings and the hashes of the graph's files.
    pub fn train(
        graph: &Arc<Graph>,
        task: Task,
        method: Method,
        training: Training,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let paths: Vec<&Path> = graph.corpus().files.iter().map(|file| &*file.path).collect();
        let provenance = Provenance::new(serde_json::json!(training), &paths)?;
        Ok(Self { provenance, ..Trainer::new(graph, task, training, progress).train(method)? })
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
    pub fn uses_fixed_rule(&self) -> bool {
        matches!(&self.learned, Learned::Forecaster(Forecaster { history: None, .. }))
    }

    /// What it learned from, in a sentence, if it learns.
    pub fn training_note(&self) -> Option<String> {
        let family = self.method.family;
        Some(match &self.learned {
            Learned::Nothing => return None,
            Learned::Forecaster(Forecaster { history: None, .. }) => {
                format!("{family} has too little history to learn from, and uses its fixed rule")
            }
            &Learned::Forecaster(Forecaster {
                history: Some(History { questions, first, last }), ..
            }) => {
                let years = if first == last { first.to_string() } else { format!("{first} to {last}") };
                format!(
                    "{family} learned from {} that were answered in {years}",
                    counted(questions, "question")
                )
            }
            Learned::Neural(net) => {
                let Epochs { run, best, loss } = net.epochs;
                format!("{family} keeps epoch {best} of {run}, with a loss of {loss:.4} on held-out examples")
            }
        })
    }
}

impl fmt::Display for Ranker {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { method, task, cutoff, provenance, .. } = self;
        writeln!(out, "A ranker for {task} discovery by {method}, on records up to {cutoff}")?;
        self.training_note().iter().try_for_each(|note| writeln!(out, "{note}"))?;
        write!(out, "{provenance}")
    }
}
