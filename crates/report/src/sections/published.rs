//! The paper's own figures, to set beside a run's.

use mnet::study::{Published, Run};

use super::common::distinct;
use super::words::title;
use crate::{CaptionedTable, Field};

/// The supplement's Table 2 for the aspects of these `runs`, or for their weighting alone. Empty without runs.
pub(super) fn table(runs: &[Run]) -> CaptionedTable {
    let aspects = distinct(runs.iter().map(|run| run.aspect.as_str()));
    let is_run = |row: &Published| runs.iter().any(|run| run.settings.labels() == row.labels);
    let rows = Published::for_aspects(&aspects).into_iter().filter(is_run).map(|row| {
        let values =
            Published::METRICS.map(|metric| Field::titled(metric.name(), title(metric), row.metric(metric)));
        let names =
            [("aspect", row.aspect), ("data", "the paper's yeast"), ("labels", &row.labels.to_string())]
                .map(|(key, text)| Field::new(key, text));
        names.into_iter().chain(values).collect()
    });
    let caption = "From other data: what Yu et al. (2015) publish for MNet at lambda 1, on their own 44 yeast networks \
        (Table 2 of the supplement). Compare the gaps between rows, and not the levels.";
    CaptionedTable::new("published", caption, rows).main()
}
