use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use mnet::data::Purpose;
use mnet::{Config, Model, PredictOptions, Prediction, Predictions, Predictor};
use mnet_report::{CaptionedTable, Field, Report, ResultsFolder, Value};

use super::loading::study;
use crate::args::Force;
use crate::console::Console;
use crate::summary::{note_folder, print_runs};

/// Fewer than `evaluate` has, to keep the wait short.
const FOLDS: usize = 3;
const SHOWN_PER_ASPECT: usize = 4;

/// Cross-validate and predict on a small human data set that is built in
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet demo --out demo")]
pub struct Demo {
    /// Also write the results to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Demo {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let (files, outputs) = (
            [Report::FILES, ResultsFolder::FOLD_FILES, &["predictions.tsv"]],
            self.force.outputs("demo", [""; 0]),
        );
        let folder = self.out.as_ref().map(|out| ResultsFolder::new(out, &files, &outputs)).transpose()?;
        let mut config = Config::default();
        config.model.methods = ["mnet-plus", "mnet", "frequency"].map(String::from).into();
        config.folds.count = FOLDS;
        let settings = config.model.settings()?;

        let (mut dataset, summary) = mnet::data::demo(Purpose::Evaluate)?;
        // One aspect shows how the methods compare, in a table that fits on the screen.
        dataset.aspects.truncate(1);
        console.note(crate::flags::spelled(&summary.message()));
        let runs = study(&dataset, &config, console)?.evaluate(&settings)?;
        let (dataset, _) = mnet::data::demo(Purpose::Train)?;
        let predictor = Predictor::new(Model::train(dataset, &settings[0], console)?)?;
        let (dataset, proteins) = (predictor.model().dataset(), predictor.model().all_proteins().ids());
        let predictions = predictor.predict(&proteins, &PredictOptions::default(), console)?;

        let rows = (0..dataset.aspects.len()).flat_map(|aspect| strongest(&predictor, aspect, &predictions));
        let strongest = CaptionedTable::new(
            "strongest",
            "The likeliest new terms, by mnet-plus on the whole ontology.",
            rows,
        );

        if let Some(mut folder) = folder {
            let mut report = Report::of_runs("demo", &config, &summary, &runs);
            report.add_table("Predictions", strongest.clone());
            report.write(&mut folder)?;
            folder.add_runs(&runs)?;
            folder.add("predictions.tsv", |out| predictions.write_tsv(out))?;
            folder.commit(&config, &summary)?;
        }
        print_runs(&runs, console)?;
        let mut out = console.stdout();
        writeln!(out, "\n{}", strongest.caption)?;
        write!(out, "{}", strongest.table)?;
        writeln!(out)?;
        match &self.out {
            Some(out) => note_folder(out, console),
            None => console.note("Add `--out DIR` to keep the results, with a report to open in a browser."),
        }
        Ok(())
    }
}

/// Rows for the proteins with the highest scores in an aspect, no term twice.
fn strongest(predictor: &Predictor, aspect: usize, predictions: &Predictions) -> Vec<Vec<Field>> {
    let mut firsts: Vec<Prediction> =
        predictions.iter().filter(|it| it.rank == 1 && it.term.aspect() == aspect).collect();
    firsts.sort_by(|a, b| b.score.total_cmp(&a.score));
    let dataset = predictor.model().dataset();
    let (labels, mut seen) = (&dataset.aspects[aspect], HashSet::new());
    firsts.retain(|it| seen.insert(it.term));
    let row = |&Prediction { protein, term, score, .. }: &Prediction| {
        let (evidence, term) = (predictor.evidence(protein, term), &labels.terms[term.index()]);
        vec![
            Field::new("gene", dataset.proteins.label(protein.index() as u32)),
            Field::new("aspect", &labels.aspect),
            Field::titled("score", "probability", Value::Rounded(score.into(), 2)),
            Field::new("term", &term.id),
            Field::new("name", &term.name),
            Field::new("evidence", &evidence),
        ]
    };
    firsts.iter().take(SHOWN_PER_ASPECT).map(row).collect()
}
