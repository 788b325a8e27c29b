//! For each pair of networks, the inner product of their rows, summed over proteins.
//!
//! With hundreds of networks this is most of MNet's work. A protein that few networks have adds just its own
//! pairs. The others are added in batches, as a dense product that passes over the M x M sums once a batch.

use pulp::{Arch, Simd, WithSimd};

use crate::kernel::Row;

/// The M x M sums are kept narrow, to stay in the cache.
const LANES: usize = 8;
/// Proteins in a batch.
const BATCH: usize = 16;
/// A square of this many networks by as many is summed in registers.
const SQUARE: usize = 3;
/// With fewer networks at a protein, a batch gains nothing.
const FEWEST_IN_BATCH: usize = 24;

pub(super) struct PairSums {
    networks: usize,
    /// By rows, up to the diagonal.
    lower: Vec<[f32; LANES]>,
    /// For each network, up to a whole number of squares, the rows of the waiting proteins.
    batch: Vec<[Row; BATCH]>,
    waiting: usize,
}

impl PairSums {
    pub fn new(networks: usize) -> Self {
        Self { networks, lower: vec![[0.0; LANES]; networks * networks], batch: Vec::new(), waiting: 0 }
    }

    /// Adds one protein, which has these `rows` in the networks that are `present`, ascending.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, present: &[usize], rows: &[[Row; N]]) {
        // A batch does a pair about twice as fast, but does all pairs.
        if present.len() >= FEWEST_IN_BATCH && 2 * present.len().pow(2) >= self.networks.pow(2) {
            return (0..N).for_each(|panel| self.add_to_batch(present, rows.iter().map(|rows| rows[panel])));
        }
        for (at, (&m, &row)) in present.iter().zip(rows).enumerate() {
            for (&k, other) in present[..=at].iter().zip(rows) {
                let mut product = row[0] * other[0];
                for panel in 1..N {
                    product += row[panel] * other[panel];
                }
                let (sum, folded) = (&mut self.lower[m * self.networks + k], product.folded::<LANES>());
                *sum = std::array::from_fn(|lane| sum[lane] + folded[lane]);
            }
        }
    }

    /// The sums by rows, with zeros past the diagonal.
    pub fn finish(mut self) -> impl Iterator<Item = f64> {
        self.flush();
        self.lower.into_iter().map(|sum| sum.into_iter().map(f64::from).sum())
    }

    fn add_to_batch(&mut self, present: &[usize], rows: impl Iterator<Item = Row>) {
        self.batch.resize(self.networks.next_multiple_of(SQUARE), [Row::ZERO; BATCH]);
        present.iter().zip(rows).for_each(|(&m, row)| self.batch[m][self.waiting] = row);
        self.waiting += 1;
        if self.waiting == BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if std::mem::take(&mut self.waiting) > 0 {
            Arch::new().dispatch(AddBatch(self));
            self.batch.clear();
        }
    }
}

struct AddBatch<'a>(&'a mut PairSums);

impl WithSimd for AddBatch<'_> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let PairSums { networks, lower, batch, .. } = self.0;
        let groups = batch.as_chunks::<SQUARE>().0;
        for (down, left) in groups.iter().enumerate() {
            for (across, right) in groups[..=down].iter().enumerate() {
                let sums = square(simd, left, right);
                for (m, sums) in (down * SQUARE..*networks).zip(sums) {
                    for (k, sum) in (across * SQUARE..=m).zip(sums) {
                        lower[m * *networks + k][0] += simd.reduce_sum_f32s(sum);
                    }
                }
            }
        }
    }
}

/// The inner product of each of `left` with each of `right`, still spread over a vector's lanes.
#[inline(always)]
fn square<S: Simd>(
    simd: S,
    left: &[[Row; BATCH]; SQUARE],
    right: &[[Row; BATCH]; SQUARE],
) -> [[S::f32s; SQUARE]; SQUARE] {
    let mut sums = [[simd.splat_f32s(0.0); SQUARE]; SQUARE];
    for protein in 0..BATCH {
        for part in 0..crate::kernel::WIDTH / S::F32_LANES {
            for (sums, left) in sums.iter_mut().zip(left) {
                let a = S::as_simd_f32s(&left[protein].0).0[part];
                for (sum, right) in sums.iter_mut().zip(right) {
                    *sum = simd.mul_add_e_f32s(a, S::as_simd_f32s(&right[protein].0).0[part], *sum);
                }
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn proteins_in_few_and_in_most_networks_give_the_plain_sums() {
        const NETWORKS: usize = 41;
        let mut random = mnet_learn::generator(1, "test");
        let (mut sums, mut expected) = (PairSums::new(NETWORKS), vec![0.0; NETWORKS * NETWORKS]);
        for share in [0.1, 0.9, 1.0].into_iter().cycle().take(59) {
            let present: Vec<usize> = (0..NETWORKS).filter(|_| random.random_bool(share)).collect();
            let rows: Vec<Row> =
                present.iter().map(|_| Row::from_fn(|_| random.random_range(-1.0..1.0))).collect();
            sums.add::<1>(&present, rows.as_chunks().0);
            for (&m, &row) in present.iter().zip(&rows) {
                for (&k, &other) in present.iter().zip(&rows).filter(|&(&k, _)| k <= m) {
                    expected[m * NETWORKS + k] += (row * other).total();
                }
            }
        }
        assert!(sums.waiting > 0, "the last batch should be short");
        crate::testing::assert_close(&sums.finish().collect::<Vec<_>>(), &expected, 1e-3);
    }
}
