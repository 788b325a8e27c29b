//! One file for each command.

mod answer;
mod completions;
mod demo;
mod discover;
mod evaluate;
mod explain;
mod fetch;
mod inspect;
mod jobs;
mod man;
mod predict;
mod query;
mod reproduce;
mod score;
mod sweep;
mod temporal;
mod train;

use std::path::{Path, PathBuf};

use mnet_experiment::{Config, Error, Progress, Study};
use mnet_graph::{Dataset, Inputs, Purpose, Summary};

use crate::console::Console;
use crate::summary::note_untested;

#[derive(clap::Subcommand)]
pub enum Command {
    Demo(demo::Demo),
    Evaluate(evaluate::Evaluate),
    Train(train::Train),
    Predict(predict::Predict),
    Explain(explain::Explain),
    Query(query::Query),
    Score(score::Score),
    Temporal(temporal::Temporal),
    Sweep(sweep::Sweep),
    Reproduce(reproduce::Reproduce),
    Inspect(inspect::Inspect),
    Fetch(fetch::Fetch),
    #[command(subcommand)]
    Jobs(jobs::Jobs),
    #[command(subcommand)]
    Discover(Box<discover::Discover>),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Demo(command) => command.run(console),
            Self::Evaluate(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Predict(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Query(command) => command.run(console),
            Self::Score(command) => command.run(console),
            Self::Temporal(command) => command.run(console),
            Self::Sweep(command) => command.run(console),
            Self::Reproduce(command) => command.run(console),
            Self::Inspect(command) => command.run(console),
            Self::Fetch(command) => command.run(console),
            Self::Jobs(command) => command.run(console),
            Self::Discover(command) => command.run(console),
            Self::Completions(command) => command.run(console),
            Self::Man(command) => command.run(console),
        }
    }
}

/// Loads the data and says what was found.
fn load(inputs: &Inputs, purpose: Purpose, console: &Console) -> anyhow::Result<(Dataset, Summary)> {
    console.begin("loading", 1);
    let (dataset, summary) = mnet_graph::load(inputs, purpose)?;
    console.note(crate::flags::spelled(&summary.message()));
    Ok((dataset, summary))
}

/// Sets up cross-validation and says who is left out of it.
fn study<'a>(dataset: &'a Dataset, config: &Config, console: &'a Console) -> anyhow::Result<Study<'a>> {
    let study = Study::new(dataset, &config.folds, config.model.seed, console)?;
    note_untested(study.untested(), console);
    Ok(study)
}

/// A slip of `--out` must not cost the user an input.
fn refuse_to_overwrite<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Error> {
    let target = out.canonicalize().ok().filter(|path| path.is_file());
    if target.is_some() && inputs.into_iter().any(|input| input.canonicalize().ok() == target) {
        return Err(Error::Usage(format!("--out names {}, which is also an input", out.display())));
    }
    Ok(())
}
