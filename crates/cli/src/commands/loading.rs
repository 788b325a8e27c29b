//! What the commands that load a data set share.

use mnet::data::{Inputs, Purpose, Summary};
use mnet::study::Study;
use mnet::{Config, Dataset, Progress};

use crate::console::Console;
use crate::flags::spelled;

/// Loads the data and says what was found.
pub fn load(inputs: &Inputs, purpose: Purpose, console: &Console) -> anyhow::Result<(Dataset, Summary)> {
    console.begin("loading", 1);
    let (dataset, summary) = mnet::data::load(inputs, purpose)?;
    console.note(spelled(&summary.message()));
    Ok((dataset, summary))
}

/// Sets up cross-validation and says who is left out of it.
pub fn study<'a>(dataset: &'a Dataset, config: &Config, console: &'a Console) -> anyhow::Result<Study<'a>> {
    let study = Study::new(dataset, &config.folds, config.model.seed, console)?;
    study.notes().iter().for_each(|note| console.note(note));
    Ok(study)
}
