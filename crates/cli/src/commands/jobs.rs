use std::path::PathBuf;

use mnet::Error;
use mnet::data::Purpose;
use mnet::jobs::{JobPlan, Merged};
use mnet::study::SweepPlan;
use mnet_report::ResultsFolder;

use super::answer::deliver;
use super::loading::load;
use super::{evaluate, sweep};
use crate::args::{Force, StudyArgs};
use crate::console::Console;
use crate::summary::{note_folder, print_report, print_runs};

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
    #[command(flatten)]
    force: Force,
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
    #[command(flatten)]
    force: Force,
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
    #[command(flatten)]
    force: Force,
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
        let config = self
            .study
            .resolve_with(|model| param.map_or(Ok(()), |it| SweepPlan::narrow_to_both_variants(model, it)))?;
        // Either way, a usage error is refused before the data is loaded.
        let sweep = param.map(|param| SweepPlan::new(&config.model, param, &self.values)).transpose()?;
        config.model.settings()?;
        let out = JobPlan::FILE.claim(&self.out, &self.force.outputs("jobs plan", config.paths()))?;
        if out.is_standard_output() {
            return Err(
                Error::usage("the list of jobs goes to standard output, so the plan needs a file").into()
            );
        }

        let (dataset, summary) = load(&config, Purpose::Evaluate, console)?;
        let plan = JobPlan::new(config, sweep, dataset, summary)?;
        plan.notes().iter().for_each(|note| console.note(note));
        out.write(|out| plan.write(out))?;
        console.note(format_args!("The plan of {} jobs is in {}", plan.jobs(), self.out.display()));
        deliver(None, console, |out| plan.table().write_tsv(out))
    }
}

impl Run {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        let out = JobPlan::PIECE_FILE.claim(&self.out, &self.force.outputs("jobs run", [&self.plan]))?;
        JobPlan::open(&self.plan)?.run(self.job, &out, console)?;
        console.note(format_args!("The piece is in {}", self.out.display()));
        Ok(())
    }
}

impl Merge {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        let plan = JobPlan::open(&self.plan)?;
        let inputs = self.pieces.iter().chain([&self.plan]).filter(|path| path.is_file()).cloned();
        let outputs = self.force.outputs("jobs merge", inputs.chain(plan.config().paths()));
        let mut folder = ResultsFolder::new(
            &self.out,
            &evaluate::files(&plan.config().model.settings()?, false),
            &outputs,
        )?;
        folder.record("jobs", plan.jobs());
        folder.record("planned_from", plan.inputs());
        folder.record("ontology_release", &plan.loaded().ontology_release);
        let commit = |folder: ResultsFolder| {
            folder.commit_settings(plan.config(), Some(plan.config().model.seed), &[&self.plan])
        };
        match plan.merge(&self.pieces)? {
            Merged::Evaluation(runs) => {
                evaluate::add_results(&mut folder, plan.config(), plan.loaded(), &runs)?;
                commit(folder)?;
                print_runs(&runs, console)?;
            }
            Merged::Sweep(swept) => {
                let report = sweep::add_results(&mut folder, plan.config(), plan.loaded(), &swept)?;
                commit(folder)?;
                print_report(&report, &swept.runs, console)?;
            }
        }
        note_folder(&self.out, console);
        Ok(())
    }
}
