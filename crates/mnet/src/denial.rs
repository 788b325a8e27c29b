//! Keeps what the annotations deny with NOT out of every score.

use mnet_graph::Sparse;
use mnet_graph::sparse::row_indices;
use mnet_solver::{ScoreRow, Sink, Tile};

/// Hands `sink` the `tile` of some `proteins`, with 0 for each pair that is `denied`.
pub(crate) fn without_denied(tile: Tile, denied: &Sparse, proteins: &[u32], sink: Sink) {
    let changed = |(at, row): (usize, &ScoreRow)| {
        let terms = row_indices(denied, proteins[row.place] as usize).iter();
        let mut places = terms.filter_map(|term| row.terms.binary_search(term).ok()).peekable();
        let mut scores = places.peek().map(|_| row.scores.to_vec())?;
        places.for_each(|place| scores[place] = 0.0);
        Some((at, scores))
    };
    let changed: Vec<(usize, Vec<f32>)> = tile.rows.iter().enumerate().filter_map(changed).collect();
    if changed.is_empty() {
        return sink(tile);
    }
    let mut rows = tile.rows.to_vec();
    changed.iter().for_each(|(at, scores)| rows[*at].scores = scores);
    sink(Tile { rows: &rows, ..tile })
}
