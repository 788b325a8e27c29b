//! Tables of results, whatever they are then written as.

mod escape;
mod formats;

use std::fmt;

use mnet_learn::{Interval, Spread};

pub(crate) use formats::Format;

/// Rows that all have the same fields.
#[derive(Clone, Debug)]
pub struct Table {
    name: &'static str,
    pub caption: String,
    pub(crate) rows: Vec<Vec<Field>>,
    /// Whether it is also written to files of its own.
    pub(crate) exported: bool,
    /// Whether it sums the results up.
    pub(crate) main: bool,
}

/// A value with the name of its column.
#[derive(Clone, Debug)]
pub struct Field {
    /// The column's name for programs.
    key: String,
    /// The column's name for people.
    pub(crate) title: String,
    pub(crate) value: Value,
}

/// What a cell holds. NaN stands for no value.
#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    /// A count or a setting, shown with all its digits.
    Exact(f64),
    /// A measurement, shown with this many decimals.
    Rounded(f64, usize),
    Spread(Spread),
    /// Starred where it excludes zero.
    Interval(Interval),
}

impl Table {
    /// A table that is also written as `tables/NAME.tsv`, `.md` and `.tex`.
    pub fn new(
        name: &'static str,
        caption: impl Into<String>,
        rows: impl IntoIterator<Item = Vec<Field>>,
    ) -> Self {
        Self { name, caption: caption.into(), rows: rows.into_iter().collect(), exported: true, main: false }
    }

    pub(crate) fn main(self) -> Self {
        Self { main: true, ..self }
    }

    pub(crate) fn page_only(self) -> Self {
        Self { exported: false, ..self }
    }

    /// The titles and then the rows, without the ± parts that would not fit a terminal.
    pub fn brief(&self) -> Vec<Vec<String>> {
        let brief = |field: &Field| match field.value {
            Value::Spread(spread) => Value::Rounded(spread.mean, 4).to_string(),
            Value::Interval(interval) if !interval.mean.is_nan() => {
                format!("{:+.4}{}", interval.mean, star(interval))
            }
            ref other => other.to_string(),
        };
        let titles = self.columns().iter().map(|field| field.title.clone()).collect();
        [titles].into_iter().chain(self.rows.iter().map(|row| row.iter().map(brief).collect())).collect()
    }

    /// The caption, and what the ± in the cells means.
    pub(crate) fn full_caption(&self) -> String {
        let has = |kind: fn(&Value) -> bool| self.columns().iter().any(|field| kind(&field.value));
        let spread = has(|value| matches!(value, Value::Spread(it) if it.count != 1))
            .then_some(" Values are mean ± sd over the folds.");
        let interval = has(|value| matches!(value, Value::Interval(_)))
            .then_some(" After a signed difference, paired by fold, ± gives its 95% interval.");
        [self.caption.as_str()].into_iter().chain(spread).chain(interval).collect()
    }

    pub(crate) fn columns(&self) -> &[Field] {
        self.rows.first().map_or(&[], Vec::as_slice)
    }
}

impl Field {
    pub fn new(name: &str, value: impl Into<Value>) -> Self {
        Self::titled(name, name, value)
    }

    pub(crate) fn titled(key: &str, title: &str, value: impl Into<Value>) -> Self {
        Self { key: key.into(), title: title.into(), value: value.into() }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.value, Value::Text(_))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Text(ref text) => out.write_str(text),
            Self::Exact(number)
            | Self::Rounded(number, _)
            | Self::Spread(Spread { mean: number, .. })
            | Self::Interval(Interval { mean: number, .. })
                if number.is_nan() =>
            {
                out.write_str("n/a")
            }
            Self::Exact(number) => write!(out, "{number}"),
            Self::Rounded(number, decimals) => write!(out, "{number:.decimals$}"),
            Self::Spread(Spread { mean, count: 1, .. }) => write!(out, "{mean:.4}"),
            Self::Spread(Spread { mean, sd, .. }) => write!(out, "{mean:.4} ± {sd:.4}"),
            Self::Interval(Interval { mean, margin }) if margin.is_nan() => write!(out, "{mean:+.4}"),
            Self::Interval(interval) => {
                write!(out, "{:+.4} ± {:.4}{}", interval.mean, interval.margin, star(interval))
            }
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

impl From<Spread> for Value {
    fn from(spread: Spread) -> Self {
        Self::Spread(spread)
    }
}

impl From<Interval> for Value {
    fn from(interval: Interval) -> Self {
        Self::Interval(interval)
    }
}
