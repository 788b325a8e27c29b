//! Sequences, the references' proteins, and the hits between them.
//!
//! Sequences are numbered: first the references' labelled proteins, reference by reference, then the data set's
//! proteins. So proteins can be appended to a trained model without renumbering anything.

mod hits;
mod sequences;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use hits::{Hit, Hits};
pub use sequences::Sequences;

/// What a data set knows from sequences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Homology {
    pub references: Vec<Reference>,
    /// One for each protein of the references and of the data set, empty where it is not known.
    pub sequences: Arc<Sequences>,
    /// One row for each of the `sequences`.
    pub hits: Arc<Hits>,
}

/// Another species, whose labels reach the data set through homologues.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub name: String,
    /// The identifiers of its proteins that have both a label and a sequence.
    pub proteins: Vec<String>,
    /// Each protein's gene symbol, empty where none is known.
    pub symbols: Vec<String>,
}

impl Homology {
    /// How many proteins the references have, which is also the number of the data set's first sequence.
    pub fn reference_proteins(&self) -> usize {
        self.references.iter().map(|reference| reference.proteins.len()).sum()
    }

    /// The numbers of each reference's sequences.
    pub fn reference_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.references.iter().scan(0, |end, reference| {
            *end += reference.proteins.len();
            Some(*end - reference.proteins.len()..*end)
        })
    }

    /// The reference that a sequence is of, and its place there. `None` for one of the data set's.
    pub fn reference_of(&self, sequence: usize) -> Option<(&Reference, usize)> {
        let mut ranges = self.references.iter().zip(self.reference_ranges());
        let (reference, range) = ranges.find(|(_, range)| range.contains(&sequence))?;
        Some((reference, sequence - range.start))
    }
}

impl Reference {
    /// What to call a protein for people: its symbol, or else its identifier.
    pub fn label(&self, protein: usize) -> &str {
        if self.symbols[protein].is_empty() { &self.proteins[protein] } else { &self.symbols[protein] }
    }
}
