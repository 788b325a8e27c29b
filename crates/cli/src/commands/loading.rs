//! What the commands that load a data set share.

use mnet::data::{Purpose, Summary};
use mnet::study::Study;
use mnet::{Config, Dataset, DatasetBuilder, Progress};

use crate::console::Console;
use crate::flags::spelled;

/// Loads the data and says what was found.
pub fn load(config: &Config, purpose: Purpose, console: &Console) -> anyhow::Result<(Dataset, Summary)> {
    let builder = config.model.needed_inputs(DatasetBuilder::new(config.inputs.clone()))?;
    builder.require_labels(purpose)?;
    console.begin("loading", 1);
    let (dataset, summary) = builder.build_with(purpose, console)?;
    console.note(spelled(&summary.message()));
    Ok((dataset, summary))
}

/// Sets up cross-validation and says who is left out of it.
pub fn study<'a>(dataset: &'a Dataset, config: &Config, console: &'a Console) -> anyhow::Result<Study<'a>> {
    let study = Study::new(dataset, &config.folds, config.model.seed, console)?;
    study.notes().iter().for_each(|note| console.note(note));
    Ok(study)
}
