//! A folder of results that replaces an earlier one only when it is complete.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Instant;

use mnet_graph::Summary;
use mnet_store::AtomicFile;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Config, Error, Study};

const RECORD: &str = "run.json";

/// Collects a run's files as drafts, and gives them their names together with `run.json`.
#[derive(Debug)]
pub struct ResultsFolder {
    path: PathBuf,
    started: Instant,
    drafts: Vec<(String, AtomicFile)>,
    /// What the command adds to the record.
    facts: Map<String, Value>,
}

impl ResultsFolder {
    /// Starts the run's clock, and fails now if the folder cannot be written.
    pub fn new(path: &Path) -> Result<Self, Error> {
        if path.is_file() {
            let cause =
                io::Error::new(io::ErrorKind::NotADirectory, "it is a file, and results need a folder");
            return Err(mnet_store::Error::Write { path: path.into(), cause }.into());
        }
        let folder =
            Self { path: path.into(), started: Instant::now(), drafts: Vec::new(), facts: Map::new() };
        folder.draft(RECORD)?;
        Ok(folder)
    }

    /// Adds the file `name`, written through `fill`.
    pub fn add(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut file = self.draft(name)?;
        fill(&mut file).map_err(|cause| file.error(cause))?;
        self.keep(name, file);
        Ok(())
    }

    /// Adds an entry to `run.json`.
    pub fn record(&mut self, name: &str, value: impl Into<Value>) {
        self.facts.insert(name.into(), value.into());
    }

    /// Records how much of the `study` was done earlier, without which the time would mislead.
    pub fn record_reuse(&mut self, study: &Study) {
        let (reused, used) = study.reuse();
        self.record("pieces", json!({ "reused": reused, "computed": used - reused }));
    }

    /// Records the `command`, its resolved `config`, what was `loaded` and the inputs' hashes, and puts all in place.
    pub fn commit(self, command: &str, config: &Config, loaded: &Summary) -> Result<(), Error> {
        let files: Vec<&PathBuf> = loaded.files.iter().chain(&config.folds.file).collect();
        self.commit_settings(command, config, Some(config.model.seed), &files)
    }

    /// The same for a command whose `settings` are no [`Config`], and that read these `files`.
    pub fn commit_settings(
        mut self,
        command: &str,
        settings: &impl Serialize,
        seed: Option<u64>,
        files: &[&PathBuf],
    ) -> Result<(), Error> {
        let inputs = describe_inputs(files)?;
        let outputs: Vec<String> = self.drafts.iter().map(|(name, _)| name.clone()).collect();
        // With `--out .`, a network called `weights.tsv` would be lost.
        let read: Vec<PathBuf> = files.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let is_input = |path: &Path| path.canonicalize().is_ok_and(|path| read.contains(&path));
        if let Some(path) = outputs.iter().map(|name| self.path.join(name)).find(|path| is_input(path)) {
            return Err(Error::Usage(format!("the results would replace the input {}", path.display())));
        }
        let facts = std::mem::take(&mut self.facts);
        let seconds = self.started.elapsed().as_secs_f64();
        self.add(RECORD, |out| {
            let mut record = json!({
                "version": env!("CARGO_PKG_VERSION"),
                "command": command,
                "settings": serde_json::to_value(settings)?,
                "seed": seed,
                "inputs": inputs,
                "outputs": outputs,
                "threads": rayon::current_num_threads(),
                "instructions": mnet_solver::instruction_set(),
                "seconds": seconds,
                "peak_memory_bytes": peak_memory(),
            });
            facts.into_iter().for_each(|(name, value)| record[name] = value);
            writeln!(out, "{record:#}")
        })?;

        let earlier = self.earlier_outputs();
        AtomicFile::commit_all(self.drafts.into_iter().map(|(_, file)| file).collect())?;
        // What the replaced run wrote and this one did not would pass for this one's.
        let stale = earlier.iter().filter(|name| !outputs.contains(name)).map(|name| self.path.join(name));
        for path in stale.filter(|path| !is_input(path)) {
            match fs::remove_file(&path) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    Err(mnet_store::Error::Write { path, cause })?
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn pieces(&self) -> PathBuf {
        self.path.join("pieces")
    }

    pub(super) fn draft(&self, name: &str) -> Result<AtomicFile, Error> {
        Ok(AtomicFile::create(&self.path.join(name))?)
    }

    pub(super) fn keep(&mut self, name: &str, file: AtomicFile) {
        self.drafts.push((name.into(), file));
    }

    fn earlier_outputs(&self) -> Vec<String> {
        #[derive(serde::Deserialize)]
        struct Record {
            outputs: Vec<String>,
            /// Tells our record from another program's `run.json`.
            #[serde(rename = "instructions")]
            _instructions: String,
        }
        let record = fs::read(self.path.join(RECORD))
            .ok()
            .and_then(|text| serde_json::from_slice::<Record>(&text).ok());
        let inside =
            |name: &String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        record.into_iter().flat_map(|record| record.outputs).filter(inside).collect()
    }
}

/// Each file's path and hash, as `run.json` gives them.
pub(crate) fn describe_inputs(files: &[&PathBuf]) -> Result<Vec<Value>, Error> {
    let describe = |path: &&PathBuf| {
        // A pipe has been read already, and has no bytes left to hash.
        let hash = path.is_file().then(|| mnet_store::hash_file(path)).transpose()?;
        Ok(json!({ "path": path.to_string_lossy(), "sha256": hash }))
    };
    files.par_iter().map(describe).collect()
}

/// The most memory that this process has held, in bytes, where the system tells (Linux).
pub fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
