//! The evidence that B will be in the document that first links A and C.

use super::graph_features::GraphFeatures;
use crate::edge_metric::EdgeMetric;
use crate::question::Candidates;

/// Six for the link to the rarer end, six for that to the commoner end, and then those of both.
pub(super) const FEATURES: [&str; 17] = [
    "rarer-end-shared-units",
    "given-rarer-end",
    "rarer-end-given-b",
    "rarer-end-ppmi",
    "rarer-end-recency",
    "rarer-end-svd-cosine",
    "commoner-end-shared-units",
    "given-commoner-end",
    "commoner-end-given-b",
    "commoner-end-ppmi",
    "commoner-end-recency",
    "commoner-end-svd-cosine",
    "given-either-end",
    "jaccard-sum",
    "greater-svd-cosine",
    "rarer-end-context-cosine",
    "commoner-end-context-cosine",
];

pub(super) const FIXED_RULE: &[(&str, f32)] = &[
    ("small-documents", 0.3),
    ("given-rarer-end", 1.0),
    ("rarer-end-given-b", 1.0),
    ("commoner-end-given-b", 1.0),
    ("commoner-end-recency", 0.5),
    ("given-either-end", 0.5),
    ("rarer-end-context-cosine", 2.0),
    ("commoner-end-context-cosine", 1.0),
];

pub(super) fn features(
    features: &GraphFeatures,
    ends: [u32; 2],
    candidates: &Candidates,
) -> Vec<[f32; FEATURES.len()]> {
    let graph = &*features.graph;
    let rarity = |side: usize| (graph.units[ends[side] as usize], ends[side]);
    let rarer_first = if rarity(0) <= rarity(1) { [0, 1] } else { [1, 0] };
    let row = |(&b, entries): (&u32, &[usize; 2])| {
        let (mut row, mut given_either, mut jaccard, mut greater) = ([0.0; FEATURES.len()], 0.0, 0.0, -1f32);
        let (sides, joint) = row.as_chunks_mut();
        for (own, side) in sides.iter_mut().zip(rarer_first) {
            let (end, both) = (ends[side], graph.cooccurrences[entries[side]]);
            let [given_end, given_b] = [end, b].map(|it| both.units as f32 / (graph.popularity(it) + 1.0));
            let [.., cosine] = features.svd[end as usize].cosines(&features.svd[b as usize]);
            let (ppmi, recency) = (features.ppmi[entries[side]], (both.recency + 0.01).ln());
            *own = [(both.units as f32).ln(), given_end.sqrt(), given_b.sqrt(), ppmi, recency, cosine];
            given_either += given_end;
            jaccard += graph.counted(EdgeMetric::Jaccard, end, b, both);
            greater = greater.max(cosine);
        }
        let [rarer, commoner] = rarer_first.map(|side| features.context_cosine(ends[side], b));
        joint.copy_from_slice(&[given_either.ln(), jaccard.ln(), greater, rarer, commoner]);
        row
    };
    candidates.concepts.iter().zip(&candidates.entries).map(row).collect()
}
