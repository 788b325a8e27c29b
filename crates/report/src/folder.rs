//! A folder of results, with the record of the run that made them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use mnet::data::Summary;
use mnet::study::{FoldTables, Run, Study};
use mnet::{Config, Error, Table};
use mnet_store::{InputHash, OutputFolder, Outputs};
use serde::Serialize;
use serde_json::{Value, json};

/// Collects a run's files, and puts them in place together with `run.json`.
#[derive(Debug)]
pub struct ResultsFolder {
    pub(crate) files: OutputFolder,
    started: Instant,
    /// What the command adds to `run.json`.
    record: Value,
}

impl ResultsFolder {
    /// What [`add_runs`](Self::add_runs) writes. [`add_folds`](Self::add_folds) leaves out the last.
    pub const FOLD_FILES: &[&str] = &["metrics.tsv", "weights.tsv", "pooled.tsv", "terms.tsv"];
    /// What it also writes if the folds chose a parameter.
    pub const PARAMETERS_FILE: &str = "parameters.tsv";

    /// Locks the folder and starts the run's clock. Fails now if a file of these `names` may not be written.
    pub fn new(path: &Path, names: &[&[&str]], outputs: &Outputs) -> Result<Self, Error> {
        Ok(Self {
            files: OutputFolder::new(path, &names.concat(), outputs)?,
            started: Instant::now(),
            record: json!({}),
        })
    }

    /// Where a study keeps its finished folds.
    pub fn checkpoints(&self) -> PathBuf {
        self.files.path().join("pieces")
    }

    /// Adds the file `name`, written through `fill`.
    pub fn add(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        Ok(self.files.add(name, fill)?)
    }

    /// Adds a `table` as TSV.
    pub fn add_table(&mut self, name: &str, table: &Table) -> Result<(), Error> {
        self.add(name, |out| table.write_tsv(out))
    }

    /// Adds the tables of an evaluation: those of its folds, and that of its terms.
    pub fn add_runs(&mut self, runs: &[Run]) -> Result<(), Error> {
        self.add_folds(&FoldTables::of(runs))?;
        self.add_table("terms.tsv", &FoldTables::terms(runs))
    }

    /// Adds every fold's metrics and network weights, and any parameters that the folds chose.
    pub fn add_folds(
        &mut self,
        FoldTables { metrics, weights, parameters, pooled }: &FoldTables,
    ) -> Result<(), Error> {
        self.add_table("metrics.tsv", metrics)?;
        self.add_table("weights.tsv", weights)?;
        self.add_table("pooled.tsv", pooled)?;
        if parameters.is_empty() { Ok(()) } else { self.add_table(Self::PARAMETERS_FILE, parameters) }
    }

    /// Adds an entry to `run.json`.
    pub fn record(&mut self, name: &str, value: impl Serialize) {
        self.record[name] = serde_json::to_value(value).unwrap_or_default();
    }

    /// Records how much of the `study` was done earlier, without which the time would mislead.
    pub fn record_reuse(&mut self, study: &Study) {
        let (reused, used) = study.reuse();
        self.record("pieces", json!({ "reused": reused, "computed": used - reused }));
    }

    /// Records the resolved `config`, and what was `loaded` with its hashes, and puts all in place.
    pub fn commit(mut self, config: &Config, loaded: &Summary) -> Result<(), Error> {
        self.record("ontology_release", &loaded.ontology_release);
        let files: Vec<&PathBuf> = loaded.files.iter().chain(&config.folds.file).collect();
        self.commit_settings(config, Some(config.model.seed), &files)
    }

    /// The same for a command whose `settings` are no [`Config`], and that read these `files`.
    pub fn commit_settings(
        mut self,
        settings: &impl Serialize,
        seed: Option<u64>,
        files: &[impl AsRef<Path> + Sync],
    ) -> Result<(), Error> {
        self.record("inputs", InputHash::of_all(files)?);
        self.record("settings", settings);
        self.record("seed", seed);
        self.record("build", mnet::BUILD);
        self.record("threads", rayon::current_num_threads());
        self.record("instructions", mnet::instruction_set());
        self.record("seconds", self.started.elapsed().as_secs_f64());
        self.record("peak_memory_bytes", peak_memory());
        Ok(self.files.commit(self.record)?)
    }
}

/// The most memory that this process has held, in bytes, where the system tells (Linux).
pub fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
