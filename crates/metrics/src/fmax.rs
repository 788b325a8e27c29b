//! CAFA's protein-centric Fmax over every distinct score, without sorting them all.
//!
//! A coarse precision-recall curve shows between which of its thresholds F could beat what it has already
//! reached. Only the scores in those gaps are sorted and tried, a gap at a time.

use std::borrow::Cow;
use std::ops::Range;

use mnet_graph::Sparse;
use mnet_graph::sparse::row_indices;
use mnet_learn::count_at_least;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::f1::f_measure;
use crate::scores::Rows;

const CURVE_POINTS: usize = 32;

/// Precision and recall at one threshold.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CurvePoint {
    /// The mean over the proteins that have a prediction.
    pub precision: f64,
    /// The mean over all proteins.
    pub recall: f64,
}

/// One protein's predictions at one threshold, as sums of the terms' weights.
#[derive(Clone, Copy)]
struct Predicted {
    terms: f64,
    hits: f64,
    known: f64,
}

/// Sums over proteins.
#[derive(Default)]
struct Totals {
    precision: f64,
    covered: f64,
    recall: f64,
}

impl Totals {
    fn add(&mut self, predicted: Predicted, sign: f64) {
        if predicted.terms > 0.0 {
            self.precision += sign * predicted.hits / predicted.terms;
            self.recall += sign * predicted.hits / predicted.known.max(f64::MIN_POSITIVE);
            self.covered += sign;
        }
    }

    fn point(&self, proteins: usize) -> CurvePoint {
        CurvePoint { precision: self.precision / self.covered, recall: self.recall / proteins as f64 }
    }
}

/// With `weights`, each term counts as its own, and otherwise as 1.
pub(crate) fn fmax(scores: &dyn Rows, truth: &Sparse, weights: Option<&[f64]>) -> (f64, Vec<CurvePoint>) {
    let (proteins, weight) =
        (truth.rows(), |term: u32| weights.map_or(1.0, |weights| weights[term as usize]));
    let of_truth = |(row, scores): (usize, Cow<[f32]>)| {
        row_indices(truth, row).iter().map(|&term| scores[term as usize]).collect()
    };
    let true_scores: Vec<Vec<f32>> = (0..proteins).map(|row| (row, scores.row(row))).map(of_truth).collect();
    let thresholds = quantiles(true_scores.concat());
    let predicted: Vec<[Predicted; CURVE_POINTS]> = (true_scores.par_iter().enumerate())
        .map(|(row, true_scores)| {
            let true_weights: Vec<f64> = row_indices(truth, row).iter().map(|&term| weight(term)).collect();
            let terms = weight_at_least(&scores.row(row), weights, &thresholds);
            let hits = weight_at_least(true_scores, weights.and(Some(&true_weights)), &thresholds);
            let known = true_weights.iter().sum();
            std::array::from_fn(|at| Predicted { terms: terms[at], hits: hits[at], known })
        })
        .collect();

    let curve: Vec<CurvePoint> = (0..CURVE_POINTS)
        .map(|at| {
            let mut totals = Totals::default();
            predicted.iter().for_each(|protein| totals.add(protein[at], 1.0));
            totals.point(proteins)
        })
        .collect();
    let mut best = curve.iter().map(|point| f_measure(point.precision, point.recall)).fold(0.0, f64::max);
    // The gap above each threshold, with the predictions at its top.
    let top = |protein: &[Predicted; CURVE_POINTS], gap: usize| match gap {
        0 => Predicted { terms: 0.0, hits: 0.0, ..protein[0] },
        _ => protein[gap - 1],
    };
    let mut gaps: Vec<(usize, f64)> = (0..CURVE_POINTS)
        .map(|gap| (gap, upper_bound(predicted.iter().map(|protein| (top(protein, gap), protein[gap])))))
        .collect();
    gaps.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (gap, upper_bound) in gaps {
        let (low, high) =
            (thresholds[gap], gap.checked_sub(1).map_or(f32::INFINITY, |above| thresholds[above]));
        if upper_bound > best && low < high {
            best = best.max(best_in_gap(
                scores,
                truth,
                weight,
                low..high,
                predicted.iter().map(|it| top(it, gap)).collect(),
            ));
        }
    }
    (best, curve)
}

/// The weight of the `scores` that reach each of the falling `thresholds`.
fn weight_at_least(
    scores: &[f32],
    weights: Option<&[f64]>,
    thresholds: &[f32; CURVE_POINTS],
) -> [f64; CURVE_POINTS] {
    let Some(weights) = weights else {
        return thresholds.map(|threshold| count_at_least(scores, threshold) as f64);
    };
    let mut gaps = [0.0; CURVE_POINTS + 1];
    for (&score, weight) in scores.iter().zip(weights) {
        gaps[thresholds.iter().filter(|&&threshold| score < threshold).count()] += weight;
    }
    let mut sum = 0.0;
    std::array::from_fn(|at| {
        sum += gaps[at];
        sum
    })
}

/// No F in a gap is above this, given each protein's predictions at its top and at its bottom.
fn upper_bound(ends: impl ExactSizeIterator<Item = (Predicted, Predicted)>) -> f64 {
    let (proteins, mut totals) = (ends.len(), Totals::default());
    // At best, the gap's true terms all come before its false ones.
    for (top, bottom) in ends {
        totals.add(Predicted { terms: top.terms - top.hits + bottom.hits, ..bottom }, 1.0);
    }
    let point = totals.point(proteins);
    f_measure(point.precision, point.recall)
}

