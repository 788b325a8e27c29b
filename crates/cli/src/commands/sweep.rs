use std::path::PathBuf;

use mnet::data::{Purpose, Summary};
use mnet::study::SweepPlan;
use mnet::{Config, Error};
use mnet_report::{Report, ResultsFolder};

use super::evaluate::files;
use super::loading::{load, study};
use crate::args::{Force, StudyArgs};
use crate::console::Console;
use crate::summary::{note_results, print_report};

/// Cross-validate a method at several values of one parameter
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet sweep --network networks/ --annotations bp.tsv --param lambda --out sweep",
    mut_arg("methods", |arg| arg.help("One method, or several joined by commas [default: those that have the parameter]"))
)]
pub struct Sweep {
    /// The parameter: lambda (mnet and mnet-paper), lambda2 (promk), r (omg), subgraphs (lig) or neighbours (msknn)
    #[arg(long, value_name = "NAME")]
    param: String,
    /// Its values [default: the paper's range]
    #[arg(long, value_name = "X,...", value_delimiter = ',', allow_hyphen_values = true)]
    values: Vec<f64>,
    /// The folder for the results; a sweep that was cut short goes on from what it finds there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    study: StudyArgs,
}

impl Sweep {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let config =
            self.study.resolve_with(|model| SweepPlan::narrow_to_both_variants(model, &self.param))?;
        let plan = SweepPlan::new(&config.model, &self.param, &self.values)?;
        let mut folder =
            ResultsFolder::new(&self.out, &files(&[], false), &self.force.outputs("sweep", config.paths()))?;

        let (dataset, summary) = load(&config, Purpose::Evaluate, console)?;
        let study = study(&dataset, &config, console)?.with_checkpoints(&folder.checkpoints())?;
        let sweep = study.sweep(&plan)?;

        let report = add_results(&mut folder, &config, &summary, &sweep)?;
        folder.record_reuse(&study);
        folder.commit(&config, &summary)?;
        print_report(&report, &sweep.runs, console)?;
        sweep.unsolved.iter().for_each(|failure| console.note(format_args!("No result for {failure}")));
        note_results(&self.out, &study, console);
        Ok(())
    }
}

/// Adds the tables and the report of the `sweep` to the `folder`.
pub fn add_results(
    folder: &mut ResultsFolder,
    config: &Config,
    loaded: &Summary,
    sweep: &mnet::study::Sweep,
) -> Result<Report, Error> {
    let report = Report::of_sweep(config, loaded, sweep);
    report.write(folder)?;
    folder.add_folds(&sweep.tables())?;
    folder.record("parameter", sweep.parameter);
    folder.record("values", &sweep.values[..]);
    folder.record("unsolved", sweep.unsolved.iter().map(ToString::to_string).collect::<Vec<_>>());
    Ok(report)
}
