//! A plan on disk.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use mnet_graph::sparse::row_indices;
use mnet_graph::{Dataset, Summary};
use mnet_store::{Container, InputHash};
use serde::{Deserialize, Serialize};

use super::plan::{JobPlan, tasks};
use crate::config::Config;
use crate::error::Error;
use crate::study::SweepPlan;
use crate::study::folds::Split;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    /// It comes first, so that it can be read from the plan of any build.
    build: Cow<'a, str>,
    /// As JSON, because bincode cannot read values of open type back.
    config: String,
    inputs: Cow<'a, [InputHash]>,
    /// The parameter and its values.
    sweep: Option<(String, Vec<f64>)>,
    dataset: Cow<'a, Dataset>,
    loaded: Cow<'a, Summary>,
    splits: Cow<'a, [Vec<Split>]>,
}

impl JobPlan {
    /// The kind of file that holds a plan.
    pub const FILE: Container = Container { kind: "a plan of mnet jobs", magic: *b"MNETPLAN", version: 1 };

    /// Writes the bytes of a plan's file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let stored = Stored {
            build: env!("MNET_BUILD").into(),
            config: serde_json::to_string(&self.config)?,
            inputs: Cow::Borrowed(&self.inputs),
            sweep: self.sweep.as_ref().map(|sweep| (sweep.parameter.into(), sweep.values.clone())),
            dataset: Cow::Borrowed(&self.dataset),
            loaded: Cow::Borrowed(&self.loaded),
            splits: Cow::Borrowed(&self.splits),
        };
        Self::FILE.write_value(out, &stored)
    }

    /// Opens a plan that this build wrote.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (payload, own) = (Self::FILE.read(path)?, env!("MNET_BUILD"));
        let build: &str = payload.value()?;
        if build != own {
            let problem =
                format!("{} was planned by mnet {build}, and this is {own}; plan again", path.display());
            return Err(Error::unanswerable(problem));
        }
        let Stored { config, inputs, sweep, dataset, loaded, splits, .. } = payload.value()?;
        let config: Config =
            serde_json::from_str(&config).map_err(|why| mnet_store::Error::damaged(path, why))?;
        if !fit_together(&dataset, &splits) {
            return Err(mnet_store::Error::damaged(path, "its parts do not fit together").into());
        }
        let sweep = sweep.map(|(name, values)| SweepPlan::new(&config.model, &name, &values)).transpose()?;
        let (dataset, loaded, splits) = (dataset.into_owned(), loaded.into_owned(), splits.into_owned());
        Ok(Self {
            tasks: tasks(&config, sweep.as_ref())?,
            config,
            sweep,
            dataset,
            loaded,
            inputs: inputs.into(),
            splits,
        })
    }
}

/// The checksum vouches for the bytes, but not for the program that wrote them.
fn fit_together(dataset: &Dataset, splits: &[Vec<Split>]) -> bool {
    dataset.check().is_ok()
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
