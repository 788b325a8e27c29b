//! The linear systems that propagate labels, solved a panel at a time.
//!
//! Gauss-Seidel sweeps come first: on a mixture of networks they need half the products of conjugate gradients.
//! A column on which they slow down, as on a single network, is finished by conjugate gradients, and a composite
//! with eigenvalues above 1, on which they diverge, gets those at once. Each column stops on its own, so its result
//! does not depend on which others share its panel. Where single precision is not enough, [`ill_conditioned`] takes
//! over.

mod approximate_inverse;
mod conjugate_gradients;
mod gauss_seidel;
mod half_sweep;
mod ill_conditioned;
mod matrix;
mod pair_sweeps;
mod smooth_mode;
mod stopping;

use std::sync::OnceLock;

use mnet_learn::vectorised;

use self::approximate_inverse::ApproximateInverse;
use self::conjugate_gradients::conjugate_gradients;
use self::ill_conditioned::Preconditioner;
pub(crate) use self::matrix::Form;
use self::matrix::Matrix;
use self::pair_sweeps::Pairs;
pub(crate) use self::pair_sweeps::Steps;
use self::smooth_mode::SmoothMode;
use crate::Error;
use crate::kernel::{Row, WIDTH};
use crate::tiled::Tiled;

/// The relative residual of every result. At 1e-3 the AUCs move by up to 0.006.
pub(crate) const TOLERANCE: f32 = 1e-4;

/// A symmetric positive definite matrix over the proteins, with what its solvers prepare when they are first needed.
#[derive(Debug)]
pub(crate) struct System {
    form: Form,
    composite: Tiled,
    diagonal: Vec<f32>,
    /// Whether W is like a random walk, which no step can make grow.
    is_diffusion: bool,
    smooth_mode: OnceLock<SmoothMode>,
    inverse: OnceLock<ApproximateInverse>,
    /// For a system with weakly attached clusters.
    with_blocks: OnceLock<Option<Preconditioner>>,
    without_blocks: OnceLock<Preconditioner>,
}

/// A solution in the making. Solving again goes on from where it stands.
#[derive(Debug, Default)]
pub(crate) struct Solution {
    pub x: Vec<Row>,
    /// Memory that any solution can use.
    pub steps: Steps,
    /// Sweeps are too slow on the systems that it is solved for, so rough solves go without them.
    pub is_slow: bool,
    pairs: Pairs,
    is_fresh: bool,
}

impl Solution {
    /// Starts from zero, in the memory at hand.
    pub fn reset(&mut self, system: &System) {
        self.x.clear();
        self.x.resize(system.diagonal.len(), Row::ZERO);
        self.pairs.forget();
        (self.is_fresh, self.is_slow) = (true, false);
    }
}

impl System {
    /// For the squared form, W's eigenvalues must be at most 1.
    pub fn new(form: Form, composite: impl Into<Tiled>, diagonal: Vec<f32>) -> Self {
        let (smooth_mode, inverse, with_blocks, without_blocks) = Default::default();
        let composite = composite.into();
        Self {
            form,
            composite,
            diagonal,
            is_diffusion: true,
            smooth_mode,
            inverse,
            with_blocks,
            without_blocks,
        }
    }

    /// The squared form of a composite whose eigenvalues may be above 1.
    pub fn of_unscaled(composite: Tiled, diagonal: Vec<f32>) -> Self {
        Self { is_diffusion: false, ..Self::new(Form::Squared, composite, diagonal) }
    }

    /// Solves for scores, whose error must be small as well as their residual.
    pub fn solve_accurately(&self, b: &[Row], solution: &mut Solution) -> Result<(), Error> {
        match self.with_blocks() {
            Some(preconditioner) => preconditioner.solve(self.matrix(), b, &mut solution.x, TOLERANCE),
            None => self.solve(b, solution, TOLERANCE),
        }
    }

