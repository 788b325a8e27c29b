//! What a stored file or a result was made from.

use std::fmt;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Error;
use crate::hash::hash_file;

/// The part of a manifest that says how a model or a ranker was made. It holds no time and no folder, so equal
/// inputs give equal files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Provenance {
    /// Empty for a file of format 1, which recorded none of this.
    pub mnet_version: String,
    /// By the keys of a config.
    pub settings: Value,
    pub inputs: Vec<InputHash>,
    /// The `data-version` of the ontology.
    pub ontology_release: Option<String>,
}

/// One input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputHash {
    pub path: String,
    /// `None` for a pipe or for data in memory.
    pub sha256: Option<String>,
}

impl Provenance {
    /// That of something made by this version, from the files at `paths`.
    pub fn new(settings: Value, paths: &[impl AsRef<Path> + Sync]) -> Result<Self, Error> {
        let mut inputs = InputHash::of_all(paths)?;
        for (input, path) in inputs.iter_mut().zip(paths) {
            input.path = path.as_ref().file_name().unwrap_or_default().to_string_lossy().into();
        }
        Ok(Self { mnet_version: env!("CARGO_PKG_VERSION").into(), settings, inputs, ontology_release: None })
    }
}

impl InputHash {
    /// Hashes the files at `paths`, in parallel.
    pub fn of_all(paths: &[impl AsRef<Path> + Sync]) -> Result<Vec<Self>, Error> {
        let of = |path: &Path| {
            let sha256 = path.is_file().then(|| hash_file(path)).transpose()?;
            Ok(Self { path: path.to_string_lossy().into(), sha256 })
        };
        paths.par_iter().map(|path| of(path.as_ref())).collect()
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.mnet_version.is_empty() {
            return writeln!(out, "Its version, settings and inputs were not recorded.");
        }
        writeln!(out, "Made by mnet {}", self.mnet_version)?;
        self.ontology_release.iter().try_for_each(|release| writeln!(out, "Ontology release: {release}"))?;
        for (key, value) in self.settings.as_object().into_iter().flatten() {
            writeln!(out, "Setting: {key} = {value}")?;
        }
        self.inputs.iter().try_for_each(|InputHash { path, sha256 }| match sha256 {
            Some(hash) => writeln!(out, "Input: {path}, SHA-256 {hash}"),
            None => writeln!(out, "Input: {path}, not from a file"),
        })
    }
}
