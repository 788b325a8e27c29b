//! Precision against recall, accuracy against term size, and convergence.

use mnet::metrics::MeanSd;
use mnet::study::Run;

use super::common::{by_aspect, if_folded};
use super::words::group_words;
use crate::chart::{Axis, Estimate, Line, Lines, Scale, Style};
use crate::section::Section;

/// Curves that stay within this share of an axis cannot be told apart.
const NEAR: f64 = 0.025;
const MERGED: &str = "Curves that cannot be told apart are drawn once.";

type Points = Vec<(f64, Estimate)>;

/// Adds the figures of the `runs`, with a `suffix` to their names.
pub(super) fn add_figures(section: &mut Section, suffix: &str, runs: &[Run], style: &dyn Fn(&Run) -> Style) {
    for (aspect, runs) in by_aspect(runs) {
        let mut add = |name: &str, caption: String, chart: Lines| {
            let lines = chart.panels.iter().map(|panel| panel.lines.len()).sum::<usize>();
            let is_merged = name != "convergence" && lines < runs.len();
            let caption = if is_merged { format!("{caption} {MERGED}") } else { caption };
            section.add_figure(&format!("{name}{suffix}"), aspect, &caption, chart);
        };
        let is_near = |a: f64, b: f64| (a - b).abs() < NEAR;

        let curve =
            |run: &Run| run.curve().iter().map(|at| (at.recall, Estimate::exact(at.precision))).collect();
        let averaged = if_folded(runs, ", averaged over the folds", "");
        add(
            "precision-recall",
            format!("protein-centric precision against recall as the threshold falls{averaged}."),
            Lines::new("recall", Axis::linear([1.0], 5), "precision", lines(runs, style, curve, is_near)),
        );

        let sizes =
            Axis::categories(runs[0].precision_by_term_size().iter().map(
                |group| match *group.sizes.start() {
                    least if least == *group.sizes.end() => least.to_string(),
                    least => format!("{least}–{}", group.sizes.end()),
                },
            ));
        let by_size = |run: &Run| {
            let error = |it: MeanSd| MeanSd { sd: it.sd / (it.count as f64).sqrt(), ..it }.into();
            (0..)
                .map(f64::from)
                .zip(run.precision_by_term_size().iter().map(|group| error(group.precision)))
                .collect()
        };
        add(
            "term-size",
            "mean average precision of the terms of each size, with its standard error.".into(),
            Lines::new(
                "proteins with the term",
                sizes,
                "average precision",
                lines(runs, style, by_size, is_near),
            ),
        );

        let rounds = lines(runs, style, changes, |a, b| (a / b).log10().abs() < 4.0 * NEAR);
        let x = Axis::linear([rounds.iter().map(|line| line.points.len()).fold(5, usize::max) as f64], 5);
        add(
            "convergence",
            format!("how far the weights moved in each round{averaged}."),
            Lines {
                scale: Scale::Logarithmic,
                ..Lines::new("round", x, "change, as a share of their sum", rounds)
            },
        );
    }
}

/// For each round, the mean over the folds that took it.
fn changes(run: &Run) -> Points {
    let in_round = |round: usize| {
        MeanSd::of(run.folds.iter().filter_map(|fold| fold.weights.as_ref()?.changes.get(round).copied()))
    };
    let means = (0..).map(in_round).take_while(|change| change.count > 0);
    (1..).map(f64::from).zip(means.map(|change| Estimate::exact(change.mean))).collect()
}

/// A line for each run that has `points`, but one for all runs whose heights are near.
fn lines(
    runs: &[Run],
    style: &dyn Fn(&Run) -> Style,
    points: impl Fn(&Run) -> Points,
    is_near: impl Fn(f64, f64) -> bool,
) -> Vec<Line> {
    let mut groups: Vec<(Points, Vec<usize>)> = Vec::new();
    for (at, own) in runs.iter().map(points).enumerate().filter(|(_, points)| !points.is_empty()) {
        let is_same = |other: &Points| {
            let mut pairs = own.iter().zip(other);
            own.len().abs_diff(other.len()) <= 1
                && pairs.all(|(a, b)| (a.0 - b.0).abs() < NEAR && is_near(a.1.value, b.1.value))
        };
        match groups.iter_mut().find(|(other, _)| is_same(other)) {
            Some((_, members)) => members.push(at),
            None => groups.push((own, vec![at])),
        }
    }
    let line = |(points, members): (Points, Vec<usize>)| {
        let are_neighbours = members.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let members: Vec<&Run> = members.into_iter().map(|at| &runs[at]).collect();
        Line { name: group_words(&members, are_neighbours), style: style(members[0]), points }
    };
    groups.into_iter().map(line).collect()
}
