use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use mnet::data::Purpose;
use mnet::study::{PAPER_METHODS, Part, ReproductionPlan, cautions};
use mnet_report::{Report, ResultsFolder};

use super::evaluate::files;
use super::loading::{load, study};
use crate::args::{Force, StudyArgs};
use crate::console::Console;
use crate::summary::{note_results, print_report};

const ALL: &str = "all";

/// Run the MNet paper's study on your networks and labels
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet reproduce all --network networks/ --annotations bp.tsv --out study",
    mut_arg("methods", |arg| {
        arg.help(format!("The methods to set beside MNet [default: {}]", PAPER_METHODS[1..].join(",")))
    })
)]
pub struct Reproduce {
    /// What to run; several parts may be joined by commas
    #[arg(value_name = "PART", required = true, num_args = 1, value_delimiter = ',')]
    #[arg(action = clap::ArgAction::Set, value_parser = part_names())]
    parts: Vec<String>,
    /// The folder for the results; a study that was cut short goes on from what it finds there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    study: StudyArgs,
}

impl Reproduce {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let config = self.study.resolve_with(|model| {
            // A config's methods are those to evaluate or train, and would leave nothing to compare.
            model.methods = PAPER_METHODS.map(String::from).into();
            Ok(())
        })?;
        let asked = |part: &Part| self.parts.iter().any(|name| name == ALL || name == part.name());
        let parts: Vec<Part> = Part::ALL.into_iter().filter(asked).collect();
        let plan = ReproductionPlan::new(&parts, &config.model)?;
        let mut folder = ResultsFolder::new(
            &self.out,
            &files(plan.methods(), false),
            &self.force.outputs("reproduce", config.paths()),
        )?;

        let (dataset, summary) = load(&config, Purpose::Evaluate, console)?;
        let study = study(&dataset, &config, console)?.with_checkpoints(&folder.checkpoints())?;
        let found = study.reproduce(&plan)?;

        let report = Report::of_reproduction(&config, &summary, &found);
        let unsolved: Vec<String> = found.unsolved.iter().map(ToString::to_string).collect();
        report.write(&mut folder)?;
        folder.add_folds(&found.tables())?;
        folder.record("parts", parts.iter().map(|part| part.name()).collect::<Vec<_>>());
        folder.record("unsolved", &unsolved[..]);
        folder.record_reuse(&study);
        folder.commit(&config, &summary)?;
        let main_runs = found.main_runs();
        print_report(&report, &main_runs, console)?;
        // The tables show the other parts' runs too, and their weights are the likeliest to run away.
        let mut said = cautions(&main_runs);
        for runs in found.sensitivity.iter().map(|sweep| &sweep.runs).chain([&found.label_weighting]) {
            for caution in cautions(runs) {
                if !said.contains(&caution) {
                    console.note(&caution);
                    said.push(caution);
                }
            }
        }
        unsolved.iter().for_each(|failure| console.note(format_args!("No result for {failure}")));
        note_results(&self.out, &study, console);
        Ok(())
    }
}

fn part_names() -> PossibleValuesParser {
    let about = |part| match part {
        Part::LabelWeighting => "both variants of MNet with weighted against unweighted labels",
        Part::Comparison => "every method, with paired differences from MNet",
        Part::Relevance => {
            "each network alone, its weights, what is lost without it, and the terms that it helps"
        }
        Part::Sensitivity => "each method across its parameter's range",
        Part::Runtime => "seconds for each method and aspect",
    };
    let parts = Part::ALL.map(|part| PossibleValue::new(part.name()).help(about(part)));
    PossibleValuesParser::new(parts.into_iter().chain([PossibleValue::new(ALL).help("all of the above")]))
}
