//! A confidence interval for a difference measured by cross-validation.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::MeanSd;

/// A mean, give or take `margin` at 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// NaN without values.
    pub mean: f64,
    /// NaN with fewer than two values.
    pub margin: f64,
}

impl Interval {
    /// Student's interval for the mean of one difference a fold, with Nadeau and Bengio's correction.
    ///
    /// Folds share most of their training data, so the plain interval is too narrow, and would shrink to nothing
    /// under repeats. The variance of the mean is taken as s² (1/folds + `tested_per_trained`) instead.
    pub fn over_folds(differences: impl IntoIterator<Item = f64>, tested_per_trained: f64) -> Self {
        let MeanSd { mean, sd, count } = MeanSd::of(differences);
        let count = count as f64;
        let quantile = StudentsT::new(0.0, 1.0, count - 1.0).map_or(f64::NAN, |t| t.inverse_cdf(0.975));
        Self { mean, margin: quantile * sd * (count.recip() + tested_per_trained).sqrt() }
    }

    pub fn excludes_zero(self) -> bool {
        self.mean.abs() > self.margin
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_folds_against_a_printed_t_table() {
        // The variance is 2.5, and t with 4 degrees of freedom is 2.7764.
        let [plain, corrected] =
            [0.0, 0.25].map(|ratio| Interval::over_folds([0.0, 1.0, 2.0, 3.0, 4.0], ratio));
        assert_eq!(plain.mean, 2.0);
        assert!((plain.margin - 2.7764 * 0.5f64.sqrt()).abs() < 1e-4);
        assert!((corrected.margin - 1.5 * plain.margin).abs() < 1e-12);
        assert!(plain.excludes_zero() && !corrected.excludes_zero());
    }

    #[test]
    fn one_difference_or_equal_runs_show_nothing() {
        let lone = Interval::over_folds([1.0, f64::NAN], 0.25);
        assert!(lone.margin.is_nan() && !lone.excludes_zero());
        assert!(!Interval::over_folds([0.0; 5], 0.25).excludes_zero());
    }
}
