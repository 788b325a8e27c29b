//! What any list of runs shows: scores, network weights, and a closer look.

use mnet::metrics::{MeanSd, Metric};
use mnet::study::{Run, unlinked_notes};

use super::closer_look;
use super::common::{by_aspect, distinct, if_folded, metric_tables, pooled_table, shown};
use super::words::{run_words, title};
use crate::chart::{Axis, Estimate, GroupedBars, Line, Lines, RowBars, Style};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

const WEIGHT_IS_NOT_WORTH: &str = "A weight is no test of a network: even one with shuffled names gets some. \
    `mnet reproduce relevance` shows what is lost without each.";

pub(crate) fn sections(runs: &[Run]) -> Vec<Section> {
    vec![
        scores("Scores", "scores", runs),
        super::identity::section(runs),
        weights(runs),
        calibration(runs),
        closer_look(runs),
    ]
}

/// Every metric of every run, as a table and as grouped bars of this `name`.
pub(super) fn scores(heading: &'static str, name: &'static str, runs: &[Run]) -> Section {
    let (all, method) =
        (runs.iter().collect::<Vec<_>>(), |run: &Run| vec![Field::new("method", &run.name())]);
    let mut section =
        Section::new(heading, metric_tables(name, "Each method's metrics.", &all, method, |_| None));
    if !runs.iter().any(Run::needs_pooling) {
        section.tables.push(pooled_table(name, &all, method));
    }
    section.tables.push(chosen_parameters(runs));
    add_bars(&mut section, name, runs, &runs.first().map(Run::metrics).unwrap_or_default());
    let settings = distinct(runs.iter().map(|run| run.settings.to_string()));
    section.notes.push(format!("Settings: {}.", settings.join("; ")));
    section.notes.extend(unlinked_notes(runs));
    section
}

pub(super) fn add_bars(section: &mut Section, name: &str, runs: &[Run], metrics: &[Metric]) {
    let style = styles(runs);
    for (aspect, runs) in by_aspect(runs) {
        let values = |run: &Run| metrics.iter().map(|&metric| shown(run, metric).into()).collect();
        let chart = GroupedBars {
            groups: metrics.iter().map(|&metric| title(metric).into()).collect(),
            series: runs.iter().map(|run| (run_words(run), style(run), values(run))).collect(),
            y_title: if_folded(runs, "mean over the folds", "value"),
        };
        section.add_figure(
            name,
            aspect,
            if runs[0].needs_pooling() {
                "metrics, with whiskers of one sd. Those of terms are pooled over the folds."
            } else {
                if_folded(runs, "metrics, with whiskers of one sd.", "metrics.")
            },
            chart,
        );
    }
}

fn chosen_parameters(runs: &[Run]) -> CaptionedTable {
    let rows = runs.iter().flat_map(|run| {
        run.chosen().into_iter().map(move |chosen| {
            vec![
                Field::new("aspect", &run.aspect),
                Field::new("method", &run.name()),
                Field::new("parameter", chosen.parameter),
                Field::titled("values", "chosen (folds)", Value::Text(chosen.to_string())),
            ]
        })
    });
    CaptionedTable::new(
        "chosen",
        "Parameters chosen by Fmax on a split of each fold's training proteins.",
        rows,
    )
    .main()
}

pub(super) fn weights(runs: &[Run]) -> Section {
    let table = weights_table("weights", "Each network's share of each method's weight.", runs, Run::name);
    let mut section = Section::new("Network weights", [table]);
    for (aspect, runs) in by_aspect(runs) {
        let order = Run::heaviest_first(runs);
        let panel = |run: &Run| {
            let weights = run.weights()?;
            Some((run_words(run), order.iter().map(|&network| weights[network].into()).collect()))
        };
        let chart = RowBars {
            rows: order.iter().map(|&network| runs[0].networks[network].clone()).collect(),
            panels: runs.iter().filter_map(panel).collect(),
            same_scale: true,
        };
        section.add_figure(
            "weights",
            aspect,
            if_folded(
                runs,
                "each network's share of the weight, with whiskers of one sd.",
                "each network's share of the weight.",
            ),
            chart,
        );
    }
    section.notes.extend(runs.iter().filter_map(|run| {
        Some(format!("{}, {}: the weights sum to {:.2}.", run.aspect, run.name(), run.weight_sum()?.mean))
    }));
    section.notes.push(WEIGHT_IS_NOT_WORTH.into());
    section
}

