//! The networks on one scale, and their weighted sum.

use mnet_graph::sparse::{from_rows, row_entries, row_sums};
use mnet_graph::{Network, Sparse};
use rayon::prelude::*;

/// Each degree is raised by this share of the mean, or a lone weak edge would count as much as a strong one.
pub(super) const DAMPING: f32 = 0.5;

/// A symmetric matrix, as each row's columns and values in no particular order.
pub(super) type Rows = Vec<Vec<(u32, f32)>>;

/// Symmetric networks, each normalised by its damped degrees and scaled so that its genes' mean degree is 1.
#[derive(Debug)]
pub struct ListNetworks {
    pub(super) matrices: Vec<Sparse>,
    pub(super) genes: usize,
}

impl ListNetworks {
    /// # Panics
    /// Without networks, or if they are not over the same proteins, as those of a `Dataset` are.
    pub fn new(networks: &[Network]) -> Self {
        let matrices = networks.par_iter().map(|network| damped(&network.edges)).collect();
        Self { matrices, genes: networks[0].edges.rows() }
    }

    /// What a `network`'s edge between two genes, if it has one, adds to the composite of these `weights`.
    pub fn strength(&self, weights: &[f64], network: usize, a: u32, b: u32) -> Option<f32> {
        Some(weights[network] as f32 * self.matrices[network].get(a as usize, b as usize)?)
    }

    pub(super) fn composite(&self, weights: &[f64]) -> Rows {
        let row = |(sums, others): &mut (Vec<f32>, Vec<usize>), gene: usize| {
            for (matrix, &weight) in self.matrices.iter().zip(weights) {
                for (other, value) in row_entries(matrix, gene) {
                    others.extend((sums[other] == 0.0).then_some(other));
                    sums[other] += weight as f32 * value;
                }
            }
            others.drain(..).map(|other| (other as u32, std::mem::take(&mut sums[other]))).collect()
        };
        mnet_interrupt::checkpoint();
        (0..self.genes).into_par_iter().map_init(|| (vec![0.0; self.genes], Vec::new()), row).collect()
    }
}

/// The row sums, each raised by a `share` of their mean.
pub(super) fn damped_degrees(rows: &Rows, share: f32) -> Vec<f32> {
    let degrees: Vec<f32> = rows.iter().map(|row| row.iter().map(|edge| edge.1).sum()).collect();
    let added = share * mean_of_positive(degrees.iter().map(|&degree| degree.into())) as f32;
    degrees.iter().map(|degree| degree + added).collect()
}

fn damped(upper: &Sparse) -> Sparse {
    let lower = upper.transpose_view().to_csr();
    let row = |gene| row_entries(&lower, gene).chain(row_entries(upper, gene));
    let degrees: Vec<f64> = (0..upper.rows()).map(|i| row(i).map(|(_, w)| f64::from(w)).sum()).collect();
    let added = f64::from(DAMPING) * mean_of_positive(degrees.iter().copied());
    let scale = &degrees.iter().map(|degree| (degree + added).sqrt().recip()).collect::<Vec<_>>();
    let scaled = |i: usize| row(i).map(move |(j, w)| (j, (f64::from(w) * (scale[i] * scale[j])) as f32));
    let mut matrix = from_rows(upper.cols(), (0..upper.rows()).map(scaled));
    matrix /= mean_of_positive(row_sums(&matrix, |w| w).into_iter().map(f64::from)) as f32;
    matrix
}

/// 1 if there are none.
fn mean_of_positive(values: impl Iterator<Item = f64>) -> f64 {
    let positive = values.filter(|&value| value > 0.0);
    let (sum, count) = positive.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    if count == 0 { 1.0 } else { sum / f64::from(count) }
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::testing::{dense, network};

    #[test]
    fn a_weighted_path_is_scaled_as_on_paper_in_any_unit() {
        // The degrees are 1, 4 and 3, and half of their mean is 4/3.
        let (near, far) = (1.0 / (7.0 * 16f64).sqrt(), 3.0 / (16.0 * 13f64).sqrt());
        let entries = [0.0, near, 0.0, 0.0, near, 0.0, far, 0.0, 0.0, far, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        let expected = DMatrix::from_row_slice(4, 4, &entries) * 1.5 / (near + far);
        for unit in [1e-30, 1.0, 1e38] {
            let networks = ListNetworks::new(&[network(4, [(0, 1, unit), (1, 2, 3.0 * unit)])]);
            assert!((dense(&networks.matrices[0]) - &expected).amax() < 1e-6);
        }
    }
}
