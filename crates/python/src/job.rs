//! The data and the settings of one call, as a config and what it names in memory.

use std::path::PathBuf;

use mnet::{Config, DatasetBuilder};
use mnet_graph::{Memory, Purpose, Source, Summary};
use pyo3::prelude::*;

use crate::dataset::{Dataset, Loaded};
use crate::failure::Failure;
use crate::input::Input;
use crate::wording::spelled;
use crate::work::Threads;

/// An `mnet._job.Job`. What it leaves out comes from the config.
#[derive(FromPyObject)]
pub struct Job {
    config: Option<PathBuf>,
    /// A config's section and key, and the value in JSON.
    settings: Vec<(String, String, String)>,
    /// In place of all other data but the folds.
    dataset: Option<Py<Dataset>>,
    /// A file without a name takes its own.
    networks: Option<Vec<(Option<String>, Input)>>,
    annotations: Option<Input>,
    ontology: Option<PathBuf>,
    aliases: Option<Vec<Input>>,
    term_names: Option<Input>,
    sequences: Option<Input>,
    references: Option<Vec<PathBuf>>,
    hits: Option<Vec<PathBuf>>,
    folds: Option<Input>,
}

/// What a user is told beside a result.
#[derive(IntoPyObject)]
pub struct Account {
    summary: String,
    notes: Vec<String>,
}

impl Job {
    /// The defaults, then the config, then the job's own arguments.
    pub fn resolve(self) -> Result<(Config, Data), Failure> {
        self.resolve_between(|_| Ok(()), |_| ())
    }

    /// Like [`resolve`](Self::resolve), but lets `adjust` change the config before the arguments do, and `complete`
    /// after them.
    pub fn resolve_between(
        self,
        adjust: impl FnOnce(&mut Config) -> Result<(), mnet::Error>,
        complete: impl FnOnce(&mut Config),
    ) -> Result<(Config, Data), Failure> {
        let mut config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        adjust(&mut config)?;
        for (section, key, json) in &self.settings {
            config.overlay(section, key, json)?;
        }
        complete(&mut config);

        let mut memory = Memory::default();
        config.folds.file =
            self.folds.map(|input| memory.add("folds", input.source)).or(config.folds.file.take());
        if let Some(dataset) = self.dataset {
            config.inputs = dataset.get().inputs().clone();
            return Ok((config, Data { origin: Origin::Loaded(dataset), folds: memory }));
        }

        let mut inputs = config.inputs;
        inputs.networks.retain(|_| self.networks.is_none());
        inputs.aliases.retain(|_| self.aliases.is_none());
        inputs.ontology = self.ontology.or(inputs.ontology);
        inputs.references = self.references.unwrap_or(inputs.references);
        inputs.hits = self.hits.unwrap_or(inputs.hits);
        let mut builder = DatasetBuilder::new(inputs);
        builder = self.sequences.into_iter().fold(builder, |builder, fasta| builder.sequences(fasta.source));
        for (place, (name, Input { source, nodes })) in (1..).zip(self.networks.into_iter().flatten()) {
            builder = match (name, source) {
                (None, Source::File(path)) => builder.network_files(path),
                (name, source) => {
                    builder.nodes(nodes).network(&name.unwrap_or(format!("network_{place}")), source)?
                }
            };
        }
        builder =
            self.aliases.into_iter().flatten().fold(builder, |builder, table| builder.aliases(table.source));
        builder =
            self.annotations.into_iter().fold(builder, |builder, table| builder.annotations(table.source));
        builder =
            self.term_names.into_iter().fold(builder, |builder, table| builder.term_names(table.source));
        config.inputs = builder.inputs().clone();
        Ok((config, Data { origin: Origin::Unread(builder.into()), folds: memory }))
    }
}

/// What a job's config names in memory.
pub struct Data {
    origin: Origin,
    pub folds: Memory,
}

enum Origin {
    Unread(Box<DatasetBuilder>),
    Loaded(Py<Dataset>),
}

impl Data {
    pub fn load(&self, config: &Config, purpose: Purpose) -> Result<Loaded, Failure> {
        match &self.origin {
            Origin::Unread(builder) => {
                let builder = config.model.needed_inputs((**builder).clone())?;
                Ok(builder.require_labels(purpose).and_then(|()| builder.build(purpose))?.into())
            }
            Origin::Loaded(dataset) => dataset.get().load(purpose),
        }
    }
}

#[pyfunction]
pub fn load(py: Python<'_>, job: Job, threads: Threads) -> PyResult<(Dataset, Account)> {
    threads.run(py, || {
        let Origin::Unread(builder) = job.resolve()?.1.origin else {
            return Err(Failure::value("it is a Dataset already"));
        };
        let dataset = Dataset::new(*builder)?;
        let account = Account::new(dataset.summary(), std::iter::empty());
        Ok((dataset, account))
    })
}

impl Account {
    pub fn new(loaded: &Summary, more: impl Iterator<Item = String>) -> Self {
        let notes = loaded.notes.iter().map(spelled).chain(more).collect();
        Self { summary: spelled(&loaded.message()), notes }
    }
}
