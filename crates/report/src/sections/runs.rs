//! What any list of runs shows: scores, network weights, and a closer look.

use mnet::metrics::{MeanSd, Metric};
use mnet::study::Run;

use super::common::{by_aspect, distinct, metric_row, title};
use crate::chart::{Axis, Estimate, GroupedBars, Line, Lines, RowBars, Style};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

/// More folds than this would make a blot of the convergence figure.
const FOLDS_DRAWN: usize = 5;

pub(crate) fn sections(runs: &[Run]) -> Vec<Section> {
    vec![
        scores("Scores", "scores", runs),
        super::identity::section(runs),
        weights(runs),
        calibration(runs),
        closer_look(runs, |place, _| Style::distinct(place)),
    ]
}

/// Every metric of every run, as a table and as grouped bars of this `name`.
pub(super) fn scores(heading: &'static str, name: &'static str, runs: &[Run]) -> Section {
    let row = |run: &Run| {
        metric_row(run, [Field::new("method", &run.name())], &run.metrics(), |metric| run.metric(metric))
    };
    let table = CaptionedTable::new(name, "Each method's metrics.", runs.iter().map(row));
    let mut section = Section::new(heading, [table.main(), chosen_parameters(runs)]);
    add_bars(&mut section, name, runs, &runs.first().map(Run::metrics).unwrap_or_default());
    let settings = distinct(runs.iter().map(|run| run.settings.to_string()));
    section.notes.push(format!("Settings: {}.", settings.join("; ")));
    section.notes.extend(runs.iter().flat_map(Run::notes));
    section
}

