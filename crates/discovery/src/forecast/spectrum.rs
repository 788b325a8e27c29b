//! The main directions of a graph's affinities, by randomised singular value decomposition (Halko et al. 2011).

use mnet_learn::{generator, vectorised};
use nalgebra::DMatrix;
use ndarray::{Array2, ArrayView2};
use rand::RngExt;
use rayon::prelude::*;

use crate::Graph;

const RANK: usize = 96;
const POWER_STEPS: usize = 2;
/// Rows in one piece of work. Pieces are summed in order, so the thread count changes nothing.
const PIECE: usize = 512;

/// Cosines are taken over so many of the broadest topics.
const SCALES: [usize; 3] = [16, 32, RANK];

type Vector = [f32; RANK];

/// A concept's place in the main directions, the broadest first.
pub(super) struct Topics {
    place: Vector,
    inverse_lengths: [f32; 3],
}

impl Topics {
    fn new(place: Vector) -> Self {
        Self { place, inverse_lengths: products(&place, &place).map(|square| (square.sqrt() + 1e-9).recip()) }
    }

    /// At each of the [`SCALES`].
    #[inline(always)]
    pub fn cosines(&self, other: &Self) -> [f32; 3] {
        let products = products(&self.place, &other.place);
        std::array::from_fn(|scale| {
            products[scale] * self.inverse_lengths[scale] * other.inverse_lengths[scale]
        })
    }
}

#[inline(always)]
fn products(a: &Vector, b: &Vector) -> [f32; 3] {
    let (mut sums, mut products, mut done) = ([0.0; 8], [0.0; 3], 0);
    for (product, end) in products.iter_mut().zip(SCALES) {
        for (a, b) in a[done..end].as_chunks::<8>().0.iter().zip(b[done..end].as_chunks::<8>().0) {
            (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
        }
        (*product, done) = (sums.iter().sum(), end);
    }
    products
}

/// The rows of U sqrt(S) for the symmetric `affinity` with its rows times their `scales`.
pub(super) fn topics(graph: &Graph, affinity: &[f32], scales: &[f32]) -> Vec<Topics> {
    let scaled = |mut rows: Vec<Vector>| {
        rows.iter_mut().zip(scales).for_each(|(row, scale)| row.iter_mut().for_each(|value| *value *= scale));
        rows
    };
    let forward = |rows: &[Vector]| scaled(multiply(graph, affinity, rows));
    let backward = |rows: &[Vector]| multiply(graph, affinity, &scaled(rows.to_vec()));
    let orthonormal = |rows: Vec<Vector>| turned(&rows, &axes(&rows, |square| square.sqrt().recip()));

    let mut random = generator(0, "topics");
    let start: Vec<Vector> =
        (0..graph.size()).map(|_| std::array::from_fn(|_| random.random::<f32>() - 0.5)).collect();
    let mut basis = orthonormal(forward(&start));
    for _ in 0..POWER_STEPS {
        basis = orthonormal(forward(&backward(&basis)));
    }
    turned(&basis, &axes(&backward(&basis), |square| square.sqrt().sqrt()))
        .into_iter()
        .map(Topics::new)
        .collect()
}

fn multiply(graph: &Graph, values: &[f32], rows: &[Vector]) -> Vec<Vector> {
    let row = |concept| {
        mnet_interrupt::checkpoint();
        vectorised!({
            let mut sum = [0.0; RANK];
            for (other, &value) in graph.row(concept, values) {
                let row = &rows[other as usize];
                (0..RANK).for_each(|lane| sum[lane] += value * row[lane]);
            }
            sum
        })
    };
    (0..graph.size()).into_par_iter().with_max_len(PIECE).map(row).collect()
}

/// The principal axes of `rows` as columns, the main one first, each times `scale` of its sum of squares.
/// Those lost in rounding are zero.
fn axes(rows: &[Vector], scale: fn(f64) -> f64) -> Array2<f32> {
    let pieces: Vec<Array2<f32>> =
        rows.par_chunks(PIECE).map(|rows| matrix(rows).t().dot(&matrix(rows))).collect();
    let gram = DMatrix::from_fn(RANK, RANK, |row, column| {
        pieces.iter().map(|it| f64::from(it[(row, column)])).sum::<f64>()
    });
    let Some(eigen) = gram.try_symmetric_eigen(1e-12, 10_000) else { return Array2::zeros((RANK, RANK)) };
    let floor = 1e-6 * eigen.eigenvalues.max() + 1e-30;
    let scales = eigen.eigenvalues.map(|square| if square > floor { scale(square) } else { 0.0 });
    let mut order: Vec<usize> = (0..RANK).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    Array2::from_shape_fn((RANK, RANK), |(row, at)| {
        (eigen.eigenvectors[(row, order[at])] * scales[order[at]]) as f32
    })
}

fn turned(rows: &[Vector], axes: &Array2<f32>) -> Vec<Vector> {
    let piece = |rows: &[Vector]| {
        let product = matrix(rows).dot(axes);
        (0..rows.len()).map(move |row| std::array::from_fn(|column| product[(row, column)]))
    };
    rows.par_chunks(PIECE).flat_map_iter(piece).collect()
}

fn matrix(rows: &[Vector]) -> ArrayView2<'_, f32> {
    ArrayView2::from(rows)
}
