use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use mnet_experiment::{AspectPredictions, Config, Model, PredictOptions, ResultsFolder, write_predictions};
use mnet_graph::{Labels, Proteins};
use mnet_report::{CaptionedTable, Field, Report, Value};

use crate::console::Console;
use crate::summary::{note_folder, print_runs};

const SHOWN_PER_ASPECT: usize = 4;

/// Cross-validate and predict on a small human data set that is built in
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet demo --out demo")]
pub struct Demo {
    /// Also write the results to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Demo {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let folder = self.out.as_deref().map(ResultsFolder::new).transpose()?;
        let mut config = Config::default();
        config.model.methods = ["mnet", "uniform", "frequency"].map(String::from).into();
        let settings = config.model.settings()?;

        let (dataset, summary) = mnet_graph::demo()?;
        console.note(crate::flags::spelled(&summary.message()));
        let runs = super::study(&dataset, &config, console)?.evaluate(&settings, None)?;
        let model = Model::train(dataset, &settings[0], console)?;
        let dataset = model.dataset();
        let proteins: Vec<u32> = (0..dataset.proteins.ids.len() as u32).collect();
        let predictions = model.predict(&proteins, PredictOptions::default(), console)?;

        let aspects = dataset.aspects.iter().zip(&predictions);
        let rows = aspects.flat_map(|(labels, predicted)| strongest(&dataset.proteins, labels, predicted));
        let strongest = CaptionedTable::new(
            "strongest",
            "The strongest predictions of new terms for labelled genes.",
            rows,
        );

        if let Some(mut folder) = folder {
            let mut report = Report::of_runs("demo", &config, &summary, &runs);
            report.add_table("Predictions", strongest.clone());
            report.write(&mut folder)?;
            folder.add_runs(&runs)?;
            folder.add("predictions.tsv", |out| write_predictions(out, dataset, &proteins, &predictions))?;
            folder.commit("demo", &config, &summary)?;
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

/// Rows for the labelled proteins with the highest scores, no term twice.
fn strongest(proteins: &Proteins, labels: &Labels, predicted: &AspectPredictions) -> Vec<Vec<Field>> {
    let firsts =
        predicted.ranked.iter().enumerate().filter_map(|(protein, ranked)| Some((protein, *ranked.first()?)));
    let mut firsts: Vec<(usize, (u32, f32))> = firsts.collect();
    // Scores are comparable only among labelled proteins; far from any label they can grow without bound.
    firsts.retain(|&(protein, _)| !mnet_solver::row_indices(&labels.members, protein).is_empty());
    firsts.sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
    let mut seen = HashSet::new();
    firsts.retain(|(_, (term, _))| seen.insert(*term));
    let row = |&(protein, (term, score)): &(usize, (u32, f32))| {
        let (symbol, term) = (&proteins.symbols[protein], &labels.terms[term as usize]);
        let gene = if symbol.is_empty() { &proteins.ids[protein] } else { symbol };
        vec![
            Field::new("gene", gene),
            Field::new("aspect", &labels.aspect),
            Field::new("score", Value::Rounded(score.into(), 2)),
            Field::new("term", &term.id),
            Field::new("name", &term.name),
        ]
    };
    firsts.iter().take(SHOWN_PER_ASPECT).map(row).collect()
}
