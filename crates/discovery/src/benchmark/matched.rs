//! Ranks each right answer among wrong candidates of like popularity.
//!
//! The wrong candidates are put in order of popularity, and the answer is ranked in every run of them that it
//! falls within or beside. It is then as often the most popular as the least, and `popularity` scores at chance.

use mnet_learn::generator;
use rand::seq::SliceRandom;

use crate::graph::Graph;
use crate::test_query::TestQuery;

const MOST_NEGATIVES: usize = 99;

/// One query's candidates in order of popularity, with ties in random order.
pub(super) struct Matching {
    /// Places among the candidates.
    wrong: Vec<u32>,
    /// Each right answer's place, and how many of the `wrong` come before it.
    right: Vec<(u32, usize)>,
}

/// Lists of one right answer and so many negatives.
pub(super) struct MatchedLists {
    pub negatives: usize,
    /// The sums of 1/rank, from none on.
    harmonic: Vec<f64>,
}

impl Matching {
    pub fn new(graph: &Graph, TestQuery { candidates, gold }: &TestQuery, seed: u64) -> Self {
        let mut order: Vec<u32> = (0..candidates.concepts.len() as u32).collect();
        order.shuffle(&mut generator(seed, &format!("matched {:?}", candidates.question)));
        order.sort_by_cached_key(|&place| graph.units[candidates.concepts[place as usize] as usize]);
        let (mut wrong, mut right) = (Vec::new(), Vec::new());
        for place in order {
            if gold.binary_search(&place).is_ok() {
                right.push((place, wrong.len()))
            } else {
                wrong.push(place)
            }
        }
        Self { wrong, right }
    }

    /// For each right answer, the most negatives that it can have on either side.
    pub fn room(&self) -> impl Iterator<Item = usize> {
        self.right.iter().map(|&(_, before)| before.min(self.wrong.len() - before))
    }
}

impl MatchedLists {
    /// The longest that at least half of the right answers have `room` for.
    pub fn longest_for(mut room: Vec<usize>) -> Self {
        room.sort_unstable();
        let negatives = room.get(room.len() / 2).map_or(1, |&median| median.clamp(1, MOST_NEGATIVES));
        let mut harmonic = vec![0.0];
        (1..=negatives + 1).for_each(|rank| harmonic.push(harmonic[rank - 1] + 1.0 / rank as f64));
        Self { negatives, harmonic }
    }

    /// The rank metrics of scores that all tie.
    pub fn chance(&self) -> [f64; 4] {
        self.expected(0, self.negatives)
    }

    /// The rank metrics, averaged over the right answers that have room.
    pub fn measure(&self, matching: &Matching, scores: &[f32]) -> [f64; 4] {
        let (mut sums, mut lists, size) = ([0.0; 4], 0.0, self.negatives);
        for (&(place, before), _) in matching.right.iter().zip(matching.room()).filter(|it| it.1 >= size) {
            let (own, near) = (scores[place as usize], &matching.wrong[before - size..before + size]);
            // How many of the first so many score higher, and how many the same.
            let mut counts = [[0; 2]; 2 * MOST_NEGATIVES + 1];
            for (at, score) in near.iter().map(|&other| scores[other as usize]).enumerate() {
                counts[at + 1] =
                    [counts[at][0] + usize::from(score > own), counts[at][1] + usize::from(score == own)];
            }
            for (start, end) in counts.iter().zip(&counts[size..=2 * size]) {
                let values = self.expected(end[0] - start[0], end[1] - start[1]);
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
                lists += 1.0;
            }
        }
        sums.map(|sum| sum / lists)
    }

    /// The rank metrics of one list, with ties broken at random. With one right answer, AP is its reciprocal rank.
    fn expected(&self, higher: usize, tied: usize) -> [f64; 4] {
        let share = 1.0 / (tied + 1) as f64;
        let reciprocal = share * (self.harmonic[higher + tied + 1] - self.harmonic[higher]);
        [
            (higher + 1) as f64 + tied as f64 / 2.0,
            reciprocal,
            reciprocal,
            if higher == 0 { share } else { 0.0 },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn popularity_scores_at_chance_and_an_answer_without_room_is_passed_over() {
        let matching = Matching { wrong: vec![0, 1, 3, 4, 5], right: vec![(2, 2), (6, 5)] };
        let lists = MatchedLists::longest_for(matching.room().collect());
        let near =
            |found: [f64; 4], wanted: [f64; 4]| (0..4).all(|at| (found[at] - wanted[at]).abs() < 1e-12);
        let chance = [2.0, 11.0 / 18.0, 11.0 / 18.0, 1.0 / 3.0];
        assert!(lists.negatives == 2 && near(lists.chance(), chance));
        assert!(near(lists.measure(&matching, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]), chance));
        // The three lists rank the answer 2, 1, and 1 or 2.
        let found = lists.measure(&matching, &[9.0, 0.0, 3.0, 0.0, 3.0, 9.0, 0.0]);
        assert!(near(found, [1.5, 0.75, 0.75, 0.5]), "{found:?}");
    }
}
