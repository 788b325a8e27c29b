//! A small quadratic programme with non-negative variables, by block principal pivoting.

use nalgebra::{DMatrix, DVector};

use crate::Error;

/// Shares of the mean diagonal to add to it. Duplicate networks make the matrix singular, and rounding can
/// make it indefinite for nearly duplicate ones, so the first that works is used.
const RIDGES: [f64; 4] = [1e-10, 1e-8, 1e-6, 1e-4];
/// How many exchanges may fail to help before variables are exchanged one at a time, which always ends.
const PATIENCE: usize = 3;

/// The x >= 0 that minimises x'Ax - 2b'x, for a positive semidefinite A.
pub(crate) fn minimise_nonnegative(a: &DMatrix<f64>, b: &DVector<f64>) -> Result<Vec<f64>, Error> {
    let mean = a.trace() / b.len() as f64;
    if mean == 0.0 {
        return Ok(vec![0.0; b.len()]);
    }
    let ridged = |ridge: f64| a + DMatrix::from_diagonal_element(b.len(), b.len(), ridge * mean);
    RIDGES.iter().find_map(|&ridge| pivot(&ridged(ridge), b)).ok_or(Error::Weights)
}

fn pivot(a: &DMatrix<f64>, b: &DVector<f64>) -> Option<Vec<f64>> {
    let size = b.len();
    let mut free = vec![true; size];
    let (mut fewest, mut patience) = (usize::MAX, PATIENCE);
    for _ in 0..100 + 10 * size {
        let chosen: Vec<usize> = (0..size).filter(|&at| free[at]).collect();
        let solved =
            a.select_rows(&chosen).select_columns(&chosen).cholesky()?.solve(&b.select_rows(&chosen));
        let mut x = DVector::zeros(size);
        chosen.iter().zip(&solved).for_each(|(&at, &value)| x[at] = value);
        let slope = a * &x - b;
        let is_wrong = |&at: &usize| if free[at] { x[at] < 0.0 } else { slope[at] < -1e-13 * b.amax() };
        let mut wrong: Vec<usize> = (0..size).filter(is_wrong).collect();
        if wrong.is_empty() {
            return Some(x.iter().copied().collect());
        } else if wrong.len() < fewest {
            (fewest, patience) = (wrong.len(), PATIENCE);
        } else if patience > 0 {
            patience -= 1;
        } else {
            wrong.drain(..wrong.len() - 1);
        }
        wrong.into_iter().for_each(|at| free[at] = !free[at]);
    }
    None
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn random_problems_meet_the_optimality_conditions() {
        let mut random = mnet_learn::generator(1, "test");
        for size in (1..40).cycle().take(200) {
            let root = DMatrix::from_fn(size + 2, size, |_, _| random.random_range(-1.0..1.0));
            let (a, b) = (root.tr_mul(&root), DVector::from_fn(size, |_, _| random.random_range(-1.0..1.0)));
            let x = DVector::from_vec(minimise_nonnegative(&a, &b).unwrap());
            let slope = &a * &x - &b;
            assert!(x.min() >= 0.0 && slope.min() > -1e-6 && x.component_mul(&slope).amax() < 1e-5);
        }
    }

    #[test]
    fn duplicates_share_their_weight() {
        let x =
            minimise_nonnegative(&DMatrix::from_element(2, 2, 2.0), &DVector::from_element(2, 4.0)).unwrap();
        assert!(x.iter().all(|x| (x - 1.0).abs() < 1e-4), "{x:?}");
    }
}
