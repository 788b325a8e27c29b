use std::path::PathBuf;

use mnet::{Error, Model};

use crate::console::Console;
use crate::flags::spelled;

/// The flags of the commands that ask a model about proteins that it has never seen.
#[derive(clap::Args, Default)]
pub struct NewSequencesArgs {
    /// New proteins to ask about, for a model that was trained with sequences; needs DIAMOND
    #[arg(long, value_name = "FASTA")]
    sequences: Option<PathBuf>,
    /// Your own BLAST or DIAMOND hits of the new proteins, in place of a search; may be repeated
    #[arg(long, value_name = "FILE", requires = "sequences")]
    hits: Vec<PathBuf>,
}

impl NewSequencesArgs {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.sequences.iter().chain(&self.hits)
    }

    /// The `model` with the new proteins, if there are any.
    pub fn add_to(&self, model: Model, console: &Console) -> Result<Model, Error> {
        let Some(sequences) = &self.sequences else { return Ok(model) };
        let (model, notes) = model.with_sequences(sequences.clone(), &self.hits, console)?;
        notes.iter().for_each(|note| console.note(spelled(note)));
        Ok(model)
    }
}
