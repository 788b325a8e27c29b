//! A mixture of von Mises-Fisher distributions, fitted by expectation-maximisation.

use mnet_learn::{Generator, vectorised};
use rand::RngExt;

use crate::kernel::Row;

const MAX_CONCENTRATION: f64 = 500.0;
const FIRST_CONCENTRATION: f64 = 10.0;
const MAX_ROUNDS: usize = 50;
/// The fit has settled when the mean log-likelihood gains less than this.
const SETTLED: f64 = 1e-3;
/// Memberships this far below the largest in log are zero, which keeps slow subnormal numbers out.
const NEGLIGIBLE: f32 = -16.0;

struct Cluster {
    direction: Row,
    concentration: f64,
    share: f64,
}

/// Each point's probabilities of `count` clusters. The points are unit vectors in the first `count` lanes.
pub(super) fn memberships(points: &[Row], count: usize, random: &mut Generator) -> Vec<Row> {
    let mut memberships = vec![Row::ZERO; points.len()];
    if points.is_empty() {
        return memberships;
    }
    let mut clusters = spread_out(points, count, random);
    let mut previous = f64::NEG_INFINITY;
    for _ in 0..MAX_ROUNDS {
        mnet_interrupt::checkpoint();
        let likelihood = assign(points, &clusters, &mut memberships);
        if likelihood - std::mem::replace(&mut previous, likelihood) < SETTLED {
            break;
        }
        clusters = refit(points, &memberships, count);
    }
    memberships
}

/// Starts clusters at points drawn by their distance from the earlier ones, as k-means++ does.
fn spread_out(points: &[Row], count: usize, random: &mut Generator) -> Vec<Cluster> {
    let mut distances = vec![2.0f64; points.len()];
    let next = |_| {
        let mut left = random.random::<f64>() * distances.iter().sum::<f64>();
        let drawn = distances.iter().position(|distance| {
            left -= distance;
            left < 0.0
        });
        let direction = points[drawn.unwrap_or(0)];
        for (distance, &point) in distances.iter_mut().zip(points) {
            *distance = distance.min((1.0 - (point * direction).total()).max(0.0));
        }
        Cluster { direction, concentration: FIRST_CONCENTRATION, share: 1.0 / count as f64 }
    };
    (0..count).map(next).collect()
}

/// The expectation step. Gives the mean log-likelihood.
fn assign(points: &[Row], clusters: &[Cluster], memberships: &mut [Row]) -> f64 {
    let count = clusters.len();
    let across =
        |value: &dyn Fn(&Cluster) -> f64| Row::from_fn(|at| clusters.get(at).map_or(0.0, value) as f32);
    let bias = across(&|cluster| cluster.share.ln() - log_partition(count, cluster.concentration));
    let slopes: Vec<Row> =
        (0..count).map(|d| across(&|c| c.concentration * f64::from(c.direction.0[d]))).collect();
    let mut likelihood = 0.0;
    vectorised!({
        for (point, membership) in points.iter().zip(memberships) {
            let mut logs = bias;
            for (&slope, &coordinate) in slopes.iter().zip(&point.0) {
                logs += slope * coordinate;
            }
            let top = logs.0[..count].iter().copied().fold(f32::NEG_INFINITY, f32::max);
            let mut sum = 0.0;
            for (odds, log) in membership.0.iter_mut().zip(&logs.0[..count]) {
                *odds = if log - top > NEGLIGIBLE { (log - top).exp() } else { 0.0 };
                sum += *odds;
            }
            *membership = *membership * sum.recip();
            likelihood += f64::from(top + sum.ln());
        }
    });
    likelihood / points.len() as f64
}

/// The maximisation step, with Banerjee's estimate of the concentration.
fn refit(points: &[Row], memberships: &[Row], count: usize) -> Vec<Cluster> {
    let (mut sums, mut sizes) = (vec![Row::ZERO; count], Row::ZERO);
    for (&point, &membership) in points.iter().zip(memberships) {
        sizes += membership;
        for (sum, &share) in sums.iter_mut().zip(&membership.0).filter(|(_, share)| **share > 0.0) {
            *sum += point * share;
        }
    }
    let cluster = |(sum, size): (Row, f32)| {
        let (length, size) = ((sum * sum).total().sqrt().max(1e-20), f64::from(size).max(1e-10));
        let tightness = (length / size).min(1.0 - 1e-9);
        let concentration = tightness * (count as f64 - tightness.powi(2)) / (1.0 - tightness.powi(2));
        Cluster {
            direction: sum * length.recip() as f32,
            concentration: concentration.min(MAX_CONCENTRATION),
            share: size / points.len() as f64,
        }
    };
    sums.into_iter().zip(sizes.0).map(cluster).collect()
}

/// The log of the mean of exp(`concentration` x_1) over the unit sphere, by its power series.
fn log_partition(dimensions: usize, concentration: f64) -> f64 {
    let (mut term, mut sum, mut k) = (1.0, 1.0, 0.0);
    while term > 1e-12 * sum {
        term *= concentration.powi(2) / 4.0 / ((k + 1.0) * (k + dimensions as f64 / 2.0));
        (sum, k) = (sum + term, k + 1.0);
    }
    sum.ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_partition_function_in_three_dimensions_is_sinh_over_kappa() {
        for kappa in [0.5f64, 20.0, MAX_CONCENTRATION] {
            assert!((log_partition(3, kappa) - (kappa.sinh() / kappa).ln()).abs() < 1e-9);
        }
    }
}
