//! Symmetric normalisation, and which proteins reach each other.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mnet_graph::{Dataset, Network, Sparse};
use nalgebra::DMatrix;
use rayon::prelude::*;

use crate::sparse::{from_rows, row_entries, row_indices};

/// Networks over the same proteins, each symmetric and normalised as W_ij / sqrt(d_i d_j).
#[derive(Debug)]
pub struct Networks {
    pub(super) matrices: Vec<Sparse>,
    /// For each network, the square root of each protein's degree, which undoes the normalisation.
    root_degrees: Vec<Vec<f32>>,
    /// Each protein's neighbours in any network, ascending.
    pub(super) neighbours: Vec<Vec<u32>>,
    /// For each network, where its entries lie among those of the union.
    pub(super) places: OnceLock<Vec<Vec<u32>>>,
    pub(super) gram: OnceLock<DMatrix<f64>>,
    remembered: Mutex<HashMap<String, Arc<dyn Any + Send + Sync>>>,
}

impl Networks {
    /// # Panics
    /// If they are not over the same proteins, as those of a `Dataset` are.
    pub fn new<'a>(networks: impl IntoParallelIterator<Item = &'a Network>) -> Self {
        let (matrices, root_degrees): (Vec<Sparse>, _) =
            networks.into_par_iter().map(|network| normalised(&network.edges)).unzip();
        crate::huge_pages::keep_freed_panels();
        let neighbours = union(matrices.first().map_or(0, Sparse::rows), &matrices);
        let (places, gram, remembered) = Default::default();
        Self { matrices, root_degrees, neighbours, places, gram, remembered }
    }

    /// Those of a data set, which may have sequences and no network.
    pub fn of(dataset: &Dataset) -> Arc<Self> {
        let mut networks = Self::new(&dataset.networks);
        networks.neighbours.resize(dataset.proteins.ids.len(), Vec::new());
        Arc::new(networks)
    }

    pub fn count(&self) -> usize {
        self.matrices.len()
    }

    pub fn proteins(&self) -> usize {
        self.neighbours.len()
    }

    pub(crate) fn matrices(&self) -> &[Sparse] {
        &self.matrices
    }

    /// A protein's edges, as the network, the neighbour and the normalised weight.
    pub fn edges(&self, protein: usize) -> impl Iterator<Item = (usize, usize, f32)> {
        self.matrices.iter().enumerate().flat_map(move |(network, matrix)| {
            row_entries(matrix, protein).map(move |(neighbour, weight)| (network, neighbour, weight))
        })
    }

    pub(crate) fn root_degrees(&self, network: usize) -> &[f32] {
        &self.root_degrees[network]
    }

    pub(crate) fn neighbours(&self, protein: usize) -> &[u32] {
        &self.neighbours[protein]
    }

    /// What a method derives from the networks alone, made on the first call with its `key`.
    pub(crate) fn remember<T: Any + Send + Sync, E>(
        &self,
        key: String,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = remembered().get(&key).and_then(|known| known.clone().downcast().ok()) {
            return Ok(known);
        }
        // Not under the lock: while `make` waits for other threads, rayon may run another caller on this one.
        let made = Arc::new(make()?);
        remembered().insert(key, made.clone());
        Ok(made)
    }

    /// The same for what cannot fail.
    pub(crate) fn remember_always<T: Any + Send + Sync>(
        &self,
        key: &str,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let Ok(made) = self.remember(key.into(), || Ok::<_, std::convert::Infallible>(make()));
        made
    }

    /// Which proteins have a path to one of the `sources` through networks of positive weight.
    pub(crate) fn linked(&self, weights: &[f64], sources: &[bool]) -> Vec<bool> {
        let neighbours = |protein: usize| {
            let weighted = self.matrices.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
            weighted.flat_map(move |(matrix, _)| row_indices(matrix, protein)).map(|&other| other as usize)
        };
        // Nearly every protein is next to a source, and then the rest of its edges need not be read.
        let mut linked: Vec<bool> = (0..self.proteins())
            .map(|at| sources[at] || neighbours(at).any(|other| sources[other]))
            .collect();
        let mut reached: Vec<usize> = (0..self.proteins())
            .filter(|&at| !linked[at] && neighbours(at).any(|other| linked[other]))
            .collect();
        while let Some(protein) = reached.pop() {
            if !std::mem::replace(&mut linked[protein], true) {
                reached.extend(neighbours(protein).filter(|&other| !linked[other]));
            }
        }
        linked
    }
}

fn normalised(upper: &Sparse) -> (Sparse, Vec<f32>) {
    let lower = upper.transpose_view().to_csr();
    let row = |protein| row_entries(&lower, protein).chain(row_entries(upper, protein));
    let scale: Vec<f64> = (0..upper.rows())
        .map(|i| row(i).map(|(_, weight)| f64::from(weight)).sum::<f64>().sqrt().recip())
        .collect();
    let scale = &scale;
    let rows = (0..upper.rows())
        .map(|i| row(i).map(move |(j, w)| (j, (f64::from(w) * (scale[i] * scale[j])) as f32)));
    (from_rows(upper.cols(), rows), scale.iter().map(|scale| scale.recip() as f32).collect())
}

fn union(proteins: usize, matrices: &[Sparse]) -> Vec<Vec<u32>> {
    let merge = |marks: &mut Vec<u64>, protein: usize| {
        for &other in matrices.iter().flat_map(|matrix| row_indices(matrix, protein)) {
            marks[other as usize / 64] |= 1 << (other % 64);
        }
        let mut merged = Vec::new();
        for (word, bits) in (0..).zip(marks) {
            while *bits != 0 {
                merged.push(word * 64 + bits.trailing_zeros());
                *bits &= *bits - 1;
            }
        }
        merged
    };
    (0..proteins).into_par_iter().map_init(|| vec![0; proteins.div_ceil(64)], merge).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{dense, network};

    #[test]
    fn a_weighted_path_is_normalised_as_on_paper() {
        let networks = Networks::new(&[network(4, [(0, 1, 1.0), (1, 2, 3.0)])]);
        let (near, far) = (1.0 / 4f64.sqrt(), 3.0 / 12f64.sqrt());
        let expected = [0.0, near, 0.0, 0.0, near, 0.0, far, 0.0, 0.0, far, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        assert!((dense(&networks.matrices[0]) - DMatrix::from_row_slice(4, 4, &expected)).amax() < 1e-7);
    }

    #[test]
    fn links_follow_long_paths_but_not_networks_without_weight() {
        let chain = network(7, (0..4).map(|at| (at, at + 1, 1.0)));
        let networks = Networks::new(&[chain, network(7, [(4, 5, 1.0)])]);
        let sources = [true, false, false, false, false, false, false];
        assert_eq!(networks.linked(&[0.5, 0.5], &sources), [true, true, true, true, true, true, false]);
        assert_eq!(networks.linked(&[1.0, 0.0], &sources), [true, true, true, true, true, false, false]);
    }
}
