use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use mnet::{Format, Model, PredictOptions, ProteinList};
use mnet_store::{Outputs, Signature};

use super::answer::{self, deliver, listed_names};
use crate::args::{Force, NewSequencesArgs};
use crate::console::Console;
use crate::flags::spelled;

/// List each protein's likely new terms, or rank the proteins for one term
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet predict yeast.mnet RAD51 CDC28\n  mnet predict yeast.mnet --unannotated --aspect bp --out new.tsv\n  \
        mnet predict yeast.mnet --term \"DNA repair\" --top-k 20"
)]
pub struct Predict {
    /// A model from `mnet train`
    #[arg(value_name = "FILE.mnet")]
    model: PathBuf,
    /// Proteins by any of their names, separated by spaces or commas [default: all, or all of --sequences]
    #[arg(value_name = "PROTEIN")]
    names: Vec<String>,
    /// A file with the list of proteins, or with more of it
    #[arg(long, value_name = "FILE")]
    proteins: Option<PathBuf>,
    #[command(flatten)]
    new: NewSequencesArgs,
    /// List a protein only in the aspects in which it has no label
    #[arg(long)]
    unannotated: bool,
    /// Any of bp, mf and cc [default: all]
    #[arg(long = "aspect", value_name = "A,...", value_delimiter = ',')]
    aspects: Vec<String>,
    /// Rank the proteins for this term, given by identifier or name
    #[arg(long, value_name = "TERM")]
    term: Option<String>,
    /// The least score to list [default for probabilities: 0.15, or 0.01 for --format cafa]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    min_score: Option<f32>,
    /// So many terms for each protein and aspect, however unlikely, or so many proteins for --term
    #[arg(long, value_name = "N")]
    top_k: Option<NonZeroUsize>,
    /// Also list the terms that the others imply
    #[arg(long)]
    with_ancestors: bool,
    /// Also list terms that a protein already has
    #[arg(long)]
    include_known: bool,
    /// The form of the output
    #[arg(long, default_value = "tsv", value_parser = format_names())]
    format: String,
    /// Write a submission in the form of CAFA 2 to 4, under this team's name
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// The file to write; names that match no protein go to NAME.unmatched.tsv beside it [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

fn format_names() -> PossibleValuesParser {
    let formats = [
        ("tsv", "A table with names, ranks and evidence"),
        ("cafa", "A submission to CAFA: target, term and a score from 0 to 1"),
        ("gaf", "GO's annotation format 2.2, with the evidence code IEA"),
        ("gmt", "Gene sets of known and predicted members, for clusterProfiler and GSEA"),
    ];
    PossibleValuesParser::new(formats.map(|(name, about)| PossibleValue::new(name).help(about)))
}

impl Predict {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let format = self.format.parse::<Format>()?.with_team(self.team.clone())?;
        let outputs =
            self.force.outputs("predict", self.proteins.iter().chain([&self.model]).chain(self.new.paths()));
        let out = self.out.as_ref().map(|out| format.claim(out, &outputs)).transpose()?;

        let predictor = answer::open(&self.model, &self.new, console)?;
        let targets = self.targets(predictor.model(), console)?;
        let options = PredictOptions {
            top_k: self.top_k.map(usize::from),
            min_score: self.min_score,
            include_known: self.include_known,
            with_ancestors: self.with_ancestors,
            unannotated: self.unannotated,
            aspects: self.aspects.clone(),
            term: self.term.as_deref().map(|name| predictor.model().term(name)).transpose()?,
        };
        let export = predictor.export(&targets, &options, &format, console)?;

        let mut notes = Vec::new();
        deliver(out.as_ref(), console, |out| export.write(out).map(|due| notes = due))?;
        notes.iter().for_each(|note| console.note(spelled(note)));
        // The predictions are delivered, so a folder that cannot be written is no reason to fail.
        if let Err(error) = self.keep_unmatched(&targets, &outputs, console) {
            console.note(format_args!("The unmatched names were not written: {}", spelled(&(&error).into())));
        }
        Ok(())
    }

    /// Writes the unmatched names beside the output, or here if there is none and the note could not show them all.
    fn keep_unmatched(
        &self,
        targets: &ProteinList,
        outputs: &Outputs,
        console: &Console,
    ) -> Result<(), mnet_store::Error> {
        let (table, beside) = (targets.unmatched_table(), self.out.as_ref().filter(|out| is_own_file(out)));
        let path = match beside {
            Some(out) => out.with_extension("unmatched.tsv"),
            None if table.len() > ProteinList::NAMES_IN_NOTE => "predict.unmatched.tsv".into(),
            None => return Ok(()),
        };
        let header = table.tsv_header();
        if table.is_empty() {
            // One that an earlier run left would be taken for this run's.
            let is_stale = fs::read(&path).is_ok_and(|text| text.starts_with(header.as_bytes()));
            if is_stale && outputs.check(&path, || true).is_ok() {
                let _ = fs::remove_file(path);
            }
            return Ok(());
        }
        outputs.file(&path, Signature::Start(header.into()))?.write(|out| table.write_tsv(out))?;
        console.note(format_args!("The unmatched names are in {}", path.display()));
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

/// Not `-`, a pipe, or `/dev/stdout` that the shell has pointed at a file.
fn is_own_file(path: &Path) -> bool {
    path.is_file()
        && !mnet_store::is_standard_stream(path)
        && !path.starts_with("/dev")
        && !path.starts_with("/proc")
}