/// Evenly spaced scores of true labels, descending to the lowest. F rises only at such a score.
fn quantiles(mut true_scores: Vec<f32>) -> [f32; CURVE_POINTS] {
    true_scores.sort_unstable_by(|a, b| b.total_cmp(a));
    std::array::from_fn(|at| true_scores[((at + 1) * true_scores.len()).div_ceil(CURVE_POINTS) - 1])
}

/// The places of the `scores` above `low` and below `high`. They are few, so whole vectors are passed over.
fn between(scores: &[f32], low: f32, high: f32) -> Vec<u32> {
    const LANES: usize = 32;
    let ((chunks, rest), mut places) = (scores.as_chunks::<LANES>(), Vec::new());
    let mut last = [low; LANES];
    last[..rest.len()].copy_from_slice(rest);
    mnet_learn::vectorised!({
        for (at, chunk) in (0u32..).zip(chunks.iter().chain([&last])) {
            let mut inside = 0u32;
            for (lane, &score) in chunk.iter().enumerate() {
                inside |= u32::from((low < score) & (score < high)) << lane;
            }
            while inside != 0 {
                places.push(at * LANES as u32 + inside.trailing_zeros());
                inside &= inside - 1;
            }
        }
    });
    places
}

/// The best F among the thresholds strictly inside the `gap`, given what is `predicted` at its top.
fn best_in_gap(
    scores: &dyn Rows,
    truth: &Sparse,
    weight: impl Fn(u32) -> f64,
    gap: Range<f32>,
    mut predicted: Vec<Predicted>,
) -> f64 {
    let (proteins, low, high) = (truth.rows(), gap.start, gap.end);
    let mut inside_gap: Vec<(f32, u32, u32, bool)> = (0..proteins)
        .into_par_iter()
        .flat_map_iter(|row| {
            let (known, scores) = (row_indices(truth, row), scores.row(row));
            let entry =
                |term: u32| (scores[term as usize], row as u32, term, known.binary_search(&term).is_ok());
            between(&scores, low, high).into_iter().map(entry).collect::<Vec<_>>()
        })
        .collect();
    // Stable, so that the sums below round the same way at any thread count.
    inside_gap.par_sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut totals, mut best) = (Totals::default(), 0.0);
    predicted.iter().for_each(|&protein| totals.add(protein, 1.0));
    for tied in inside_gap.chunk_by(|a, b| a.0 == b.0) {
        for &(_, row, term, hit) in tied {
            let protein = &mut predicted[row as usize];
            totals.add(*protein, -1.0);
            protein.terms += weight(term);
            protein.hits += if hit { weight(term) } else { 0.0 };
            totals.add(*protein, 1.0);
        }
        let point = totals.point(proteins);
        best = f_measure(point.precision, point.recall).max(best);
    }
    best
}

#[cfg(test)]
mod tests {
    use mnet_graph::sparse::indicator_matrix;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::scores::Scores;

    const TERMS: usize = 24;

    fn f_at(rows: &[Vec<(f32, bool)>], weights: &[f64], threshold: f32) -> f64 {
        let (mut precisions, mut recall) = (Vec::new(), 0.0);
        for row in rows {
            let sum = |counts: &dyn Fn(&(f32, bool)) -> bool| -> f64 {
                row.iter().zip(weights).filter(|(cell, _)| counts(cell)).map(|(_, weight)| weight).sum()
            };
            let (predicted, hits) =
                (sum(&|cell| cell.0 >= threshold), sum(&|cell| cell.0 >= threshold && cell.1));
            recall += if hits > 0.0 { hits / sum(&|cell| cell.1) / rows.len() as f64 } else { 0.0 };
            precisions.extend((predicted > 0.0).then(|| hits / predicted));
        }
        f_measure(precisions.iter().sum::<f64>() / precisions.len() as f64, recall)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]
        #[test]
        fn agrees_with_trying_every_threshold(
            cells in prop::collection::vec(prop::collection::vec((-60i8..60, prop::bool::weighted(0.2)), TERMS), 1..30),
            lift in 0u8..100,
            weights in prop::option::of(prop::collection::vec((0u8..4).prop_map(|it| f64::from(it) * 0.7), TERMS)),
        ) {
            let rows: Vec<Vec<(f32, bool)>> = cells.iter().map(|row| {
                let hits = row.iter().enumerate().map(|(term, &(score, hit))| (score, hit || term == 3));
                hits.map(|(score, hit)| (f32::from(score) + f32::from(lift * u8::from(hit)), hit)).collect()
            }).collect();
            let scores: Vec<f32> = rows.iter().flatten().map(|cell| cell.0).collect();
            let truth = rows.iter().map(|row| (0u32..).zip(row).filter(|(_, cell)| cell.1).map(|(term, _)| term));
            let expected = scores.iter().map(|&threshold| f_at(&rows, weights.as_deref().unwrap_or(&[1.0; TERMS]), threshold)).fold(0.0, f64::max);
            let found = fmax(&Scores::new(TERMS, scores), &indicator_matrix(TERMS, truth), weights.as_deref()).0;
            prop_assert!((found - expected).abs() < 1e-9, "{found} against {expected}");
        }
    }
}
