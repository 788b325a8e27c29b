use std::io::Write;
use std::path::{Path, PathBuf};

use mnet::{Dataset, Model, Progress};
use mnet_discovery::Ranker;
use mnet_graph::{Inspection, Purpose};

use crate::args::{Force, InputArgs};
use crate::console::Console;
use crate::flags::spelled;
use crate::summary::describe_model;
use mnet_store::OutputFolder;
use mnet_tabular::counted;

/// Show what the inputs hold, how they fit together, and what was dropped; or how a model was made
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet inspect --network links.txt.gz --annotations goa.gaf.gz --export clean/\n  mnet inspect yeast.mnet",
mut_arg("config", |arg| arg.value_name("CONFIG.toml|FILE.mnet").help("A TOML file of settings, which flags override, or a model or a ranker"))
)]
pub struct Inspect {
    /// Write the cleaned data to this folder, with a config that loads it
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Load as `train` does, with the STRING channels that `evaluate` leaves out
    #[arg(long)]
    for_training: bool,
    #[command(flatten)]
    inputs: InputArgs,
}

impl Inspect {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let Self { export, force, for_training, inputs } = self;
        let claim = |inputs: Vec<PathBuf>| {
            let outputs = force.outputs("inspect", inputs);
            export.as_ref().map(|folder| mnet_graph::claim_export(folder, &outputs)).transpose()
        };
        if let Some(path) =
            inputs.positional().filter(|path| export.is_none() && Ranker::FILE.is_kind_of(path))
        {
            return Ok(writeln!(console.stdout(), "{}", Ranker::open(path)?.to_string().trim_end())?);
        }
        let is_model =
            |path: &&Path| path.extension().is_some_and(|it| it == "mnet") || Model::FILE.is_kind_of(path);
        if let Some(path) = inputs.positional().filter(is_model) {
            let (folder, model) = (claim(vec![path.into()])?, Model::open_with(path, console)?);
            return show(&describe(&model), model.dataset(), folder, console);
        }
        let config = inputs.resolve_networks()?;
        let folder = claim(config.paths().collect())?;
        console.begin("loading", 1);
        let purpose = if for_training { Purpose::Train } else { Purpose::Evaluate };
        let (dataset, summary) =
            mnet::DatasetBuilder::new(config.inputs.clone()).build_without_search(purpose)?;
        show(&spelled(&Inspection::new(&dataset, &summary).message()), &dataset, folder, console)
    }
}

/// Exports first, so that a reader who closes the pipe early still gets the files.
fn show(
    text: &str,
    dataset: &Dataset,
    export: Option<OutputFolder>,
    console: &Console,
) -> anyhow::Result<()> {
    if let Some(folder) = export {
        let note = format!("The cleaned data is in {}; its mnet.toml loads it", folder.path().display());
        mnet_graph::export_to(dataset, folder)?;
        console.note(note);
    }
    Ok(writeln!(console.stdout(), "{}", text.trim_end())?)
}

fn describe(model: &Model) -> String {
    let Dataset { proteins, networks, aspects, .. } = model.dataset();
    let edges = counted(networks.iter().map(|network| network.edges.nnz()).sum(), "edge");
    let (networks, proteins) = (counted(networks.len(), "network"), counted(proteins.ids.len(), "protein"));
    let mut text = format!("A model of {networks} with {edges} over {proteins}\n");
    if let Some(homology) = &model.dataset().homology {
        text += "It has sequences, so `predict --sequences` can annotate new ones\n";
        for reference in &homology.references {
            text += &format!(
                "reference {}: {}\n",
                reference.name,
                counted(reference.proteins.len(), "labelled protein")
            );
        }
    }
    for labels in aspects {
        let (terms, count) = (counted(labels.terms.len(), "term"), counted(labels.members.nnz(), "label"));
        text += &format!("{}: {terms} with {count}\n", labels.aspect);
    }
    if let Some(settings) = model.settings().first() {
        text += &format!("Trained with exact = {} and seed = {}\n", settings.exact, settings.seed);
    }
    format!("{text}\n{}\n{}{}", model.provenance(), describe_model(model), model.notes().join("\n"))
}
