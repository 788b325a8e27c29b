//! A trained model and its file.

use std::path::Path;

use mnet_graph::Dataset;
use mnet_solver::{Fitted, Networks, Problem, Settings};
use mnet_store::Container;
use serde::{Deserialize, Serialize};

use crate::fit::fit;
use crate::{Error, ModelConfig, Progress};

/// Any change to what [`Model`] serialises needs a new version here, and a way to read the old one.
const MODEL_FILE: Container = Container { kind: "an mnet model file", magic: *b"MNETMODL", version: 1 };
/// What messages call a model that has no file.
const IN_MEMORY: &str = "the stored model";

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

impl ModelConfig {
    /// The settings of the one method that a model can hold.
    pub fn only_settings(&self) -> Result<Settings, Error> {
        let several = |_| Error::Usage("a model holds one method; pick it with --method".into());
        self.settings()?.try_into().map(|[only]: [Settings; 1]| only).map_err(several)
    }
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
        MODEL_FILE.open::<Self>(path)?.checked(path)
    }

    /// The content of the model's file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let written = MODEL_FILE.write_value(&mut bytes, self);
        written.map_err(|cause| mnet_store::Error::Write { path: IN_MEMORY.into(), cause })?;
        Ok(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        MODEL_FILE.read_from(IN_MEMORY.as_ref(), bytes)?.value::<Self>()?.checked(IN_MEMORY.as_ref())
    }

    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// In the order of the data set's aspects.
    pub fn aspects(&self) -> &[AspectModel] {
        &self.aspects
    }

    pub(crate) fn check_proteins(&self, proteins: &[u32]) -> Result<(), Error> {
        match proteins.iter().find(|&&protein| protein as usize >= self.dataset.proteins.ids.len()) {
            Some(protein) => Err(Error::Usage(format!("the model has no protein number {protein}"))),
            None => Ok(()),
        }
    }

    fn checked(self, path: &Path) -> Result<Self, Error> {
        if self.is_consistent() { Ok(self) } else { Err(Error::InconsistentModel { path: path.into() }) }
    }

    /// The checksum vouches for the bytes, but not for the program that wrote them.
    fn is_consistent(&self) -> bool {
        let mut weights = self.aspects.iter().filter_map(|aspect| aspect.fitted.weights());
        self.dataset.is_consistent()
            && self.dataset.aspects.len() == self.aspects.len()
            && weights.all(|weights| weights.values.len() == self.dataset.networks.len())
    }
}
