//! A factorised sparse approximate inverse (FSAI; Kolotilina and Yeremin, 1993), to precondition conjugate gradients.
//!
//! The small eigenvalues that slow them down belong to a few strongly joined proteins each. G'G inverts just those
//! joins: a protein's row of the triangular G is that of the inverse Cholesky factor of a small part of the matrix,
//! made of the protein and the earlier ones that it is most strongly coupled to.

use mnet_graph::sparse::from_rows;
use mnet_learn::TopK;
use nalgebra::DVector;

use super::matrix::{Form, Matrix};
use crate::tiled::Tiled;

/// Earlier proteins in a row of G. Twice as many save a tenth of the steps, and take four times as long to set up.
const MOST_PARTNERS: usize = 6;
/// Couplings below this share of the diagonal are left to the iteration.
const LEAST_COUPLING: f32 = 0.05;
/// Partners are sought along this many of each protein's heaviest edges.
const EDGES_FOLLOWED: usize = 8;

#[derive(Debug)]
pub(super) struct ApproximateInverse {
    /// G
    pub lower: Tiled,
    /// G'
    pub upper: Tiled,
}

impl ApproximateInverse {
    pub fn new(matrix: Matrix) -> Self {
        let size = matrix.diagonal.len();
        let on_diagonal: Vec<f64> = (0..size).map(|protein| matrix.on_diagonal(protein)).collect();
        let heaviest: Vec<_> = (0..size).map(|protein| heaviest_edges(matrix.composite, protein)).collect();
        let mut zeros = vec![0.0; size];
        let row = |protein: usize| {
            mnet_interrupt::checkpoint();
            let mut proteins = partners(matrix.form, &heaviest, &on_diagonal, protein);
            proteins.push(protein);
            let last = proteins.len() - 1;
            let factor = (last > 0).then(|| matrix.part(&proteins, &on_diagonal, &mut zeros).cholesky());
            // Rounding can make a nearly singular part indefinite.
            let Some(factor) = factor.flatten() else {
                return vec![(protein, on_diagonal[protein].sqrt().recip() as f32)];
            };
            let column = factor.solve(&DVector::from_fn(last + 1, |at, _| f64::from(at == last)));
            proteins
                .into_iter()
                .zip(column.iter().map(|value| (value / column[last].sqrt()) as f32))
                .collect()
        };
        let lower = from_rows(size, (0..size).map(row));
        Self { upper: lower.transpose_view().to_csr().into(), lower: lower.into() }
    }
}

fn heaviest_edges(composite: &Tiled, protein: usize) -> Vec<(u32, f32)> {
    let mut heaviest = TopK::new(EDGES_FOLLOWED);
    // A lighter edge makes no partner, whether directly or as half of a path.
    let heavy = composite.row_entries(protein).filter(|&(_, weight)| weight >= LEAST_COUPLING / 4.0);
    heavy.for_each(|(other, weight)| heaviest.offer(other as u32, weight));
    heaviest.ranked()
}

/// The earlier proteins with the largest entries in the row of `protein`, as far as heavy edges tell, ascending.
fn partners(form: Form, heaviest: &[Vec<(u32, f32)>], on_diagonal: &[f64], protein: usize) -> Vec<usize> {
    let mut entries: Vec<(u32, f32)> = Vec::new();
    for &(next, weight) in &heaviest[protein] {
        match form {
            Form::Plain => entries.push((next, -weight)),
            Form::Squared => {
                entries.push((next, -2.0 * weight));
                entries.extend(heaviest[next as usize].iter().map(|&(far, further)| (far, weight * further)));
            }
        }
    }
    entries.retain(|&(other, _)| (other as usize) < protein);
    entries.sort_by_key(|&(other, _)| other);
    let mut strongest = TopK::new(MOST_PARTNERS);
    for parts in entries.chunk_by(|a, b| a.0 == b.0) {
        let (other, entry) = (parts[0].0, parts.iter().map(|part| part.1).sum::<f32>());
        let coupling = entry.abs() / (on_diagonal[protein] * on_diagonal[other as usize]).sqrt() as f32;
        if coupling >= LEAST_COUPLING {
            strongest.offer(other, coupling);
        }
    }
    let mut partners: Vec<usize> = strongest.ranked().iter().map(|&(other, _)| other as usize).collect();
    partners.sort_unstable();
    partners
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::Networks;
    use crate::testing::{dense, network};

    #[test]
    fn small_components_are_inverted_exactly() {
        let edges = [(0, 3, 1.0), (0, 5, 2.0), (3, 5, 1.5), (1, 4, 1.0)];
        let w = Networks::new(&[network(6, edges)]).composite(&[0.9]);
        let (diagonal, composite) = ([2.0, 1.0, 1.0, 1.0, 1.0, 1.0], Tiled::from(w.clone()));
        let d = DMatrix::from_fn(6, 6, |i, j| if i == j { f64::from(diagonal[i]) } else { 0.0 });
        let laplacian = DMatrix::identity(6, 6) - dense(&w);
        for (form, a) in [(Form::Plain, &d - dense(&w)), (Form::Squared, &d + &laplacian * &laplacian)] {
            let inverse =
                ApproximateInverse::new(Matrix { form, composite: &composite, diagonal: &diagonal });
            let [lower, upper] = [inverse.lower, inverse.upper].map(|factor| dense(&factor.bands()[0][0]));
            assert!((upper * lower * a - DMatrix::identity(6, 6)).amax() < 1e-5, "{form:?}");
        }
    }
}
