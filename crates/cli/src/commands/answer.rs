//! What the commands that ask a model share.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use mnet_experiment::Error;
use mnet_graph::{Matched, Proteins};

use crate::console::Console;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Tsv,
}

/// Writes to the file `out`, whole or not at all, or else to standard output.
pub fn deliver(
    out: Option<&Path>,
    console: &Console,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    match out {
        Some(path) => mnet_store::write_atomically(path, |file| write(file))?,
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
            return Err(Error::Usage(format!(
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
pub fn full_name(proteins: &Proteins, protein: u32) -> String {
    let (label, id) = (proteins.label(protein), &proteins.ids[protein as usize]);
    if label == id { id.clone() } else { format!("{label} ({id})") }
}
