//! The settings of a run, as a TOML file gives them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use mnet_graph::{DatasetBuilder, Inputs, input_paths, read_config_text};
use mnet_solver::{Method, Settings, Weighting};
use mnet_tabular::{OptionKey, message};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::method_needs::{require_networks_and_labels, uses_sequences};

pub(crate) const MAX_FOLDS: usize = 100_000;
const MAX_REPEATS: usize = 1_000;

/// Everything that decides a run's results.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// What to load, and how.
    pub inputs: Inputs,
    /// What to fit.
    pub model: ModelConfig,
    /// How to cross-validate.
    pub folds: FoldsConfig,
    /// The file that it was read from.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

/// Which methods to fit, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ModelConfig {
    /// By name. [`Config::complete_for_annotating`] and [`Config::complete_for_evaluating`] fill it if it is empty.
    pub methods: Vec<String>,
    /// MNet's parameter.
    pub lambda: f64,
    /// For the methods that can weigh labels.
    pub labels: Weighting,
    /// Other parameters by name; each goes to the methods that have it.
    pub set: BTreeMap<String, f64>,
    /// Learn the weights from every term, not from a sketch.
    pub exact: bool,
    /// Seeds the folds and the methods.
    pub seed: u64,
    /// The keys that were given outside a config. Some method must use each, even if its value is the default.
    #[serde(skip)]
    pub given: Vec<String>,
}

/// How to cross-validate.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct FoldsConfig {
    /// How many folds to draw.
    pub count: usize,
    /// Given folds, which take the place of `count`.
    pub file: Option<PathBuf>,
    /// How often to draw them anew.
    pub repeats: usize,
    /// Terms assigned to each protein; by default a training protein's mean number, rounded up.
    pub top_k: Option<usize>,
}

impl Default for ModelConfig {
    fn default() -> Self {
        Self {
            methods: Vec::new(),
            lambda: 1.0,
            labels: Weighting::Weighted,
            set: BTreeMap::new(),
            exact: false,
            seed: 0,
            given: Vec::new(),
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
        let parse = |text: String| {
            toml::from_str(&text).map_err(|why| io::Error::new(io::ErrorKind::InvalidData, why))
        };
        let read = read_config_text(path).and_then(parse);
        let mut config: Self = read.map_err(|cause| Error::Config { path: path.into(), cause })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        config.inputs.relative_to(folder);
        config.folds.file = config.folds.file.map(|file| folder.join(file));
        Ok(Self { path: Some(path.into()), ..config })
    }

    /// The config's own path, and those of all the files and folders that it and its references name.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        input_paths(&self.inputs).into_iter().chain(self.folds.file.clone()).chain(self.path.clone())
    }
}

impl ModelConfig {
    /// The checked settings of each method. A setting that none of them uses is an error.
    pub fn settings(&self) -> Result<Vec<Settings>, Error> {
        let mut all: Vec<Settings> = Vec::new();
        for name in &self.methods {
            let mut method: Method = name.parse()?;
            if let Some((parameter, _)) = method.parameter() {
                let lambda = (parameter.name == "lambda").then_some(self.lambda);
                if let Some(value) = self.set.get(parameter.name).copied().or(lambda) {
                    method = method.with(parameter.name, value)?;
                }
            }
            let settings =
                Settings::new(method)?.with_labels(self.labels).with_exact(self.exact).with_seed(self.seed);
            if !all.contains(&settings) {
                all.push(settings);
            }
        }
        if all.is_empty() {
            return Err(Error::usage("no method is named"));
        }
        self.check_used(&all.iter().map(Settings::method).collect::<Vec<_>>()).map(|()| all)
    }

    /// The `builder` without its sequences if no method uses them, which spares the search.
    pub fn needed_inputs(&self, builder: DatasetBuilder) -> Result<DatasetBuilder, Error> {
        let (inputs, settings) = (builder.inputs(), self.settings()?);
        let Some(other) = settings.iter().map(Settings::method).find(|method| !uses_sequences(*method))
        else {
            return Ok(builder);
        };
        if inputs.sequences.is_some() {
            require_networks_and_labels(other, !inputs.networks.is_empty(), inputs.annotations.is_some())?;
        }
        let note = format!("the sequences are left out, since only {} uses them", Method::MnetPlus);
        Ok(if settings.iter().any(|it| uses_sequences(it.method())) {
            builder
        } else {
            builder.without_sequences(note.into())
        })
    }

    /// The settings of the one method that a model can hold.
    pub fn only_settings(&self) -> Result<Settings, Error> {
        let several =
            |_| Error::usage(message!("a model holds one method; pick it with ", OptionKey::new("methods")));
        self.settings()?.try_into().map(|[only]: [Settings; 1]| only).map_err(several)
    }

    /// The keys of the settings that were given, or that are not at their defaults.
    pub(crate) fn keys_set(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (defaults, is_given) = (Self::default(), |key: &str| self.given.iter().any(|given| given == key));
        let lambda = self.lambda != defaults.lambda || is_given("lambda") || self.set.contains_key("lambda");
        let labels = self.labels != defaults.labels || is_given("labels");
        [("lambda", lambda), ("labels", labels), ("exact", self.exact)]
            .into_iter()
            .filter(|it| it.1)
            .map(|it| it.0)
    }

    fn check_used(&self, methods: &[Method]) -> Result<(), Error> {
        let names = self.methods.join(" or ");
        let parameters: Vec<&str> = methods.iter().filter_map(|it| Some(it.parameter()?.0.name)).collect();
        if let Some(name) = self.set.keys().find(|name| !parameters.contains(&name.as_str())) {
            let known = if parameters.is_empty() { "none".into() } else { parameters.join(", ") };
            return Err(Error::usage(format!("`{name}` is no parameter of {names} (parameters: {known})")));
        }
        for key in self.keys_set() {
            if !methods.iter().any(|method| method.uses(key)) {
                let users: Vec<&str> =
                    Method::ALL.iter().filter(|it| it.uses(key)).map(|it| it.name()).collect();
                let problem = format!(" is not used by {names}, only by {}; leave it out", users.join(", "));
                return Err(Error::usage(message!(OptionKey::new(key), problem)));
            }
        }
        Ok(())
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
        Err(Error::usage(problem))
    }
}