    /// Brings each column of `solution` to the relative residual `tolerance`.
    pub fn solve(&self, b: &[Row], solution: &mut Solution, tolerance: f32) -> Result<(), Error> {
        let goal = squared_norms(b) * tolerance.powi(2);
        let (matrix, Solution { x, steps, pairs, is_fresh, .. }) = (self.matrix(), solution);
        let mode = || self.smooth_mode.get_or_init(|| SmoothMode::new(&self.composite, &self.diagonal));
        let unfinished = match self.form {
            _ if !self.is_diffusion => [true; WIDTH],
            Form::Plain => gauss_seidel::relax(matrix, b, x, goal),
            Form::Squared if *is_fresh => steps.relax(matrix, mode(), (b, true), x, goal),
            Form::Squared => steps.relax(matrix, mode(), (&matrix.residual(b, x), false), x, goal),
        };
        pairs.forget();
        *is_fresh = false;
        let goal = Row::from_fn(|lane| if unfinished[lane] { goal.0[lane] } else { f32::INFINITY });
        if unfinished == [false; WIDTH] || conjugate_gradients(matrix, self.inverse(), b, x, goal, None) {
            return Ok(());
        }
        self.in_double_precision().solve(matrix, b, x, tolerance)
    }

    /// The same where errors of 0.4% in each value do no harm as long as they average out.
    pub fn solve_roughly(&self, b: &[Row], solution: &mut Solution, tolerance: f32) -> Result<(), Error> {
        let (matrix, norms) = (self.matrix(), squared_norms(b));
        let (goal, finest) = (norms * tolerance.powi(2), norms * TOLERANCE.powi(2));
        let Solution { x, steps, pairs, is_fresh, is_slow } = solution;
        *is_fresh = false;
        *is_slow = *is_slow
            || [false; WIDTH]
                != match self.form {
                    _ if !self.is_diffusion => [true; WIDTH],
                    Form::Plain => gauss_seidel::relax(matrix, b, x, goal),
                    Form::Squared => pairs.relax(matrix, b, x, goal, steps),
                };
        if !*is_slow || conjugate_gradients(matrix, self.inverse(), b, x, goal, Some(finest)) {
            return Ok(());
        }
        self.in_double_precision().solve(matrix, b, x, tolerance)
    }

    /// Starts column `lane` of a fresh `solution` for the unit vector of `protein`.
    pub fn start_from_unit(&self, protein: usize, lane: usize, solution: &mut Solution) {
        if self.form == Form::Plain {
            gauss_seidel::start_from_unit(self.matrix(), protein, lane, &mut solution.x);
        }
    }

    /// Grows with the work of solving for a protein's unit vector: heavy edges pass an error to and fro.
    pub fn difficulty(&self, protein: usize) -> f64 {
        self.composite.row_squares(protein)
    }

    fn inverse(&self) -> &ApproximateInverse {
        self.inverse.get_or_init(|| ApproximateInverse::new(self.matrix()))
    }

    fn in_double_precision(&self) -> &Preconditioner {
        let without_blocks =
            || self.without_blocks.get_or_init(|| Preconditioner::without_blocks(self.matrix()));
        self.with_blocks().unwrap_or_else(without_blocks)
    }

