//! How each network agrees with F.

use mnet_learn::vectorised;
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::pair_sums::PairSums;
use super::rounds::Panel;
use crate::half_row::HalfRow;
use crate::kernel::{Row, multiply_each};
use crate::{Networks, huge_pages};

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
        let mut total = Self::zero(networks, wanted);
        // Two panels at once share the cost of reading the networks.
        let (pairs, rest) = panels.as_chunks::<2>();
        pairs.iter().for_each(|pair| total.add(networks, pair, wanted));
        rest.as_chunks::<1>().0.iter().for_each(|last| total.add(networks, last, wanted));
        // Column-major storage has put the sums above the diagonal.
        total.theta.fill_lower_triangle_with_upper_triangle();
        total
    }

    fn zero(networks: &Networks, wanted: Wanted) -> Self {
        let side = if wanted == Wanted::MuAndTheta { networks.count() } else { 0 };
        Self { mu: DVector::zeros(networks.count()), theta: DMatrix::zeros(side, side) }
    }

    /// F is read in half precision, whose errors average out over the proteins and the columns.
    fn add<const N: usize>(&mut self, networks: &Networks, panels: &[Panel; N], wanted: Wanted) {
        let mut read = Vec::new();
        huge_pages::resize(&mut read, networks.proteins(), [HalfRow::ZERO; N]);
        vectorised!({
            for (protein, read) in read.iter_mut().enumerate() {
                for at in 0..N {
                    read[at] = HalfRow::of(panels[at].solution.x[protein]);
                }
            }
        });
        // Threads share the panels, and so the cache. Only a few parts are held at once, as each has M x M sums.
        let firsts: Vec<usize> = (0..networks.proteins()).step_by(PROTEINS_PER_SUM).collect();
        let at_once = (SUM_BYTES_AT_ONCE / (size_of::<f64>() * networks.count().pow(2)))
            .max(rayon::current_num_threads());
        for firsts in firsts.chunks(at_once) {
            let parts = firsts.par_iter().map(|&first| Self::of_part(networks, panels, &read, first, wanted));
            // Summed in order, so that the thread count changes nothing.
            for part in parts.collect::<Vec<Self>>() {
                self.mu += part.mu;
                self.theta += part.theta;
            }
        }
    }

    /// The share of the proteins from `first` on, with only one triangle of theta.
    fn of_part<const N: usize>(
        networks: &Networks,
        panels: &[Panel; N],
        read: &[[HalfRow; N]],
        first: usize,
        wanted: Wanted,
    ) -> Self {
        let mut traces = Self::zero(networks, wanted);
        let (mut mu, mut pairs) = (vec![Row::ZERO; networks.count()], PairSums::new(traces.theta.nrows()));
        multiply_each(
            networks.matrices(),
            first..read.len().min(first + PROTEINS_PER_SUM),
            read,
            #[inline(always)]
            |protein, present, products| {
                for (&m, products) in present.iter().zip(products) {
                    for at in 0..N {
                        mu[m] += products[at] * panels[at].solution.x[protein];
                    }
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
