use std::path::PathBuf;

use mnet::data::{Purpose, Summary};
use mnet::study::Run;
use mnet::{Config, Error, Settings};
use mnet_report::{Report, ResultsFolder};

use super::loading::{load, study};
use crate::args::{Force, StudyArgs};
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
    #[command(flatten)]
    force: Force,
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
        let outputs = self.force.outputs("evaluate", config.paths());
        let mut folder = ResultsFolder::new(&self.out, &files(&settings, self.save_scores), &outputs)?;

        let (dataset, summary) = load(&config, Purpose::Evaluate, console)?;
        let study = study(&dataset, &config, console)?.with_checkpoints(&folder.checkpoints())?;
        let runs = if self.save_scores {
            folder.evaluate_with_scores(&study, &settings)
        } else {
            study.evaluate(&settings)
        }?;

        add_results(&mut folder, &config, &summary, &runs)?;
        folder.record_reuse(&study);
        folder.commit(&config, &summary)?;
        study.discard_checkpoints();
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

/// The names of the files that a study of these `methods` writes.
pub fn files(methods: &[Settings], with_scores: bool) -> [&'static [&'static str]; 4] {
    let chooses = methods.iter().any(|it| matches!(it.method().parameter(), Some((_, None))));
    [
        Report::FILES,
        ResultsFolder::FOLD_FILES,
        if chooses { &[ResultsFolder::PARAMETERS_FILE] } else { &[] },
        if with_scores { &[ResultsFolder::SCORES_FILE] } else { &[] },
    ]
}
