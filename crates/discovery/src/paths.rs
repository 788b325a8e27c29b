//! Scores from the two links of each path, for every aggregator and accumulator in one pass.

use std::ops::Range;

use mnet_learn::{larger, smaller, vectorised};

use crate::graph::Graph;
use crate::method::{Accumulator, Aggregator};
use crate::question::{Candidates, Question};

/// The totals of so many bytes of concepts are gathered at a time, which keeps them in a near cache.
const BLOCK_BYTES: usize = 96 << 10;

/// A lane of the links' values, and how they make a score.
pub(crate) type Rule = (usize, Aggregator, Accumulator);

/// Of one candidate's paths, for each of `LANES` kinds of link values.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Totals<const LANES: usize> {
    /// Of the lesser and of the greater link. Their mean is the sum for the third aggregator.
    sums: [[f32; LANES]; 2],
    /// By aggregator.
    highest: [[f32; LANES]; 3],
}

impl<const LANES: usize> Totals<LANES> {
    const EMPTY: Self = Self { sums: [[0.0; LANES]; 2], highest: [[f32::NEG_INFINITY; LANES]; 3] };

    #[inline(always)]
    fn add_path(&mut self, first: [f32; LANES], second: [f32; LANES]) {
        let Self { sums: [lesser_sum, greater_sum], highest: [lesser, mean, greater] } = self;
        for lane in 0..LANES {
            let (low, high) = (smaller(first[lane], second[lane]), larger(first[lane], second[lane]));
            lesser_sum[lane] += low;
            greater_sum[lane] += high;
            // With `larger` these become masked stores, which are many times slower on AMD.
            lesser[lane] = lesser[lane].max(low);
            mean[lane] = mean[lane].max(0.5 * (low + high));
            greater[lane] = greater[lane].max(high);
        }
    }
}

/// For each of the `rules`, the candidates' scores. The `values` are by entry.
pub(crate) fn scores<const LANES: usize>(
    graph: &Graph,
    values: &[[f32; LANES]],
    rules: &[Rule],
    candidates: &Candidates,
) -> Vec<Vec<f32>> {
    let mut columns: Vec<Vec<f32>> =
        rules.iter().map(|_| Vec::with_capacity(candidates.concepts.len())).collect();
    let Question::Open(a) = candidates.question else {
        let mut totals = vec![Totals::EMPTY; candidates.entries.len()];
        let paths = totals.iter_mut().zip(&candidates.entries);
        paths.for_each(|(totals, &[first, second])| totals.add_path(values[first], values[second]));
        append(&mut columns, rules, &totals);
        return columns;
    };
    // Each first link's value, and the second links that are still to come.
    let mut first_links: Vec<([f32; LANES], Range<usize>)> =
        graph.row(a, values).map(|(b, &first)| (first, graph.neighbours.range(b))).collect();
    let (ends, mut waiting) = (graph.neighbours.items(), &candidates.concepts[..]);
    let block = BLOCK_BYTES / size_of::<Totals<LANES>>();
    let mut totals = vec![Totals::EMPTY; block.min(graph.size() as usize)];
    while let Some(&start) = waiting.first() {
        vectorised!(for (first, rest) in &mut first_links {
            let (first, mut used) = (*first, 0);
            for (&c, &second) in ends[rest.clone()].iter().zip(&values[rest.clone()]) {
                match totals.get_mut(c.wrapping_sub(start) as usize) {
                    Some(totals) => totals.add_path(first, second),
                    None if c > start => break,
                    None => {}
                }
                used += 1;
            }
            rest.start += used;
        });
        let count = waiting.partition_point(|&c| ((c - start) as usize) < totals.len());
        // Moving the candidates' totals together costs less than reading them apart for every rule.
        vectorised!(for (at, &c) in waiting[..count].iter().enumerate() {
            totals[at] = totals[(c - start) as usize];
        });
        append(&mut columns, rules, &totals[..count]);
        waiting = &waiting[count..];
        totals.fill(Totals::EMPTY);
    }
    columns
}

fn append<const LANES: usize>(columns: &mut [Vec<f32>], rules: &[Rule], totals: &[Totals<LANES>]) {
    // So few stay in the nearest cache while every rule reads them.
    for totals in totals.chunks(128).map(<[_]>::iter) {
        for (column, &(lane, aggregator, accumulator)) in columns.iter_mut().zip(rules) {
            let (totals, lane) = (totals.clone(), lane % LANES);
            match (aggregator, accumulator) {
                (_, Accumulator::Max) => {
                    column.extend(totals.map(|it| it.highest[aggregator as usize][lane]))
                }
                (Aggregator::Min, _) => column.extend(totals.map(|it| it.sums[0][lane])),
                (Aggregator::Avg, _) => {
                    column.extend(totals.map(|it| 0.5 * (it.sums[0][lane] + it.sums[1][lane])))
                }
                (Aggregator::Max, _) => column.extend(totals.map(|it| it.sums[1][lane])),
            }
        }
    }
}
