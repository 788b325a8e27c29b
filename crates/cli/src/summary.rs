//! Results as text for people.

use std::io::{self, Write};
use std::path::Path;

use mnet::Model;
use mnet::metrics::{MeanSd, Pooled};
use mnet::study::{Run, Study};
use mnet_learn::highest_first;
use mnet_report::Report;
use mnet_tabular::aligned;

use crate::console::Console;

/// Prints each aspect's metrics and weights with a column for each method, and notes what needs a caution.
pub fn print_runs(runs: &[Run], console: &Console) -> io::Result<()> {
    let mut out = console.stdout();
    for runs in runs.chunk_by(|a, b| a.aspect == b.aspect) {
        let Run { aspect, folds, networks, .. } = &runs[0];
        let mut rows = vec![row("", runs.iter().map(Run::name))];
        let of_folds = runs[0].metrics().into_iter();
        let of_folds = of_folds.map(|it| row(it.name(), runs.iter().map(|run| mean_and_sd(run.metric(it)))));
        let pooled = Pooled::METRICS.map(|metric| {
            let cells = runs.iter().map(|run| mean_and_sd(run.pooled_metric(metric)));
            row(&format!("pooled {}", metric.name()), cells)
        });
        if runs[0].needs_pooling() {
            rows.extend(pooled.into_iter().chain([Vec::new()]).chain(of_folds));
        } else {
            rows.extend(of_folds.chain(pooled.into_iter().filter(|_| runs[0].is_folded())));
        }

        let weights: Vec<_> = runs.iter().map(Run::weights).collect();
        if weights.iter().any(Option::is_some) {
            rows.extend([Vec::new(), row("network weights", [])]);
            rows.extend(Run::heaviest_first(runs).into_iter().map(|at| {
                let cells =
                    weights.iter().map(|run| run.as_ref().map_or("-".into(), |run| mean_and_sd(run[at])));
                row(&networks[at], cells)
            }));
        }
        if runs.iter().any(|run| run.weight_sum().is_some()) {
            let sums = runs.iter().map(|run| run.weight_sum().map_or("-".into(), mean_and_sd));
            rows.push(row("as shares of a sum of", sums));
        }
        let (least, most) =
            folds.iter().fold((usize::MAX, 0), |(a, b), fold| (a.min(fold.top_k), b.max(fold.top_k)));
        let top_k = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let tested = match &folds[..] {
            [only] => format!("{} test proteins", only.tested),
            _ => format!("mean ± sd over {} folds", folds.len()),
        };
        writeln!(out, "\n{aspect}: {tested}, top {top_k} terms a protein")?;
        print_table(&mut out, &rows)?;
        for run in runs {
            if let Some(chosen) = run.chosen() {
                let (method, parameter) = (run.name(), chosen.parameter);
                writeln!(out, "  {method} chose {parameter} on the training proteins (folds): {chosen}")?;
            }
        }
    }
    writeln!(out)?;
    note_cautions(runs, console);
    Ok(())
}

/// Prints the means in a report's main tables, and notes which of its `runs` need a caution.
pub fn print_report(report: &Report, runs: &[Run], console: &Console) -> io::Result<()> {
    let mut out = console.stdout();
    for table in report.main_tables() {
        writeln!(out, "\n{}", table.caption)?;
        write!(out, "{}", table.table)?;
    }
    writeln!(out)?;
    note_cautions(runs, console);
    Ok(())
}

/// Says how much of the `study` an earlier one had done, and where the results are.
pub fn note_results(folder: &Path, study: &Study, console: &Console) {
    if let (reused @ 1.., used) = study.reuse() {
        console.note(format_args!("{reused} of {used} pieces of work were left by an earlier run"));
    }
    note_folder(folder, console);
}

pub fn note_folder(folder: &Path, console: &Console) {
    console.note(format_args!("Results are in {}; start with report.html", folder.display()));
}

/// What a model learned for each aspect.
pub fn describe_model(model: &Model) -> String {
    let (dataset, mut text) = (model.dataset(), String::new());
    for (aspect, (labels, settings)) in dataset.aspects.iter().zip(model.settings()).enumerate() {
        let weights = model.weights(aspect).map_or(&[][..], |weights| &weights.values);
        let rows = highest_first(weights.iter().copied()).into_iter();
        let rows = rows.map(|at| row(&dataset.networks[at].name, [format!("{:.4}", weights[at])]));
        text += &format!("{}: {settings}\n{}", labels.aspect, aligned(&rows.collect::<Vec<_>>()));
    }
    model.accuracy().iter().fold(text, |text, sentence| text + sentence + "\n")
}

/// Prints rows with their columns lined up.
pub fn print_table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    out.write_all(aligned(rows).as_bytes())
}

fn note_cautions(runs: &[Run], console: &Console) {
    mnet::study::notes(runs).iter().for_each(|note| console.note(note));
}

fn row(name: &str, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    [name.to_string()].into_iter().chain(cells).collect()
}

pub fn mean_and_sd(summary: MeanSd) -> String {
    match summary.count {
        0 => "undefined".into(),
        1 => format!("{:.4}", summary.mean),
        _ => format!("{:.4} ± {:.4}", summary.mean, summary.sd),
    }
}
