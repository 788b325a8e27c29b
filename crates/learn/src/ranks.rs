//! Where the positives stand in a ranking with ties, and the metrics that follow from that.

use crate::vector::{larger, on_side};

/// With more positives than this, parting the scores beats two vectorised counts for each.
const MOST_TO_COUNT: usize = 4;

/// The places of the positive items among all scored items.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    items: usize,
    /// One for each positive, best first.
    places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Place {
    higher: usize,
    /// Counts the item itself.
    at_least: usize,
}

impl Ranking {
    /// Ranks the items at the distinct indices `positives`. No score may be NaN.
    pub fn new(scores: &[f32], positives: &[u32]) -> Self {
        Self::within(scores, positives.iter().map(|&item| scores[item as usize]).collect())
    }

    /// Places all the positives, by their `own` scores, among a part of the items. [`join`](Self::join) the parts.
    pub fn within(scores: &[f32], mut own: Vec<f32>) -> Self {
        own.sort_unstable_by(|a, b| b.total_cmp(a));
        let mut places = Vec::with_capacity(own.len());
        find_places(scores, &own, 0, &mut places);
        Self { items: scores.len(), places }
    }

    /// Adds another `part` of the items.
    pub fn join(&mut self, part: &Self) {
        self.items += part.items;
        self.places.resize(part.places.len(), Place::default());
        for (whole, part) in self.places.iter_mut().zip(&part.places) {
            *whole = Place { higher: whole.higher + part.higher, at_least: whole.at_least + part.at_least };
        }
    }

    /// How many items were ranked.
    pub fn items(&self) -> usize {
        self.items
    }

    /// For each positive, best first, how many items score as high or higher.
    pub fn last_ranks(&self) -> impl Iterator<Item = usize> {
        self.places.iter().map(|place| place.at_least)
    }

    /// Each positive's rank from 1, best first; tied items share the middle of their ranks.
    pub fn mid_ranks(&self) -> impl Iterator<Item = f64> {
        self.places.iter().map(|place| (place.higher + 1 + place.at_least) as f64 / 2.0)
    }

    /// The area under the ROC curve, if there are both positives and negatives.
    pub fn auc(&self) -> Option<f64> {
        let positives = self.places.len() as f64;
        let pairs = positives * (self.items as f64 - positives);
        let losses = self.mid_ranks().sum::<f64>() - positives * (positives + 1.0) / 2.0;
        (pairs > 0.0).then(|| 1.0 - losses / pairs)
    }

    /// Step-wise average precision with tied scores grouped, if there is a positive.
    pub fn average_precision(&self) -> Option<f64> {
        let (mut found, mut sum) = (0, 0.0);
        for tied in self.places.chunk_by(|a, b| a == b) {
            found += tied.len();
            sum += (tied.len() * found) as f64 / tied[0].at_least as f64;
        }
        (found > 0).then(|| sum / found as f64)
    }
}

/// Appends the places of the falling scores `own`, which are among `scores` and below so many `higher` ones.
fn find_places(scores: &[f32], own: &[f32], higher: usize, places: &mut Vec<Place>) {
    if own.len() <= MOST_TO_COUNT || own[0] == own[own.len() - 1] {
        return count_places(scores, own, higher, places);
    }
    // Positives gather at the top, so a low bar still leaves most of them with few scores.
    let bar = own[2 * own.len() / 3].max(own[own.len() - 1].next_up());
    let (upper_own, lower_own) = own.split_at(own.partition_point(|&score| score >= bar));
    let upper = on_side::<true>(scores, bar);
    find_places(&upper, upper_own, higher, places);
    if lower_own.len() <= MOST_TO_COUNT {
        count_places(scores, lower_own, higher, places);
    } else {
        find_places(&on_side::<false>(scores, bar), lower_own, higher + upper.len(), places);
    }
}

