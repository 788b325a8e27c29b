use std::io::{self, Write};
use std::path::PathBuf;

use mnet::ProteinList;
use mnet::query::{Enrichment, Predictability, QueryOptions, RankedGene};
use mnet_report::{QUERY_PAGE, ResultsFolder, SUBNETWORK_FILES};
use serde::Serialize;

use super::answer::{self, Format, deliver, full_name, listed_names};
use crate::args::Force;
use crate::console::Console;
use crate::summary::{mean_and_sd, print_table};

const TABLES: [&str; 6] =
    ["ranking.tsv", "support.tsv", "enrichment.tsv", "weights.tsv", "metrics.tsv", "unmatched.tsv"];
/// How much of an answer the text shows.
const NETWORKS_SHOWN: usize = 10;
const TERMS_SHOWN: usize = 12;
const NAMES_SHOWN: usize = 3;

/// Find the genes that belong with a list, and the terms that it is enriched in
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
    /// A file of the genes that could have been on the list, for enrichment [default: all with a label in the aspect]
    #[arg(long, value_name = "FILE")]
    background: Option<PathBuf>,
    /// Candidates in the text and the subnetwork
    #[arg(long, value_name = "N", default_value_t = QueryOptions::TOP)]
    top: usize,
    /// Text to read, or a table of all genes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    #[serde(skip)]
    format: Format,
    /// A folder for a page to explore, the full tables, and the subnetwork as SVG and as GraphML for Cytoscape
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    out: Option<PathBuf>,
    #[serde(skip)]
    #[command(flatten)]
    force: Force,
    /// Seeds the folds and the layout
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Query {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let inputs: Vec<_> = [&self.model]
            .into_iter()
            .chain(&self.genes_file)
            .chain(&self.negatives_file)
            .chain(&self.background)
            .collect();
        let outputs = self.force.outputs("query", &inputs);
        let folder = self
            .out
            .as_ref()
            .map(|out| ResultsFolder::new(out, &[&TABLES, SUBNETWORK_FILES], &outputs))
            .transpose()?;
        let ranker = answer::open_for_lists(&self.model, console)?;
        let model = ranker.model();
        let list = |names: &[String], file: &Option<PathBuf>| {
            listed_names(names, file.as_deref(), &model.dataset().proteins, console)
                .map(|names| model.proteins(&names))
        };
        let (genes, negatives) =
            (list(&self.genes, &self.genes_file)?, list(&self.negatives, &self.negatives_file)?);
        let background = self.background.is_some().then(|| list(&[], &self.background)).transpose()?;
        let options = QueryOptions { negatives, background, top: self.top, seed: self.seed };
        let unmatched = unmatched(&genes, &options);
        let answer = ranker.query(&genes, &options);
        if !unmatched.is_empty() && (self.format == Format::Tsv || answer.is_err()) {
            console.note(&unmatched);
        }
        let answer = answer?;
        answer.enrichment.notes.iter().for_each(|note| console.note(note));

        if let Some(mut folder) = folder {
            let tables = [
                answer.ranking_table(),
                answer.support_table(),
                answer.enrichment.table(),
                answer.weights_table(),
                answer.metrics_table(),
                answer.unmatched_table(),
            ];
            TABLES.iter().zip(&tables).try_for_each(|(name, table)| folder.add_table(name, table))?;
            mnet_report::write_subnetwork(&answer, self.seed, &mut folder)?;
            folder.record("equal_weights", answer.weights.fell_back);
            folder.record("ontology_release", &model.provenance().ontology_release);
            folder.commit_settings(&self, Some(self.seed), &inputs)?;
        }
        if self.format == Format::Tsv {
            console.note(verdict(&answer));
        }
        deliver(None, console, |out| match self.format {
            Format::Text => write!(out, "{unmatched}").and_then(|()| describe(out, &answer)),
            Format::Tsv => answer.ranking_table().write_tsv(out),
        })?;
        match &self.out {
            Some(out) => console.note(format_args!(
                "Open {} in a browser; the full tables are beside it",
                out.join(QUERY_PAGE).display()
            )),
            None => {
                console.note("Add --out DIR for a page to explore, the full tables and a file for Cytoscape")
            }
        }
        Ok(())
    }
}

