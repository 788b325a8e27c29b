//! Literature-based discovery.

mod ask;
mod benchmark;
mod embed;

use std::path::PathBuf;

use mnet_discovery::{CorpusFiles, Graph, Literature, Training, Year};
use mnet_tabular::read::Lines;
use serde::Serialize;

use crate::console::Console;

/// Find links that the literature implies but has not yet stated
#[derive(clap::Subcommand)]
pub enum Discover {
    Open(ask::Open),
    Closed(ask::Closed),
    Benchmark(benchmark::Benchmark),
    Embed(embed::Embed),
}

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Records")]
struct RecordArgs {
    /// A table of document, year and concepts, or a BioGRID, MEDLINE XML, PubTator or LION file; may be repeated,
    /// and a folder means its files
    #[arg(long, value_name = "FILE", required = true)]
    input: Vec<PathBuf>,
    /// A table of documents and their years, for PubTator files
    #[arg(long, value_name = "FILE")]
    years: Option<PathBuf>,
    /// A table of concepts and their names, and perhaps a column of types
    #[arg(long, value_name = "FILE", visible_alias = "term-names")]
    names: Option<PathBuf>,
    /// The last year to use [default: the data's last]
    #[arg(long, value_name = "YEAR")]
    cutoff: Option<Year>,
}

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Training")]
struct LineArgs {
    /// Seeds all that is drawn at random
    #[arg(long, value_name = "N", default_value_t = Training::PAPER.seed)]
    seed: u64,
    /// Dimensions of each of LINE's two orders
    #[arg(long, value_name = "N", default_value_t = Training::PAPER.dimensions)]
    dimensions: usize,
    /// Edges that LINE draws for each order [default: 200 a link, from 5 million to a billion]
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
}

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Training")]
struct TrainingArgs {
    #[command(flatten)]
    #[serde(flatten)]
    line: LineArgs,
    /// Examples that a neural ranker learns from
    #[arg(long, value_name = "N", default_value_t = Training::PAPER.examples)]
    examples: usize,
    /// The most epochs of a neural ranker [default: 150, and 20 for od-2]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
}

impl Discover {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Open(command) => command.run(console),
            Self::Closed(command) => command.run(console),
            Self::Benchmark(command) => command.run(console),
            Self::Embed(command) => command.run(console),
        }
    }
}

impl RecordArgs {
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.input.iter().chain(&self.years).chain(&self.names)
    }

    fn files(&self) -> CorpusFiles {
        CorpusFiles { input: self.input.clone(), years: self.years.clone(), names: self.names.clone() }
    }

    fn literature<'a>(&self, files: &'a CorpusFiles, console: &'a Console) -> Literature<'a> {
        Literature { files, cutoff: self.cutoff, open: &Lines::open, progress: console }
    }
}

impl LineArgs {
    fn training(&self) -> Training {
        Training { seed: self.seed, dimensions: self.dimensions, samples: self.samples, ..Training::PAPER }
    }
}

impl TrainingArgs {
    fn training(&self) -> Training {
        Training { examples: self.examples, epochs: self.epochs, ..self.line.training() }
    }
}

fn note_graph(graph: &Graph, console: &Console) {
    console.note(format_args!("{}\n{graph}", graph.corpus()));
}

fn files(graph: &Graph) -> impl Iterator<Item = &PathBuf> {
    graph.corpus().files.iter().map(|file| &file.path)
}
