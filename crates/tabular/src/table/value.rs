//! One cell of a table.

use std::fmt;

use mnet_learn::{Interval, MeanSd};

/// What a cell holds. It displays as people read it; NaN is a value that is not defined.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    /// A count or a setting, shown with all its digits.
    Exact(f64),
    /// A measurement, shown with this many decimals.
    Rounded(f64, usize),
    MeanSd(MeanSd),
    /// Starred where it excludes zero.
    Interval(Interval),
    /// An empty cell among numbers.
    Missing,
}

impl Value {
    /// The number or the mean, and NaN for anything else.
    pub fn number(&self) -> f64 {
        match *self {
            Self::Exact(number) | Self::Rounded(number, _) => number,
            Self::MeanSd(MeanSd { mean, .. }) | Self::Interval(Interval { mean, .. }) => mean,
            Self::Text(_) | Self::Missing => f64::NAN,
        }
    }

    /// The same without its ± part, which would not fit a terminal.
    pub fn brief(&self) -> String {
        match *self {
            Self::MeanSd(MeanSd { mean, .. }) => Self::Rounded(mean, 4).to_string(),
            Self::Interval(it) if !it.mean.is_nan() => format!("{:+.4}{}", it.mean, star(it)),
            ref other => other.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Text(ref text) => out.write_str(text),
            Self::Missing => Ok(()),
            _ if self.number().is_nan() => out.write_str("n/a"),
            Self::Exact(number) => write!(out, "{number}"),
            Self::Rounded(number, decimals) => write!(out, "{number:.decimals$}"),
            Self::MeanSd(MeanSd { mean, count: 1, .. }) => write!(out, "{mean:.4}"),
            Self::MeanSd(MeanSd { mean, sd, .. }) => write!(out, "{mean:.4} ± {sd:.4}"),
            Self::Interval(Interval { mean, margin }) if margin.is_nan() => write!(out, "{mean:+.4}"),
            Self::Interval(it) => write!(out, "{:+.4} ± {:.4}{}", it.mean, it.margin, star(it)),
        }
    }
}

fn star(interval: Interval) -> &'static str {
    if interval.excludes_zero() { "*" } else { "" }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Exact(count as f64)
    }
}

impl From<MeanSd> for Value {
    fn from(value: MeanSd) -> Self {
        Self::MeanSd(value)
    }
}

impl From<Interval> for Value {
    fn from(interval: Interval) -> Self {
        Self::Interval(interval)
    }
}
