use std::path::PathBuf;

use mnet::GeneVectors;
use mnet_store::Signature;

use super::answer::{deliver, open_for_lists};
use crate::args::Force;
use crate::console::Console;

/// Write a vector for each gene, for your own classifiers and plots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet embed yeast.mnet --out vectors.tsv")]
pub struct Embed {
    /// A model from `mnet train`, of any method
    #[arg(value_name = "FILE.mnet")]
    model: PathBuf,
    /// The numbers in each vector
    #[arg(long, value_name = "N", default_value_t = GeneVectors::DIMENSIONS)]
    dimensions: usize,
    /// The table to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Seeds the decomposition
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Embed {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let outputs = self.force.outputs("embed", [&self.model]);
        let out = self
            .out
            .as_ref()
            .map(|out| outputs.file(out, Signature::Start(b"protein\td1".into())))
            .transpose()?;
        let ranker = open_for_lists(&self.model, console)?;
        let table = ranker.embed(self.dimensions, self.seed)?.table(&ranker.model().dataset().proteins);
        deliver(out.as_ref(), console, |out| table.write_tsv(out))
    }
}
