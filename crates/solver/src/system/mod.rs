//! The linear systems that propagate labels, solved a panel at a time.
//!
//! Relaxation sweeps come first: on a mixture of networks they need half the products of conjugate gradients.
//! A column on which they slow down, as on a single network, is finished by conjugate gradients. Each column
//! stops on its own, so its result does not depend on which others share its panel.

mod gradients;
mod relaxation;

use mnet_graph::Sparse;

use crate::Error;
use crate::kernel::{Row, WIDTH};

/// The relative residual of every result. At 1e-3 the AUCs move by up to 0.006.
pub(crate) const TOLERANCE: f32 = 1e-4;

/// How the composite W enters the matrix, D being a diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// D - W
    Plain,
    /// D + (I - W)'(I - W)
    Squared,
}

/// A symmetric positive definite matrix over the proteins.
#[derive(Debug)]
pub(crate) struct System {
    form: Form,
    composite: Sparse,
    diagonal: Vec<f32>,
}

/// A solution in the making. Solving again goes on from where it stands.
#[derive(Debug, Default)]
pub(crate) struct Solution {
    pub x: Vec<Row>,
    /// For the squared form, each row of x beside that of (I - W)x.
    pairs: Vec<[Row; 2]>,
}

impl Solution {
    /// Starts from zero, in the memory at hand.
    pub fn reset(&mut self, system: &System) {
        let proteins = system.diagonal.len();
        self.x.clear();
        self.x.resize(proteins, Row::ZERO);
        self.pairs.clear();
        self.pairs.resize(if system.form == Form::Squared { proteins } else { 0 }, [Row::ZERO; 2]);
    }
}

impl System {
    pub fn new(form: Form, composite: Sparse, diagonal: Vec<f32>) -> Self {
        Self { form, composite, diagonal }
    }

    /// Brings each column of `solution` to the relative residual `tolerance`.
    pub fn solve(&self, b: &[Row], solution: &mut Solution, tolerance: f32) -> Result<(), Error> {
        let goal = squared_norms(b) * tolerance.powi(2);
        let unfinished = self.relax(b, solution, goal);
        if unfinished != [false; WIDTH] {
            let goal = Row::from_fn(|lane| if unfinished[lane] { goal.0[lane] } else { f32::INFINITY });
            self.conjugate_gradients(b, &mut solution.x, goal).map_err(|(steps, excess)| {
                Error::NotConverged { steps, residual: tolerance * excess, tolerance }
            })?;
            self.pair_up(solution);
        }
        Ok(())
    }
}

fn squared_norms(panel: &[Row]) -> Row {
    crate::kernel::vectorised(
        #[inline(always)]
        || {
            let mut sums = Row::ZERO;
            for &row in panel {
                sums += row * row;
            }
            sums
        },
    )
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::Networks;
    use crate::testing::{Example, network};

    fn to_dense(panel: &[Row]) -> DMatrix<f64> {
        DMatrix::from_fn(panel.len(), WIDTH, |row, lane| f64::from(panel[row].0[lane]))
    }

    fn solve(system: &System, b: &[Row]) -> Result<Vec<Row>, Error> {
        let mut solution = Solution::default();
        solution.reset(system);
        system.solve(b, &mut solution, TOLERANCE).map(|()| solution.x)
    }

    /// A mixture is solved by relaxation; a single network with few labels needs conjugate gradients.
    #[test]
    fn every_column_meets_the_tolerance_in_both_forms() {
        let example = Example::new(3);
        let proteins = example.networks.proteins();
        let b: Vec<Row> =
            (0..proteins).map(|i| Row::from_fn(|lane| f32::from(lane > 0 && i % (lane + 30) == 3))).collect();
        for (weights, every) in [([0.4, 0.3, 0.3], 2), ([1.0, 0.0, 0.0], 9)] {
            let trained: Vec<bool> = (0..proteins).map(|protein| protein % every == 0).collect();
            let linked = example.networks.linked(&weights, &trained);
            let clamp: Vec<f32> =
                trained.iter().zip(linked).map(|(&t, linked)| f32::from(t || !linked)).collect();
            let h =
                DMatrix::from_fn(proteins, proteins, |i, j| if i == j { f64::from(clamp[i]) } else { 0.0 });
            let laplacian = DMatrix::identity(proteins, proteins) - example.dense_composite(&weights);
            for (form, shift, matrix) in
                [(Form::Plain, 1.0, &h + &laplacian), (Form::Squared, 0.0, &h + &laplacian * &laplacian)]
            {
                let diagonal = clamp.iter().map(|clamp| clamp + shift).collect();
                let x =
                    solve(&System::new(form, example.networks.composite(&weights), diagonal), &b).unwrap();
                let residual = to_dense(&b) - matrix * to_dense(&x);
                for lane in 0..WIDTH {
                    let (left, size) = (residual.column(lane).norm(), to_dense(&b).column(lane).norm());
                    assert!(left <= 1.5e-4 * size, "{form:?} {weights:?} column {lane}: {left} of {size}");
                }
            }
        }
    }

    #[test]
    fn a_solve_that_does_not_converge_is_an_error() {
        let networks = Networks::new(&[network(400, (0..399).map(|at| (at, at + 1, 1.0)))]);
        let clamp = (0..400).map(|protein| f32::from(protein == 0)).collect();
        let mut b = vec![Row::ZERO; 400];
        b[399].0[0] = 1.0;
        let result = solve(&System::new(Form::Squared, networks.composite(&[1.0]), clamp), &b);
        assert!(matches!(result, Err(Error::NotConverged { .. })), "{:?}", result.map(|_| ()));
    }
}
