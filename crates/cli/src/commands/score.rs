use std::io::{self, Write};
use std::path::PathBuf;

use mnet::Progress;
use mnet::metrics::cafa::{AccretionSource, Assessed, Assessment, Normalisation, Rules};
use mnet_report::ResultsFolder;

use crate::args::Force;
use crate::console::Console;
use crate::summary::print_table;

/// Score anyone's predictions as CAFA does: Fmax, weighted Fmax and Smin
#[derive(clap::Args)]
#[command(
    after_help = "CAFA 5's official settings:\n  --ia IA.txt --propagate fill --norm cafa --step 0.001 --max-terms 500\n\n\
        Example:\n  mnet score --predictions mine.tsv --truth test_terms.tsv --ontology go.obo --ia IA.tsv --out scored"
)]
pub struct Score {
    /// Rows of a protein, a term and a score from 0 to 1; one file for each method
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    predictions: Vec<PathBuf>,
    /// The true labels, in any of the annotation formats
    #[arg(long, value_name = "FILE")]
    truth: PathBuf,
    /// Labels that were known beforehand, to be left out with their ancestors as CAFA 6 does
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// An OBO file
    #[arg(long, value_name = "FILE")]
    ontology: PathBuf,
    /// A table of terms and their information accretion, for weighted Fmax and Smin
    #[arg(long, value_name = "FILE")]
    ia: Option<PathBuf>,
    /// Annotations to work the information accretion out from
    #[arg(long, value_name = "FILE", conflicts_with = "ia")]
    training_labels: Option<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// The evidence codes that count as labels, or `all` [default: all but IEA, ND, RCA and NAS]
    #[arg(long, value_name = "CODE,...", value_delimiter = ',')]
    evidence: Vec<String>,
    /// How scores reach a term's ancestors
    #[arg(long, value_enum, default_value_t = Propagate::Max)]
    propagate: Propagate,
    /// Over which proteins the means are taken
    #[arg(long, value_enum, default_value_t = Norm::Cafa)]
    norm: Norm,
    /// The distance between thresholds
    #[arg(long, value_name = "X", default_value_t = 0.01)]
    step: f64,
    /// Leave terms without a parent out of the unweighted metrics
    #[arg(long)]
    no_roots: bool,
    /// Pass over a protein's further rows in an aspect once it has more terms than this [default: no limit]
    #[arg(long, value_name = "N")]
    max_terms: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Propagate {
    /// A term gets the highest score among itself and its descendants
    Max,
    /// Only a term without a score of its own gets its children's highest
    Fill,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Norm {
    /// Precision over the proteins with a prediction, the rest over all true proteins
    Cafa,
    /// Everything over the proteins with a prediction
    Pred,
    /// Everything over all true proteins
    Gt,
}

impl Score {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let Self { predictions, truth, known, ontology, evidence, step, no_roots, max_terms, .. } = self;
        let normalisation = match self.norm {
            Norm::Cafa => Normalisation::Cafa,
            Norm::Pred => Normalisation::Predicted,
            Norm::Gt => Normalisation::All,
        };
        let rules =
            Rules { fill: self.propagate == Propagate::Fill, normalisation, step, no_roots, max_terms };
        let accretion =
            self.ia.map(AccretionSource::Table).or(self.training_labels.map(AccretionSource::TrainingLabels));
        let assessment = Assessment { predictions, truth, known, ontology, accretion, evidence, rules };
        let computes_accretion = matches!(assessment.accretion, Some(AccretionSource::TrainingLabels(_)));
        let names: [&[&str]; 2] =
            [&["metrics.tsv", "curves.tsv"], if computes_accretion { &["ia.tsv"] } else { &[] }];
        let mut folder =
            ResultsFolder::new(&self.out, &names, &self.force.outputs("score", assessment.files()))?;

        console.begin("scoring", 1);
        let assessed = assessment.run()?;
        assessed.notes.iter().for_each(|note| console.note(note));
        assessed
            .ontology_release
            .iter()
            .for_each(|release| console.note(format_args!("Ontology release: {release}")));
        folder.add_table("metrics.tsv", &assessed.metrics_table())?;
        folder.add_table("curves.tsv", &assessed.curves_table())?;
        if let Some(table) = assessed.accretion_table() {
            // Without a header, as CAFA's own file is, so that other evaluators take it.
            folder.add("ia.tsv", |out| table.write_tsv_rows(out))?;
        }
        folder.record("notes", &assessed.notes);
        folder.record("ontology_release", &assessed.ontology_release);
        folder.commit_settings(&assessment, None, &assessment.files())?;
        print_metrics(&mut console.stdout(), &assessed)?;
        if assessment.accretion.is_none() {
            console.note("Weighted Fmax and Smin need --ia or --training-labels");
        }
        console.note(format_args!("Results are in {}", self.out.display()));
        Ok(())
    }
}

fn print_metrics(out: &mut impl Write, assessed: &Assessed) -> io::Result<()> {
    let names = assessed.results.iter().take(1).flat_map(|result| result.metrics()).map(|(name, _)| name);
    let mut rows: Vec<Vec<String>> =
        vec![["method", "aspect", "proteins"].into_iter().chain(names).map(String::from).collect()];
    for result in &assessed.results {
        let values = result.metrics().into_iter().map(|(_, best)| format!("{:.4}", best.value));
        let start = [result.method.clone(), result.aspect.clone(), result.proteins.to_string()];
        rows.push(start.into_iter().chain(values).collect());
    }
    print_table(out, &rows)
}
