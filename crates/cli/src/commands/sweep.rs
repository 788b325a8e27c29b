use std::path::PathBuf;

use mnet_experiment::{ResultsFolder, SweepPlan};
use mnet_graph::Purpose;
use mnet_report::Report;

use crate::args::{FoldsArgs, InputArgs, ModelArgs};
use crate::console::Console;
use crate::summary::{note_results, print_report};

/// Cross-validate a method at several values of one parameter
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet sweep --network networks/ --annotations bp.tsv --param lambda --out sweep",
    mut_arg("methods", |arg| arg.help("One method, or several joined by commas [default: the parameter's]"))
)]
pub struct Sweep {
    /// The parameter: lambda (mnet), lambda2 (promk), r (omg), subgraphs (lig) or neighbours (msknn)
    #[arg(long, value_name = "NAME")]
    param: String,
    /// Its values [default: the paper's range]
    #[arg(long, value_name = "X,...", value_delimiter = ',', allow_hyphen_values = true)]
    values: Vec<f64>,
    /// The folder for the results; a sweep that was cut short goes on from what it finds there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    folds: FoldsArgs,
}

impl Sweep {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut config = self.inputs.resolve()?;
        SweepPlan::narrow(&mut config.model, &self.param)?;
        self.model.apply(&mut config.model);
        self.folds.apply(&mut config.folds)?;
        let plan = SweepPlan::new(&config.model, &self.param, &self.values)?;
        let mut folder = ResultsFolder::new(&self.out)?;

        let (dataset, summary) = super::load(&config.inputs, Purpose::Evaluate, console)?;
        let study = super::study(&dataset, &config, console)?.resumable(&folder)?;
        let sweep = study.sweep(&plan)?;

        let report = Report::of_sweep(&config, &summary, &sweep);
        report.write(&mut folder)?;
        folder.add_sweep(&sweep)?;
        folder.record("parameter", sweep.parameter);
        folder.record("values", plan.values());
        folder.record_reuse(&study);
        folder.commit("sweep", &config, &summary)?;
        print_report(&report, &sweep.runs, console)?;
        note_results(&self.out, &study, console);
        Ok(())
    }
}
