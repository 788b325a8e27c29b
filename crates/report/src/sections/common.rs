//! What several sections share.

use mnet::metrics::{MeanSd, Metric, Pooled};
use mnet::study::Run;

use super::words::title;
use crate::{CaptionedTable, Field, Value};

/// The metrics of the paper's figures.
pub(super) const PAPER_METRICS: [Metric; 5] =
    [Metric::MicroF1, Metric::MacroF1, Metric::Fmax, Metric::Fauc, Metric::Pauc];

pub(super) const STAR: &str = "A star marks a 95% interval that excludes zero.";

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

/// The folds' means of the `runs`, each under the fields that `name` it and with any `more`. Where those mislead, the
/// pooled values come before them.
pub(super) fn metric_tables(
    file: &str,
    caption: &str,
    runs: &[&Run],
    name: impl Fn(&Run) -> Vec<Field>,
    more: impl Fn(&Run) -> Option<Field>,
) -> Vec<CaptionedTable> {
    let row = |run: &&Run| {
        let mut row = metric_row(run, name(run), &run.metrics(), |metric| run.metric(metric));
        row.extend(more(run));
        row
    };
    let means = CaptionedTable::new(file, caption, runs.iter().map(row)).main();
    let pooled = runs.iter().any(|run| run.needs_pooling()).then(|| pooled_table(file, runs, name).main());
    pooled.into_iter().chain([means]).collect()
}

/// Empty for a single test set.
pub(super) fn pooled_table(file: &str, runs: &[&Run], name: impl Fn(&Run) -> Vec<Field>) -> CaptionedTable {
    let rows = runs.iter().filter(|run| run.is_folded());
    let rows = rows.map(|run| {
        metric_row(run, name(run), &Pooled::METRICS, |it| Value::Rounded(run.pooled_metric(it).mean, 4))
    });
    CaptionedTable::new(&format!("{file}-pooled"), "The metrics of terms, with the folds pooled.", rows)
}

/// A field for the sum of a run's weights, if any of these `runs` does not scale them.
pub(super) fn weight_sum(runs: &[&Run]) -> impl Fn(&Run) -> Option<Field> + use<> {
    let is_shown = runs.iter().any(|run| run.weight_sum().is_some());
    move |run| {
        let scaled = if run.weights().is_some() { 1.0 } else { f64::NAN };
        let sum = Value::Rounded(run.weight_sum().map_or(scaled, |sum| sum.mean), 1);
        is_shown.then(|| Field::titled("weight_sum", "sum of weights", sum))
    }
}

/// What a figure shows of a metric: the folds' mean, unless that misleads.
pub(super) fn shown(run: &Run, metric: Metric) -> MeanSd {
    if run.needs_pooling() && Pooled::METRICS.contains(&metric) {
        run.pooled_metric(metric)
    } else {
        run.metric(metric)
    }
}

/// Picks the words for cross-validation, or those for a `single` test set such as a later release.
pub(super) fn if_folded<'a>(runs: &[Run], folded: &'a str, single: &'a str) -> &'a str {
    if runs.iter().any(|run| run.folds.len() > 1) { folded } else { single }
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
