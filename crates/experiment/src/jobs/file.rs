//! A plan on disk.

use std::borrow::Cow;
use std::path::Path;

use mnet_graph::{Dataset, Summary};
use mnet_solver::row_indices;
use mnet_store::Container;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{JobPlan, tasks};
use crate::folds::Split;
use crate::{Config, Error, SweepPlan};

/// Any change to [`Stored`] needs a new version here.
const PLAN_FILE: Container = Container { kind: "a plan of mnet jobs", magic: *b"MNETPLAN", version: 1 };

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    /// Of mnet. Pieces of another version would not merge.
    version: Cow<'a, str>,
    /// The config and the inputs as JSON, because bincode cannot read values of open type back.
    settings: String,
    /// The parameter and its values.
    sweep: Option<(String, Vec<f64>)>,
    dataset: Cow<'a, Dataset>,
    loaded: Cow<'a, Summary>,
    splits: Cow<'a, [Vec<Split>]>,
}

impl JobPlan {
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let unwritable =
            |cause: serde_json::Error| mnet_store::Error::Write { path: path.into(), cause: cause.into() };
        let stored = Stored {
            version: env!("CARGO_PKG_VERSION").into(),
            settings: serde_json::to_string(&(&self.config, &self.inputs)).map_err(unwritable)?,
            sweep: self.sweep.as_ref().map(|sweep| (sweep.parameter.into(), sweep.values.clone())),
            dataset: Cow::Borrowed(&self.dataset),
            loaded: Cow::Borrowed(&self.loaded),
            splits: Cow::Borrowed(&self.splits),
        };
        Ok(PLAN_FILE.save(path, &stored)?)
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let Stored { version, settings, sweep, dataset, loaded, splits } = PLAN_FILE.open(path)?;
        if version != env!("CARGO_PKG_VERSION") {
            return Err(Error::PlanVersion { path: path.into(), found: version.into() });
        }
        let damaged = |reason: String| mnet_store::Error::Damaged { path: path.into(), reason };
        let (config, inputs): (Config, Vec<Value>) =
            serde_json::from_str(&settings).map_err(|cause| damaged(cause.to_string()))?;
        if !fit_together(&dataset, &splits) {
            return Err(damaged("its parts do not fit together".into()).into());
        }
        let sweep = sweep.map(|(name, values)| SweepPlan::new(&config.model, &name, &values)).transpose()?;
        let (dataset, loaded, splits) = (dataset.into_owned(), loaded.into_owned(), splits.into_owned());
        Ok(Self { tasks: tasks(&config, sweep.as_ref())?, config, sweep, dataset, loaded, inputs, splits })
    }
}

/// The checksum vouches for the bytes, but not for the program that wrote them.
fn fit_together(dataset: &Dataset, splits: &[Vec<Split>]) -> bool {
    dataset.is_consistent()
        && dataset.aspects.len() == splits.len()
        && dataset.aspects.iter().zip(splits).all(|(labels, splits)| {
            let is_labelled = |&protein: &u32| {
                let protein = protein as usize;
                protein < labels.members.rows() && !row_indices(&labels.members, protein).is_empty()
            };
            !splits.is_empty()
                && splits.iter().all(|it| !it.test.is_empty() && it.test.iter().all(is_labelled))
        })
}
