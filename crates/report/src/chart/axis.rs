//! From values to places along an axis, and its ticks.

use super::Estimate;

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// The ends, as logarithms on a logarithmic axis.
    range: [f64; 2],
    logarithmic: bool,
    pub(super) ticks: Vec<(f64, String)>,
    /// Whether the ticks are amounts, which get grid lines.
    pub(super) ruled: bool,
}

impl Axis {
    /// Covers zero and `values`, in at most about `steps` round steps.
    pub fn linear(values: impl IntoIterator<Item = f64>, steps: usize) -> Self {
        let [low, high] = extent(values.into_iter().chain([0.0]));
        let high = if high - low < 1e-12 { 1.0 } else { high };
        Self::in_steps(low, high, round_step((high - low) / steps as f64))
    }

    /// Covers just the `estimates`, from one round number to another.
    pub(super) fn around<'a>(estimates: impl IntoIterator<Item = &'a Estimate>, steps: usize) -> Self {
        /// A narrower axis would blow rounding up into a trend.
        const NARROWEST: f64 = 0.02;
        let [low, high] = extent(estimates.into_iter().flat_map(|estimate| estimate.ends()));
        if low > high {
            return Self::linear([], steps);
        }
        let room = (NARROWEST - (high - low)).max(0.0) / 2.0;
        let (low, high) = ((low - room).max(low.min(0.0)), high + room);
        let step = round_step((high - low) / steps as f64);
        Self::in_steps((low / step).floor() * step, high, step)
    }

    fn in_steps(low: f64, high: f64, step: f64) -> Self {
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let (first, last) = ((low / step - 1e-9).ceil() as i32, (high / step - 1e-9).ceil() as i32);
        let label =
            |at: i32| if at == 0 { "0".into() } else { format!("{:.decimals$}", f64::from(at) * step) };
        let ticks = (first..=last).map(|at| (f64::from(at) * step, label(at))).collect();
        // Not rounded down, or a whisker just below zero would cost a whole step.
        Self { range: [low, f64::from(last) * step], logarithmic: false, ticks, ruled: true }
    }

    /// Whole powers of ten that cover the positive `values`.
    pub fn logarithmic(values: impl IntoIterator<Item = f64>) -> Self {
        let [low, high] = extent(values.into_iter().map(f64::log10).chain([0.0]));
        let (first, last) = ((low.floor() as i32).min(-1), high.ceil() as i32);
        let powers = (first..=last).rev().step_by(((last - first) as usize).div_ceil(8));
        let ticks = powers.map(|power| (10f64.powi(power), format!("1e{power}"))).collect();
        Self { range: [first.into(), last.into()], logarithmic: true, ticks, ruled: true }
    }

    /// The labels stand at 0, 1, 2 and so on.
    pub fn categories(labels: impl IntoIterator<Item = String>) -> Self {
        let ticks: Vec<(f64, String)> = (0..).map(f64::from).zip(labels).collect();
        Self { range: [-0.5, ticks.len() as f64 - 0.5], logarithmic: false, ticks, ruled: false }
    }

    pub(super) fn covering<'a>(estimates: impl IntoIterator<Item = &'a Estimate>, steps: usize) -> Self {
        Self::linear(estimates.into_iter().flat_map(|estimate| estimate.ends()), steps)
    }

    pub(super) fn reversed(self) -> Self {
        Self { range: [self.range[1], self.range[0]], ..self }
    }

    /// From 0 at the axis's start to 1 at its end; not finite for a value that it cannot show.
    pub(super) fn place(&self, value: f64) -> f64 {
        let value = if self.logarithmic { value.log10() } else { value };
        (value - self.range[0]) / (self.range[1] - self.range[0])
    }
}

/// A number in its plain or its exponential form, whichever reads better on an axis.
pub(crate) fn short_number(number: f64) -> String {
    let (plain, exponential) = (number.to_string(), format!("{number:e}"));
    if plain.len() <= exponential.len() { plain } else { exponential }
}

/// The first of 1, 2 and 5 times a power of ten that reaches `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= least).unwrap_or(10.0) * power
}

fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let finite = values.filter(|value| value.is_finite());
    finite.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|(_, label)| label.as_str()).collect()
    }

    #[test]
    fn ticks_are_round_and_the_axis_covers_zero_and_the_values() {
        let axis = Axis::linear([0.31, f64::NAN, 0.72], 5);
        assert_eq!(labels(&axis), ["0", "0.2", "0.4", "0.6", "0.8"]);
        assert!((axis.place(0.2) - 0.25).abs() < 1e-12);
        let signed = Axis::linear([-0.012, 0.017], 3);
        assert_eq!(labels(&signed), ["-0.01", "0", "0.01", "0.02"]);
        assert_eq!(signed.place(-0.012), 0.0);
        assert_eq!(labels(&Axis::linear([0.0], 2)), ["0", "0.5", "1.0"]);
        let around = Axis::around(&[0.613, 0.668].map(Estimate::exact), 4);
        assert_eq!(labels(&around), ["0.60", "0.62", "0.64", "0.66", "0.68"]);
    }

    #[test]
    fn a_logarithmic_axis_has_no_place_for_zero() {
        let axis = Axis::logarithmic([0.5, 0.0, 0.002]);
        assert_eq!(labels(&axis), ["1e0", "1e-1", "1e-2", "1e-3"]);
        assert!((axis.place(0.01) - 1.0 / 3.0).abs() < 1e-12);
        assert!(!axis.place(0.0).is_finite());
    }
}
