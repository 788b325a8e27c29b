use std::path::PathBuf;

use mnet_discovery::Embedding;

use super::{LineArgs, RecordArgs};
use crate::commands::answer::deliver;
use crate::commands::refuse_to_overwrite;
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
    records: RecordArgs,
    #[command(flatten)]
    line: LineArgs,
}

impl Embed {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let (files, training) = (self.records.files(), self.line.training());
        training.check()?;
        let graph = self.records.literature(&files, console).graph_to_embed()?;
        super::note_graph(&graph, console);
        if let Some(out) = &self.out {
            refuse_to_overwrite(out, super::files(&graph))?;
        }
        let embedding = Embedding::train(&graph, &training, console)?;
        deliver(self.out.as_deref(), console, |out| embedding.write_word2vec(out))
    }
}
