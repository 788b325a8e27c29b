//! What the commands that ask a model share.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use mnet::query::GeneRanker;
use mnet::{Error, Model, Predictor, ProteinId};
use mnet_graph::{Matched, Proteins};
use mnet_store::OutputFile;

use crate::args::NewSequencesArgs;
use crate::console::Console;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Tsv,
}

/// Opens a model, and gets it ready for questions.
pub fn open(path: &Path, new: &NewSequencesArgs, console: &Console) -> Result<Predictor, Error> {
    let model = Model::open_with(path, console)?;
    model.refit_note().iter().for_each(|note| console.note(note));
    Predictor::new(new.add_to(model, console)?)
}

/// Opens a model, and gets it ready for gene lists.
pub fn open_for_lists(path: &Path, console: &Console) -> Result<GeneRanker, Error> {
    GeneRanker::new(Model::open_with(path, console)?)
}

/// Writes to the file `out`, whole or not at all, or else to standard output.
pub fn deliver(
    out: Option<&OutputFile>,
    console: &Console,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    match out.filter(|file| !file.is_standard_output()) {
        Some(file) => file.write(write)?,
        None => {
            let mut out = BufWriter::new(console.stdout());
            write(&mut out)?;
            out.flush()?;
        }
    }
    Ok(())
}

/// The names among the `arguments`, and then those in the `file`.
pub fn listed_names(
    arguments: &[String],
    file: Option<&Path>,
    known: &Proteins,
    console: &Console,
) -> Result<Vec<String>, Error> {
    let mut names: Vec<String> =
        arguments.iter().flat_map(|argument| Matched::split(argument, known)).collect();
    if let Some(file) = file {
        let text = file.to_string_lossy();
        if !file.exists() && Matched::split(&text, known).any(|name| known.find(&name).is_some()) {
            return Err(Error::usage(format!(
                "there is no file {text}; this flag takes a file of names, not the names"
            )));
        }
        let list = mnet_graph::read_names(file)?;
        list.note.iter().for_each(|note| console.note(note));
        names.extend(list.names);
    }
    Ok(names)
}

/// The symbol with the identifier, where they differ.
pub fn full_name(proteins: &Proteins, protein: ProteinId) -> String {
    with_symbol(&proteins.ids[protein.index()], &proteins.symbols[protein.index()])
}

pub fn with_symbol(id: &str, symbol: &str) -> String {
    if symbol.is_empty() || symbol == id { id.into() } else { format!("{symbol} ({id})") }
}
