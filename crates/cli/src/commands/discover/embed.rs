use std::path::PathBuf;

use mnet_discovery::Embedding;
use mnet_store::Signature;

use super::{LineArgs, RecordArgs};
use crate::args::Force;
use crate::commands::answer::deliver;
use crate::console::Console;

/// Write each concept's LINE vector in word2vec's text format
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet discover embed --input edges.tsv --out vectors.txt",
    mut_arg("input", |arg| arg.help("An edge list of two nodes and perhaps a weight, or records as for the other commands"))
)]
pub struct Embed {
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    line: LineArgs,
}

impl Embed {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let (files, training) = (self.records.files(), self.line.training());
        training.check()?;
        let outputs = self.force.outputs("discover embed", self.records.paths());
        let out = self.out.as_ref().map(|out| outputs.file(out, Signature::Receipt)).transpose()?;
        let graph = self.records.literature(&files, console).graph_to_embed()?;
        super::note_graph(&graph, console);
        let embedding = Embedding::train(&graph, &training, console)?;
        deliver(out.as_ref(), console, |out| embedding.write_word2vec(out))
    }
}
