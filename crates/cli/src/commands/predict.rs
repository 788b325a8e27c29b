use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use mnet_experiment::{Error, Model, PredictOptions, Submission, write_predictions};
use mnet_graph::Matched;

use super::answer::{deliver, listed_names};
use crate::console::Console;

/// List each protein's best new terms
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet predict yeast.mnet RAD51 CDC28\n  mnet predict yeast.mnet --proteins hits.txt --top-k 5"
)]
pub struct Predict {
    /// A model from `mnet train`
    #[arg(value_name = "FILE.mnet")]
    model: PathBuf,
    /// Proteins by any of their names, parted by spaces or commas [default: all]
    #[arg(value_name = "PROTEIN")]
    names: Vec<String>,
    /// A file with the list of proteins, or with more of it
    #[arg(long, value_name = "FILE")]
    proteins: Option<PathBuf>,
    /// Terms for each protein and aspect [default: the labelled proteins' mean, rounded up]
    #[arg(long, value_name = "N")]
    top_k: Option<NonZeroUsize>,
    /// Also list terms that a protein already has
    #[arg(long)]
    include_known: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Tsv)]
    format: Format,
    /// Write a submission in the form of CAFA 2 to 4, under this team's name
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A table with names and ranks
    Tsv,
    /// A submission to CAFA: target, term and a score from 0 to 1
    Cafa,
}

impl Predict {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        if let Some(out) = &self.out {
            super::refuse_to_overwrite(out, self.proteins.iter().chain([&self.model]))?;
        }
        if self.team.is_some() && self.format != Format::Cafa {
            return Err(Error::Usage("--team goes with --format cafa".into()).into());
        }
        let model = Model::open(&self.model)?;
        let dataset = model.dataset();
        let targets = self.targets(&model, console)?;
        let proteins = targets.proteins();
        let submission = (self.format == Format::Cafa)
            .then(|| Submission::new(&model, &targets.found, self.team.as_deref()))
            .transpose()?;
        let options =
            PredictOptions { top_k: self.top_k.map(usize::from), include_known: self.include_known };
        let predictions = model.predict(&proteins, options, console)?;

        model.unlinked_notes(&predictions).for_each(|note| console.note(note));
        let mut left_out = 0;
        deliver(self.out.as_deref(), console, |out| match &submission {
            Some(submission) => submission.write(out, &proteins, &predictions).map(|rows| left_out = rows),
            None => write_predictions(out, dataset, &proteins, &predictions),
        })?;
        if left_out > 0 {
            console.note(format_args!(
                "{left_out} predictions are left out: CAFA takes no score that rounds to 0 or less, and at most 1500 terms a target"
            ));
        }
        Ok(())
    }

    /// The proteins that were named, of which some must be the model's, or else all.
    fn targets(&self, model: &Model, console: &Console) -> anyhow::Result<Matched> {
        let known = &model.dataset().proteins;
        if self.names.is_empty() && self.proteins.is_none() {
            return Ok(Matched { found: known.ids.iter().cloned().zip(0..).collect(), ..Matched::default() });
        }
        let list = self.proteins.as_deref();
        let source = list.map_or("the command line".into(), Path::to_string_lossy);
        let (matched, note) = model
            .match_list(&listed_names(&self.names, list, known, console)?, &source)
            .inspect_err(|_| {
                if let Some(file) = self.names.iter().find(|name| Path::new(name).is_file()) {
                    console.note(format_args!("To read the list from a file, say --proteins {file}"));
                }
            })?;
        note.into_iter().for_each(|note| console.note(note));
        Ok(matched)
    }
}
