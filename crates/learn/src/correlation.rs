//! Agreement between two short lists.

/// Spearman's correlation of the `pairs` without a NaN, ties taking their mean rank. NaN if a side is constant.
///
/// Takes time quadratic in the number of pairs.
pub fn rank_correlation(pairs: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let (xs, ys): (Vec<f64>, Vec<f64>) =
        pairs.into_iter().filter(|(x, y)| !x.is_nan() && !y.is_nan()).unzip();
    let (xs, ys) = (centred_ranks(&xs), centred_ranks(&ys));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&xs, &ys) / (dot(&xs, &xs) * dot(&ys, &ys)).sqrt()
}

/// How many values lie below each, less how many lie above: twice its rank's distance from the mean rank.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value| values.iter().map(|other| f64::from(value > other) - f64::from(value < other)).sum();
    values.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank_and_missing_values_are_passed_over() {
        // The ranks 1, 2, 3, 4 against 1.5, 1.5, 4, 3.
        let pairs = [(0.1, 0.0), (0.2, 0.0), (f64::NAN, 5.0), (0.7, 9.0), (30.0, 2.0)];
        assert!((rank_correlation(pairs) - 3.5 / (5.0f64 * 4.5).sqrt()).abs() < 1e-12);
        assert!(rank_correlation([(1.0, 2.0), (3.0, 2.0)]).is_nan());
    }
}
