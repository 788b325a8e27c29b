//! A reference's edges, carried over to the data set's proteins through their best hits.

use super::reference::LoadedReference;
use crate::dataset::Network;
use crate::homology::Hit;
use crate::sparse::from_entries;

/// The most proteins that one of the reference's stands for, so that a large family does not square its edges.
const FAN_OUT: usize = 3;
/// Below this, two proteins may share no more than a motif.
const LEAST_BITS: f32 = 50.0;

/// `hits` has the rows of the data set's proteins, in which the reference's are numbered from `first`.
pub fn network(reference: &LoadedReference, hits: &[Vec<Hit>], first: usize) -> Option<Network> {
    let mut heirs: Vec<Vec<(u32, f32)>> = vec![Vec::new(); reference.len()];
    for (protein, row) in (0..).zip(hits) {
        let best = row.iter().find(|hit| (first..first + heirs.len()).contains(&(hit.subject as usize)));
        if let Some(hit) = best.filter(|hit| hit.bits >= LEAST_BITS) {
            heirs[hit.subject as usize - first].push((protein, hit.bits));
        }
    }
    for heirs in &mut heirs {
        heirs.sort_by(|a, b| b.1.total_cmp(&a.1));
        heirs.truncate(FAN_OUT);
    }
    let mut edges = Vec::new();
    for &(a, b, weight) in reference.edges.iter().filter(|edge| edge.2 > 0.0) {
        for &(a, _) in &heirs[a as usize] {
            edges.extend(heirs[b as usize].iter().map(|&(b, _)| (a.min(b), a.max(b), weight)));
        }
    }
    edges.sort_by_key(|&(a, b, _)| (a, b));
    // An edge that several networks have counts for more.
    let summed = edges
        .chunk_by(|x, y| (x.0, x.1) == (y.0, y.1))
        .map(|same| (same[0].0, same[0].1, same.iter().map(|it| it.2).sum()));
    let name = format!("{} interologs", reference.names.name);
    (!edges.is_empty()).then(|| Network { name, edges: from_entries((hits.len(), hits.len()), summed) })
}
