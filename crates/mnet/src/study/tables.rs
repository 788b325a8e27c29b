//! `metrics.tsv` and its like: a row for every fold of every run, for every repeat, or for every term.

use mnet_metrics::Pooled;
use mnet_tabular::{Cells, Table};

use super::run::{FoldResult, Run};

/// The results of every fold. Each table starts with `method`, `aspect`, `labels`, `repeat` and `fold`.
#[derive(Clone, Debug)]
pub struct FoldTables {
    /// It ends with `metric`, `value`.
    pub metrics: Table,
    /// It ends with `network`, `weight`, and has rows for the methods that weigh networks.
    pub weights: Table,
    /// It ends with `parameter`, `value`, and has rows for those that were chosen on the training proteins.
    pub parameters: Table,
    /// Like `metrics` for those of terms, with each repeat's folds pooled. It has no column `fold`.
    pub pooled: Table,
}

impl FoldTables {
    /// Those of an evaluation.
    pub fn of(runs: &[Run]) -> Self {
        Self::with_columns(&runs.iter().collect::<Vec<_>>(), |table, _| table)
    }

    /// `method`, `aspect`, `term`, `members`, `auc`, `ap`, `term_name`: how well each term is predicted.
    pub fn terms(runs: &[Run]) -> Table {
        let rows =
            || runs.iter().enumerate().flat_map(|(at, run)| run.terms.iter().map(move |term| (at, term)));
        let of_run = || rows().map(|(at, _)| at);
        Table::default()
            .with_cells("method", Cells::lookup(of_run(), |at| runs[at].settings.method().name()))
            .with_cells("aspect", Cells::lookup(of_run(), |at| &runs[at].aspect))
            .with("term", rows().map(|(_, term)| term.id.as_str()))
            .with("members", rows().map(|(_, term)| term.members))
            .with("auc", rows().map(|(_, term)| term.auc))
            .with("ap", rows().map(|(_, term)| term.ap))
            .with("term_name", rows().map(|(_, term)| term.name.as_str()))
    }

    /// `more` adds columns after the first five, given each row's place among the `runs`.
    pub(super) fn with_columns(runs: &[&Run], more: impl Fn(Table, &[usize]) -> Table) -> Self {
        let table = |[name, number]: [&str; 2],
                     values: for<'a> fn(&'a Run, &FoldResult) -> Vec<(&'a str, f64)>| {
            let folds =
                runs.iter().enumerate().flat_map(|(at, &run)| run.folds.iter().map(move |it| (at, run, it)));
            let rows =
                folds.flat_map(|(at, run, fold)| values(run, fold).into_iter().map(move |it| (at, fold, it)));
            let rows: Vec<_> = rows.collect();
            let (places, folds): (Vec<usize>, Vec<_>) =
                rows.iter().map(|&(at, fold, _)| (at, (runs[at].aspect.as_str(), fold))).unzip();
            more(fold_columns(&folds, 0..rows.len()), &places)
                .with(name, rows.iter().map(|&(.., (name, _))| name))
                .with(number, rows.iter().map(|&(.., (_, number))| number))
        };
        let repeats =
            runs.iter().enumerate().flat_map(|(at, run)| (1u32..).zip(&run.pooled).map(move |it| (at, it)));
        let rows: Vec<_> =
            repeats.flat_map(|(at, it)| Pooled::METRICS.map(|metric| (at, it, metric))).collect();
        let places: Vec<usize> = rows.iter().map(|row| row.0).collect();
        let firsts: Vec<_> = runs.iter().map(|run| (run.aspect.as_str(), &run.folds[0])).collect();
        let pooled =
            run_columns(&firsts, places.iter().copied()).with("repeat", rows.iter().map(|row| row.1.0));
        Self {
            pooled: more(pooled, &places)
                .with("metric", rows.iter().map(|row| row.2.name()))
                .with("value", rows.iter().map(|&(_, (_, pooled), metric)| pooled.get(metric))),
            metrics: table(["metric", "value"], |_, fold| {
                fold.measures.metrics().into_iter().map(|it| (it.name(), fold.measures.get(it))).collect()
            }),
            weights: table(["network", "weight"], |run, fold| {
                let weights = fold.weights.iter().flat_map(|weights| weights.values.iter().copied());
                run.networks.iter().map(String::as_str).zip(weights).collect()
            }),
            parameters: table(["parameter", "value"], |run, fold| {
                fold.settings.parameter().filter(|_| run.settings.parameter().is_none()).into_iter().collect()
            }),
        }
    }
}

/// The columns that say which of the `folds`, each with its aspect, every one of `rows` belongs to.
pub(super) fn fold_columns(
    folds: &[(&str, &FoldResult)],
    rows: impl Iterator<Item = usize> + Clone,
) -> Table {
    run_columns(folds, rows.clone())
        .with("repeat", rows.clone().map(|at| folds[at].1.repeat))
        .with("fold", rows.map(|at| folds[at].1.fold))
}

fn run_columns(folds: &[(&str, &FoldResult)], rows: impl Iterator<Item = usize> + Clone) -> Table {
    let labels: Vec<String> = folds.iter().map(|(_, fold)| fold.settings.labels().to_string()).collect();
    Table::default()
        .with_cells("method", Cells::lookup(rows.clone(), |at| folds[at].1.settings.method().name()))
        .with_cells("aspect", Cells::lookup(rows.clone(), |at| folds[at].0))
        .with_cells("labels", Cells::lookup(rows, |at| &labels[at]))
}
