//! Training on one release of the annotations, and testing on what a later one adds.

use mnet_graph::sparse::filled_rows;
use mnet_graph::{Dataset, Releases, Sparse};
use mnet_interrupt::Progress;
use mnet_tabular::{OptionKey, message};

use super::cross_validation::Study;
use super::folds::Split;
use crate::error::Error;

/// An earlier release to train on, and the labels that proteins first gained in a later one.
#[derive(Debug)]
pub struct Forecast {
    earlier: Dataset,
    /// For each aspect.
    gained: Vec<Sparse>,
    /// With the labels that curators gave those proteins without an experiment.
    curated: Vec<Sparse>,
    /// For each aspect, one split, or none if it cannot be tested.
    splits: Vec<Vec<Split>>,
    /// Who is tested in each aspect, a sentence each.
    pub notes: Vec<String>,
}

impl Forecast {
    /// No file says when its edges were found, so this goes with every result.
    pub const CAUTION: &str = "Networks newer than the training release leak the answer: they hold the very \
        experiments and papers behind the test labels. mnet cannot tell a network's age. Unless every network \
        predates the training release, these figures overstate what a forecast would reach.";

    /// Leaves out an aspect that has no protein to test, or none to train on.
    pub fn new(Releases { earlier, gained, curated }: Releases) -> Result<Self, Error> {
        let (mut splits, mut notes) = (vec![Vec::new(); gained.len()], Vec::new());
        for ((labels, gained), splits) in earlier.aspects.iter().zip(&gained).zip(&mut splits) {
            let (aspect, test, labelled) =
                (&labels.aspect, filled_rows(gained), filled_rows(&labels.members));
            let withheld = labelled.iter().filter(|protein| test.binary_search(protein).is_ok()).count();
            notes.push(match (labelled.len() - withheld, test.len()) {
                (_, 0) => format!("{aspect} is left out: no protein first gains an experimental label among its terms"),
                (0, _) => format!("{aspect} is left out: every labelled protein would be tested, and none trained on"),
                (trained, tested) => {
                    splits.push(Split { repeat: 1, fold: 1, test });
                    format!(
                        "{aspect}: trained on {trained} proteins and tested on {tested}, of which {withheld} had \
                         earlier labels without experimental evidence, now withheld"
                    )
                }
            });
        }
        if splits.iter().all(Vec::is_empty) {
            return Err(Error::unanswerable(message!(
                format!("there is nothing to test ({}). Check that ", notes.join("; ")),
                OptionKey::new("annotations"),
                " is the earlier release, and that both name proteins in the same way"
            )));
        }
        let curated = curated.iter().zip(&gained).map(|(curated, gained)| curated + gained).collect();
        Ok(Self { earlier, gained, curated, splits, notes })
    }

    /// A study of one fold, whose training labels are all from the earlier release.
    pub fn study<'a>(&'a self, top_k: Option<usize>, progress: &'a dyn Progress) -> Study<'a> {
        let mut study = Study::with_splits(&self.earlier, self.splits.clone(), top_k, progress);
        (study.later, study.curated) = (Some(&self.gained[..]), Some(&self.curated[..]));
        study
    }
}
