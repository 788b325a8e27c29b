use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mnet_discovery::{BenchmarkPlan, Method, Negatives, Task};
use mnet_report::{Report, ResultsFolder};
use serde::Serialize;

use super::{RecordArgs, TrainingArgs};
use crate::args::Force;
use crate::console::Console;
use crate::flags::spelled;
use crate::summary::{note_folder, print_report};

/// Judge methods on the links that came after a cut-off, or on known discoveries
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet discover benchmark --input biogrid.tab3.txt --cutoff 2010 --out results",
    mut_arg("cutoff", |arg| arg.help("The last year that methods see [default: the last that leaves a fifth of the records]"))
)]
pub struct Benchmark {
    #[arg(long = "method", value_name = "NAME,...", value_delimiter = ',')]
    #[arg(help = format!(
        "{}. A name that stops early means every choice; so do the groups baselines, neural and all. Closed \
         discovery has cd-1 and cd-2, and no accumulator. popularity always runs [default: default,baselines]",
        Method::grammar(Task::Open)
    ))]
    methods: Vec<String>,
    /// The kind of discovery [default: open, unless a method is cd-1 or cd-2]
    #[arg(long, value_parser = PossibleValuesParser::new(["open", "closed"]).try_map(|name| name.parse::<Task>()))]
    task: Option<Task>,
    /// A list of the concepts to ask about, or for closed discovery of concepts or pairs [default: all]
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// Ask only so many questions, drawn at random [default: all]
    #[arg(long, value_name = "N")]
    max_queries: Option<NonZeroUsize>,
    /// Rank each right answer among all wrong candidates, as the paper does, or among those of like popularity
    #[arg(long, default_value = "all", conflicts_with = "cases")]
    #[arg(value_parser = PossibleValuesParser::new(["all", "matched"]).try_map(|name| name.parse::<Negatives>()))]
    negatives: Negatives,
    /// Rank the known discoveries in a table with the columns a, b, c and cutoff
    #[arg(long, value_name = "FILE", conflicts_with_all = ["queries", "max_queries"])]
    cases: Option<PathBuf>,
    /// A folder for the tables and the report
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    training: TrainingArgs,
    /// Seeds to train each neural ranker with; its results are their mean
    #[arg(long, value_name = "N", default_value_t = BenchmarkPlan::RUNS, help_heading = "Training")]
    runs: usize,
}

#[derive(Serialize)]
struct Settings<'a> {
    #[serde(flatten)]
    records: &'a RecordArgs,
    #[serde(flatten)]
    plan: &'a BenchmarkPlan,
    #[serde(rename = "max-queries")]
    max_queries: Option<NonZeroUsize>,
    negatives: Negatives,
}

impl Benchmark {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let plan = BenchmarkPlan::new(&self.methods, self.task, self.training.training(), self.runs)?;
        let outputs = self
            .force
            .outputs("discover benchmark", self.records.paths().chain(&self.queries).chain(&self.cases));
        let files =
            [Report::FILES, &["metrics.tsv"], if self.cases.is_some() { &["cases.tsv"] } else { &[] }];
        let mut folder =
            self.out.as_ref().map(|out| ResultsFolder::new(out, &files, &outputs)).transpose()?;
        let sources = self.records.files();
        let literature = self.records.literature(&sources, console);

        let (report, tables, files, notes) = if let Some(cases) = &self.cases {
            let found = plan.rank_cases(literature, cases)?;
            let tables = vec![("cases.tsv", found.table()), ("metrics.tsv", found.metrics_table())];
            (Report::of_cases(&found), tables, found.files, found.warnings)
        } else {
            let sample = self.max_queries.map(usize::from);
            let found = plan.run(literature, self.queries.as_deref(), sample, self.negatives)?;
            if let Some(folder) = &mut folder {
                folder.record("cutoff", found.graph.cutoff());
                folder.record("queries", found.queries);
            }
            let (tables, files) =
                (vec![("metrics.tsv", found.table())], super::files(&found.graph).cloned().collect());
            (Report::of_benchmark(&found), tables, files, [found.notes, found.warnings].concat())
        };
        let notes: Vec<String> = notes.iter().map(spelled).collect();
        if let Some(mut folder) = folder {
            tables.iter().try_for_each(|(name, table)| folder.add(name, |out| table.write_tsv(out)))?;
            folder.record("notes", notes.clone());
            report.write(&mut folder)?;
            let settings = Settings {
                records: &self.records,
                plan: &plan,
                max_queries: self.max_queries,
                negatives: self.negatives,
            };
            let files: Vec<_> = files.iter().chain(&self.queries).chain(&self.cases).collect();
            folder.commit_settings(&settings, Some(plan.training.seed), &files)?;
        }
        report.overview().iter().chain(&notes).for_each(|note| console.note(note));
        print_report(&report, &[], console)?;
        match &self.out {
            Some(out) => note_folder(out, console),
            None => console.note("Add --out DIR for every method's figures and a report"),
        }
        Ok(())
    }
}
