//! Lists of edges.

use mnet_learn::TopK;
use rayon::slice::ParallelSliceMut;

/// A counting sort is the faster, but needs a copy of the edges.
const MOST_COPIED: usize = 4_000_000;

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
    let key = |&(a, b, _): &Edge| u64::from(a) << 32 | u64::from(b);
    if edges.len() > MOST_COPIED {
        edges.par_sort_unstable_by_key(key);
    } else if !edges.is_sorted_by_key(key) {
        let (mut copy, genes) =
            (edges.clone(), edges.iter().fold(0, |most, edge| most.max(edge.1 as usize + 1)));
        counting_sort(&copy, edges, genes, |edge| edge.1);
        counting_sort(edges, &mut copy, genes, |edge| edge.0);
        *edges = copy;
    }
    edges.dedup_by(|later, kept| {
        let repeats = (later.0, later.1) == (kept.0, kept.1);
        if repeats {
            kept.2 = kept.2.max(later.2);
        }
        repeats
    });
}

/// Puts the `edges` into `sorted` by one `end`, which is below `genes`. Those that tie keep their order.
fn counting_sort(edges: &[Edge], sorted: &mut [Edge], genes: usize, end: impl Fn(&Edge) -> u32) {
    let mut starts = vec![0u32; genes + 1];
    edges.iter().for_each(|edge| starts[end(edge) as usize + 1] += 1);
    (0..genes).for_each(|gene| starts[gene + 1] += starts[gene]);
    for edge in edges {
        let next = &mut starts[end(edge) as usize];
        sorted[*next as usize] = *edge;
        *next += 1;
    }
}
