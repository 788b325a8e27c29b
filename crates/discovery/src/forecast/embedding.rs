//! Two vectors for each concept: an SVD embedding of its links, and a context embedding of its documents.

use std::ops::RangeInclusive;

use mnet_learn::{Eigenpairs, generator, sparse_product, vectorised};
use ndarray::{Array1, Array2, ArrayView1, Axis, s};
use rand::RngExt;
use rayon::prelude::*;

use crate::graph::Graph;
use crate::lists::Lists;

/// From those of ranker format 1 to today's.
pub(crate) const SVD_DIMENSIONS: RangeInclusive<usize> = 96..=192;
/// SVD cosines are taken over so many of the leading dimensions.
const SCALES: [usize; 3] = [16, 32, *SVD_DIMENSIONS.start()];
const POWER_STEPS: usize = 2;
/// Documents whose vectors are held at once.
const DOCUMENTS_AT_ONCE: usize = 4096;

/// U √S of the PPMI matrix with its rows at unit length. Dimensions past its rank are zero.
#[derive(Debug)]
pub(crate) struct Svd {
    /// The graph's fingerprint.
    pub graph: String,
    /// Concepts by dimensions.
    pub vectors: Array2<f32>,
}

/// The leading part of a concept's row of the [`Svd`].
pub(super) struct SvdVector {
    values: [f32; SCALES[2]],
    inverse_lengths: [f32; 3],
}

/// For each entry its positive pointwise mutual information, discounted if it rests on few units, and for each
/// concept the length of its row of them.
pub(super) fn ppmi(graph: &Graph) -> (Vec<f32>, Vec<f32>) {
    let ppmi = graph.map_entries(|from, to, both| {
        let (both, expected) = (both.units as f32, graph.popularity(from) * graph.popularity(to));
        (both * graph.snapshot.units as f32 / expected).ln().max(0.0) * both / (both + 1.0)
    });
    let length = |concept| graph.row(concept, &ppmi).map(|(_, value)| value * value).sum::<f32>().sqrt();
    let lengths = (0..graph.size()).into_par_iter().map(length).collect();
    (ppmi, lengths)
}

impl Svd {
    /// A randomised SVD, as the eigenvectors of M M'.
    pub fn of(graph: &Graph, dimensions: usize) -> Self {
        let ((ppmi, lengths), size) = (ppmi(graph), graph.size() as usize);
        let scales = Array1::from(lengths).mapv(|length| (length + 1e-6).recip()).insert_axis(Axis(1));
        let row =
            |concept: usize| graph.row(concept as u32, &ppmi).map(|(other, &value)| (other as usize, value));
        let times_m = |block: &Array2<f32>| sparse_product(size, row, block) * &scales;
        let times_square = |block: &Array2<f32>| times_m(&sparse_product(size, row, &(block * &scales)));

        // Format 1 drew the same numbers, and its weights rely on the result.
        let mut random = generator(0, "topics");
        let start =
            times_m(&Array2::from_shape_simple_fn((size, dimensions), || random.random::<f32>() - 0.5));
        let pairs = Eigenpairs::after_power_steps(times_square, &start, POWER_STEPS);
        let roots: Array1<f32> = pairs.values.iter().map(|square| square.max(0.0).sqrt().sqrt()).collect();
        let mut vectors = Array2::zeros((size, dimensions));
        vectors.slice_mut(s![.., ..roots.len()]).assign(&(pairs.vectors * &roots));
        Self { graph: graph.fingerprint(), vectors }
    }

    pub fn is_of(&self, graph: &Graph) -> bool {
        self.vectors.nrows() == graph.size() as usize && self.graph == graph.fingerprint()
    }

    /// For each concept the mean of its documents' vectors, centred and at unit length. A document's vector is the
    /// sum of its concepts' directions, times the square of their `idf`.
    pub(super) fn contexts(&self, documents: &Lists, idf: &[f32]) -> Array2<f32> {
        let (directions, mut sums) = (unit_rows(self.vectors.clone()), Array2::zeros(self.vectors.raw_dim()));
        for first in (0..documents.len()).step_by(DOCUMENTS_AT_ONCE) {
            let concepts =
                |at: usize| documents.get((first + at) as u32).iter().map(|&concept| concept as usize);
            let weighted = |at| concepts(at).map(|concept| (concept, idf[concept].powi(2)));
            let count = DOCUMENTS_AT_ONCE.min(documents.len() - first);
            let vectors = unit_rows(sparse_product(count, weighted, &directions));
            for (at, vector) in vectors.rows().into_iter().enumerate() {
                concepts(at)
                    .for_each(|concept| sums.row_mut(concept).zip_mut_with(&vector, |sum, it| *sum += it));
            }
        }
        let contexts = unit_rows(sums);
        let mean = contexts.mean_axis(Axis(0)).expect("a graph has concepts");
        unit_rows(contexts - mean)
    }
}

fn unit_rows(mut rows: Array2<f32>) -> Array2<f32> {
    vectorised!(for mut row in rows.rows_mut() {
        row *= (row.dot(&row).sqrt() + 1e-9).recip();
    });
    rows
}

impl SvdVector {
    pub fn new(row: ArrayView1<f32>) -> Self {
        let values = std::array::from_fn(|at| row[at]);
        Self {
            values,
            inverse_lengths: products(&values, &values).map(|square| (square.sqrt() + 1e-9).recip()),
        }
    }

    /// At each of the [`SCALES`].
    #[inline(always)]
    pub fn cosines(&self, other: &Self) -> [f32; 3] {
        let products = products(&self.values, &other.values);
        std::array::from_fn(|at| products[at] * self.inverse_lengths[at] * other.inverse_lengths[at])
    }
}

#[inline(always)]
fn products(a: &[f32; SCALES[2]], b: &[f32; SCALES[2]]) -> [f32; 3] {
    let (mut sums, mut products, mut done) = ([0.0; 8], [0.0; 3], 0);
    for (product, end) in products.iter_mut().zip(SCALES) {
        for (a, b) in a[done..end].as_chunks::<8>().0.iter().zip(b[done..end].as_chunks::<8>().0) {
            (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
        }
        (*product, done) = (sums.iter().sum(), end);
    }
    products
}
