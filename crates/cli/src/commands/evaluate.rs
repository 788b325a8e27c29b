use std::path::PathBuf;

use mnet_experiment::{Config, Error, ResultsFolder, Run, ScoresTable};
use mnet_graph::{Purpose, Summary};
use mnet_report::Report;

use crate::args::StudyArgs;
use crate::console::Console;
use crate::summary::{note_results, print_runs};

/// Cross-validate methods on your networks and labels
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet evaluate --network networks/ --annotations bp.tsv --method mnet,uniform --out results"
)]
pub struct Evaluate {
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also write every term's score for every test protein
    #[arg(long)]
    save_scores: bool,
    #[command(flatten)]
    study: StudyArgs,
}

impl Evaluate {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let config = self.study.resolve()?;
        let settings = config.model.settings()?;
        let mut folder = ResultsFolder::new(&self.out)?;

        let (dataset, summary) = super::load(&config.inputs, Purpose::Evaluate, console)?;
        let mut scores = self.save_scores.then(|| ScoresTable::new(&folder)).transpose()?;
        let study = super::study(&dataset, &config, console)?.resumable(&folder)?;
        let runs = study.evaluate(&settings, scores.as_mut())?;

        if let Some(scores) = scores {
            scores.finish(&mut folder);
        }
        add_results(&mut folder, &config, &summary, &runs)?;
        folder.record_reuse(&study);
        folder.commit("evaluate", &config, &summary)?;
        study.discard_pieces();
        print_runs(&runs, console)?;
        note_results(&self.out, &study, console);
        Ok(())
    }
}

/// Adds the tables and the report of the `runs` to the `folder`.
pub fn add_results(
    folder: &mut ResultsFolder,
    config: &Config,
    loaded: &Summary,
    runs: &[Run],
) -> Result<(), Error> {
    folder.add_runs(runs)?;
    Report::of_runs("evaluate", config, loaded, runs).write(folder)
}
