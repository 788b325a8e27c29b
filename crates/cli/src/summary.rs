//! Results as text for people.

use std::io::{self, Write};

use mnet_experiment::{Metric, Model, Run};
use mnet_learn::Spread;

use crate::console::Console;

/// Prints each aspect's metrics and weights with a column for each method, and notes what needs a caution.
pub fn print_runs(runs: &[Run], console: &Console) -> io::Result<()> {
    let mut out = console.stdout();
    for runs in runs.chunk_by(|a, b| a.aspect == b.aspect) {
        let Run { aspect, folds, networks, .. } = &runs[0];
        let name = |run: &Run| run.settings.method().name.to_string();
        let mut rows = vec![row("", runs.iter().map(name))];
        rows.extend(
            Metric::ALL
                .map(|metric| row(metric.name(), runs.iter().map(|run| mean_and_sd(run.metric(metric))))),
        );

        let weights: Vec<_> = runs.iter().map(Run::weights).collect();
        if let Some(first) = weights.iter().flatten().next() {
            rows.extend([Vec::new(), row("network weights", [])]);
            rows.extend(heaviest_first(first.iter().map(|weight| weight.mean)).into_iter().map(|at| {
                let cells =
                    weights.iter().map(|run| run.as_ref().map_or("-".into(), |run| mean_and_sd(run[at])));
                row(&networks[at], cells)
            }));
        }
        let (least, most) =
            folds.iter().fold((usize::MAX, 0), |(a, b), fold| (a.min(fold.top_k), b.max(fold.top_k)));
        let top_k = if least == most { least.to_string() } else { format!("{least} to {most}") };
        writeln!(out, "\n{aspect}: mean ± sd over {} folds, top {top_k} terms a protein", folds.len())?;
        print_table(&mut out, &rows)?;
    }
    writeln!(out)?;
    runs.iter().for_each(|run| note_cautions(run, console));
    Ok(())
}

/// Prints what a model learned for each aspect.
pub fn print_model(model: &Model, console: &Console) -> io::Result<()> {
    let mut out = console.stdout();
    for (labels, learned) in model.dataset().aspects.iter().zip(model.aspects()) {
        writeln!(out, "{}: {}", labels.aspect, learned.settings)?;
        if let Some(weights) = learned.fitted.weights() {
            let rows = heaviest_first(weights.values.iter().copied())
                .into_iter()
                .map(|at| row(&model.dataset().networks[at].name, [format!("{:.4}", weights.values[at])]));
            print_table(&mut out, &rows.collect::<Vec<_>>())?;
            if weights.fell_back {
                console.note(format_args!(
                    "{}: no network fits the labels, so all weigh the same",
                    labels.aspect
                ));
            }
        }
    }
    Ok(())
}

/// Prints rows with their columns lined up.
pub fn print_table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    rows.iter().try_for_each(|row| {
        let line: String = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        writeln!(out, "{}", line.trim_end())
    })
}

/// The first few of `names`, for a message.
pub fn examples<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 5;
    let more = if names.len() > SHOWN { ", ..." } else { "" };
    names.take(SHOWN).collect::<Vec<_>>().join(", ") + more
}

fn note_cautions(run: &Run, console: &Console) {
    let (aspect, method) = (&run.aspect, run.settings.method().name);
    let unlinked: usize = run.folds.iter().map(|fold| fold.unlinked).sum();
    if unlinked > 0 {
        let tested: usize = run.folds.iter().map(|fold| fold.tested).sum();
        console.note(format_args!(
            "{aspect}, {method}: {unlinked} of {tested} test proteins had no path to a training protein"
        ));
    }
    let fell_back =
        run.folds.iter().filter(|fold| fold.weights.as_ref().is_some_and(|w| w.fell_back)).count();
    if fell_back > 0 {
        console.note(format_args!(
            "{aspect}, {method}: in {fell_back} folds no network fitted the labels, so all weighed the same"
        ));
    }
}

fn heaviest_first(weights: impl Iterator<Item = f64>) -> Vec<usize> {
    let mut order: Vec<(usize, f64)> = weights.enumerate().collect();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    order.into_iter().map(|(at, _)| at).collect()
}

fn row(name: &str, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    [name.to_string()].into_iter().chain(cells).collect()
}

fn mean_and_sd(spread: Spread) -> String {
    if spread.count == 0 { "undefined".into() } else { format!("{:.4} ± {:.4}", spread.mean, spread.sd) }
}
