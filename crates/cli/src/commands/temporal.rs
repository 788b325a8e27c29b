use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use mnet::Progress;
use mnet::data::LaterRelease;
use mnet::study::Forecast;
use mnet_report::{Report, ResultsFolder};
use serde::Serialize;

use super::evaluate::files;
use crate::args::{Force, InputArgs, ModelArgs};
use crate::console::Console;
use crate::summary::{note_folder, print_runs};

/// Train on one annotation release, and test on proteins first labelled in a later one
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet temporal --network networks/ --annotations 2014.gaf --ontology 2014.obo \\\n    --later-annotations 2019.gaf --later-ontology 2019.obo --out forecast",
    mut_arg("methods", |arg| arg.help("One method, or several joined by commas [default: mnet-plus]"))
)]
pub struct Temporal {
    /// The release to test on; --annotations is the one to train on
    #[arg(long, value_name = "FILE")]
    later_annotations: PathBuf,
    /// Its OBO file, to place terms that --ontology does not have yet
    #[arg(long, value_name = "FILE")]
    later_ontology: Option<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Terms assigned to each protein for the F1 scores [default: the training proteins' mean, rounded up]
    #[arg(long, value_name = "N")]
    top_k: Option<NonZeroUsize>,
    /// Also write every term's score for every test protein
    #[arg(long)]
    save_scores: bool,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

/// What `run.json` records: a config with the later release in place of the folds.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Settings<'a> {
    inputs: &'a mnet::data::Inputs,
    later: &'a LaterRelease,
    model: &'a mnet::ModelConfig,
    top_k: Option<usize>,
}

impl Temporal {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut config = self.inputs.resolve()?;
        self.model.apply(&mut config.model);
        config.complete_for_annotating().iter().for_each(|note| console.note(crate::flags::spelled(note)));
        let later = [&self.later_annotations].into_iter().chain(&self.later_ontology).cloned();
        let outputs = self.force.outputs("temporal", config.paths().chain(later));
        let top_k = self.top_k.map(usize::from).or(config.folds.top_k);
        config.folds = mnet::FoldsConfig { top_k, ..Default::default() };
        config.folds.check()?;
        let settings = config.model.settings()?;
        let later = LaterRelease { annotations: self.later_annotations, ontology: self.later_ontology };
        let mut folder = ResultsFolder::new(&self.out, &files(&settings, self.save_scores), &outputs)?;

        let builder = config.model.needed_inputs(mnet::DatasetBuilder::new(config.inputs.clone()))?;
        console.begin("loading", 1);
        let (releases, mut summary) = mnet::data::load_releases(&builder, &later, console)?;
        console.note(crate::flags::spelled(&summary.message()));
        let forecast = Forecast::new(releases)?;
        forecast.notes.iter().for_each(|note| console.note(note));
        summary.notes.extend(forecast.notes.iter().map(Into::into));
        let study = forecast.study(top_k, console);
        let runs = if self.save_scores {
            folder.evaluate_with_scores(&study, &settings)
        } else {
            study.evaluate(&settings)
        }?;

        folder.add_runs(&runs)?;
        Report::of_forecast(&config, &summary, &later, &runs).write(&mut folder)?;
        folder.record("caution", Forecast::CAUTION);
        folder.record("notes", &forecast.notes);
        folder.record("ontology_release", &summary.ontology_release);
        let settings = Settings { inputs: &config.inputs, later: &later, model: &config.model, top_k };
        folder.commit_settings(&settings, Some(config.model.seed), &summary.files)?;
        print_runs(&runs, console)?;
        // With the figures, where neither --quiet nor a redirection separates it from them.
        writeln!(console.stdout(), "Caution: {}", Forecast::CAUTION)?;
        note_folder(&self.out, console);
        Ok(())
    }
}
