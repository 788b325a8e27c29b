//! What `mnet-plus` needs of the networks that no label changes, so that all aspects and folds share it.

use std::sync::Arc;

use mnet_graph::Sparse;
use mnet_graph::sparse::{from_rows, row_entries, row_indices, row_parts, row_sums};
use rayon::prelude::*;

use crate::networks::Networks;

/// Each network has a vote and features of its own, as a channel. Beyond this many, networks share channels.
const MOST_CHANNELS: usize = 20;

#[derive(Debug)]
pub(crate) struct Topology {
    /// The sum of the networks, normalised anew so that proteins in few count as much as those in many.
    pub(super) composite: Sparse,
    /// For each channel, each protein's log number of neighbours.
    pub(super) degrees: Vec<Vec<f32>>,
}

impl Topology {
    pub fn of(networks: &Networks) -> Arc<Self> {
        networks.remember_always("topology", || {
            let mut degrees = vec![vec![0.0f32; networks.proteins()]; channel_count(networks.count())];
            for (network, matrix) in networks.matrices().iter().enumerate() {
                for (protein, degree) in degrees[channel(network)].iter_mut().enumerate() {
                    *degree += row_indices(matrix, protein).len() as f32;
                }
            }
            degrees.iter_mut().flatten().for_each(|degree| *degree = degree.ln_1p());
            Self { composite: renormalised(networks.composite(&vec![1.0; networks.count()]), 0.0), degrees }
        })
    }

    /// For each protein, the cosines between its row of the composite and those of its later neighbours.
    pub fn cosines(networks: &Networks) -> Arc<Vec<Vec<f32>>> {
        networks.remember_always("cosines", || {
            let composite = &Self::of(networks).composite;
            let inverse_lengths = inverse_lengths(composite);
            let cosines = |own: &mut Vec<f32>, protein: usize| {
                mnet_interrupt::checkpoint();
                row_entries(composite, protein).for_each(|(other, weight)| own[other] = weight);
                let later = row_indices(composite, protein).iter().filter(|&&other| other as usize > protein);
                let cosine = |&other: &u32| {
                    let shared = sparse_dot(row_parts(composite, other as usize), own);
                    shared * inverse_lengths[protein] * inverse_lengths[other as usize]
                };
                let cosines = later.map(cosine).collect();
                row_entries(composite, protein).for_each(|(other, _)| own[other] = 0.0);
                cosines
            };
            (0..composite.rows()).into_par_iter().map_init(|| vec![0.0; composite.rows()], cosines).collect()
        })
    }
}

pub(super) fn channel(network: usize) -> usize {
    network % MOST_CHANNELS
}

pub(super) fn channel_count(networks: usize) -> usize {
    networks.min(MOST_CHANNELS)
}

/// W_ij / sqrt(d_i d_j). Each degree is raised by a `share` of the mean, so that weak edges stay weak.
pub(super) fn renormalised(mut matrix: Sparse, share: f32) -> Sparse {
    let degrees = row_sums(&matrix, |weight| weight);
    let linked = degrees.iter().filter(|&&degree| degree > 0.0).count().max(1);
    let added = share * degrees.iter().sum::<f32>() / linked as f32;
    let scale: Vec<f32> = degrees.iter().map(|degree| (degree + added + 1e-20).sqrt().recip()).collect();
    for (i, mut row) in matrix.outer_iterator_mut().enumerate() {
        row.iter_mut().for_each(|(j, weight)| *weight *= scale[i] * scale[j]);
    }
    matrix
}

pub(super) fn inverse_lengths(matrix: &Sparse) -> Vec<f32> {
    row_sums(matrix, |weight| weight * weight).iter().map(|sum| (sum + 1e-12).sqrt().recip()).collect()
}

/// Keeps the edges that are among the `k` heaviest of either end.
pub(super) fn sparsified(matrix: &Sparse, k: usize) -> Sparse {
    let bar = |protein| {
        let mut weights = row_parts(matrix, protein).1.to_vec();
        if weights.len() > k { *weights.select_nth_unstable_by(k - 1, |a, b| b.total_cmp(a)).1 } else { 0.0 }
    };
    let bars = &(0..matrix.rows()).into_par_iter().map(bar).collect::<Vec<f32>>();
    let kept = |i: usize| row_entries(matrix, i).filter(move |&(j, weight)| weight >= bars[i].min(bars[j]));
    from_rows(matrix.cols(), (0..matrix.rows()).map(kept))
}

/// Rows of length 1, with each column weighted by its inverse document frequency to a `power`.
pub(super) fn tf_idf(labels: &Sparse, power: f32) -> Sparse {
    let labelled = (0..labels.rows()).filter(|&row| !row_indices(labels, row).is_empty()).count() as f32;
    let counts = mnet_graph::sparse::column_counts(labels);
    let idf: Vec<f32> =
        counts.iter().map(|&count| ((labelled + 1.0) / count.max(1) as f32).ln().powf(power)).collect();
    let mut weighted = labels.clone();
    for mut row in weighted.outer_iterator_mut() {
        let squares: f32 = row.indices().iter().map(|&term| idf[term as usize].powi(2)).sum();
        row.iter_mut().for_each(|(term, value)| *value = idf[term] / (squares + 1e-3).sqrt());
    }
    weighted
}

/// Four sums, since one would wait for each addition.
pub(super) fn sparse_dot((columns, values): (&[u32], &[f32]), dense: &[f32]) -> f32 {
    let ((columns, last_columns), (values, last_values)) =
        (columns.as_chunks::<4>(), values.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (columns, values) in columns.iter().zip(values) {
        (0..4).for_each(|at| sums[at] += values[at] * dense[columns[at] as usize]);
    }
    let last = last_columns.iter().zip(last_values).map(|(&column, value)| value * dense[column as usize]);
    last.chain(sums).sum()
}
