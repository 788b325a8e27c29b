//! Metrics and weights against a parameter.

use mnet::metrics::MeanSd;
use mnet::study::{Run, Sweep};

use super::common::{PAPER_METRICS, by_aspect, distinct, metric_row, title};
use super::runs;
use crate::chart::{Axis, Estimate, Line, Lines, Panel, Style, short_number};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

/// The networks that get a colour and a name in the figure of weights.
const NETWORKS_NAMED: usize = 7;

/// One method's runs on one aspect, at ascending values of a parameter.
struct Series<'a> {
    parameter: &'static str,
    runs: &'a [Run],
}

pub(crate) fn sections(sweep: &Sweep) -> Vec<Section> {
    let parameter = sweep.parameter;
    let rows =
        sweep.runs.iter().map(|run| row(run, [Field::new(parameter, Value::Exact(run.parameter_value()))]));
    let table = CaptionedTable::new("sweep", format!("Metrics at each {parameter}."), rows);
    let mut scores = Section::new("Sweep", [table.main()]);
    scores.notes = sweep.runs.iter().flat_map(Run::notes).collect();
    add_metric_figures(&mut scores, "sweep", std::slice::from_ref(sweep));
    add_weight_figures(&mut scores, sweep);
    let weights = Section::new("Network weights", [runs::weights_table(&sweep.runs)]);
    vec![scores, weights, runs::closer_look(&sweep.runs, Style::ordered)]
}

pub(super) fn sensitivity(sweeps: &[Sweep]) -> Section {
    let rows = sweeps.iter().flat_map(|Sweep { parameter, runs, .. }| {
        let setting = |run: &Run| {
            [Field::new("parameter", *parameter), Field::new("value", Value::Exact(run.parameter_value()))]
        };
        runs.iter().map(move |run| row(run, setting(run)))
    });
    let caption = "Each method across its parameter's range.";
    let mut section = Section::new("Sensitivity", [CaptionedTable::new("sensitivity", caption, rows).main()]);
    add_metric_figures(&mut section, "sensitivity", sweeps);
    sweeps
        .iter()
        .filter(|sweep| sweep.parameter == "lambda")
        .for_each(|it| add_weight_figures(&mut section, it));
    section
}

fn row(run: &Run, setting: impl IntoIterator<Item = Field>) -> Vec<Field> {
    let name = [Field::new("method", run.settings.method().name())].into_iter().chain(setting);
    metric_row(run, name, &run.metrics(), |metric| run.metric(metric))
}

fn add_metric_figures(section: &mut Section, name: &str, sweeps: &[Sweep]) {
    for aspect in distinct(sweeps.iter().flat_map(|sweep| &sweep.runs).map(|run| &run.aspect)) {
        let of_aspect = sweeps.iter().flat_map(all_series).filter(|series| series.runs[0].aspect == *aspect);
        let panels = of_aspect.map(|series| {
            let lines = PAPER_METRICS.iter().enumerate().map(|(place, &metric)| {
                let values = series.runs.iter().map(|run| run.metric(metric).into());
                line(title(metric), Style::distinct(place), values)
            });
            series.panel(lines.collect())
        });
        let chart = Lines { panels: panels.collect(), y_title: "mean over the folds", logarithmic: false };
        section.add_figure(name, aspect, "metrics at each value, with whiskers of one sd.", chart);
    }
}

fn add_weight_figures(section: &mut Section, sweep: &Sweep) {
    for series in all_series(sweep) {
        let Some(weights) = series.runs.iter().map(Run::weights).collect::<Option<Vec<Vec<MeanSd>>>>() else {
            continue;
        };
        let Run { aspect, networks, .. } = &series.runs[0];
        let means = |network: usize| weights.iter().map(move |weights| weights[network].mean);
        let peak = |network: usize| means(network).fold(0.0, f64::max);
        let mut order: Vec<usize> = (0..networks.len()).collect();
        order.sort_by(|&a, &b| peak(b).total_cmp(&peak(a)));
        // A lone other network might as well be named.
        let named = if networks.len() == NETWORKS_NAMED + 1 { networks.len() } else { NETWORKS_NAMED };
        let lines = order.iter().enumerate().map(|(place, &network)| {
            let values = means(network).map(Estimate::exact);
            if place < named {
                line(&networks[network], Style::distinct(place), values)
            } else {
                line(&format!("{} other networks", networks.len() - named), Style::FAINT, values)
            }
        });
        let panels = vec![series.panel(lines.collect())];
        let caption = format!("each network's mean weight against {}.", sweep.parameter);
        let chart = Lines { panels, y_title: "weight", logarithmic: false };
        section.add_figure(&format!("weights-by-{}", sweep.parameter), aspect, &caption, chart);
    }
}

fn all_series(sweep: &Sweep) -> impl Iterator<Item = Series<'_>> {
    let same_method = |a: &Run, b: &Run| a.settings.method().name() == b.settings.method().name();
    let of_methods = by_aspect(&sweep.runs).flat_map(move |(_, runs)| runs.chunk_by(same_method));
    of_methods.map(|runs| Series { parameter: sweep.parameter, runs })
}

impl Series<'_> {
    /// The values are spaced evenly, since they may hold both zero and many powers of ten.
    fn panel(&self, lines: Vec<Line>) -> Panel {
        let values = self.runs.iter().map(Run::parameter_value);
        let title = self.runs[0].settings.method().name().into();
        Panel { title, x: Axis::categories(values.map(short_number)), x_title: self.parameter, lines }
    }
}

fn line(name: &str, style: Style, values: impl Iterator<Item = Estimate>) -> Line {
    Line { name: name.into(), style, points: (0..).map(f64::from).zip(values).collect() }
}
