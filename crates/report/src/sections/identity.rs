//! Accuracy by a protein's best identity to a labelled one, for runs with sequences.

use mnet::metrics::MeanSd;
use mnet::study::{IdentityGroup, Run};

use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

/// Empty without sequences.
pub(super) fn section(runs: &[Run]) -> Section {
    let row = |run: &Run, group: usize| {
        let folds = || run.folds.iter().flat_map(|fold| &fold.by_identity).filter(|it| it.group == group);
        let repeats = run.folds.iter().map(|fold| fold.repeat).max().unwrap_or(1);
        let proteins = folds().map(|it| it.proteins).sum::<usize>() as f64 / f64::from(repeats);
        let mut row = vec![
            Field::new("aspect", &run.aspect),
            Field::new("method", &run.name()),
            Field::titled("best_identity", "best identity", IdentityGroup::NAMES[group]),
            Field::new("proteins", Value::Rounded(proteins, 0)),
            Field::titled("fmax", "Fmax", MeanSd::of(folds().map(|it| it.fmax))),
        ];
        if folds().next()?.weighted_fmax.is_some() {
            row.push(Field::titled(
                "weighted_fmax",
                "weighted Fmax",
                MeanSd::of(folds().filter_map(|it| it.weighted_fmax)),
            ));
        }
        Some(row)
    };
    let rows =
        runs.iter().flat_map(|run| (0..IdentityGroup::NAMES.len()).filter_map(move |group| row(run, group)));
    let caption = "The test proteins by their best identity to a protein whose labels were trained on, in the species \
        or a reference. Each group has its own best threshold, which flatters a small one.";
    Section::new(
        "With and without a close homologue",
        [CaptionedTable::new("identity", caption, rows).main()],
    )
}
