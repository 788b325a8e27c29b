//! What the commands that ask a model share.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use mnet_graph::Proteins;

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

/// The symbol with the identifier, where they differ.
pub fn full_name(proteins: &Proteins, protein: u32) -> String {
    let (label, id) = (proteins.label(protein), &proteins.ids[protein as usize]);
    if label == id { id.clone() } else { format!("{label} ({id})") }
}