    fn matrix(&self) -> Matrix<'_> {
        Matrix { form: self.form, composite: &self.composite, diagonal: &self.diagonal }
    }

    fn with_blocks(&self) -> Option<&Preconditioner> {
        let prepare = || self.is_diffusion.then(|| Preconditioner::if_needed(self.matrix()))?;
        self.with_blocks.get_or_init(prepare).as_ref()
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

    #[test]
    fn small_tiles_and_rough_sweeps_reach_the_same_solution_with_the_same_zeros() {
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
    fn a_solution_goes_on_from_that_of_other_weights_whatever_their_sum() {
        let example = Example::new(3);
        let (problem, proteins) = (example.problem(), example.networks.proteins());
        let b: Vec<Row> =
            (0..proteins).map(|i| Row::from_fn(|lane| f32::from(i % (lane + 30) == 3))).collect();
        let mut solution = Solution::default();
        // The last is beyond single precision.
        for weights in [[0.4, 0.3, 0.3], [0.2, 0.3, 0.4], [0.9, 1.1, 0.7], [9.0, 4.0, 7.0], [9e2, 4e2, 7e2]] {
            let (composite, clamp) = (example.networks.tiled_composite(&weights), problem.clamp(&weights));
            let w = crate::testing::dense(&composite.bands()[0][0]);
            let laplacian = example.identity() - w;
            let h =
                DMatrix::from_fn(proteins, proteins, |i, j| if i == j { f64::from(clamp[i]) } else { 0.0 });
            let system = match weights[0] {
                ..0.5 => System::new(Form::Squared, composite, clamp),
                _ => System::of_unscaled(composite, clamp),
            };
            if solution.x.is_empty() {
                solution.reset(&system);
            }
            system.solve(&b, &mut solution, TOLERANCE).unwrap();
            let expected = (h + &laplacian * &laplacian).lu().solve(&to_dense(&b)).unwrap();
            assert!((to_dense(&solution.x) - &expected).amax() < 1e-3 * expected.amax(), "{weights:?}");
        }
    }

    /// A labelled ring of 40 proteins, and after them `tail`, which hangs on protein 0 by an edge of `weight`.
    fn with_tail(tail: &[(usize, usize)], weight: f32, form: Form) -> (System, DMatrix<f64>) {
        let proteins = 41 + tail.iter().map(|edge| edge.1).max().unwrap();
        let ring = (0..39).map(|at| (at, at + 1, 1.0)).chain([(0, 39, 1.0), (0, 40, weight)]);
        let edges = ring.chain(tail.iter().map(|&(a, b)| (40 + a, 40 + b, 1.0)));
        let w = Networks::new(&[network(proteins, edges)]).composite(&[1.0]);
        let h = DMatrix::from_fn(proteins, proteins, |i, j| f64::from(i == j && i < 40));
        let laplacian = DMatrix::identity(proteins, proteins) - crate::testing::dense(&w);
        let (shift, matrix) = match form {
            Form::Plain => (1.0, h + laplacian),
            Form::Squared => (0.0, h + &laplacian * &laplacian),
        };
        (System::new(form, w, (0..proteins).map(|i| shift + f32::from(i < 40)).collect()), matrix)
    }

    /// For labels in the first columns, and for the last protein's unit vector in the others.
    fn accurate_solution(system: &System) -> (DMatrix<f64>, DMatrix<f64>) {
        let proteins = system.diagonal.len();
        let is_set = |i, lane| if lane < 8 { i < 40 && i % 8 == lane } else { i == proteins - 1 };
        let b: Vec<Row> = (0..proteins).map(|i| Row::from_fn(|lane| f32::from(is_set(i, lane)))).collect();
        let mut solution = Solution::default();
        solution.reset(system);
        system.solve_accurately(&b, &mut solution).unwrap();
        (to_dense(&b), to_dense(&solution.x))
    }

    fn clique(size: usize) -> Vec<(usize, usize)> {
        (0..size).flat_map(|b| (0..b).map(move |a| (a, b))).collect()
    }

    #[test]
    fn weakly_attached_clusters_get_the_dense_solution() {
        let chain: Vec<_> = (0..60).map(|at| (at, at + 1)).collect();
        let too_large_for_a_block: Vec<_> = (1..450).map(|leaf| (0, leaf)).collect();
        for (tail, weight) in
            [(clique(20), 0.03), (clique(5), 0.3), (chain, 1.0), (too_large_for_a_block, 0.1)]
        {
            for form in [Form::Plain, Form::Squared] {
                let (system, matrix) = with_tail(&tail, weight, form);
                let (b, found) = accurate_solution(&system);
                let expected = matrix.lu().solve(&b).unwrap();
                for (found, expected) in found.iter().zip(&expected) {
                    let allowed = 1e-3 * (1.0 + expected.abs());
                    assert!((found - expected).abs() < allowed, "{form:?} {weight}: {found} for {expected}");
                }
            }
        }
    }

    #[test]
    fn a_cluster_that_rounding_would_decide_scores_zero() {
        let (_, found) = accurate_solution(&with_tail(&clique(20), 1e-6, Form::Squared).0);
        assert!(found.rows(40, 20).iter().all(|&score| score == 0.0));
        assert!(found[(0, 0)] > 0.1);
    }
}
