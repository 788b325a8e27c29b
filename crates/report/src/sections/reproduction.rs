//! The parts of the paper's study.

use mnet::Method;
use mnet::metrics::Metric;
use mnet::study::{Reproduction, Run, Timing, against, cautions};

use super::common::{PAPER_METRICS, STAR, by_aspect, metric_row, metric_tables, weight_sum};
use super::words::{method_words, run_words, title};
use super::{published, relevance, runs, sweep};
use crate::chart::{Estimate, RowBars};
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
        runs::closer_look(&main_runs),
    ]
}

fn comparison(all: &[Run]) -> Section {
    let mut section = runs::scores("Comparison", "comparison", all);
    section.notes.extend(cautions(all));
    for (method, file) in
        [(Method::MNET, "comparison-differences"), (Method::MNET_PAPER, "comparison-differences-paper")]
    {
        let (words, mut rows) = (method_words(method), Vec::new());
        for (aspect, runs) in by_aspect(all) {
            let pairs = against(method.name(), runs);
            rows.extend(pairs.iter().map(|(mnet, rival)| {
                let name = [Field::new("method", &rival.name())];
                metric_row(rival, name, &rival.metrics(), |metric| mnet.lead_over(rival, metric))
            }));
            // It would dwarf the others.
            let drawn = || pairs.iter().filter(|(_, rival)| !rival.ran_away());
            let leads = |metric| drawn().map(|(mnet, rival)| mnet.lead_over(rival, metric).into()).collect();
            let chart = RowBars {
                rows: drawn().map(|(_, rival)| run_words(rival)).collect(),
                panels: PAPER_METRICS.map(|metric| (title(metric).into(), leads(metric))).into(),
                same_scale: false,
            };
            let caption = format!("the lead of “{words}” over each method, with 95% intervals.");
            section.add_figure(file, aspect, &caption, chart);
        }
        section.tables.push(
            CaptionedTable::new(file, format!("{} minus each method. {STAR}", method.name()), rows).main(),
        );
    }
    section
}

fn label_weighting(all: &[Run]) -> Section {
    // The supplement's order: BP, CC, MF.
    let mut sorted: Vec<&Run> = all.iter().collect();
    sorted.sort_by_key(|run| &run.aspect);
    let method = |run: &Run| Field::new("method", run.settings.method().name());
    let name = |run: &Run| vec![method(run), Field::new("labels", &run.settings.labels().to_string())];
    let caption = "MNet with and without weighting the labels.";
    let mut section = Section::new(
        "Label weighting",
        metric_tables("label-weighting", caption, &sorted, name, weight_sum(&sorted)),
    );
    let pairs = sorted.chunk_by(|a, b| a.aspect == b.aspect && a.settings.method() == b.settings.method());
    let gains = pairs.filter_map(|pair| {
        let [weighted, unweighted] = pair else { return None };
        Some(metric_row(weighted, [method(weighted)], &weighted.metrics(), |metric| {
            weighted.lead_over(unweighted, metric)
        }))
    });
    let caption = format!("Weighted minus unweighted. {STAR}");
    section.tables.extend([
        published::table(all),
        CaptionedTable::new("label-weighting-differences", caption, gains).main(),
    ]);
    section.notes = cautions(all);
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
            rows: timings.iter().map(|timing| run_words(&timing.run)).collect(),
            panels: vec![("seconds".into(), seconds)],
            same_scale: true,
        };
        section.add_figure("runtime", &timings[0].run.aspect, "seconds for all folds.", chart);
    }
    section
}
