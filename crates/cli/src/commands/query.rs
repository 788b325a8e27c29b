use std::io::{self, Write};
use std::path::PathBuf;

use mnet::ProteinList;
use mnet::query::{Predictability, unmatched_notes};
use mnet_report::{ResultsFolder, SUBNETWORK_FILES};
use serde::Serialize;

use super::answer::{self, Format, deliver, full_name, listed_names};
use crate::args::Force;
use crate::console::Console;
use crate::summary::{mean_and_sd, print_table};

const TABLES: [&str; 4] = ["ranking.tsv", "weights.tsv", "metrics.tsv", "unmatched.tsv"];

/// Rank all genes against a list, with network weights learned for that list
#[derive(clap::Args, Serialize)]
#[serde(rename_all = "kebab-case")]
#[command(after_help = "Example:\n  mnet query human.mnet BRCA1 BRCA2 PALB2 RAD51 --out repair")]
pub struct Query {
    /// A model from `mnet train`, of any method
    #[arg(value_name = "FILE.mnet")]
    model: PathBuf,
    /// The list, separated by spaces or commas
    #[arg(value_name = "GENE", required_unless_present = "genes_file")]
    genes: Vec<String>,
    /// A file with the list, or with more of it
    #[arg(long, value_name = "FILE")]
    genes_file: Option<PathBuf>,
    /// Genes that are known not to belong
    #[arg(long, value_name = "GENE", num_args = 1..)]
    negatives: Vec<String>,
    /// A file of such genes
    #[arg(long, value_name = "FILE")]
    negatives_file: Option<PathBuf>,
    /// Candidates in the text and the subnetwork
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// Text to read, or a table of all genes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    #[serde(skip)]
    format: Format,
    /// A folder for the ranking of all genes, and the subnetwork as SVG and as GraphML for Cytoscape
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    out: Option<PathBuf>,
    #[serde(skip)]
    #[command(flatten)]
    force: Force,
    /// Seeds the folds
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Query {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let inputs: Vec<_> =
            [&self.model].into_iter().chain(&self.genes_file).chain(&self.negatives_file).collect();
        let outputs = self.force.outputs("query", &inputs);
        let folder = self
            .out
            .as_ref()
            .map(|out| ResultsFolder::new(out, &[&TABLES, SUBNETWORK_FILES], &outputs))
            .transpose()?;
        let predictor = answer::open(&self.model, &Default::default(), console)?;
        let model = predictor.model();
        let list = |names, file: &Option<PathBuf>| {
            listed_names(names, file.as_deref(), &model.dataset().proteins, console)
                .map(|names| model.proteins(&names))
        };
        let (genes, negatives) =
            (list(&self.genes, &self.genes_file)?, list(&self.negatives, &self.negatives_file)?);
        let unmatched = unmatched(&genes, &negatives);
        let answer = predictor.query(&genes, &negatives, self.seed);
        if !unmatched.is_empty() && (self.format == Format::Tsv || answer.is_err()) {
            console.note(&unmatched);
        }
        let answer = answer?;

        if let Some(mut folder) = folder {
            let tables = [
                answer.ranking_table(),
                answer.weights_table(),
                answer.metrics_table(),
                answer.unmatched_table(),
            ];
            TABLES.iter().zip(&tables).try_for_each(|(name, table)| folder.add_table(name, table))?;
            mnet_report::write_subnetwork(&answer, self.top, &mut folder)?;
            folder.record("equal_weights", answer.weights.fell_back);
            folder.record("ontology_release", &model.provenance().ontology_release);
            folder.commit_settings(&self, Some(self.seed), &inputs)?;
        }
        if self.format == Format::Tsv {
            console.note(verdict(&answer));
        }
        deliver(None, console, |out| match self.format {
            Format::Text => write!(out, "{unmatched}").and_then(|()| describe(out, &answer, self.top)),
            Format::Tsv => answer.ranking_table().write_tsv(out),
        })?;
        match &self.out {
            Some(out) => {
                console.note(format_args!("The full ranking and the subnetwork are in {}", out.display()))
            }
            None => console.note("Add --out DIR for the full ranking, a picture and a file for Cytoscape"),
        }
        Ok(())
    }
}

/// A line for each kind of name that was not used, with every such name.
fn unmatched(genes: &ProteinList, negatives: &ProteinList) -> String {
    let mut text: String = unmatched_notes(genes, negatives).into_iter().map(|note| note + "\n").collect();
    if let Some((file, _)) = genes.unmatched().find(|(name, _)| std::path::Path::new(name).is_file()) {
        text += &format!("To read the list from a file, say --genes-file {file}\n");
    }
    text
}

/// How far the ranking can be trusted.
fn verdict(answer: &mnet::query::Query) -> String {
    let listed = answer.listed().count();
    let mut text = match answer.predictability {
        Some(Predictability { auc, average_precision, chance }) => format!(
            "Predictability of the {listed} listed genes, over {} folds:\n  AUC                {} (0.5 by chance)\n  \
             average precision  {} (about {chance:.4} by chance)",
            auc.count,
            mean_and_sd(auc),
            mean_and_sd(average_precision)
        ),
        None if listed == 1 => "One listed gene cannot be cross-validated.".into(),
        None => "The query names every gene, which leaves none to cross-validate against.".into(),
    };
    text.extend(answer.note().map(|note| format!("\n{note}")));
    text
}

fn describe(mut out: &mut dyn Write, answer: &mnet::query::Query, top: usize) -> io::Result<()> {
    writeln!(out, "{}\n\nNetwork weights:", verdict(answer))?;
    let weight = |at: usize| {
        vec![format!("{:.4}", answer.weights.values[at]), answer.dataset().networks[at].name.clone()]
    };
    print_table(&mut out, &answer.weighted_networks().map(weight).collect::<Vec<_>>())?;
    if answer.candidates().next().is_none() {
        return writeln!(out, "\nThese networks lead from the list to no other gene.");
    }
    writeln!(out, "\nBest candidates:")?;
    let rows = answer.candidates().take(top);
    let rows = rows
        .map(|gene| vec![format!("{:.4}", gene.score), full_name(&answer.dataset().proteins, gene.protein)]);
    print_table(&mut out, &rows.collect::<Vec<_>>())
}
