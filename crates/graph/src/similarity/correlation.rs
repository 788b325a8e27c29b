//! Pearson correlation between all genes, without ever holding the whole matrix of them.

use std::sync::{Mutex, PoisonError};

use mnet_learn::TopK;
use ndarray::{ArrayView2, ArrayViewMut2, ShapeError, linalg::general_mat_mul};
use rayon::prelude::*;

use super::neighbours::{Edge, edges_to};
use crate::sparse::{Sparse, row_entries, row_parts};

/// Genes on each side of a tile of correlations: large enough to repay packing, small enough for the cache.
const TILE: usize = 768;

/// Centres `profile` and scales it to length 1, so that a dot product is a correlation. NaN marks a
/// missing value, which takes the mean. Returns whether the profile varies at all.
pub fn standardise(profile: &mut [f32]) -> bool {
    let known = || profile.iter().filter(|value| !value.is_nan()).map(|&value| f64::from(value));
    let mean = known().sum::<f64>() / known().count() as f64;
    let length = known().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt();
    for value in profile {
        *value = if value.is_nan() { 0.0 } else { ((f64::from(*value) - mean) / length) as f32 };
    }
    length > 0.0
}

/// Each gene's `wanted` most positively correlated others. `profiles` holds standardised rows of `samples` values.
pub fn correlated_pairs(profiles: &[f32], samples: usize, wanted: usize) -> Vec<Edge> {
    let blocks: Vec<&[f32]> = profiles.chunks(TILE * samples).collect();
    let nearest: Vec<Mutex<Vec<TopK>>> =
        blocks.iter().map(|block| Mutex::new(vec![TopK::new(wanted); block.len() / samples])).collect();
    let lock = |block: usize| nearest[block].lock().unwrap_or_else(PoisonError::into_inner);
    // The matrix is symmetric, so each tile above the diagonal serves its rows and its columns.
    let tiles: Vec<(usize, usize)> =
        (0..blocks.len()).flat_map(|a| (a..blocks.len()).map(move |b| (a, b))).collect();
    tiles.into_par_iter().for_each_init(Vec::new, |tile, (a, b)| {
        mnet_interrupt::checkpoint();
        let width = multiply(blocks[a], blocks[b], samples, tile);
        if a == b {
            tile.iter_mut().step_by(width + 1).for_each(|own| *own = 0.0);
        }
        let mut floors = Vec::with_capacity(width);
        for (list, scores) in lock(a).iter_mut().zip(tile.chunks_exact(width)) {
            floors.clear();
            floors.resize(width, list.floor().max(f32::MIN_POSITIVE));
            for_each_reaching(scores, &floors, |column| {
                list.offer((b * TILE + column) as u32, scores[column])
            });
        }
        if a != b {
            let mut lists = lock(b);
            floors = lists.iter().map(|list| list.floor().max(f32::MIN_POSITIVE)).collect();
            for (row, scores) in tile.chunks_exact(width).enumerate() {
                for_each_reaching(scores, &floors, |column| {
                    lists[column].offer((a * TILE + row) as u32, scores[column])
                });
            }
        }
    });
    let lists =
        nearest.into_iter().flat_map(|block| block.into_inner().unwrap_or_else(PoisonError::into_inner));
    (0..).zip(lists).flat_map(|(gene, list)| edges_to(gene, list)).collect()
}

/// Like [`correlated_pairs`] for `values` that are mostly zeros and not standardised, in memory that grows only
/// with the others. Every row must vary.
pub fn sparse_correlated_pairs(values: &Sparse, wanted: usize) -> Vec<Edge> {
    let (by_sample, samples) = (values.transpose_view().to_other_storage(), values.cols() as f64);
    let moments = |gene| {
        let own = || row_parts(values, gene).1.iter().map(|&value| f64::from(value));
        let mean = own().sum::<f64>() / samples;
        let zeros = samples - own().len() as f64;
        (mean, (own().map(|value| (value - mean).powi(2)).sum::<f64>() + zeros * mean * mean).sqrt())
    };
    let moments: Vec<(f64, f64)> = (0..values.rows()).map(moments).collect();
    let pick = |products: &mut Vec<f64>, gene: usize| {
        mnet_interrupt::checkpoint();
        for (sample, own) in row_entries(values, gene) {
            row_entries(&by_sample, sample)
                .for_each(|(other, value)| products[other] += f64::from(own) * f64::from(value));
        }
        let ((mean, length), mut nearest) = (moments[gene], TopK::new(wanted));
        for (other, (product, (other_mean, other_length))) in products.iter_mut().zip(&moments).enumerate() {
            let correlation =
                (std::mem::take(product) - samples * mean * other_mean) / (length * other_length);
            nearest.offer(other as u32, if other == gene { 0.0 } else { correlation as f32 });
        }
        edges_to(gene as u32, nearest)
    };
    (0..values.rows()).into_par_iter().map_init(|| vec![0.0; values.rows()], pick).flatten_iter().collect()
}

/// Fills `tile`, row-major, with the dot products of the rows of `left` and `right`; returns its width.
fn multiply(left: &[f32], right: &[f32], samples: usize, tile: &mut Vec<f32>) -> usize {
    let (height, width) = (left.len() / samples, right.len() / samples);
    tile.resize(height * width, 0.0);
    let mut product = || -> Result<(), ShapeError> {
        let left = ArrayView2::from_shape((height, samples), left)?;
        let right = ArrayView2::from_shape((width, samples), right)?;
        general_mat_mul(
            1.0,
            &left,
            &right.t(),
            0.0,
            &mut ArrayViewMut2::from_shape((height, width), &mut tile[..])?,
        );
        Ok(())
    };
    product().expect("each shape is taken from its slice's length");
    width
}

/// Visits the scores that reach their floors. Few do, so whole runs are ruled out by vector compares.
fn for_each_reaching(scores: &[f32], floors: &[f32], mut visit: impl FnMut(usize)) {
    const RUN: usize = 16;
    let (runs, _) = scores.as_chunks::<RUN>();
    for (index, (scores, floors)) in runs.iter().zip(floors.as_chunks::<RUN>().0).enumerate() {
        if scores.iter().zip(floors).fold(false, |any, (score, floor)| any | (score >= floor)) {
            (0..RUN).filter(|&lane| scores[lane] >= floors[lane]).for_each(|lane| visit(index * RUN + lane));
        }
    }
    (runs.len() * RUN..scores.len()).for_each(visit);
}
