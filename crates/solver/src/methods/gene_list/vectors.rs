//! Gene vectors: a truncated SVD of the genes' neighbourhoods in the composite network.
//!
//! Like Mashup (Cho et al. 2016), it compresses diffusion states after a concave transform. Ours are two steps
//! long and sparse, so time and memory grow with the edges, not with the square of the genes.

use mnet_graph::Sparse;
use mnet_graph::sparse::{from_rows, row_entries};
use mnet_learn::{Eigenpairs, TopK, generator, sparse_product};
use ndarray::Array2;
use rand::RngExt;
use rayon::prelude::*;

use super::networks::{ListNetworks, damped_degrees};

/// What a gene itself and paths of two edges count in its neighbourhood, against direct edges.
const ITSELF: f32 = 0.3;
const SECOND_STEP: f32 = 2.0;
const DAMPING: f32 = 0.1;
/// The genes in a neighbourhood, and the edges of a gene that its paths follow.
const NEAREST: usize = 150;
/// Columns beyond those wanted, which make the last wanted ones more accurate.
const OVERSAMPLING: usize = 32;

impl ListNetworks {
    /// Genes by `dimensions`, the strongest dimension first. A row has length 1, or is 0 for a gene without edges.
    /// Dimensions past the rank of the networks are 0.
    pub fn vectors(&self, weights: &[f64], dimensions: usize, seed: u64) -> Array2<f32> {
        let neighbourhoods = self.neighbourhoods(weights);
        let transposed = neighbourhoods.transpose_view().to_csr();
        let times =
            |matrix: &Sparse, block: &_| sparse_product(self.genes, |row| row_entries(matrix, row), block);
        let overlaps = |block: &_| times(&neighbourhoods, &times(&transposed, block));
        let (width, mut random) = (dimensions + OVERSAMPLING, generator(seed, "gene vectors"));
        let pairs = if self.genes <= width {
            Eigenpairs::after_power_steps(overlaps, &Array2::eye(self.genes), 0)
        } else {
            let start = Array2::from_shape_simple_fn((self.genes, width), || random.random_range(-1.0..1.0));
            Eigenpairs::after_power_steps(overlaps, &times(&neighbourhoods, &start), 2)
        };

        let mut vectors = Array2::zeros((self.genes, dimensions));
        let lengths: Vec<f32> = pairs.values.iter().map(|value| value.max(0.0).sqrt()).collect();
        for (gene, mut vector) in vectors.rows_mut().into_iter().enumerate() {
            if row_entries(&neighbourhoods, gene).next().is_some() {
                let scaled = pairs.vectors.row(gene).into_iter().zip(&lengths).map(|(x, length)| x * length);
                vector.iter_mut().zip(scaled).for_each(|(slot, value)| *slot = value);
                vector /= vector.dot(&vector).sqrt().max(f32::MIN_POSITIVE);
            }
        }
        vectors
    }

    /// For each gene, the roots of its nearest genes' shares of its paths, which makes a row of length 1.
    fn neighbourhoods(&self, weights: &[f64]) -> Sparse {
        let composite = self.composite(weights);
        let scale: Vec<f32> =
            damped_degrees(&composite, DAMPING).iter().map(|it| it.sqrt().recip()).collect();
        let strongest = |(row, own): (&Vec<(u32, f32)>, &f32)| {
            nearest(row.iter().map(|&(other, weight)| (other, weight * own * scale[other as usize])))
        };
        let edges: Vec<_> = composite.par_iter().zip(&scale).map(strongest).collect();
        let neighbourhood = |(sums, reached): &mut (Vec<f32>, Vec<u32>), gene: usize| {
            mnet_interrupt::checkpoint();
            let mut add = |other: u32, value: f32| {
                reached.extend((sums[other as usize] == 0.0).then_some(other));
                sums[other as usize] += value;
            };
            for &(via, first) in &edges[gene] {
                add(via, first);
                edges[via as usize]
                    .iter()
                    .for_each(|&(other, second)| add(other, SECOND_STEP * first * second));
            }
            if !edges[gene].is_empty() {
                add(gene as u32, ITSELF);
            }
            let mut row = nearest(reached.drain(..).map(|it| (it, std::mem::take(&mut sums[it as usize]))));
            row.sort_unstable_by_key(|entry| entry.0);
            let total: f32 = row.iter().map(|entry| entry.1).sum();
            row.into_iter().map(|(other, sum)| (other as usize, (sum / total).sqrt())).collect::<Vec<_>>()
        };
        let rows =
            (0..self.genes).into_par_iter().map_init(|| (vec![0.0; self.genes], Vec::new()), neighbourhood);
        from_rows(self.genes, rows.collect::<Vec<_>>())
    }
}

fn nearest(entries: impl Iterator<Item = (u32, f32)>) -> Vec<(u32, f32)> {
    let mut best = TopK::new(NEAREST);
    entries.filter(|entry| entry.1 > 0.0).for_each(|(gene, value)| best.offer(gene, value));
    best.ranked()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{dense, network};

    /// Four cliques of 20 genes in a chain, and gene 80 without edges.
    fn cliques() -> ListNetworks {
        let pairs = (0..80).flat_map(|i| (i + 1..80).map(move |j| (i, j, 1.0)));
        ListNetworks::new(&[network(81, pairs.filter(|&(i, j, _)| i / 20 == j / 20 || j == i + 1))])
    }

    #[test]
    fn with_all_dimensions_products_are_the_overlaps_of_neighbourhoods() {
        let (vectors, rows) = (cliques().vectors(&[1.0], 100, 0), dense(&cliques().neighbourhoods(&[1.0])));
        let expected = &rows * rows.transpose();
        let products = vectors.dot(&vectors.t());
        assert!(products.indexed_iter().all(|(at, &it)| (f64::from(it) - expected[at]).abs() < 1e-4));
    }

    #[test]
    fn a_few_dimensions_tell_the_cliques_apart() {
        let vectors = cliques().vectors(&[1.0], 4, 0);
        for ((i, j), &cosine) in vectors.dot(&vectors.t()).indexed_iter() {
            let holds = if i.max(j) == 80 { cosine == 0.0 } else { (cosine > 0.7) == (i / 20 == j / 20) };
            assert!(holds, "{i} and {j}: {cosine}");
        }
    }
}