/// A column for each run, under its `title`.
pub(super) fn weights_table(
    file: &str,
    caption: &str,
    runs: &[Run],
    title: fn(&Run) -> String,
) -> CaptionedTable {
    let names =
        distinct(runs.iter().filter(|run| run.weights().is_some()).map(|run| (run.name(), title(run))));
    let mut rows = Vec::new();
    for (aspect, runs) in by_aspect(runs) {
        let columns: Vec<Option<Vec<MeanSd>>> =
            names.iter().map(|(name, _)| runs.iter().find(|run| run.name() == *name)?.weights()).collect();
        for network in Run::heaviest_first(runs) {
            let mut row =
                vec![Field::new("aspect", aspect), Field::new("network", &runs[0].networks[network])];
            row.extend(names.iter().zip(&columns).map(|((name, title), weights)| {
                Field::titled(
                    name,
                    title,
                    weights.as_ref().map_or(MeanSd::of([]), |weights| weights[network]),
                )
            }));
            rows.push(row);
        }
    }
    CaptionedTable::new(file, caption, rows)
}

/// Empty unless some run's scores are probabilities.
fn calibration(runs: &[Run]) -> Section {
    let filled = |run: &Run| (0..).zip(run.calibration()).filter(|(_, bin)| bin.predictions > 0);
    let rows = runs.iter().flat_map(|run| {
        filled(run).map(move |(at, bin)| {
            vec![
                Field::new("aspect", &run.aspect),
                Field::new("method", &run.name()),
                Field::new(
                    "scores",
                    &format!("{:.1} to {:.1}", f64::from(at) / 10.0, f64::from(at + 1) / 10.0),
                ),
                Field::new("predictions", Value::Rounded(bin.predictions as f64, 0)),
                Field::titled("mean_score", "mean score", Value::Rounded(bin.mean_score(), 4)),
                Field::titled("share_right", "share right", Value::Rounded(bin.share_right(), 4)),
            ]
        })
    });
    let table =
        CaptionedTable::new("calibration", "How often the test proteins' predictions are right.", rows);
    let mut section = Section::new("Calibration", [table]);
    let style = styles(runs);
    for (aspect, runs) in by_aspect(runs) {
        let line = |run: &Run| {
            let points = filled(run).map(|(_, bin)| (bin.mean_score(), Estimate::exact(bin.share_right())));
            Line { name: run_words(run), style: style(run), points: points.collect() }
        };
        let mut lines: Vec<Line> = runs.iter().map(line).filter(|line| !line.points.is_empty()).collect();
        if !lines.is_empty() {
            let points = [0.0, 1.0].map(|end| (end, Estimate::exact(end))).into();
            lines.push(Line {
                name: "Perfect calibration".into(),
                style: Style::distinct(runs.len()),
                points,
            });
        }
        let caption = "the share of predictions that are right, in each tenth of the scores.";
        section.add_figure(
            "calibration",
            aspect,
            caption,
            Lines::new("mean score", Axis::linear([1.0], 5), "share right", lines),
        );
    }
    section
}

pub(super) fn closer_look(runs: &[Run]) -> Section {
    let mut section = Section::new("A closer look", []);
    closer_look::add_figures(&mut section, "", runs, &styles(runs));
    section
}

/// Gives runs of one name the same style in every aspect.
fn styles(runs: &[Run]) -> impl Fn(&Run) -> Style + use<> {
    let names = distinct(runs.iter().map(Run::name));
    move |run| Style::distinct(names.iter().position(|name| *name == run.name()).unwrap_or(0))
}
