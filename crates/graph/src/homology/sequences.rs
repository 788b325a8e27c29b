//! Amino acid sequences in one buffer.

use serde::{Deserialize, Serialize};

/// Sequences of capital letters, numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sequences {
    residues: Vec<u8>,
    ends: Vec<usize>,
}

impl Sequences {
    pub fn get(&self, number: usize) -> &[u8] {
        &self.residues[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }

    /// All of them, end to end.
    pub fn residues(&self) -> &[u8] {
        &self.residues
    }

    pub fn push(&mut self, sequence: &[u8]) {
        self.residues.extend_from_slice(sequence);
        self.ends.push(self.residues.len());
    }
}

impl<'a> FromIterator<&'a [u8]> for Sequences {
    fn from_iter<I: IntoIterator<Item = &'a [u8]>>(sequences: I) -> Self {
        let mut all = Self::default();
        sequences.into_iter().for_each(|sequence| all.push(sequence));
        all
    }
}
