//! Double precision, for systems in which a small residual does not mean a small error.
//!
//! Unlabelled proteins that hang weakly on the rest give the matrix an eigenvalue near 0. The time that a random
//! walk takes from them to a labelled protein measures it. Such clusters are inverted directly, as blocks of
//! the preconditioner, and the tolerance is tightened for any that is too large for that.

use mnet_learn::vectorised;
use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};

use super::approximate_inverse::ApproximateInverse;
use super::matrix::{Form, Matrix};
use crate::Error;
use crate::kernel::{Row, WIDTH};
use crate::tiled::Tiled;

/// Up to this hitting time, single precision is enough.
const WELL_CONDITIONED: f64 = 20.0;
/// Proteins with a longer hitting time go into blocks.
const REMOTE: f64 = 5.0;
/// Beyond this hitting time, the rounding of the edges' weights decides the scores.
const UNRESOLVED: f64 = 1e5;
/// Larger than that rounding, so that the hitting times are always finite.
const SHIFT: f64 = 1e-6;
const LARGEST_BLOCK: usize = 400;
const MAX_STEPS: usize = 20_000;

/// What a solve in double precision needs beside the matrix.
#[derive(Debug)]
pub(super) struct Preconditioner {
    /// The matrix's D, but that it holds the unresolved proteins at 0.
    diagonal: Vec<f64>,
    /// Of the matrix with the blocks' proteins held too, since it is too rough for their small eigenvalues.
    inverse: ApproximateInverse,
    /// Each cluster's proteins, and the inverse of its part of the matrix.
    blocks: Vec<(Vec<usize>, DMatrix<f64>)>,
    /// They count as cut off, and score 0.
    unresolved: Vec<usize>,
    /// The longest hitting time outside the blocks.
    hitting_time: f64,
}

impl Preconditioner {
    /// `None` if single precision is enough. W's eigenvalues must be at most 1, or there are no hitting times.
    pub fn if_needed(matrix: Matrix) -> Option<Self> {
        let times = hitting_times(matrix);
        times.iter().any(|&time| time > WELL_CONDITIONED).then(|| Self::with_blocks(matrix, &times))
    }

    /// For any W.
    pub fn without_blocks(matrix: Matrix) -> Self {
        Self::with_blocks(matrix, &vec![0.0; matrix.diagonal.len()])
    }

    fn with_blocks(matrix: Matrix, times: &[f64]) -> Self {
        let mut diagonal: Vec<f64> = matrix.diagonal.iter().map(|&d| d.into()).collect();
        let (mut blocks, mut unresolved, mut hitting_time) = (Vec::new(), Vec::new(), REMOTE);
        let on_diagonal: Vec<f64> = (0..times.len()).map(|protein| matrix.on_diagonal(protein)).collect();
        let mut zeros = vec![0.0; times.len()];
        for cluster in remote_clusters(matrix.composite, times) {
            let longest = cluster.iter().map(|&protein| times[protein]).fold(0.0, f64::max);
            let mut factor = || matrix.part(&cluster, &on_diagonal, &mut zeros).cholesky();
            if longest > UNRESOLVED {
                cluster.iter().for_each(|&protein| diagonal[protein] += 1.0);
                unresolved.extend(cluster);
            } else if let Some(factor) = (cluster.len() <= LARGEST_BLOCK).then(&mut factor).flatten() {
                blocks.push((cluster, factor.inverse()));
            } else {
                hitting_time = hitting_time.max(longest);
            }
        }
        let mut held = matrix.diagonal.to_vec();
        blocks.iter().flat_map(|block| &block.0).chain(&unresolved).for_each(|&protein| held[protein] += 1.0);
        let inverse = ApproximateInverse::new(Matrix { diagonal: &held, ..matrix });
        Self { diagonal, inverse, blocks, unresolved, hitting_time }
    }

