use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use mnet::{Error, Model, PredictOptions, ProteinList, Submission};
use mnet_store::Signature;

use super::answer::{self, deliver, listed_names};
use crate::args::Force;

use crate::console::Console;

/// How a table of predictions starts.
const TSV_START: &[u8] = b"protein\tterm\tscore\taspect\trank\tsymbol\tterm_name";

/// List each protein's best new terms
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet predict yeast.mnet RAD51 CDC28\n  mnet predict yeast.mnet --proteins hits.txt --top-k 5"
)]
pub struct Predict {
    /// A model from `mnet train`
    #[arg(value_name = "FILE.mnet")]
    model: PathBuf,
    /// Proteins by any of their names, separated by spaces or commas [default: all]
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
    #[command(flatten)]
    force: Force,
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
        if self.team.is_some() && self.format != Format::Cafa {
            return Err(Error::usage("--team goes with --format cafa").into());
        }
        let mut signatures = vec![Signature::Start(TSV_START.into()), Signature::Receipt];
        if self.format != Format::Tsv {
            signatures.reverse();
        }
        let outputs = self.force.outputs("predict", self.proteins.iter().chain([&self.model]));
        let out = self.out.as_ref().map(|out| outputs.file_of_any(out, signatures)).transpose()?;

        let predictor = answer::open(&self.model, console)?;
        let targets = self.targets(predictor.model(), console)?;
        let submission = (self.format == Format::Cafa)
            .then(|| Submission::new(predictor.model(), &targets, self.team.as_deref()))
            .transpose()?;
        let options =
            PredictOptions { top_k: self.top_k.map(usize::from), include_known: self.include_known };
        let predictions = predictor.predict(&targets.ids(), options, console)?;

        predictions.notes.iter().for_each(|note| console.note(note));
        let mut left_out = 0;
        deliver(out.as_ref(), console, |out| match &submission {
            Some(submission) => submission.write(out, &predictions).map(|rows| left_out = rows),
            None => predictions.write_tsv(out),
        })?;
        if left_out > 0 {
            console.note(format_args!(
                "{left_out} predictions are left out: CAFA takes no score that rounds to 0 or less, and at most 1500 terms a target"
            ));
        }
        Ok(())
    }

    /// The proteins that were named, of which some must be the model's, or else all.
    fn targets(&self, model: &Model, console: &Console) -> anyhow::Result<ProteinList> {
        let known = &model.dataset().proteins;
        if self.names.is_empty() && self.proteins.is_none() {
            return Ok(model.all_proteins());
        }
        let list = self.proteins.as_deref();
        let source = list.map_or("the command line".into(), Path::to_string_lossy);
        let matched = model.proteins(&listed_names(&self.names, list, known, console)?);
        let note = model.check_list(&matched, &*source).inspect_err(|_| {
            if let Some(file) = self.names.iter().find(|name| Path::new(name).is_file()) {
                console.note(format_args!("To read the list from a file, say --proteins {file}"));
            }
        })?;
        note.into_iter().for_each(|note| console.note(note));
        Ok(matched)
    }
}
