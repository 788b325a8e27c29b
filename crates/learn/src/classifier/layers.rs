//! The classifier's layers, and the one dense product that runs and trains them.
//!
//! The matrices are so small that a general library would spend its time on packing them.

use std::borrow::Borrow;

use pulp::{Arch, Simd, WithSimd};

use crate::vectorised;

/// The units of a hidden layer, and the examples that are classified at once.
pub const BLOCK: usize = 32;

pub(super) type Block = [f32; BLOCK];

/// Gives the logit of an example from its features.
#[derive(Clone, Debug, PartialEq)]
pub struct Classifier {
    /// Each feature's lowest and highest value in training. Beyond them the logit would be a wild guess.
    pub(super) ranges: Vec<[f32; 2]>,
    /// For each feature, its weight into each unit of the first layer.
    pub(super) first: Vec<Block>,
    /// The same for each unit of the first layer into the second.
    pub(super) second: Vec<Block>,
    /// The first layer's biases, the second's, the output's weights, and its bias followed by zeros.
    pub(super) rest: [Block; 4],
}

impl Classifier {
    /// The logits of a block of examples, given feature by feature. Panics on another number of features.
    pub fn logits(&self, features: &[impl Borrow<Block>]) -> Block {
        assert_eq!(features.len(), self.first.len());
        let mut clamped = Vec::with_capacity(features.len());
        // With `extend` the compiler vectorises across the features, by slow gathers.
        vectorised!(for (feature, &[lowest, highest]) in features.iter().zip(&self.ranges) {
            let mut block = *feature.borrow();
            for value in &mut block {
                *value = crate::smaller(crate::larger(*value, lowest), highest);
            }
            clamped.push(block);
        });
        let [first_biases, second_biases, output, bias] = &self.rest;
        let mut hidden = first_biases.map(|bias| [bias; BLOCK]);
        add_product(&mut hidden, self.first.as_flattened(), (1, BLOCK), &clamped);
        rectify(&mut hidden);
        let mut last = second_biases.map(|bias| [bias; BLOCK]);
        add_product(&mut last, self.second.as_flattened(), (1, BLOCK), &hidden);
        rectify(&mut last);
        let mut logits = [[bias[0]; BLOCK]];
        add_product(&mut logits, output, (0, 1), &last);
        logits[0]
    }

    /// All its numbers, for a file.
    pub fn parameters(&self) -> Vec<f32> {
        let layers = [&self.first[..], &self.second, &self.rest].concat();
        [self.ranges.as_flattened(), layers.as_flattened()].concat()
    }

    /// How many [`parameters`](Self::parameters) a classifier of so many `features` has.
    pub fn parameter_count(features: usize) -> usize {
        2 * features + (features + BLOCK + 4) * BLOCK
    }

    /// `None` unless they are finite, and as many as a classifier of so many `features` has.
    pub fn from_parameters(features: usize, parameters: &[f32]) -> Option<Self> {
        if parameters.len() != Self::parameter_count(features) || !parameters.iter().all(|it| it.is_finite())
        {
            return None;
        }
        let (ranges, layers) = parameters.split_at(2 * features);
        let (first, later) = layers.as_chunks().0.split_at(features);
        let (second, rest) = later.split_at(BLOCK);
        Some(Self {
            ranges: ranges.as_chunks().0.into(),
            first: first.into(),
            second: second.into(),
            rest: rest.try_into().ok()?,
        })
    }
}

pub(super) fn rectify(blocks: &mut [Block]) {
    vectorised!(for value in blocks.as_flattened_mut() {
        *value = crate::larger(*value, 0.0);
    });
}

/// Adds A times `b` to `sums`, where A's entry (i, k) is `a[i * strides.0 + k * strides.1]`.
pub(super) fn add_product(sums: &mut [Block], a: &[f32], strides: (usize, usize), b: &[Block]) {
    Arch::new().dispatch(Product { sums, a, strides, b });
}

struct Product<'a> {
    sums: &'a mut [Block],
    a: &'a [f32],
    strides: (usize, usize),
    b: &'a [Block],
}

impl WithSimd for Product<'_> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        // As many rows at once as the registers hold.
        let done =
            if S::F32_LANES == 16 { self.add_rows::<S, 8>(simd, 0) } else { self.add_rows::<S, 2>(simd, 0) };
        self.add_rows::<S, 1>(simd, done);
    }
}

impl Product<'_> {
    /// Works on whole groups of `N` rows from `first` on, and gives the first row that is left.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn add_rows<S: Simd, const N: usize>(&mut self, simd: S, first: usize) -> usize {
        let ((down, across), rows) = (self.strides, self.sums.len());
        assert!(rows.saturating_sub(1) * down + self.b.len().saturating_sub(1) * across < self.a.len());
        for (group, sums) in self.sums[first..].as_chunks_mut::<N>().0.iter_mut().enumerate() {
            let mut held = *sums;
            for (k, b) in self.b.iter().enumerate() {
                let b = S::as_simd_f32s(b).0;
                for (row, held) in held.iter_mut().enumerate() {
                    // SAFETY: the assertion above covers the last row and the last column.
                    let factor =
                        unsafe { self.a.get_unchecked((first + group * N + row) * down + k * across) };
                    let (factor, held) = (simd.splat_f32s(*factor), S::as_mut_simd_f32s(held).0);
                    for part in 0..BLOCK / S::F32_LANES {
                        held[part] = simd.mul_add_e_f32s(factor, b[part], held[part]);
                    }
                }
            }
            *sums = held;
        }
        rows - (rows - first) % N
    }
}
