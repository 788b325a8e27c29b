//! The data and the settings of one call, as a config and what it names in memory.

use std::path::PathBuf;

use mnet::Config;
use mnet_graph::{Memory, Source, Summary};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::input::Input;
use crate::wording::spelled;

/// An `mnet._job.Job`. What it leaves out comes from the config.
#[derive(FromPyObject)]
pub struct Job {
    config: Option<PathBuf>,
    /// A config's section and key, and the value in JSON.
    settings: Vec<(String, String, String)>,
    /// A file without a name takes its own.
    networks: Option<Vec<(Option<String>, Input)>>,
    annotations: Option<Input>,
    ontology: Option<PathBuf>,
    aliases: Option<Vec<Input>>,
    term_names: Option<Input>,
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
    pub fn resolve(self) -> Result<(Config, Memory), Failure> {
        self.resolve_after(|_| Ok(()))
    }

    /// Like [`resolve`](Self::resolve), but lets `adjust` change the config before the arguments do.
    pub fn resolve_after(
        self,
        adjust: impl FnOnce(&mut Config) -> Result<(), mnet::Error>,
    ) -> Result<(Config, Memory), Failure> {
        let mut config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        adjust(&mut config)?;
        for (section, key, json) in &self.settings {
            config.overlay(section, key, json)?;
        }

        let (inputs, mut memory) = (&mut config.inputs, Memory::default());
        if let Some(networks) = self.networks {
            inputs.networks.clear();
            for (place, (name, Input { source, nodes })) in (1..).zip(networks) {
                memory.expect_nodes(nodes);
                inputs.networks.push(match (name, source) {
                    (None, Source::File(path)) => path,
                    (name, source) => {
                        memory.add_network(&name.unwrap_or(format!("network_{place}")), source)?
                    }
                });
            }
        }
        if let Some(aliases) = self.aliases {
            let add = |(place, table): (usize, Input)| memory.add(&format!("aliases_{place}"), table.source);
            inputs.aliases = (1..).zip(aliases).map(add).collect();
        }
        let tables = [
            (&mut inputs.annotations, "annotations", self.annotations),
            (&mut inputs.term_names, "term_names", self.term_names),
            (&mut config.folds.file, "folds", self.folds),
        ];
        for (path, name, input) in tables {
            *path = input.map(|input| memory.add(name, input.source)).or(path.take());
        }
        inputs.ontology = self.ontology.or(inputs.ontology.take());
        Ok((config, memory))
    }
}

impl Account {
    pub fn new(loaded: &Summary, more: impl Iterator<Item = String>) -> Self {
        let notes = loaded.notes.iter().map(spelled).chain(more).collect();
        Self { summary: spelled(&loaded.message()), notes }
    }
}
