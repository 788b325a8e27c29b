//! Networks built from each gene's own data: every gene picks the genes most like it.

mod correlation;
mod shared_features;

pub use correlation::{correlated_pairs, standardise};
pub use shared_features::similar_pairs;

/// Two genes and the weight between them.
pub type Edge = (u32, u32, f32);

/// One gene's best neighbours so far. Ties go to the lower number, so the order of offers never matters.
#[derive(Clone)]
pub struct Nearest {
    wanted: usize,
    /// No lower score can make the list.
    floor: f32,
    found: Vec<(f32, u32)>,
}

impl Nearest {
    /// Keeps only positive scores.
    pub fn new(wanted: usize) -> Self {
        Self { wanted, floor: f32::MIN_POSITIVE, found: Vec::new() }
    }

    pub fn offer(&mut self, score: f32, neighbour: u32) {
        if score >= self.floor {
            self.found.push((score, neighbour));
            if self.found.len() / 2 >= self.wanted {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.found.len() > self.wanted {
            let order = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
            self.floor = self.found.select_nth_unstable_by(self.wanted, order).1.0;
            self.found.truncate(self.wanted);
        }
    }

    pub fn into_edges(mut self, gene: u32) -> impl Iterator<Item = Edge> {
        self.trim();
        self.found.into_iter().map(move |(score, neighbour)| (gene, neighbour, score))
    }
}

/// Puts the smaller end of each edge first, sorts the edges, and keeps the heaviest of those that repeat.
pub fn keep_heaviest(edges: &mut Vec<Edge>) {
    use rayon::slice::ParallelSliceMut;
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
