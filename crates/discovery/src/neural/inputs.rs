//! The rows that the nets read.

use std::collections::HashMap;

use mnet_learn::Windows;
use ndarray::Array2;

use crate::error::Error;
use crate::graph::Graph;
use crate::line::Embedding;
use crate::method::Combiner;

/// The paper scales its unit vectors by this.
const SCALE: f32 = 10.0;

/// The scaled vectors of a graph's concepts, and how they are combined.
pub(super) struct NetInputs {
    combiner: Combiner,
    width: usize,
    values: Vec<f32>,
}

impl NetInputs {
    pub fn new(embedding: &Embedding, graph: &Graph, combiner: Combiner) -> Result<Self, Error> {
        let (known, mut values): (HashMap<&str, &[f32]>, _) = (embedding.vectors().collect(), Vec::new());
        let concepts = &graph.corpus().concepts;
        for concept in 0..graph.size() {
            let vector = known.get(concepts.id(concept)).ok_or_else(|| {
                let name = concepts.full_name(concept);
                Error::unanswerable(format!("the ranker has no vector for {name}; a neural ranker needs the input and the cut-off of its training"))
            })?;
            values.extend(vector.iter().map(|value| value * SCALE));
        }
        Ok(Self { combiner, width: embedding.width, values })
    }

    pub fn row_width(&self, arity: usize) -> usize {
        self.combiner.width(self.width, arity)
    }

    /// A row for each of the `tuples` of `arity` concepts.
    pub fn rows<'a>(&self, arity: usize, tuples: impl ExactSizeIterator<Item = &'a [u32]>) -> Array2<f32> {
        let (count, width) = (tuples.len(), self.row_width(arity));
        let mut values = vec![0.0; count * width];
        values.chunks_mut(width).zip(tuples).for_each(|(row, tuple)| self.combine(tuple, row));
        Array2::from_shape_vec((count, width), values).expect("whole rows")
    }

    pub fn no_windows(&self) -> Windows {
        Windows::new(self.row_width(3))
    }

    /// Adds the window of the paths from `a` through each of the `linking` concepts to `c`.
    pub fn add_window(&self, windows: &mut Windows, a: u32, linking: &[u32], c: u32) {
        windows.push(linking.len(), |at, row| self.combine(&[a, linking[at], c], row));
    }

    /// Folds from the left.
    fn combine(&self, concepts: &[u32], row: &mut [f32]) {
        #[inline(always)]
        fn fold(row: &mut [f32], next: &[f32], join: impl Fn(f32, f32) -> f32) {
            row.iter_mut().zip(next).for_each(|(value, &next)| *value = join(*value, next));
        }
        for (at, &concept) in concepts.iter().enumerate() {
            let vector = &self.values[concept as usize * self.width..][..self.width];
            match self.combiner {
                Combiner::Concatenate => row[at * self.width..][..self.width].copy_from_slice(vector),
                _ if at == 0 => row.copy_from_slice(vector),
                Combiner::Average => fold(row, vector, |u, v| (u + v) / 2.0),
                Combiner::Hadamard => fold(row, vector, |u, v| u * v),
                Combiner::L1 => fold(row, vector, |u, v| (u - v).abs()),
                Combiner::L2 => fold(row, vector, |u, v| (u - v) * (u - v)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triples_fold_from_the_left() {
        let row = |combiner| {
            let inputs = NetInputs { combiner, width: 1, values: vec![1.0, 5.0, -2.0] };
            inputs.rows(3, [&[0, 1, 2][..]].into_iter()).into_raw_vec_and_offset().0
        };
        let expected: [&[f32]; 5] = [&[0.5], &[1.0, 5.0, -2.0], &[-10.0], &[6.0], &[324.0]];
        assert_eq!(Combiner::ALL.map(row), expected);
    }
}
