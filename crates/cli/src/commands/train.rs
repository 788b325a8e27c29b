use std::path::PathBuf;

use mnet_experiment::{Error, Model};
use mnet_graph::Purpose;

use crate::args::{InputArgs, ModelArgs};
use crate::console::Console;
use crate::summary::print_model;

/// Learn from all the labels, and save a model that `predict` can use on its own
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet train --network networks/ --annotations bp.tsv --out yeast.mnet",
    mut_arg("methods", |arg| arg.help("The method; mnet-plus is slower and more accurate [default: mnet]")),
    mut_arg("seed", |arg| arg.help("Seeds the method [default: 0]")))]
pub struct Train {
    /// The model file to write
    #[arg(long, value_name = "FILE.mnet")]
    out: PathBuf,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

impl Train {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut config = self.inputs.resolve()?;
        self.model.apply(&mut config.model);
        let settings = config.model.only_settings()?;
        if self.out.is_dir() {
            let example = self.out.join("model.mnet");
            return Err(Error::Usage(format!("--out takes a file, such as {}", example.display())).into());
        }
        let (dataset, summary) = super::load(&config.inputs, Purpose::Train, console)?;
        super::refuse_to_overwrite(&self.out, &summary.files)?;
        let model = Model::train(dataset, &settings, console)?;
        model.save(&self.out)?;
        print_model(&model, console)?;
        console.note(format_args!("The model is in {}", self.out.display()));
        Ok(())
    }
}
