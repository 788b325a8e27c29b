//! The settings of a run, as a TOML file gives them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mnet_graph::Inputs;
use mnet_graph::limits::CONFIG_BYTES;
use mnet_solver::{Settings, Weighting, method_named};
use serde::{Deserialize, Serialize};

use crate::Error;

pub(crate) const MAX_FOLDS: usize = 100_000;
const MAX_REPEATS: usize = 1_000;

/// Everything that decides a run's results.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub inputs: Inputs,
    pub model: ModelConfig,
    pub folds: FoldsConfig,
}

/// Which methods to fit, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ModelConfig {
    pub methods: Vec<String>,
    pub lambda: f64,
    pub labels: Weighting,
    /// Other parameters by name; each goes to the methods that have it.
    pub set: BTreeMap<String, f64>,
    pub exact: bool,
    pub seed: u64,
}

/// How to cross-validate.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct FoldsConfig {
    pub count: usize,
    /// Given folds, which take the place of `count`.
    pub file: Option<PathBuf>,
    pub repeats: usize,
    /// Terms assigned to each protein; by default a training protein's mean number, rounded up.
    pub top_k: Option<usize>,
}

impl Default for ModelConfig {
    fn default() -> Self {
        Self {
            methods: vec!["mnet".into()],
            lambda: 1.0,
            labels: Weighting::Weighted,
            set: BTreeMap::new(),
            exact: false,
            seed: 0,
        }
    }
}

impl Default for FoldsConfig {
    fn default() -> Self {
        Self { count: 5, file: None, repeats: 1, top_k: None }
    }
}

impl Config {
    /// Reads a config, whose paths are relative to its own folder.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text =
            read_limited(path).map_err(|cause| Error::ConfigUnreadable { path: path.into(), cause })?;
        let mut config: Self = toml::from_str(&text)
            .map_err(|cause| Error::Config { path: path.into(), cause: cause.into() })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        config.inputs.relative_to(folder);
        config.folds.file = config.folds.file.map(|file| folder.join(file));
        Ok(config)
    }
}

/// A data file that is given in a config's place must not be read to its end.
fn read_limited(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(CONFIG_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > CONFIG_BYTES {
        return Err(io::Error::other(format!("it is past the limit of {CONFIG_BYTES} bytes")));
    }
    io::read_to_string(&bytes[..])
}

impl ModelConfig {
    /// The checked settings of each method.
    pub fn settings(&self) -> Result<Vec<Settings>, Error> {
        let mut given = BTreeMap::from([("lambda".to_string(), self.lambda)]);
        given.extend(self.set.clone());
        let mut all: Vec<Settings> = Vec::new();
        for name in &self.methods {
            let settings = Settings::new(method_named(name)?, self.labels, &given, self.exact, self.seed)?;
            if !all.contains(&settings) {
                all.push(settings);
            }
        }
        if all.is_empty() {
            return Err(Error::Usage("no method is named".into()));
        }
        match self.set.keys().find(|name| all.iter().all(|settings| settings.parameter(name).is_none())) {
            Some(name) => {
                let methods = self.methods.join(" or ");
                let known: Vec<_> = all.iter().flat_map(|s| s.method().parameters).map(|p| p.name).collect();
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                Err(Error::Usage(format!("`{name}` is no parameter of {methods} (parameters: {known})")))
            }
            None => Ok(all),
        }
    }
}

impl FoldsConfig {
    /// Refuses what no data could make right, so that nobody waits for a load first.
    pub fn check(&self) -> Result<(), Error> {
        let problem = if !(2..=MAX_FOLDS).contains(&self.count) {
            format!("the number of folds must be from 2 to {MAX_FOLDS}, not {}", self.count)
        } else if !(1..=MAX_REPEATS).contains(&self.repeats) {
            format!("the number of repeats must be from 1 to {MAX_REPEATS}, not {}", self.repeats)
        } else if self.file.is_some() && self.repeats > 1 {
            "repeats draw new folds, so they cannot go with a folds file".into()
        } else if self.top_k == Some(0) {
            "top-k must be at least 1".into()
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem))
    }
}
