//! How each network agrees with F.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::Panel;
use crate::Networks;
use crate::kernel::{Row, multiply_each};

/// Single-precision sums are moved into double-precision ones after this many proteins.
const PROTEINS_PER_SUM: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Mu,
    MuAndTheta,
}

pub(crate) struct Traces {
    /// <F, W_m F>
    pub mu: DVector<f64>,
    /// <W_m F, W_k F>, or empty if not wanted.
    pub theta: DMatrix<f64>,
}

impl Traces {
    pub fn new(networks: &Networks, panels: &[Panel], wanted: Wanted) -> Self {
        let each: Vec<Self> =
            panels.par_iter().map(|panel| Self::of_panel(networks, &panel.solution.x, wanted)).collect();
        // Summed in order, so that the thread count changes nothing.
        let add = |a: Self, b: Self| Self { mu: a.mu + b.mu, theta: a.theta + b.theta };
        each.into_iter().fold(Self::zero(networks, wanted), add)
    }

    fn zero(networks: &Networks, wanted: Wanted) -> Self {
        let side = if wanted == Wanted::MuAndTheta { networks.count() } else { 0 };
        Self { mu: DVector::zeros(networks.count()), theta: DMatrix::zeros(side, side) }
    }

    fn of_panel(networks: &Networks, f: &[Row], wanted: Wanted) -> Self {
        let mut traces = Self::zero(networks, wanted);
        let side = traces.theta.nrows();
        let (mut mu, mut lower) = (vec![Row::ZERO; networks.count()], vec![[0.0f32; LANES]; side * side]);
        for first in (0..f.len()).step_by(PROTEINS_PER_SUM) {
            multiply_each(
                networks.matrices(),
                first..f.len().min(first + PROTEINS_PER_SUM),
                f,
                #[inline(always)]
                |protein, present, products| {
                    for (at, (&m, &product)) in present.iter().zip(products).enumerate() {
                        mu[m] += product * f[protein];
                        if side > 0 {
                            for (&k, &other) in present[..=at].iter().zip(products) {
                                add_folded(&mut lower[m * side + k], product * other);
                            }
                        }
                    }
                },
            );
            for (total, sum) in traces.mu.iter_mut().zip(&mut mu) {
                *total += std::mem::replace(sum, Row::ZERO).total();
            }
            for (total, sum) in traces.theta.iter_mut().zip(&mut lower) {
                *total += std::mem::take(sum).into_iter().map(f64::from).sum::<f64>();
            }
        }
        // Column-major storage has put the sums above the diagonal.
        traces.theta.fill_lower_triangle_with_upper_triangle();
        traces
    }
}

/// The M x M sums are kept narrow, to stay in the cache.
const LANES: usize = 8;

#[inline(always)]
fn add_folded(sum: &mut [f32; LANES], row: Row) {
    let folded = row.folded::<LANES>();
    *sum = std::array::from_fn(|lane| sum[lane] + folded[lane]);
}
