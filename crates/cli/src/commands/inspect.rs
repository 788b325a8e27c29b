use std::io::Write;
use std::path::PathBuf;

use mnet_experiment::Progress;
use mnet_graph::{Inspection, Purpose};

use crate::args::InputArgs;
use crate::console::Console;

/// Show what the inputs hold, how they fit together, and what was dropped
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet inspect --network links.txt.gz --annotations goa.gaf.gz --export clean/"
)]
pub struct Inspect {
    /// Write the cleaned data to this folder, with a config that loads it
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Load as `train` does, with the STRING channels that `evaluate` leaves out
    #[arg(long)]
    for_training: bool,
    #[command(flatten)]
    inputs: InputArgs,
}

impl Inspect {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let inputs = self.inputs.resolve_networks()?.inputs;
        let purpose = if self.for_training { Purpose::Train } else { Purpose::Evaluate };
        console.begin("loading", 1);
        let (dataset, summary) = mnet_graph::load_for_inspection(&inputs, purpose)?;
        // First, so that a reader who closes the pipe early still gets the export.
        if let Some(folder) = &self.export {
            mnet_graph::export_keeping(&dataset, folder, &summary.files)?;
            console.note(format_args!("The cleaned data is in {}; its mnet.toml loads it", folder.display()));
        }
        Ok(writeln!(
            console.stdout(),
            "{}",
            crate::flags::spelled(&Inspection::new(&dataset, &summary).message())
        )?)
    }
}
