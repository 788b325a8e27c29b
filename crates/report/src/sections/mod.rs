//! Which tables and figures each kind of result gets.

pub(crate) mod discovery;
pub(crate) mod loaded;
mod relevance;
pub(crate) mod reproduction;
pub(crate) mod runs;
pub(crate) mod sweep;

use mnet_experiment::{Metric, Run};

use crate::{Field, Value};

/// The metrics of the paper's figures.
const PAPER_METRICS: [Metric; 5] =
    [Metric::MicroF1, Metric::MacroF1, Metric::Fmax, Metric::Fauc, Metric::Pauc];

const STAR: &str = "A star marks a 95% interval that excludes zero.";

fn title(metric: Metric) -> &'static str {
    match metric {
        Metric::MicroF1 => "MicroF1",
        Metric::MicroF1Paper => "MicroF1 (paper)",
        Metric::MacroF1 => "MacroF1",
        Metric::Fmax => "Fmax",
        Metric::Fauc => "fAUC",
        Metric::Pauc => "pAUC",
        Metric::MacroAp => "Macro AP",
    }
}

/// A table's row: the aspect, the fields that `name` it further, and a `value` for each of the `metrics`.
fn metric_row<V: Into<Value>>(
    run: &Run,
    name: impl IntoIterator<Item = Field>,
    metrics: &[Metric],
    value: impl Fn(Metric) -> V,
) -> Vec<Field> {
    let values = metrics.iter().map(|&metric| Field::titled(metric.name(), title(metric), value(metric)));
    [Field::new("aspect", &run.aspect)].into_iter().chain(name).chain(values).collect()
}

/// The runs of each aspect, which stand together.
fn by_aspect(runs: &[Run]) -> impl Iterator<Item = (&str, &[Run])> {
    runs.chunk_by(|a, b| a.aspect == b.aspect).map(|runs| (runs[0].aspect.as_str(), runs))
}

/// Each item once, in the order of first appearance.
fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}