    /// Sets `x` to the solution, with a relative error near `tolerance`.
    pub fn solve(&self, matrix: Matrix, b: &[Row], x: &mut [Row], tolerance: f32) -> Result<(), Error> {
        let mut b: Vec<[f64; WIDTH]> = b.iter().map(|row| row.0.map(f64::from)).collect();
        self.unresolved.iter().for_each(|&protein| b[protein] = [0.0; WIDTH]);
        let (mut u, mut half_way) = (b.clone(), b.clone());
        let apply = |p: &[[f64; WIDTH]], q: &mut [[f64; WIDTH]]| match matrix.form {
            Form::Plain => subtract_product(matrix.composite, |i| Some(self.diagonal[i]), p, q),
            Form::Squared => {
                subtract_product(matrix.composite, |_| Some(1.0), p, &mut u);
                subtract_product(matrix.composite, |_| Some(1.0), &u, q);
                for ((q, p), &d) in q.iter_mut().zip(p).zip(&self.diagonal) {
                    q.iter_mut().zip(p).for_each(|(q, p)| *q += d * p);
                }
            }
        };
        let tolerance = f64::from(tolerance) / self.hitting_time;
        let (solved, outcome) =
            conjugate_gradients(b, apply, |r, z| self.apply(r, z, &mut half_way), tolerance);
        x.iter_mut().zip(solved).for_each(|(x, row)| x.0 = row.map(|value| value as f32));
        self.unresolved.iter().for_each(|&protein| x[protein] = Row::ZERO);
        outcome
    }

    fn apply(&self, r: &[[f64; WIDTH]], z: &mut [[f64; WIDTH]], half_way: &mut [[f64; WIDTH]]) {
        // The two signs cancel.
        subtract_product(&self.inverse.lower, |_| Some(0.0), r, half_way);
        subtract_product(&self.inverse.upper, |_| Some(0.0), half_way, z);
        for (cluster, inverse) in &self.blocks {
            let [gathered, mut solved] =
                [r, z].map(|rows| cluster.iter().map(|&protein| rows[protein]).collect::<Vec<_>>());
            let gathered = DMatrixView::from_slice(gathered.as_flattened(), WIDTH, cluster.len());
            DMatrixViewMut::from_slice(solved.as_flattened_mut(), WIDTH, cluster.len())
                .gemm(1.0, &gathered, inverse, 1.0);
            cluster.iter().zip(solved).for_each(|(&protein, row)| z[protein] = row);
        }
    }
}

/// For each protein, about how many steps a walk from it takes until a label absorbs it.
fn hitting_times(Matrix { form, composite, diagonal }: Matrix) -> Vec<f64> {
    let kept = |protein: usize| match form {
        Form::Plain => Some(f64::from(diagonal[protein])),
        Form::Squared => (diagonal[protein] == 0.0).then_some(1.0),
    };
    let solve = |b: &[[f64; 1]]| {
        let b = (0..b.len()).map(|i| [b[i][0] * kept(i).unwrap_or(0.0)]).collect();
        let shifted = |i| kept(i).map(|d| d * (1.0 + SHIFT));
        let jacobi = |r: &[[f64; 1]], z: &mut [[f64; 1]]| {
            (0..r.len()).for_each(|i| z[i] = [kept(i).map_or(0.0, |d| r[i][0] / d)]);
        };
        // Where this fails the times are far past every threshold, which is all that matters.
        conjugate_gradients(b, |p, q| subtract_product(composite, shifted, p, q), jacobi, 1e-3).0
    };
    let once = solve(&vec![[1.0]; diagonal.len()]);
    // The first solution overstates a hub's time, and the ratio that of a remote cluster's neighbours.
    if once.iter().all(|&[time]| time <= WELL_CONDITIONED) {
        return once.into_flattened();
    }
    let twice = solve(&once);
    once.iter().zip(twice).map(|(&[once], [twice])| once.min(twice / once)).collect()
}

/// The connected sets of remote proteins.
fn remote_clusters(composite: &Tiled, times: &[f64]) -> Vec<Vec<usize>> {
    let mut waiting: Vec<bool> = times.iter().map(|&time| time > REMOTE).collect();
    let mut clusters = Vec::new();
    for first in 0..times.len() {
        if std::mem::take(&mut waiting[first]) {
            let (mut cluster, mut visited) = (vec![first], 0);
            while let Some(&protein) = cluster.get(visited) {
                let neighbours = composite.row_entries(protein).map(|(other, _)| other);
                cluster.extend(neighbours.filter(|&other| std::mem::take(&mut waiting[other])));
                visited += 1;
            }
            clusters.push(cluster);
        }
    }
    clusters
}

