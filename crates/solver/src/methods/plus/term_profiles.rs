//! What the training labels say about each term: its frequency, and its coherence in each network.
//!
//! An example protein's own labels must not show in its features, so the proteins are split into groups, and each
//! group's terms are profiled on the other groups.

use mnet_graph::Sparse;
use mnet_graph::sparse::{row_entries, row_indices};
use rayon::prelude::*;

use super::topology::{channel, channel_count};
use crate::networks::Networks;

pub(super) const GROUPS: usize = 5;
/// Edge weight without a fellow member that every term starts with, so that one edge proves little.
const PSEUDOCOUNT: f32 = 1.0;

/// A sum with each group left out in turn, and last with none.
type ByGroup = [f32; GROUPS + 1];

/// Columns over the terms: the frequency, the coherence in the `composite`, and that in each channel.
///
/// There is one such profile without each of the `groups`, which only labelled proteins have, and last one of all.
pub(super) fn profiles(
    networks: &Networks,
    composite: &Sparse,
    members: &Sparse,
    groups: &[Option<u8>],
) -> [Vec<Vec<f32>>; GROUPS + 1] {
    let counts = |proteins: &mut dyn Iterator<Item = u8>| {
        let mut counts = [0.0; GROUPS + 1];
        proteins.for_each(|group| counts[usize::from(group)] += 1.0);
        complements(counts)
    };
    let labelled = counts(&mut groups.iter().copied().flatten());
    let frequency = |term| {
        let own =
            counts(&mut row_indices(members, term).iter().filter_map(|&protein| groups[protein as usize]));
        std::array::from_fn(|group| (own[group] + 0.5) / (labelled[group] + 1.0))
    };
    let mut columns: Vec<Vec<ByGroup>> = vec![(0..members.rows()).map(frequency).collect()];

    let mut channels = vec![Vec::new(); channel_count(networks.count())];
    networks
        .matrices()
        .iter()
        .enumerate()
        .for_each(|(network, matrix)| channels[channel(network)].push(matrix));
    channels.insert(0, vec![composite]);
    columns.par_extend(channels.par_iter().map(|matrices| coherences(matrices, members, groups)));
    std::array::from_fn(|group| {
        columns.iter().map(|column| column.iter().map(|it| it[group]).collect()).collect()
    })
}

/// For each term, the share of its members' edges to labelled proteins that end in members.
fn coherences(matrices: &[&Sparse], members: &Sparse, groups: &[Option<u8>]) -> Vec<ByGroup> {
    // A protein's edges to those that `slots` marks with their group. Others go to the last slot, without a branch.
    let towards = |slots: &[u8], protein: usize| {
        let mut sums = [0.0; 8];
        for matrix in matrices {
            row_entries(matrix, protein)
                .for_each(|(other, weight)| sums[usize::from(slots[other] & 7)] += weight);
        }
        let mut sums =
            complements(std::array::from_fn(|group| if group < GROUPS { sums[group] } else { 0.0 }));
        groups[protein].iter().for_each(|&own| sums[usize::from(own)] = 0.0);
        sums
    };
    let labelled: Vec<u8> = groups.iter().map(|group| group.unwrap_or(UNMARKED)).collect();
    let degrees: Vec<ByGroup> = (0..groups.len()).map(|protein| towards(&labelled, protein)).collect();
    let coherence = |slots: &mut Vec<u8>, term| {
        mnet_interrupt::checkpoint();
        let members = || row_indices(members, term).iter().map(|&protein| protein as usize);
        members().for_each(|protein| slots[protein] = labelled[protein]);
        let (mut within, mut degree) = ([0.0; GROUPS + 1], [PSEUDOCOUNT; GROUPS + 1]);
        for protein in members().filter(|&protein| degrees[protein][GROUPS] > 0.0) {
            for (group, own) in towards(slots, protein).into_iter().enumerate() {
                (within[group], degree[group]) =
                    (within[group] + own, degree[group] + degrees[protein][group]);
            }
        }
        members().for_each(|protein| slots[protein] = UNMARKED);
        // Leaving a group out thins both sums alike, so the ratios are comparable.
        std::array::from_fn(|group| (within[group] / degree[group]).clamp(0.0, 1.0))
    };
    (0..members.rows())
        .into_par_iter()
        .with_min_len(64)
        .map_init(|| vec![UNMARKED; groups.len()], coherence)
        .collect()
}

const UNMARKED: u8 = 7;

/// From each group's own sum to the sum of the others.
#[inline]
fn complements(own: ByGroup) -> ByGroup {
    let total: f32 = own.iter().sum();
    own.map(|own| total - own)
}
