use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use mnet_experiment::{Forecast, Progress, ResultsFolder, ScoresTable};
use mnet_graph::LaterRelease;
use mnet_report::Report;

use crate::args::{InputArgs, ModelArgs};
use crate::console::Console;
use crate::summary::{note_folder, print_runs};

/// Train on one annotation release, and test on proteins first labelled in a later one
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet temporal --network networks/ --annotations 2014.gaf --ontology 2014.obo \\\n    --later-annotations 2019.gaf --later-ontology 2019.obo --out forecast"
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

impl Temporal {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut config = self.inputs.resolve()?;
        self.model.apply(&mut config.model);
        let top_k = self.top_k.map(usize::from).or(config.folds.top_k);
        config.folds = mnet_experiment::FoldsConfig { top_k, ..Default::default() };
        config.folds.check()?;
        let settings = config.model.settings()?;
        let later = LaterRelease { annotations: self.later_annotations, ontology: self.later_ontology };
        let mut folder = ResultsFolder::new(&self.out)?;

        console.begin("loading", 1);
        let (releases, mut summary) = mnet_graph::load_releases(&config.inputs, &later)?;
        console.note(crate::flags::spelled(&summary.message()));
        let forecast = Forecast::new(releases)?;
        forecast.notes.iter().for_each(|note| console.note(note));
        summary.notes.extend(forecast.notes.iter().map(Into::into));
        let mut scores = self.save_scores.then(|| ScoresTable::new(&folder)).transpose()?;
        let runs = forecast.study(top_k, console).evaluate(&settings, scores.as_mut())?;

        scores.into_iter().for_each(|scores| scores.finish(&mut folder));
        folder.add_runs(&runs)?;
        Report::of_forecast(&config, &summary, &later, &runs).write(&mut folder)?;
        folder.commit_forecast(&config, &summary, &later, &forecast)?;
        print_runs(&runs, console)?;
        // With the figures, where neither --quiet nor a redirection parts it from them.
        writeln!(console.stdout(), "Caution: {}", Forecast::CAUTION)?;
        note_folder(&self.out, console);
        Ok(())
    }
}
