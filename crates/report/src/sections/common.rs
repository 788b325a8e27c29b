//! What several sections share.

use mnet::metrics::Metric;
use mnet::study::Run;

use crate::{Field, Value};

/// The metrics of the paper's figures.
pub(super) const PAPER_METRICS: [Metric; 5] =
    [Metric::MicroF1, Metric::MacroF1, Metric::Fmax, Metric::Fauc, Metric::Pauc];

pub(super) const STAR: &str = "A star marks a 95% interval that excludes zero.";

pub(super) fn title(metric: Metric) -> &'static str {
    match metric {
        Metric::MicroF1 => "MicroF1",
        Metric::MicroF1Paper => "MicroF1 (paper)",
        Metric::MacroF1 => "MacroF1",
        Metric::Fmax => "Fmax",
        Metric::Fauc => "fAUC",
        Metric::Pauc => "pAUC",
        Metric::MacroAp => "Macro AP",
        Metric::WeightedFmax => "Weighted Fmax",
    }
}

/// A table's row: the aspect, the fields that `name` it further, and a `value` for each of the `metrics`.
pub(super) fn metric_row<V: Into<Value>>(
    run: &Run,
    name: impl IntoIterator<Item = Field>,
    metrics: &[Metric],
    value: impl Fn(Metric) -> V,
) -> Vec<Field> {
    let values = metrics.iter().map(|&metric| Field::titled(metric.name(), title(metric), value(metric)));
    [Field::new("aspect", &run.aspect)].into_iter().chain(name).chain(values).collect()
}

/// The runs of each aspect, which stand together.
pub(super) fn by_aspect(runs: &[Run]) -> impl Iterator<Item = (&str, &[Run])> {
    runs.chunk_by(|a, b| a.aspect == b.aspect).map(|runs| (runs[0].aspect.as_str(), runs))
}

/// Each item once, in the order of first appearance.
pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}
