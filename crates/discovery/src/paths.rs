//! Scores from the two links of each path, for every aggregator and accumulator in one pass.

use mnet_learn::{larger, smaller, vectorised};

use crate::{Accumulator, Aggregator, Graph, Pool, Question};

/// For each candidate, aggregator and accumulator, a score from each of `LANES` kinds of link values.
pub(crate) struct PathScores<const LANES: usize>(Vec<Totals<LANES>>);

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Totals<const LANES: usize>([[[f32; LANES]; 2]; 3]);

impl<const LANES: usize> Totals<LANES> {
    const EMPTY: Self = Self([[[0.0; LANES], [f32::NEG_INFINITY; LANES]]; 3]);

    #[inline(always)]
    fn add_path(&mut self, first: [f32; LANES], second: [f32; LANES]) {
        let mut paths = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            paths[Aggregator::Min as usize][lane] = smaller(first[lane], second[lane]);
            paths[Aggregator::Avg as usize][lane] = 0.5 * (first[lane] + second[lane]);
            paths[Aggregator::Max as usize][lane] = larger(first[lane], second[lane]);
        }
        for ([sum, most], path) in self.0.iter_mut().zip(paths) {
            (0..LANES).for_each(|lane| sum[lane] += path[lane]);
            (0..LANES).for_each(|lane| most[lane] = larger(most[lane], path[lane]));
        }
    }
}

impl<const LANES: usize> PathScores<LANES> {
    /// The `values` are by entry.
    pub fn new(graph: &Graph, values: &[[f32; LANES]], pool: &Pool) -> Self {
        // The last takes the paths that lead to no candidate, which spares a branch.
        let mut totals = vec![Totals::EMPTY; pool.candidates.len() + 1];
        match pool.question {
            Question::Open(a) => vectorised!(for (b, &first) in graph.row(a, values) {
                for (c, &second) in graph.row(b, values) {
                    totals[pool.places[c as usize] as usize].add_path(first, second);
                }
            }),
            Question::Closed(..) => {
                let paths = totals.iter_mut().zip(&pool.entries);
                paths.for_each(|(totals, &[first, second])| totals.add_path(values[first], values[second]));
            }
        }
        totals.pop();
        Self(totals)
    }

    /// The candidates' scores under each of the `rules`: a lane, an aggregator and an accumulator.
    pub fn columns(&self, rules: &[(usize, Aggregator, Accumulator)]) -> Vec<Vec<f32>> {
        let mut columns: Vec<Vec<f32>> = rules.iter().map(|_| Vec::with_capacity(self.0.len())).collect();
        // A block stays in the nearest cache while every rule reads it.
        for block in self.0.chunks(128) {
            for (column, &(lane, aggregator, accumulator)) in columns.iter_mut().zip(rules) {
                column.extend(
                    block.iter().map(|totals| totals.0[aggregator as usize][accumulator as usize][lane]),
                );
            }
        }
        columns
    }
}
