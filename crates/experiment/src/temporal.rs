//! Training on one release of the annotations, and testing on what a later one adds.

use mnet_graph::{Dataset, Inputs, Labels, LaterRelease, Releases, Summary};
use mnet_solver::{indicator_matrix, row_indices};
use serde::Serialize;

use crate::folds::{Split, labelled};
use crate::{Config, Error, ModelConfig, Progress, ResultsFolder, Study};

/// The test proteins of each aspect with their later labels, and all others with their earlier ones.
#[derive(Debug)]
pub struct Forecast {
    dataset: Dataset,
    /// One for each aspect of the data set.
    splits: Vec<Split>,
    /// Who is tested in each aspect, a sentence each.
    pub notes: Vec<String>,
}

impl Forecast {
    /// No file says when its edges were found, so this goes with every result.
    pub const CAUTION: &str = "Networks newer than the training release leak the answer: they hold the very \
        experiments and papers behind the test labels. mnet cannot tell a network's age. Unless every network \
        predates the training release, these figures overstate what a forecast would reach.";

    /// Leaves out an aspect that has no protein to test, or none to train on.
    pub fn new(Releases { mut earlier, gained }: Releases) -> Result<Self, Error> {
        let (mut splits, mut notes) = (Vec::new(), Vec::new());
        for (labels, gained) in std::mem::take(&mut earlier.aspects).into_iter().zip(gained) {
            let (aspect, test) = (&labels.aspect, labelled(&gained));
            let is_tested = |protein: &u32| test.binary_search(protein).is_ok();
            let (withheld, trained): (Vec<u32>, Vec<u32>) =
                labelled(&labels.members).into_iter().partition(is_tested);
            if test.is_empty() {
                notes.push(format!(
                    "{aspect} is left out: no protein first gains an experimental label among its terms"
                ));
                continue;
            } else if trained.is_empty() {
                notes.push(format!(
                    "{aspect} is left out: every labelled protein would be tested, and none trained on"
                ));
                continue;
            }
            notes.push(format!(
                "{aspect}: trained on {} proteins and tested on {}, of which {} had earlier labels without \
                 experimental evidence, now withheld",
                trained.len(),
                test.len(),
                withheld.len()
            ));
            let rows = (0..gained.rows() as u32).map(|protein| {
                let release = if is_tested(&protein) { &gained } else { &labels.members };
                row_indices(release, protein as usize).iter().copied()
            });
            let members = indicator_matrix(labels.terms.len(), rows);
            earlier.aspects.push(Labels { members, ..labels });
            splits.push(Split { repeat: 1, fold: 1, test });
        }
        if splits.is_empty() {
            return Err(Error::Unanswerable(format!(
                "there is nothing to test ({}). Check that --annotations is the earlier release, and that both \
                 name proteins in the same way",
                notes.join("; ")
            )));
        }
        Ok(Self { dataset: earlier, splits, notes })
    }

    /// A study of one fold, whose training labels are all from the earlier release.
    pub fn study<'a>(&'a self, top_k: Option<usize>, progress: &'a dyn Progress) -> Study<'a> {
        let splits = self.splits.iter().map(|split| vec![split.clone()]).collect();
        Study::with_splits(&self.dataset, splits, top_k, progress)
    }
}

impl ResultsFolder {
    /// Like [`commit`](Self::commit), with the `later` release in place of the folds, and with the caution.
    pub fn commit_forecast(
        mut self,
        config: &Config,
        loaded: &Summary,
        later: &LaterRelease,
        forecast: &Forecast,
    ) -> Result<(), Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "kebab-case")]
        struct Settings<'a> {
            inputs: &'a Inputs,
            later: &'a LaterRelease,
            model: &'a ModelConfig,
            top_k: Option<usize>,
        }
        let Config { inputs, model, folds } = config;
        self.record("caution", Forecast::CAUTION);
        self.record("notes", forecast.notes.clone());
        let (settings, files) = (Settings { inputs, later, model, top_k: folds.top_k }, loaded.files.iter());
        self.commit_settings("temporal", &settings, Some(model.seed), &files.collect::<Vec<_>>())
    }
}