pub(super) fn add_bars(section: &mut Section, name: &str, runs: &[Run], metrics: &[Metric]) {
    let style = styles(runs, |place, _| Style::distinct(place));
    for (aspect, runs) in by_aspect(runs) {
        let values = |run: &Run| metrics.iter().map(|&metric| run.metric(metric).into()).collect();
        let chart = GroupedBars {
            groups: metrics.iter().map(|&metric| title(metric).into()).collect(),
            series: runs.iter().map(|run| (run.name(), style(run), values(run))).collect(),
            y_title: if_folded(runs, "mean over the folds", "value"),
        };
        section.add_figure(
            name,
            aspect,
            if_folded(runs, "metrics, with whiskers of one sd.", "metrics."),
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
    let mut section = Section::new("Network weights", [weights_table(runs)]);
    for (aspect, runs) in by_aspect(runs) {
        let order = Run::heaviest_first(runs);
        let panel = |run: &Run| {
            let weights = run.weights()?;
            Some((run.name(), order.iter().map(|&network| weights[network].into()).collect()))
        };
        let chart = RowBars {
            rows: order.iter().map(|&network| runs[0].networks[network].clone()).collect(),
            panels: runs.iter().filter_map(panel).collect(),
            same_scale: true,
        };
        section.add_figure(
            "weights",
            aspect,
            if_folded(runs, "each network's weight, with whiskers of one sd.", "each network's weight."),
            chart,
        );
    }
    section
}

pub(super) fn weights_table(runs: &[Run]) -> CaptionedTable {
    let names = distinct(runs.iter().filter(|run| run.weights().is_some()).map(Run::name));
    let mut rows = Vec::new();
    for (aspect, runs) in by_aspect(runs) {
        let columns: Vec<Option<Vec<MeanSd>>> =
            names.iter().map(|name| runs.iter().find(|run| run.name() == *name)?.weights()).collect();
        for network in Run::heaviest_first(runs) {
            let mut row =
                vec![Field::new("aspect", aspect), Field::new("network", &runs[0].networks[network])];
            row.extend(names.iter().zip(&columns).map(|(name, weights)| {
                Field::new(name, weights.as_ref().map_or(MeanSd::of([]), |weights| weights[network]))
            }));
            rows.push(row);
        }
    }
    CaptionedTable::new("weights", "Each method's network weights, which sum to 1.", rows)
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
    let style = styles(runs, |place, _| Style::distinct(place));
    for (aspect, runs) in by_aspect(runs) {
        let line = |run: &Run| {
            let points = filled(run).map(|(_, bin)| (bin.mean_score(), Estimate::exact(bin.share_right())));
            Line { name: run.name(), style: style(run), points: points.collect() }
        };
        let mut lines: Vec<Line> = runs.iter().map(line).filter(|line| !line.points.is_empty()).collect();
        if !lines.is_empty() {
            let points = [0.0, 1.0].map(|end| (end, Estimate::exact(end))).into();
            lines.push(Line { name: "ideal".into(), style: Style::distinct(runs.len()), points });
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

/// Precision against recall, score against term size, and convergence.
pub(super) fn closer_look(runs: &[Run], palette: fn(usize, usize) -> Style) -> Section {
    let mut section = Section::new("A closer look", []);
    let style = styles(runs, palette);
    let line = |run: &Run, points| Line { name: run.name(), style: style(run), points };
    for (aspect, runs) in by_aspect(runs) {
        let curve = |run: &Run| {
            line(run, run.curve().iter().map(|at| (at.recall, Estimate::exact(at.precision))).collect())
        };
        section.add_figure(
            "precision-recall",
            aspect,
            &format!(
                "protein-centric precision against recall as the threshold falls{}.",
                if_folded(runs, ", averaged over the folds", "")
            ),
            Lines::new("recall", Axis::linear([1.0], 5), "precision", runs.iter().map(curve).collect()),
        );

        let groups: Vec<_> = runs.iter().map(Run::precision_by_term_size).collect();
        let sizes = Axis::categories(groups[0].iter().map(|group| match *group.sizes.start() {
            least if least == *group.sizes.end() => least.to_string(),
            least => format!("{least}–{}", group.sizes.end()),
        }));
        let by_size = runs.iter().zip(&groups).map(|(run, groups)| {
            line(run, (0..).map(f64::from).zip(groups.iter().map(|group| group.precision.into())).collect())
        });
        section.add_figure(
            "term-size",
            aspect,
            &format!(
                "average precision of the terms of each size{}.",
                if_folded(runs, ", with whiskers of one sd over the folds", "")
            ),
            Lines::new("proteins with the term", sizes, "average precision", by_size.collect()),
        );

        let mut rounds = Vec::new();
        for run in runs {
            for weights in run.folds.iter().take(FOLDS_DRAWN).filter_map(|fold| fold.weights.as_ref()) {
                let changes = weights.changes.iter().map(|&change| Estimate::exact(change));
                rounds.push(line(run, (1..).map(f64::from).zip(changes).collect()));
            }
        }
        let longest = rounds.iter().map(|line| line.points.len()).fold(5, usize::max);
        let x = Axis::linear([longest as f64], 5);
        section.add_figure(
            "convergence",
            aspect,
            &format!(
                "how far the weights moved in each round{}.",
                if_folded(runs, &format!(", a line for each of up to {FOLDS_DRAWN} folds"), "")
            ),
            Lines { logarithmic: true, ..Lines::new("round", x, "change of the weights (L1)", rounds) },
        );
    }
    section
}

/// Picks the words for cross-validation, or those for a `single` test set such as a later release.
fn if_folded<'a>(runs: &[Run], folded: &'a str, single: &'a str) -> &'a str {
    if runs.iter().any(|run| run.folds.len() > 1) { folded } else { single }
}

/// Gives runs of one name the same style in every aspect, from their place among the names and their number.
fn styles(runs: &[Run], palette: fn(usize, usize) -> Style) -> impl Fn(&Run) -> Style + use<> {
    let names = distinct(runs.iter().map(Run::name));
    move |run| palette(names.iter().position(|name| *name == run.name()).unwrap_or(0), names.len())
}
