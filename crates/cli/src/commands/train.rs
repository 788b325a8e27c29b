use std::io::Write;
use std::path::PathBuf;

use mnet::Model;
use mnet::data::Purpose;

use super::answer::deliver;
use super::loading::load;
use crate::args::{Force, InputArgs, ModelArgs};
use crate::console::Console;
use crate::summary::describe_model;

/// Learn from all the labels, and save a model that `predict` can use on its own
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet train --network networks/ --annotations sgd.gaf.gz --ontology go.obo --out yeast.mnet",
    mut_arg("methods", |arg| arg.help("The method [default: mnet-plus, or mnet if --lambda or --exact is given]")),
    mut_arg("seed", |arg| arg.help("Seeds the method [default: 0]")))]
pub struct Train {
    /// The model file to write, or - for standard output
    #[arg(long, value_name = "FILE.mnet")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

impl Train {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut config = self.inputs.resolve_for_training()?;
        self.model.apply(&mut config.model);
        config.complete_for_annotating().iter().for_each(|note| console.note(crate::flags::spelled(note)));
        let settings = config.model.only_settings()?;
        let out = Model::FILE.claim(&self.out, &self.force.outputs("train", config.paths()))?;

        let (dataset, summary) = load(&config, Purpose::Train, console)?;
        let model = Model::train(dataset, &settings, console)?.with_provenance(&config.inputs, &summary)?;
        deliver(Some(&out), console, |out| model.write(out))?;
        model.notes().iter().for_each(|note| console.note(note));
        if out.is_standard_output() {
            console.note(describe_model(&model));
        } else {
            write!(console.stdout(), "{}", describe_model(&model))?;
            console.note(format_args!("The model is in {}", self.out.display()));
        }
        Ok(())
    }
}
