//! Proteins that a model has never seen, known only by their sequences.

use std::path::PathBuf;

use mnet_graph::{NewProteins, Source};
use mnet_interrupt::Progress;
use mnet_tabular::Message;

use crate::error::Error;
use crate::model::Model;

impl Model {
    /// A copy with the proteins of a FASTA file, or of a table of names and `sequences`, and notes on them. It needs
    /// no training and answers every question, by default about these proteins, but cannot be stored.
    ///
    /// DIAMOND finds their homologues among the model's proteins and its references', unless there are `hits` of
    /// the user's. A record with the name and the sequence of one of the model's proteins is that protein.
    pub fn with_sequences(
        &self,
        sequences: impl Into<Source>,
        hits: &[PathBuf],
        progress: &dyn Progress,
    ) -> Result<(Self, Vec<Message>), Error> {
        if self.dataset.homology.is_some() && !crate::method_needs::uses_sequences(self.settings.method()) {
            return Err(Error::unanswerable(format!(
                "{} does not use sequences; train mnet-plus",
                self.settings.method()
            )));
        }
        let NewProteins { dataset, names, notes } =
            NewProteins::append(&self.dataset, sequences.into(), hits, progress)?;
        let model = Self {
            dataset,
            settings: self.settings,
            fitted: self.fitted.clone(),
            provenance: self.provenance.clone(),
            is_refitted: false,
            new_names: names,
        };
        Ok((model, notes))
    }
}
