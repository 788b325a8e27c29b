//! A trained model and its file.

use std::path::Path;

use mnet_graph::Dataset;
use mnet_solver::{Fitted, Networks, Problem, Settings};
use mnet_store::Container;
use serde::{Deserialize, Serialize};

use crate::fit::fit;
use crate::{Error, Progress};

/// Any change to what [`Model`] serialises needs a new version here, and a way to read the old one.
const MODEL_FILE: Container = Container { kind: "an mnet model file", magic: *b"MNETMODL", version: 1 };

/// Networks, labels, names and what was learned. Scores are solved for on demand.
#[derive(Debug, Serialize, Deserialize)]
pub struct Model {
    pub(crate) dataset: Dataset,
    /// One for each of the data set's aspects.
    pub(crate) aspects: Vec<AspectModel>,
}

/// What was learned for one aspect.
#[derive(Debug, Serialize, Deserialize)]
pub struct AspectModel {
    /// With every parameter filled in.
    pub settings: Settings,
    pub fitted: Fitted,
}

impl Model {
    /// Fits one method to all the labels of each aspect.
    pub fn train(dataset: Dataset, settings: &Settings, progress: &dyn Progress) -> Result<Self, Error> {
        progress.begin("training", dataset.aspects.len() as u64);
        let networks = Networks::new(&dataset.networks);
        let mut aspects = Vec::new();
        for labels in &dataset.aspects {
            let (fitted, settings) =
                fit(&Problem::new(&networks, &labels.terms, labels.members.clone()), settings)?;
            aspects.push(AspectModel { settings, fitted });
            progress.advance(1);
        }
        Ok(Self { dataset, aspects })
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Ok(MODEL_FILE.save(path, self)?)
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let model: Self = MODEL_FILE.open(path)?;
        if model.is_consistent() { Ok(model) } else { Err(Error::InconsistentModel { path: path.into() }) }
    }

    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// In the order of the data set's aspects.
    pub fn aspects(&self) -> &[AspectModel] {
        &self.aspects
    }

    /// The checksum vouches for the bytes, but not for the program that wrote them.
    fn is_consistent(&self) -> bool {
        let mut weights = self.aspects.iter().filter_map(|aspect| aspect.fitted.weights());
        self.dataset.is_consistent()
            && self.dataset.aspects.len() == self.aspects.len()
            && weights.all(|weights| weights.values.len() == self.dataset.networks.len())
    }
}
