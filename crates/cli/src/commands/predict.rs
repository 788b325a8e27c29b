use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::bail;
use mnet_experiment::{Model, PredictOptions, write_predictions};
use mnet_graph::Proteins;

use crate::console::Console;
use crate::summary::examples;

/// List each protein's best new terms
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet predict yeast.mnet --proteins hits.txt --top-k 5")]
pub struct Predict {
    /// A model from `mnet train`
    #[arg(value_name = "FILE.mnet")]
    model: PathBuf,
    /// A list of proteins [default: all]
    #[arg(long, value_name = "FILE")]
    proteins: Option<PathBuf>,
    /// Terms for each protein and aspect [default: the labelled proteins' mean, rounded up]
    #[arg(long, value_name = "N")]
    top_k: Option<NonZeroUsize>,
    /// Also list terms that a protein already has
    #[arg(long)]
    include_known: bool,
    /// The table to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Predict {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        if let Some(out) = &self.out {
            super::refuse_to_overwrite(out, self.proteins.iter().chain([&self.model]))?;
        }
        let model = Model::open(&self.model)?;
        let dataset = model.dataset();
        let proteins = match &self.proteins {
            Some(list) => listed_proteins(list, &dataset.proteins, console)?,
            None => (0..dataset.proteins.ids.len() as u32).collect(),
        };
        let options =
            PredictOptions { top_k: self.top_k.map(usize::from), include_known: self.include_known };
        let predictions = model.predict(&proteins, options, console)?;

        for (labels, predicted) in dataset.aspects.iter().zip(&predictions) {
            let names =
                predicted.unlinked.iter().map(|&protein| dataset.proteins.ids[protein as usize].as_str());
            if names.len() > 0 {
                console.note(format_args!(
                    "{}: no predictions for {} of {} proteins, which no weighted network links to a labelled one: {}",
                    labels.aspect,
                    names.len(),
                    proteins.len(),
                    examples(names)
                ));
            }
        }
        let write = |out: &mut dyn Write| write_predictions(out, dataset, &proteins, &predictions);
        match &self.out {
            Some(path) => mnet_store::write_atomically(path, |file| write(file))?,
            None => {
                let mut out = BufWriter::new(console.stdout());
                write(&mut out)?;
                out.flush()?;
            }
        }
        Ok(())
    }
}

/// The model's proteins that the file at `list` names, in its order and once each.
fn listed_proteins(list: &Path, known: &Proteins, console: &Console) -> anyhow::Result<Vec<u32>> {
    let names = mnet_graph::read_names(list)?;
    let (mut proteins, mut unknown, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for name in &names {
        match known.find(name) {
            Some(protein) => proteins.extend(seen.insert(protein).then_some(protein)),
            None => unknown.push(name.as_str()),
        }
    }
    let (count, unknown) = (unknown.len(), examples(unknown.into_iter()));
    if proteins.is_empty() {
        let expected = examples(known.ids.iter().map(String::as_str));
        bail!("{} names no protein of the model: it has {unknown}, and the model {expected}", list.display());
    }
    if count > 0 {
        console.note(format_args!(
            "{count} of the {} names match no one protein of the model: {unknown}",
            names.len()
        ));
    }
    Ok(proteins)
}