/// Sets q to (D - W)p, and to 0 in the rows that have no `diagonal`.
fn subtract_product<const N: usize>(
    w: &Tiled,
    diagonal: impl Fn(usize) -> Option<f64>,
    p: &[[f64; N]],
    q: &mut [[f64; N]],
) {
    mnet_interrupt::checkpoint();
    vectorised!({
        for (i, q) in q.iter_mut().enumerate() {
            let mut sum = [0.0; N];
            if let Some(d) = diagonal(i) {
                (0..N).for_each(|lane| sum[lane] = d * p[i][lane]);
                for (first, columns, weights) in w.row_tiles(i) {
                    for (&j, &weight) in columns.iter().zip(weights) {
                        let row = &p[first + j as usize];
                        for lane in 0..N {
                            sum[lane] -= f64::from(weight) * row[lane];
                        }
                    }
                }
            }
            *q = sum;
        }
    });
}

/// Solves for each column of `b`, until both the residual and the preconditioned one have met `tolerance`.
fn conjugate_gradients<const N: usize>(
    b: Vec<[f64; N]>,
    mut apply: impl FnMut(&[[f64; N]], &mut [[f64; N]]),
    mut precondition: impl FnMut(&[[f64; N]], &mut [[f64; N]]),
    tolerance: f64,
) -> (Vec<[f64; N]>, Result<(), Error>) {
    let (bb, mut r) = (dot(&b, &b), b);
    let [mut x, mut p, mut q] = [(); 3].map(|()| vec![[0.0; N]; r.len()]);
    let (mut previous, mut open, mut worst) = ([f64::INFINITY; N], bb.map(|bb| bb > 0.0), 0.0);
    for _ in 0..MAX_STEPS {
        precondition(&r, &mut q);
        let (rr, rz, zz, xx) = (dot(&r, &r), dot(&r, &q), dot(&q, &q), dot(&x, &x));
        // A large solution is wanted to a share of its own size, which is all that rounding allows.
        let left: [f64; N] =
            std::array::from_fn(|n| (rr[n] / bb[n]).max(zz[n] / (bb[n] + 1e-4 * xx[n])).sqrt());
        (0..N).for_each(|n| open[n] &= left[n] > tolerance || left[n].is_nan());
        if open == [false; N] {
            return (x, Ok(()));
        }
        worst = left.into_iter().fold(0.0, f64::max);
        let if_open =
            |a: [f64; N], b: [f64; N]| std::array::from_fn(|n| if open[n] { a[n] / b[n] } else { 0.0 });
        combine(&mut p, if_open(rz, previous), &q, [1.0; N]);
        apply(&p, &mut q);
        let step = if_open(rz, dot(&p, &q));
        combine(&mut x, [1.0; N], &p, step);
        combine(&mut r, [1.0; N], &q, step.map(|step| -step));
        previous = rz;
    }
    (x, Err(Error::NotConverged { steps: MAX_STEPS, residual: worst as f32, tolerance: tolerance as f32 }))
}

fn dot<const N: usize>(a: &[[f64; N]], b: &[[f64; N]]) -> [f64; N] {
    vectorised!({
        let mut sums = [0.0; N];
        for (a, b) in a.iter().zip(b) {
            for lane in 0..N {
                sums[lane] += a[lane] * b[lane];
            }
        }
        sums
    })
}

/// Sets y to `kept` y + `added` x, column by column.
fn combine<const N: usize>(y: &mut [[f64; N]], kept: [f64; N], x: &[[f64; N]], added: [f64; N]) {
    vectorised!({
        for (y, x) in y.iter_mut().zip(x) {
            for lane in 0..N {
                y[lane] = kept[lane] * y[lane] + added[lane] * x[lane];
            }
        }
    });
}
