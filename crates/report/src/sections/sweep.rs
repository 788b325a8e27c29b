//! Metrics and weights against a parameter.

use mnet::metrics::{MeanSd, Metric};
use mnet::study::{Run, Sweep, cautions, notes};

use super::common::{PAPER_METRICS, by_aspect, distinct, metric_tables, shown, weight_sum};
use super::words::{method_words, title};
use super::{closer_look, published, runs};
use crate::chart::{Axis, Estimate, Line, Lines, Panel, Scale, Style, short_number};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

/// The networks that get a colour and a name in the figure of weights.
const NETWORKS_NAMED: usize = 7;

pub(crate) fn sections(sweep: &Sweep) -> Vec<Section> {
    let (parameter, all) = (sweep.parameter, sweep.runs.iter().collect::<Vec<_>>());
    let name = |run: &Run| vec![method(run), Field::new(parameter, Value::Exact(run.parameter_value()))];
    let caption = format!("Metrics at each {parameter}.");
    let mut scores = Section::new("Sweep", metric_tables("sweep", &caption, &all, name, weight_sum(&all)));
    scores.tables.extend((parameter == "lambda").then(|| published::table(&sweep.runs)));
    scores.notes = notes(&sweep.runs);
    add_metric_figures(&mut scores, "sweep", sweep);
    let tables = methods(sweep).into_iter().map(|method| weights_table(sweep, method));
    let mut weights = Section::new("Network weights", tables);
    add_weight_figures(&mut weights, sweep);

    let mut closer = Section::new("A closer look", []);
    let style = |run: &Run| Style::distinct(place(sweep, run) as usize);
    for series in by_aspect(&sweep.runs).flat_map(|(_, runs)| by_method(runs)) {
        let suffix = suffix(sweep, series[0].settings.method().name());
        closer_look::add_figures(&mut closer, &suffix, series, &style);
    }
    vec![scores, weights, closer]
}

pub(super) fn sensitivity(sweeps: &[Sweep]) -> Section {
    let all: Vec<&Run> = sweeps.iter().flat_map(|sweep| &sweep.runs).collect();
    let name = |run: &Run| {
        let parameter = run.settings.parameter().map_or("", |(name, _)| name);
        vec![
            method(run),
            Field::new("parameter", parameter),
            Field::new("value", Value::Exact(run.parameter_value())),
        ]
    };
    let caption = "Each method across its parameter's range.";
    let mut section =
        Section::new("Sensitivity", metric_tables("sensitivity", caption, &all, name, weight_sum(&all)));
    for sweep in sweeps {
        section.notes.extend(cautions(&sweep.runs));
        add_metric_figures(&mut section, &format!("sensitivity-{}", sweep.parameter), sweep);
        if sweep.parameter == "lambda" {
            add_weight_figures(&mut section, sweep);
        }
    }
    section
}

fn method(run: &Run) -> Field {
    Field::new("method", run.settings.method().name())
}

fn methods(sweep: &Sweep) -> Vec<&'static str> {
    distinct(sweep.runs.iter().map(|run| run.settings.method().name()))
}

/// What sets a method's files apart. The first method's have none.
fn suffix(sweep: &Sweep, method: &str) -> String {
    if methods(sweep).first() == Some(&method) { String::new() } else { format!("-{method}") }
}

fn weights_table(sweep: &Sweep, method: &str) -> CaptionedTable {
    let runs: Vec<Run> =
        sweep.runs.iter().filter(|run| run.settings.method().name() == method).cloned().collect();
    let caption = format!("Each network's share of {method}'s weight, at each {}.", sweep.parameter);
    let name = format!("weights{}", suffix(sweep, method));
    runs::weights_table(&name, &caption, &runs, |run| short_number(run.parameter_value()))
}

fn add_metric_figures(section: &mut Section, name: &str, sweep: &Sweep) {
    let methods = methods(sweep);
    for (aspect, runs) in by_aspect(&sweep.runs) {
        let chart = |is_drawn: fn(&&Run) -> bool| {
            let of_metric = |metric: Metric| {
                let lines = by_method(runs).map(|series| {
                    let method = series[0].settings.method();
                    let style =
                        Style::distinct(methods.iter().position(|&it| it == method.name()).unwrap_or(0));
                    let points = series
                        .iter()
                        .filter(is_drawn)
                        .map(|run| (place(sweep, run), shown(run, metric).into()));
                    Line { name: method_words(method).into(), style, points: points.collect() }
                });
                panel(sweep, title(metric), lines.collect())
            };
            let panels = PAPER_METRICS.into_iter().chain([Metric::MacroAp]).map(of_metric).collect();
            Lines { panels, y_title: "", scale: Scale::Own }
        };
        let pooled = if runs[0].needs_pooling() { " Those of terms are pooled." } else { "" };
        let caption = format!(
            "each metric against {}, on a scale of its own, with whiskers of one sd over the folds.{pooled}",
            sweep.parameter
        );
        section.add_figure(name, aspect, &caption, chart(|_| true));
        if runs.iter().any(Run::ran_away) {
            let caption = "the same without the runs whose weights ran away, which flatten the rest.";
            section.add_figure(&format!("{name}-detail"), aspect, caption, chart(|run| !run.ran_away()));
        }
    }
}

fn add_weight_figures(section: &mut Section, sweep: &Sweep) {
    for (aspect, runs) in by_aspect(&sweep.runs) {
        let weights: Vec<Vec<MeanSd>> = runs.iter().filter_map(Run::weights).collect();
        let networks = &runs[0].networks;
        let peak = |network: usize| weights.iter().map(|weights| weights[network].mean).fold(0.0, f64::max);
        let order = mnet_learn::highest_first((0..networks.len()).map(peak));
        // A lone other network might as well be named.
        let named = if networks.len() == NETWORKS_NAMED + 1 { networks.len() } else { NETWORKS_NAMED };
        let of_method = |series: &[Run]| {
            let shares: Vec<_> =
                series.iter().filter_map(|run| Some((place(sweep, run), run.weights()?))).collect();
            let lines = order.iter().enumerate().map(|(rank, &network)| {
                let points =
                    shares.iter().map(|(x, shares)| (*x, Estimate::exact(shares[network].mean))).collect();
                if rank < named {
                    Line { name: networks[network].clone(), style: Style::distinct(rank), points }
                } else {
                    Line {
                        name: format!("{} other networks", networks.len() - named),
                        style: Style::FAINT,
                        points,
                    }
                }
            });
            panel(sweep, method_words(series[0].settings.method()), lines.collect())
        };
        let chart = Lines {
            panels: by_method(runs).map(of_method).collect(),
            y_title: "share of the weight",
            scale: Scale::Shared,
        };
        let caption = format!("each network's mean share of the weight against {}.", sweep.parameter);
        section.add_figure(&format!("weights-by-{}", sweep.parameter), aspect, &caption, chart);
    }
}

/// Of one aspect's `runs`, each method's, at ascending values.
fn by_method(runs: &[Run]) -> impl Iterator<Item = &[Run]> {
    runs.chunk_by(|a, b| a.settings.method().name() == b.settings.method().name())
}

/// The values are spaced evenly, since they may hold both zero and many powers of ten.
fn place(sweep: &Sweep, run: &Run) -> f64 {
    sweep.values.partition_point(|&value| value < run.parameter_value()) as f64
}

fn panel(sweep: &Sweep, title: &str, lines: Vec<Line>) -> Panel {
    let x = Axis::categories(sweep.values.iter().copied().map(short_number));
    Panel { title: title.into(), x, x_title: sweep.parameter, lines }
}
