//! The default ranker's evidence that B will be in the document that first links A and C.

use super::profile::{Profile, TRAITS};
use crate::{EdgeMetric, Pool};

/// What each feature is, and its weight in the fixed rule. Most are logarithms.
pub(super) const FEATURES: [(&str, f32); TRAITS + 15] = [
    ("units", 0.0),
    ("units, squared", 0.0),
    ("links", 0.0),
    ("documents for each unit", 0.0),
    ("the share of its documents that are of the last year or so", 0.0),
    ("the share that are of the last four years or so", 0.0),
    ("documents with few concepts", 0.3),
    ("the share of its links that are new", 0.0),
    ("age", 0.0),
    ("the neighbours' links", 0.0),
    ("the length of its affinities", 0.0),
    ("its links' mean affinity", 0.0),
    ("how near its neighbours are to its topics", 0.0),
    ("units shared with the rarer end", 0.0),
    ("the chance of B given that end", 1.0),
    ("the chance of that end given B", 1.0),
    ("their affinity", 0.0),
    ("their link's recency", 0.0),
    ("the cosine of their topics", 1.5),
    ("units shared with the commoner end", 0.0),
    ("the chance of B given that end", 0.0),
    ("the chance of that end given B", 1.0),
    ("their affinity", 0.0),
    ("their link's recency", 0.5),
    ("the cosine of their topics", 0.0),
    ("the chance of B given either end", 0.5),
    ("the sum of the Jaccard indices", 0.0),
    ("the greater cosine", 0.0),
];

pub(super) fn features(profile: &Profile, ends: [u32; 2], pool: &Pool) -> Vec<[f32; FEATURES.len()]> {
    let graph = &*profile.graph;
    let units = |concept: u32| graph.units[concept as usize] as f32;
    let rarer_first = if (units(ends[0]), ends[0]) <= (units(ends[1]), ends[1]) { [0, 1] } else { [1, 0] };
    let row = |(&b, entries): (&u32, &[usize; 2])| {
        let (mut row, mut chance, mut jaccard, mut likest) = ([0.0; FEATURES.len()], 0.0, 0.0, -1f32);
        let (traits, rest) = row.split_at_mut(TRAITS);
        traits.copy_from_slice(&profile.traits[b as usize]);
        let (sides, joint) = rest.as_chunks_mut();
        for (features, side) in sides.iter_mut().zip(rarer_first) {
            let (end, tally) = (ends[side], graph.tallies[entries[side]]);
            let (both, likeness) = (tally.units as f32, profile.likeness(end, b));
            let (given_end, given_b) = (both / (units(end) + 1.0), both / (units(b) + 1.0));
            *features = [
                both.ln(),
                given_end.sqrt(),
                given_b.sqrt(),
                profile.affinity[entries[side]],
                (tally.recency + 0.01).ln(),
                likeness,
            ];
            chance += given_end;
            jaccard += graph.counted(EdgeMetric::Jaccard, end, b, tally);
            likest = likest.max(likeness);
        }
        joint.copy_from_slice(&[chance.ln(), jaccard.ln(), likest]);
        row
    };
    pool.candidates.iter().zip(&pool.entries).map(row).collect()
}