/// A line for each kind of name that was not used, with every such name.
fn unmatched(genes: &ProteinList, options: &QueryOptions) -> String {
    let mut text: String = options.unmatched_notes(genes).into_iter().map(|note| note + "\n").collect();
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
        None if listed == 1 => {
            "One listed gene cannot be cross-validated, so the scores only order the candidates.".into()
        }
        None => "The query names every gene, which leaves none to cross-validate against.".into(),
    };
    text.extend(answer.cautions().into_iter().chain(answer.isolated_note()).map(|note| format!("\n{note}")));
    text
}

fn describe(mut out: &mut dyn Write, answer: &mnet::query::Query) -> io::Result<()> {
    writeln!(out, "{}\n\nNetwork weights:", verdict(answer))?;
    let weight = |&at: &usize| {
        vec![format!("{:.4}", answer.weights.values[at]), answer.dataset().networks[at].name.clone()]
    };
    let networks = answer.weighted_networks();
    print_table(&mut out, &networks.iter().take(NETWORKS_SHOWN).map(weight).collect::<Vec<_>>())?;
    if networks.len() > NETWORKS_SHOWN {
        writeln!(out, "  and {} more", networks.len() - NETWORKS_SHOWN)?;
    }
    describe_enrichment(out, &answer.enrichment)?;
    if answer.candidates().next().is_none() {
        return writeln!(out, "\nThese networks lead from the list to no other gene.");
    }
    writeln!(out, "\nBest candidates:")?;
    let candidate = |gene: &RankedGene| {
        let supporters = answer.supporters(gene.protein);
        let names = supporters.iter().take(NAMES_SHOWN).map(|it| match it.via {
            Some(via) => format!("{} via {}", answer.label(it.supporter), answer.label(via)),
            None => answer.label(it.supporter).into(),
        });
        let networks = answer.supporting_networks(&supporters).into_iter().take(NAMES_SHOWN);
        vec![
            format!("{:.4}", gene.score),
            full_name(&answer.dataset().proteins, gene.protein),
            names.collect::<Vec<_>>().join(", "),
            networks.collect::<Vec<_>>().join(", "),
        ]
    };
    let titles = ["score", "gene", "supported by", "networks"].map(String::from).into();
    print_table(
        &mut out,
        &[titles].into_iter().chain(answer.best_candidates().map(candidate)).collect::<Vec<_>>(),
    )
}

fn describe_enrichment(mut out: &mut dyn Write, enrichment: &Enrichment) -> io::Result<()> {
    let terms = enrichment.folded();
    if terms.is_empty() {
        return writeln!(out, "\n{}", enrichment.why_none());
    }
    writeln!(out, "\nEnriched terms:")?;
    let mut rows = vec![["FDR", "genes", "aspect", "term"].map(String::from).into()];
    rows.extend(terms.iter().take(TERMS_SHOWN).map(|(it, redundant)| {
        let title = format!("{} {}", it.term.id, it.term.name);
        let similar =
            if redundant.is_empty() { String::new() } else { format!(" (and {} similar)", redundant.len()) };
        let overlap = format!("{} of {}", it.genes.len(), it.members);
        vec![format!("{:.1e}", it.fdr), overlap, it.aspect.into(), title.trim_end().to_owned() + &similar]
    }));
    print_table(&mut out, &rows)?;
    if terms.len() > TERMS_SHOWN {
        writeln!(out, "  and {} more at an FDR of {}", terms.len() - TERMS_SHOWN, Enrichment::FDR)?;
    }
    Ok(())
}
