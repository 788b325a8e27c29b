//! The inner products <W_m, W_k>.

use nalgebra::DMatrix;

use super::normalised::Networks;
use crate::sparse::row_entries;

/// Networks with a larger cosine are near-copies. One that has lost a tenth of another's edges is at about 0.95.
const NEAR_COPY: f64 = 0.9;

impl Networks {
    /// Each network that nearly repeats an earlier one, after the first such.
    pub(crate) fn near_copies(&self) -> Vec<[usize; 2]> {
        let gram = self.gram();
        let are_alike = |m: usize, k: usize| gram[(m, k)] > NEAR_COPY * (gram[(m, m)] * gram[(k, k)]).sqrt();
        (0..self.count()).filter_map(|k| Some([(0..k).find(|&m| are_alike(m, k))?, k])).collect()
    }

    /// The inner products of the networks, which no fold, aspect or parameter changes.
    pub(crate) fn gram(&self) -> &DMatrix<f64> {
        self.gram.get_or_init(|| self.gram_among(&vec![true; self.proteins()]))
    }

    /// The inner products over the pairs of `chosen` proteins.
    pub(crate) fn gram_among(&self, chosen: &[bool]) -> DMatrix<f64> {
        let mut half = DMatrix::zeros(self.count(), self.count());
        // A row's entries are chained by column, so that only networks that share an edge ever meet.
        let mut latest: Vec<Option<u32>> = vec![None; self.proteins()];
        let mut entries: Vec<(u32, f32, Option<u32>)> = Vec::new();
        for protein in (0..self.proteins()).filter(|&protein| chosen[protein]) {
            mnet_interrupt::checkpoint();
            for (m, matrix) in self.matrices.iter().enumerate() {
                let mut products = half.column_mut(m);
                let below = row_entries(matrix, protein).take_while(|&(other, _)| other < protein);
                for (other, weight) in below.filter(|&(other, _)| chosen[other]) {
                    let mut link = latest[other].replace(entries.len() as u32);
                    entries.push((m as u32, weight, link));
                    products[m] += f64::from(weight).powi(2) / 2.0;
                    while let Some(at) = link {
                        let (k, earlier, before) = entries[at as usize];
                        products[k as usize] += f64::from(weight) * f64::from(earlier);
                        link = before;
                    }
                }
            }
            entries.clear();
            self.neighbours[protein].iter().for_each(|&other| latest[other as usize] = None);
        }
        (half.transpose() + half) * 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Example, network};

    #[test]
    fn a_network_that_lacks_a_few_edges_of_another_is_a_near_copy() {
        let path = |edges: usize, step: usize| network(50, (0..edges).map(|at| (at, at + step, step as f32)));
        let networks = Networks::new(&[path(40, 1), path(40, 2), path(37, 1), path(20, 2), path(0, 1)]);
        assert_eq!(networks.near_copies(), [[0, 2]]);
    }

    #[test]
    fn matches_the_dense_inner_products() {
        let w = Example::new(2).dense_networks();
        let expected = DMatrix::from_fn(w.len(), w.len(), |m, k| w[m].dot(&w[k]));
        assert!((Example::new(2).networks.gram() - expected).amax() < 1e-9);
    }
}
