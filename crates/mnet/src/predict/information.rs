//! How much it tells a reader that a protein has a term.

use mnet_graph::Labels;
use mnet_graph::sparse::{column_counts, filled_rows, row_indices};

/// Nearly every protein that was ever screened has it, and CAFA leaves it out too.
const PROTEIN_BINDING: &str = "GO:0005515";
/// A grouping term has at least this share of the labelled proteins, and at least so many.
const GROUPING_SIZE: (f32, usize) = (0.1, 200);
/// It is the most specific label of less than this share of them.
const GROUPING_ENDS: f32 = 0.02;

/// What the training labels say about each of an aspect's terms.
pub(super) struct TermInformation {
    /// Its share of the labelled proteins.
    pub frequencies: Vec<f32>,
    /// Its information content, above 0 even for a term that all have.
    pub bits: Vec<f32>,
    /// Whether it only groups other terms, as "cellular process" does and "nucleus" does not.
    pub is_generic: Vec<bool>,
}

impl TermInformation {
    pub fn of(labels: &Labels) -> Self {
        let (sizes, labelled) = (column_counts(&labels.members), filled_rows(&labels.members));
        let frequencies: Vec<f32> =
            sizes.iter().map(|&size| (size as f32 + 0.5) / (labelled.len() + 1) as f32).collect();
        let ends = most_specific_counts(labels, &labelled);
        let is_generic = labels.terms.iter().enumerate().map(|(at, term)| {
            let is_large = frequencies[at] >= GROUPING_SIZE.0 && sizes[at] >= GROUPING_SIZE.1;
            term.id == PROTEIN_BINDING || (is_large && (ends[at] as f32) < GROUPING_ENDS * sizes[at] as f32)
        });
        let is_generic = is_generic.collect();
        Self { bits: frequencies.iter().map(|share| -share.log2()).collect(), frequencies, is_generic }
    }
}

/// For each term, how many proteins have it and none below it.
fn most_specific_counts(labels: &Labels, proteins: &[u32]) -> Vec<usize> {
    let (mut counts, mut implied_in) = (vec![0; labels.terms.len()], vec![u32::MAX; labels.terms.len()]);
    for &protein in proteins {
        let own = row_indices(&labels.members, protein as usize);
        let implied = own.iter().flat_map(|&term| &labels.terms[term as usize].ancestors);
        implied.for_each(|&term| implied_in[term as usize] = protein);
        own.iter()
            .for_each(|&term| counts[term as usize] += usize::from(implied_in[term as usize] != protein));
    }
    counts
}
