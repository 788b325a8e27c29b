//! What was loaded, and how it was tested.

use mnet::Config;
use mnet::data::Summary;

use crate::section::Section;
use crate::{CaptionedTable, Field};

/// The lines under the page's title.
pub(crate) fn overview(config: &Config, summary: &Summary) -> Vec<String> {
    let Config { folds, model, .. } = config;
    let drawn = match (&folds.file, folds.repeats) {
        (Some(file), _) => format!("the folds in {}", file.file_name().unwrap_or_default().display()),
        (None, 1) => format!("{} folds", folds.count),
        (None, repeats) => format!("{} folds, drawn {repeats} times", folds.count),
    };
    let data = summary.to_string().lines().take(1 + summary.aspects.len()).collect::<Vec<_>>().join("; ");
    vec![format!("{data}."), format!("Cross-validated over proteins with {drawn}; seed {}.", model.seed)]
}

pub(crate) fn section(summary: &Summary) -> Section {
    let networks = summary.networks.iter().map(|network| {
        vec![
            Field::new("network", &network.name),
            Field::new("proteins", network.proteins),
            Field::new("labelled proteins", network.labelled),
            Field::new("edges", network.edges),
        ]
    });
    let aspects = summary.aspects.iter().map(|aspect| {
        vec![
            Field::new("aspect", &aspect.aspect),
            Field::new("terms", aspect.terms),
            Field::new("proteins", aspect.proteins),
            Field::new("labels", aspect.labels),
            Field::new("terms too small", aspect.terms_too_small),
            Field::new("terms too large", aspect.terms_too_large),
        ]
    });
    let mut notes = summary.notes.iter().map(ToString::to_string).collect::<Vec<_>>();
    for file in &summary.read {
        // Only the name, since a page is passed around and the path is its author's business.
        let name = file.path.file_name().unwrap_or_default().display();
        notes.extend(file.dropped.iter().map(|count| format!("Dropped from {name}: {count}")));
        notes.extend(file.changed.iter().map(|count| format!("Changed in {name}: {count}")));
    }
    let tables = [
        CaptionedTable::new("networks", "Networks.", networks),
        CaptionedTable::new("labels", "Labels.", aspects),
    ];
    Section { notes, ..Section::new("What was loaded", tables.map(CaptionedTable::page_only)) }
}
