//! Lists of edges.

use mnet_learn::TopK;
use rayon::slice::ParallelSliceMut;

/// Two genes and the weight between them.
pub type Edge = (u32, u32, f32);

/// The edges from `gene` to those of its `nearest` others that score above zero.
pub fn edges_to(gene: u32, nearest: TopK) -> impl Iterator<Item = Edge> {
    let positive = nearest.ranked().into_iter().filter(|&(_, score)| score >= f32::MIN_POSITIVE);
    positive.map(move |(other, score)| (gene, other, score))
}

/// Puts the smaller end of each edge first, sorts the edges, and keeps the heaviest of those that repeat.
pub fn keep_heaviest(edges: &mut Vec<Edge>) {
    edges.iter_mut().for_each(|edge| *edge = (edge.0.min(edge.1), edge.0.max(edge.1), edge.2));
    edges.par_sort_unstable_by_key(|&(a, b, _)| u64::from(a) << 32 | u64::from(b));
    edges.dedup_by(|later, kept| {
        let repeats = (later.0, later.1) == (kept.0, kept.1);
        if repeats {
            kept.2 = kept.2.max(later.2);
        }
        repeats
    });
}
