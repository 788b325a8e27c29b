//! Sweeps of the squared form for systems whose panels outgrow the cache.
//!
//! Reading the neighbours' rows is then the whole cost, so those are held as [`HalfRow`]s.

use mnet_learn::vectorised;

use super::half_sweep::half_sweep;
use super::relaxation::{OMEGA, pair_step, sweep_until};
use super::smooth_mode::SmoothMode;
use super::{Solution, System};
use crate::half_row::{HalfRow, rounded};
use crate::huge_pages;
use crate::kernel::{Row, WIDTH};

/// Memory that is kept from solve to solve.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// What each protein shows its neighbours.
    shown: Vec<[HalfRow; 2]>,
    /// W times the pairs, as each protein has seen them so far.
    seen: Vec<[Row; 2]>,
}

impl System {
    /// Relaxes a `solution` that is zero, to full precision.
    ///
    /// A protein shows only its last step, which each neighbour reads exactly once and adds to what it has seen.
    /// The step is rounded before it is taken, so nothing is lost.
    pub(super) fn relax_by_steps(&self, b: &[Row], solution: &mut Solution, goal: Row) -> [bool; WIDTH] {
        let Solution { pairs, large: Scratch { shown, seen }, .. } = solution;
        shown.clear();
        huge_pages::resize(shown, b.len(), [HalfRow::ZERO; 2]);
        seen.clear();
        huge_pages::resize(seen, b.len(), [Row::ZERO; 2]);
        let mode = self.smooth_mode.get_or_init(|| SmoothMode::new(&self.composite, &self.diagonal));
        let (mut excess, mut is_first) = (mode.excess_at_zero(b), true);
        // Few proteins have a right-hand side, so their first steps reach their neighbours for next to nothing.
        vectorised!({
            for (i, &b) in b.iter().enumerate().filter(|(_, b)| !b.is_zero()) {
                let step = pair_step([Row::ZERO; 2], [Row::ZERO; 2], b, self.diagonal[i]);
                pairs[i] = step;
                mode.add_step(&mut excess, i, step, self.diagonal[i]);
                for (j, weight) in self.composite.row_entries(i) {
                    seen[j] = [seen[j][0] + step[0] * weight, seen[j][1] + step[1] * weight];
                }
            }
        });
        // The smooth mode is what over-relaxation would be for.
        sweep_until(goal, 1.0, |omega| {
            let shift = mode.take_shift(&mut excess, omega);
            let mut steps = Row::ZERO;
            half_sweep(
                &self.composite,
                shown,
                seen,
                std::mem::take(&mut is_first),
                #[inline(always)]
                |i, seen| {
                    let (pair, (v, wv)) = (&mut pairs[i], mode.at(i));
                    for half in 0..2 {
                        pair[half] += shift[half] * v;
                        seen[half] += shift[half] * wv;
                    }
                    let [dx, du] = pair_step(*pair, *seen, b[i], self.diagonal[i]);
                    steps += dx * dx + du * du;
                    let taken = [rounded(dx * omega), rounded(du * omega)];
                    *pair = [pair[0] + taken[0], pair[1] + taken[1]];
                    mode.add_step(&mut excess, i, taken, self.diagonal[i]);
                    [HalfRow::of(taken[0]), HalfRow::of(taken[1])]
                },
            );
            steps
        })
    }

    /// Relaxes any `solution`, with each protein showing its pair rounded.
    pub(super) fn relax_roughly(&self, b: &[Row], solution: &mut Solution, goal: Row) -> [bool; WIDTH] {
        let Solution { pairs, large: Scratch { shown, seen }, .. } = solution;
        huge_pages::resize(seen, b.len(), [Row::ZERO; 2]);
        huge_pages::resize(shown, b.len(), [HalfRow::ZERO; 2]);
        vectorised!({
            for ((shown, seen), &[x, u]) in shown.iter_mut().zip(&mut *seen).zip(&*pairs) {
                (*shown, *seen) = ([HalfRow::of(x), HalfRow::of(u)], [Row::ZERO; 2]);
            }
        });
        sweep_until(goal, OMEGA, |omega| {
            let mut steps = Row::ZERO;
            half_sweep(
                &self.composite,
                shown,
                seen,
                false,
                #[inline(always)]
                |i, seen| {
                    let step =
                        pair_step(pairs[i], std::mem::replace(seen, [Row::ZERO; 2]), b[i], self.diagonal[i]);
                    for half in 0..2 {
                        steps += step[half] * step[half];
                        pairs[i][half] += step[half] * omega;
                    }
                    [HalfRow::of(pairs[i][0]), HalfRow::of(pairs[i][1])]
                },
            );
            steps
        })
    }
}
