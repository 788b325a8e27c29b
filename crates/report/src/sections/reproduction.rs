//! The parts of the paper's study.

use mnet::metrics::Metric;
use mnet::study::{Reproduction, Run, Timing, against_mnet};

use super::common::{PAPER_METRICS, STAR, by_aspect, metric_row, title};
use super::{relevance, runs, sweep};
use crate::chart::{Estimate, RowBars, Style};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

/// The supplement's five, with both forms of MicroF1.
const TABLE_2_METRICS: [Metric; 6] =
    [Metric::MicroF1, Metric::MicroF1Paper, Metric::MacroF1, Metric::Fmax, Metric::Fauc, Metric::Pauc];

pub(crate) fn sections(found: &Reproduction) -> Vec<Section> {
    let main_runs = found.main_runs();
    vec![
        comparison(&found.comparison),
        label_weighting(&found.label_weighting),
        relevance::section(&found.relevance),
        sweep::sensitivity(&found.sensitivity),
        runtime(&found.runtime),
        runs::weights(&main_runs),
        runs::closer_look(&main_runs, |place, _| Style::distinct(place)),
    ]
}

fn comparison(all: &[Run]) -> Section {
    let mut section = runs::scores("Comparison", "comparison", all);
    let mut rows = Vec::new();
    for (aspect, runs) in by_aspect(all) {
        let pairs = against_mnet(runs);
        rows.extend(pairs.iter().map(|(mnet, rival)| {
            let name = [Field::new("method", &rival.name())];
            metric_row(rival, name, &rival.metrics(), |metric| mnet.lead_over(rival, metric))
        }));
        let leads = |metric| pairs.iter().map(|(mnet, rival)| mnet.lead_over(rival, metric).into()).collect();
        let chart = RowBars {
            rows: pairs.iter().map(|(_, rival)| rival.name()).collect(),
            panels: PAPER_METRICS.map(|metric| (title(metric).into(), leads(metric))).into(),
            same_scale: false,
        };
        let caption = "MNet minus each method, with 95% intervals. Right of zero, MNet is ahead.";
        section.add_figure("comparison-differences", aspect, caption, chart);
    }
    let caption = format!("MNet minus each method. {STAR}");
    section.tables.insert(1, CaptionedTable::new("comparison-differences", caption, rows).main());
    section
}

fn label_weighting(all: &[Run]) -> Section {
    // The supplement's order: BP, CC, MF.
    let mut aspects: Vec<(&str, &[Run])> = by_aspect(all).collect();
    aspects.sort_by_key(|&(aspect, _)| aspect);
    let rows = aspects.iter().flat_map(|&(_, runs)| runs).map(|run| {
        let labels = [Field::new("labels", &run.settings.labels().to_string())];
        metric_row(run, labels, &TABLE_2_METRICS, |metric| run.metric(metric))
    });
    let gains = aspects.iter().filter_map(|&(_, runs)| {
        let [weighted, unweighted] = runs else { return None };
        Some(metric_row(weighted, [], &TABLE_2_METRICS, |metric| weighted.lead_over(unweighted, metric)))
    });
    let tables = [
        CaptionedTable::new("label-weighting", "MNet with and without weighting the labels.", rows),
        CaptionedTable::new(
            "label-weighting-differences",
            format!("Weighted minus unweighted. {STAR}"),
            gains,
        ),
    ];
    let mut section = Section::new("Label weighting", tables.map(CaptionedTable::main));
    runs::add_bars(&mut section, "label-weighting", all, &TABLE_2_METRICS);
    section
}

fn runtime(timings: &[Timing]) -> Section {
    let rows = timings.iter().map(|Timing { run, seconds, threads }| {
        let chosen: Vec<&str> = run.chosen().iter().map(|chosen| chosen.parameter).collect();
        vec![
            Field::new("aspect", &run.aspect),
            Field::new("method", &run.name()),
            Field::new("seconds", Value::Rounded(*seconds, 2)),
            Field::new("folds", run.folds.len()),
            Field::new("threads", *threads),
            Field::titled("tunes", "includes choosing", &chosen.join(", ")),
        ]
    });
    let caption = "Wall-clock time of each method run alone: normalising the networks, then fitting, scoring and \
        measuring all folds. Reading the files is left out.";
    let mut section = Section::new("Runtime", [CaptionedTable::new("runtime", caption, rows).main()]);
    for timings in timings.chunk_by(|a, b| a.run.aspect == b.run.aspect) {
        let seconds = timings.iter().map(|timing| Estimate::exact(timing.seconds)).collect();
        let chart = RowBars {
            rows: timings.iter().map(|timing| timing.run.name()).collect(),
            panels: vec![("seconds".into(), seconds)],
            same_scale: true,
        };
        section.add_figure("runtime", &timings[0].run.aspect, "seconds for all folds.", chart);
    }
    section
}
