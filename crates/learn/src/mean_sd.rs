//! The mean and scatter of a few measurements.

/// Mean and sample standard deviation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeanSd {
    /// NaN without values.
    pub mean: f64,
    /// Zero for a single value.
    pub sd: f64,
    pub count: usize,
}

impl MeanSd {
    /// Summarises `values`, passing over NaN, which marks a measurement that is not defined.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().filter(|value| !value.is_nan()).collect();
        let count = values.len();
        let mean = values.iter().sum::<f64>() / count as f64;
        let squares = values.iter().fold(0.0, |sum, value| sum + (value - mean).powi(2));
        Self { mean, sd: (squares / (count.max(2) - 1) as f64).sqrt(), count }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divides_by_one_less_than_the_count_and_skips_undefined_values() {
        assert_eq!(MeanSd::of([1.0, f64::NAN, 3.0, 5.0]), MeanSd { mean: 3.0, sd: 2.0, count: 3 });
        assert_eq!(MeanSd::of([4.0]).sd, 0.0);
        assert!(MeanSd::of([]).mean.is_nan());
    }
}
