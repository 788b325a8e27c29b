use std::io::Write;
use std::path::PathBuf;

use mnet_experiment::{JobPlan, Merged, ResultsFolder, SweepPlan};
use mnet_graph::Purpose;

use super::{evaluate, refuse_to_overwrite, sweep};
use crate::args::StudyArgs;
use crate::console::Console;
use crate::summary::{note_folder, note_untested, print_report, print_runs};

/// Split an evaluation or a sweep into jobs for many machines, and merge their results
#[derive(clap::Subcommand)]
pub enum Jobs {
    Plan(Box<Plan>),
    Run(Run),
    Merge(Merge),
}

/// Write one file that holds all that the jobs need, and list them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet jobs plan yeast.toml --param lambda --out yeast.plan > jobs.tsv")]
pub struct Plan {
    /// The plan to write
    #[arg(long, value_name = "FILE.plan")]
    out: PathBuf,
    /// Plan a sweep over this parameter [default: plan an evaluation]
    #[arg(long, value_name = "NAME")]
    param: Option<String>,
    /// Its values [default: the paper's range]
    #[arg(long, value_name = "X,...", value_delimiter = ',', allow_hyphen_values = true, requires = "param")]
    values: Vec<f64>,
    #[command(flatten)]
    study: StudyArgs,
}

/// Run one job: one fold of one method, at one setting, on one aspect
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet jobs run yeast.plan 7 --out pieces/7.piece")]
pub struct Run {
    /// A plan from `mnet jobs plan`
    #[arg(value_name = "FILE.plan")]
    plan: PathBuf,
    /// The job's number, from 1
    job: usize,
    /// The piece to write
    #[arg(long, value_name = "FILE.piece")]
    out: PathBuf,
}

/// Join every job's piece into the results that `evaluate` or `sweep` would write
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet jobs merge yeast.plan pieces/ --out results")]
pub struct Merge {
    /// A plan from `mnet jobs plan`
    #[arg(value_name = "FILE.plan")]
    plan: PathBuf,
    /// The pieces, in any order; a folder means its *.piece files
    #[arg(value_name = "PIECE", required = true)]
    pieces: Vec<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Jobs {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Plan(command) => command.run(console),
            Self::Run(command) => command.run(console),
            Self::Merge(command) => command.run(console),
        }
    }
}

impl Plan {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        let param = self.param.as_deref();
        let config =
            self.study.resolve_with(|model| param.map_or(Ok(()), |it| SweepPlan::narrow(model, it)))?;
        // Either way, a slip in the settings is refused before the data is loaded.
        let sweep = param.map(|param| SweepPlan::new(&config.model, param, &self.values)).transpose()?;
        config.model.settings()?;

        let (dataset, summary) = super::load(&config.inputs, Purpose::Evaluate, console)?;
        refuse_to_overwrite(&self.out, summary.files.iter().chain(&config.folds.file))?;
        let plan = JobPlan::new(config, sweep, dataset, summary)?;
        note_untested(plan.untested(), console);
        plan.save(&self.out)?;
        console.note(format_args!("The plan of {} jobs is in {}", plan.jobs(), self.out.display()));
        let mut out = std::io::BufWriter::new(console.stdout());
        plan.write_table(&mut out)?;
        Ok(out.flush()?)
    }
}

impl Run {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        refuse_to_overwrite(&self.out, [&self.plan])?;
        JobPlan::open(&self.plan)?.run(self.job, &self.out, console)?;
        console.note(format_args!("The piece is in {}", self.out.display()));
        Ok(())
    }
}

impl Merge {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut folder = ResultsFolder::new(&self.out)?;
        let plan = JobPlan::open(&self.plan)?;
        match plan.merge(&self.pieces)? {
            Merged::Evaluation(runs) => {
                evaluate::add_results(&mut folder, plan.config(), plan.loaded(), &runs)?;
                plan.commit(folder, &self.plan)?;
                print_runs(&runs, console)?;
            }
            Merged::Sweep(swept) => {
                let report = sweep::add_results(&mut folder, plan.config(), plan.loaded(), &swept)?;
                plan.commit(folder, &self.plan)?;
                print_report(&report, &swept.runs, console)?;
            }
        }
        note_folder(&self.out, console);
        Ok(())
    }
}
