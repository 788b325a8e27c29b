//! The linear systems that propagate labels, solved a panel at a time.
//!
//! Relaxation sweeps come first: on a mixture of networks they need half the products of conjugate gradients.
//! A column on which they slow down, as on a single network, is finished by conjugate gradients. Each column
//! stops on its own, so its result does not depend on which others share its panel.

mod gradients;
mod half_sweep;
mod large;
mod relaxation;
mod smooth_mode;

use std::sync::OnceLock;

use mnet_learn::vectorised;

use self::smooth_mode::SmoothMode;
use crate::Error;
use crate::half_row::HalfRow;
use crate::kernel::{Row, WIDTH};
use crate::tiled::Tiled;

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
    composite: Tiled,
    diagonal: Vec<f32>,
    smooth_mode: OnceLock<SmoothMode>,
}

/// A solution in the making. Solving again goes on from where it stands.
#[derive(Debug, Default)]
pub(crate) struct Solution {
    pub x: Vec<Row>,
    /// For the squared form, each row of x beside that of (I - W)x.
    pairs: Vec<[Row; 2]>,
    /// `x` in half the memory, if it was solved so roughly that this will do. Otherwise empty.
    pub rounded: Vec<HalfRow>,
    large: large::Scratch,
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
    pub fn new(form: Form, composite: impl Into<Tiled>, diagonal: Vec<f32>) -> Self {
        Self { form, composite: composite.into(), diagonal, smooth_mode: OnceLock::new() }
    }

    /// Brings each column of `solution` to the relative residual `tolerance`.
    pub fn solve(&self, b: &[Row], solution: &mut Solution, tolerance: f32) -> Result<(), Error> {
        solution.rounded.clear();
        self.solve_by(b, solution, tolerance, |solution, goal| {
            if self.is_large() && solution.pairs.as_flattened().iter().all(Row::is_zero) {
                self.relax_by_steps(b, solution, goal)
            } else {
                self.relax(b, solution, goal)
            }
        })
    }

    /// The same where errors of 0.4% in each value do no harm as long as they average out.
    pub fn solve_roughly(&self, b: &[Row], solution: &mut Solution, tolerance: f32) -> Result<(), Error> {
        if !self.is_large() {
            return self.solve(b, solution, tolerance);
        }
        self.solve_by(b, solution, tolerance, |solution, goal| self.relax_roughly(b, solution, goal))?;
        crate::huge_pages::resize(&mut solution.rounded, b.len(), HalfRow::ZERO);
        vectorised!({
            for (rounded, &row) in solution.rounded.iter_mut().zip(&solution.x) {
                *rounded = HalfRow::of(row);
            }
        });
        Ok(())
    }

    /// Whether the sweeps of [`large`] apply.
    fn is_large(&self) -> bool {
        self.form == Form::Squared && self.composite.outgrows_cache()
    }

    fn solve_by(
        &self,
        b: &[Row],
        solution: &mut Solution,
        tolerance: f32,
        relax: impl FnOnce(&mut Solution, Row) -> [bool; WIDTH],
    ) -> Result<(), Error> {
        let goal = squared_norms(b) * tolerance.powi(2);
        let unfinished = relax(solution, goal);
        solution.x.iter_mut().zip(&solution.pairs).for_each(|(x, pair)| *x = pair[0]);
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
    vectorised!({
        let mut sums = Row::ZERO;
        for &row in panel {
            sums += row * row;
        }
        sums
    })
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

    /// The sweeps for large systems, on small ones in small tiles.
    #[test]
    fn large_systems_reach_the_same_solution_with_the_same_zeros() {
        let example = Example::new(3);
        let (problem, proteins) = (example.problem(), example.networks.proteins());
        let on_island = |i: usize| Example::ISLAND.contains(&i);
        // Column 0 is empty, and column 1 alone lies on the island.
        let is_set = |i, lane| if on_island(i) { lane == 1 } else { lane > 1 && i % (lane + 30) == 3 };
        let b: Vec<Row> = (0..proteins).map(|i| Row::from_fn(|lane| f32::from(is_set(i, lane)))).collect();
        for weights in [[0.4, 0.3, 0.3], [1.0, 0.0, 0.0]] {
            let [small, large] = [proteins, 17].map(|side| {
                let composite = Tiled::with_side(example.networks.composite(&weights), side);
                System::new(Form::Squared, composite, problem.clamp(&weights))
            });
            assert!(large.is_large() && !small.is_large());
            let (expected, found) = (to_dense(&solve(&small, &b).unwrap()), solve(&large, &b).unwrap());
            let mut rough = Solution::default();
            rough.reset(&large);
            large.solve_roughly(&b, &mut rough, 1e-3).unwrap();
            for (x, allowed) in [(to_dense(&found), 1e-3), (to_dense(&rough.x), 2e-2)] {
                for (x, expected) in x.column_iter().zip(expected.column_iter()) {
                    assert!((x - expected).norm() <= allowed * expected.norm(), "{weights:?} {allowed}");
                    assert!(x.iter().zip(expected).all(|(x, expected)| (*x == 0.0) == (*expected == 0.0)));
                }
            }
            let alone: Vec<Row> =
                b.iter().map(|row| *row * Row::from_fn(|lane| f32::from(lane == 5))).collect();
            assert_eq!(to_dense(&solve(&large, &alone).unwrap()).column(5), to_dense(&found).column(5));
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
