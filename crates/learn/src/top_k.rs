//! The k highest of a stream of scores.

/// Keeps the `k` highest scores offered, ties going to the lower index, whatever the order of offers.
#[derive(Clone, Debug)]
pub struct TopK<I = u32> {
    k: usize,
    kept: Vec<(I, f32)>,
    /// Scores below this cannot be among the best.
    floor: f32,
}

impl<I: Ord> TopK<I> {
    pub fn new(k: usize) -> Self {
        Self { k, kept: Vec::new(), floor: f32::NEG_INFINITY }
    }

    /// No lower score can be among the best.
    pub fn floor(&self) -> f32 {
        self.floor
    }

    /// Whether `score` could still be among the best: a cheap test to put before a costly one.
    #[inline]
    pub fn admits(&self, score: f32) -> bool {
        score >= self.floor
    }

    #[inline]
    pub fn offer(&mut self, index: I, score: f32) {
        if self.admits(score) {
            // Adding zero turns -0 into 0, so that the two tie.
            self.kept.push((index, score + 0.0));
            if self.kept.len() / 2 > self.k {
                self.floor = self.kept.select_nth_unstable_by(self.k, best_first).1.1;
                self.kept.truncate(self.k);
            }
        }
    }

    /// The indices and scores, best first.
    pub fn ranked(mut self) -> Vec<(I, f32)> {
        self.kept.sort_unstable_by(best_first);
        self.kept.truncate(self.k);
        self.kept
    }
}

/// The places of `values` from the highest down, ties in their own order and NaN last.
pub fn highest_first(values: impl Iterator<Item = f64>) -> Vec<usize> {
    let mut order: Vec<(usize, f64)> = values.map(|value| value.max(f64::NEG_INFINITY)).enumerate().collect();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    order.into_iter().map(|(at, _)| at).collect()
}

fn best_first<I: Ord>(a: &(I, f32), b: &(I, f32)) -> std::cmp::Ordering {
    b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn missing_values_sort_last() {
        assert_eq!(highest_first([f64::NAN, 0.0, 2.0, 0.0].into_iter()), [2, 1, 3, 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn agrees_with_a_stable_sort(scores in prop::collection::vec(-4i8..4, 0..80), k in 0usize..12) {
            let mut all: Vec<(u32, f32)> = (0..).zip(scores.iter().map(|&score| f32::from(score))).collect();
            let mut best = TopK::new(k);
            all.iter().rev().for_each(|&(index, score)| best.offer(index, score));
            all.sort_by_key(|&(_, score)| -(score as i32));
            all.truncate(k);
            prop_assert_eq!(best.ranked(), all);
        }
    }
}
