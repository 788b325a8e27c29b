//! How each network agrees with F.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::pair_sums::PairSums;
use super::rounds::Panel;
use crate::Networks;
use crate::kernel::{Gathered, Row, multiply_each};
use crate::system::Solution;

/// Single-precision sums are moved into double-precision ones after this many proteins.
const PROTEINS_PER_SUM: usize = 512;
const SUM_BYTES_AT_ONCE: usize = 32 << 20;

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
        // Threads share a panel, and so the cache. Only a few parts are held at once, as each has M x M sums.
        let firsts: Vec<usize> = (0..networks.proteins()).step_by(PROTEINS_PER_SUM).collect();
        let at_once = (SUM_BYTES_AT_ONCE / (size_of::<f64>() * networks.count().pow(2)))
            .max(rayon::current_num_threads());
        let mut total = Self::zero(networks, wanted);
        let waves =
            panels.iter().flat_map(|panel| firsts.chunks(at_once).map(|firsts| (&panel.solution, firsts)));
        for (Solution { x, rounded, .. }, firsts) in waves {
            let each = firsts.par_iter().map(|&first| match rounded[..] {
                [] => Self::of_part(networks, x, x, first, wanted),
                _ => Self::of_part(networks, x, rounded, first, wanted),
            });
            // Summed in order, so that the thread count changes nothing.
            for part in each.collect::<Vec<Self>>() {
                total.mu += part.mu;
                total.theta += part.theta;
            }
        }
        // Column-major storage has put the sums above the diagonal.
        total.theta.fill_lower_triangle_with_upper_triangle();
        total
    }

    fn zero(networks: &Networks, wanted: Wanted) -> Self {
        let side = if wanted == Wanted::MuAndTheta { networks.count() } else { 0 };
        Self { mu: DVector::zeros(networks.count()), theta: DMatrix::zeros(side, side) }
    }

    /// The share of the proteins from `first` on, with only one triangle of theta. The products `read` F in either form.
    fn of_part(networks: &Networks, f: &[Row], read: &[impl Gathered], first: usize, wanted: Wanted) -> Self {
        let mut traces = Self::zero(networks, wanted);
        let (mut mu, mut pairs) = (vec![Row::ZERO; networks.count()], PairSums::new(traces.theta.nrows()));
        multiply_each(
            networks.matrices(),
            first..f.len().min(first + PROTEINS_PER_SUM),
            read,
            #[inline(always)]
            |protein, present, products| {
                for (&m, &product) in present.iter().zip(products) {
                    mu[m] += product * f[protein];
                }
                if wanted == Wanted::MuAndTheta {
                    pairs.add(present, products);
                }
            },
        );
        traces.mu.iter_mut().zip(mu).for_each(|(total, sum)| *total = sum.total());
        traces.theta.iter_mut().zip(pairs.finish()).for_each(|(total, sum)| *total = sum);
        traces
    }
}
