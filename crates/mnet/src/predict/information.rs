//! How much it tells a reader that a protein has a term.

use mnet_graph::sparse::{column_counts, filled_rows, row_indices};
use mnet_graph::{Labels, PROTEIN_BINDING};

/// A grouping term has at least so many members, and is the most specific label of less than this share of them.
const GROUPING: (usize, f32) = (200, 0.02);
/// It says something only about a protein that is so many times as likely to have it as others are.
const GROUPING_LIFT: f32 = 4.0;
/// The evidence for a term must multiply its odds by this to be news.
const ODDS_RATIO: f32 = 2.0;

/// What the training labels say about each of an aspect's terms.
pub(super) struct TermInformation {
    /// Its information content, above 0 even for a term that all have.
    pub bits: Vec<f32>,
    /// Below this probability it is no news, as "cytoplasm" at 0.5 is not.
    pub news_from: Vec<f32>,
    /// Below this probability it is too generic to list. It is 0 for "nucleus", and above 1 for "cellular process".
    pub telling_from: Vec<f32>,
}

impl TermInformation {
    pub fn of(labels: &Labels) -> Self {
        // A species with few labels of its own has its terms from the references.
        let has_few = filled_rows(&labels.members).len() < GROUPING.0 && labels.reference_members.nnz() > 0;
        let members = if has_few { &labels.reference_members } else { &labels.members };
        let (sizes, labelled) = (column_counts(members), filled_rows(members));
        let shares: Vec<f32> =
            sizes.iter().map(|&size| (size as f32 + 0.5) / (labelled.len() + 1) as f32).collect();

        let (mut ends, mut implied_in) = (vec![0; sizes.len()], vec![u32::MAX; sizes.len()]);
        for &protein in &labelled {
            let own = row_indices(members, protein as usize);
            let implied = own.iter().flat_map(|&term| &labels.terms[term as usize].ancestors);
            implied.for_each(|&term| implied_in[term as usize] = protein);
            own.iter()
                .for_each(|&term| ends[term as usize] += usize::from(implied_in[term as usize] != protein));
        }
        let telling_from = labels.terms.iter().enumerate().map(|(at, term)| {
            let is_grouping = sizes[at] >= GROUPING.0 && (ends[at] as f32) < GROUPING.1 * sizes[at] as f32;
            match (term.id == PROTEIN_BINDING, is_grouping) {
                (true, _) => f32::INFINITY,
                (_, true) => GROUPING_LIFT * shares[at],
                _ => 0.0,
            }
        });
        Self {
            bits: shares.iter().map(|share| -share.log2()).collect(),
            news_from: shares
                .iter()
                .map(|share| ODDS_RATIO * share / (1.0 - share + ODDS_RATIO * share))
                .collect(),
            telling_from: telling_from.collect(),
        }
    }
}