fn count_places(scores: &[f32], own: &[f32], higher: usize, places: &mut Vec<Place>) {
    for tied in own.chunk_by(f32::eq) {
        let at_least = |threshold| higher + count_at_least(scores, threshold);
        let place = Place { higher: at_least(tied[0].next_up()), at_least: at_least(tied[0]) };
        places.extend(tied.iter().map(|_| place));
    }
}

/// The `count` highest of `scores`, best first. For a few, it is much quicker than a selection.
pub fn highest_values(scores: &[f32], count: usize) -> Vec<f32> {
    const LANES: usize = 64;
    let mut peaks = crate::vectorised!({
        let mut peaks = [f32::NEG_INFINITY; LANES];
        for chunk in scores.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                peaks[lane] = larger(peaks[lane], chunk[lane]);
            }
        }
        peaks
    });
    // At least `count` scores reach this, so those that do not exceed it are needed only to fill up.
    let bar = if count < LANES {
        *peaks.select_nth_unstable_by(count, |a, b| b.total_cmp(a)).1
    } else {
        f32::NEG_INFINITY
    };
    let mut highest = on_side::<true>(scores, bar.next_up());
    highest.sort_unstable_by(|a, b| b.total_cmp(a));
    highest.resize(count.min(scores.len()), bar);
    highest.shrink_to_fit();
    highest
}

/// How many of `scores` reach `threshold`.
pub fn count_at_least(scores: &[f32], threshold: f32) -> usize {
    crate::vectorised!({
        let mut count = 0u32;
        for &score in scores {
            count += u32::from(score >= threshold);
        }
        count as usize
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_case_with_ties_worked_on_paper() {
        // The positives rank 1, 3 (the middle of 2 to 4) and 6. Of their 9 pairs they win 3 + 2 + 0.
        let ranking = Ranking::new(&[0.9, 0.5, 0.5, 0.5, 0.0, -0.1], &[5, 0, 2]);
        assert_eq!(ranking.mid_ranks().collect::<Vec<_>>(), [1.0, 3.0, 6.0]);
        assert!((ranking.auc().unwrap() - 5.0 / 9.0).abs() < 1e-12);
        assert!((ranking.average_precision().unwrap() - (1.0 + 2.0 / 4.0 + 3.0 / 6.0) / 3.0).abs() < 1e-12);
    }

    #[test]
    fn zeros_of_either_sign_tie_and_one_class_has_no_auc() {
        assert_eq!(Ranking::new(&[0.0, -0.0], &[0]).auc(), Some(0.5));
        assert_eq!(Ranking::new(&[1.0, 2.0], &[0, 1]).auc(), None);
        assert_eq!(Ranking::new(&[1.0, 2.0], &[]).average_precision(), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]
        #[test]
        fn agrees_with_the_pairwise_definitions(items in prop::collection::vec((-9i8..9, any::<bool>()), 40..400)) {
            let scores: Vec<f32> = items.iter().map(|item| f32::from(item.0)).collect();
            let positives: Vec<u32> = (0..).zip(&items).filter(|(_, item)| item.1).map(|(at, _)| at).collect();
            let (hits, misses): (Vec<(i8, bool)>, Vec<_>) = items.iter().partition(|item| item.1);
            let (mut wins, mut precision) = (0.0, 0.0);
            for (score, _) in &hits {
                wins += misses.iter().map(|miss| f64::from((score - miss.0).signum() + 1) / 2.0).sum::<f64>();
                let reach = |set: &[(i8, bool)]| set.iter().filter(|item| item.0 >= *score).count() as f64;
                precision += reach(&hits) / reach(&items);
            }
            let mut sorted = scores.clone();
            sorted.sort_by(|a, b| b.total_cmp(a));
            prop_assert_eq!(&highest_values(&scores, 16)[..], &sorted[..16]);
            let ranking = Ranking::new(&scores, &positives);
            prop_assert!((ranking.auc().unwrap() - wins / (hits.len() * misses.len()) as f64).abs() < 1e-9);
            prop_assert!((ranking.average_precision().unwrap() - precision / hits.len() as f64).abs() < 1e-9);
        }
    }
}
