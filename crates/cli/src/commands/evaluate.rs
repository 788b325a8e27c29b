use std::path::PathBuf;

use mnet_experiment::{ResultsFolder, ScoresTable};
use mnet_graph::Purpose;
use mnet_report::Report;

use crate::args::{FoldsArgs, InputArgs, ModelArgs};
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
    inputs: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    folds: FoldsArgs,
}

impl Evaluate {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut config = self.inputs.resolve()?;
        self.model.apply(&mut config.model);
        self.folds.apply(&mut config.folds)?;
        let settings = config.model.settings()?;
        let mut folder = ResultsFolder::new(&self.out)?;

        let (dataset, summary) = super::load(&config.inputs, Purpose::Evaluate, console)?;
        let mut scores = self.save_scores.then(|| ScoresTable::new(&folder)).transpose()?;
        let study = super::study(&dataset, &config, console)?.resumable(&folder)?;
        let runs = study.evaluate(&settings, scores.as_mut())?;

        if let Some(scores) = scores {
            scores.finish(&mut folder);
        }
        folder.add_runs(&runs)?;
        Report::of_runs("evaluate", &config, &summary, &runs).write(&mut folder)?;
        folder.record_reuse(&study);
        folder.commit("evaluate", &config, &summary)?;
        study.discard_pieces();
        print_runs(&runs, console)?;
        note_results(&self.out, &study, console);
        Ok(())
    }
}
