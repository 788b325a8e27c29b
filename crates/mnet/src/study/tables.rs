//! `metrics.tsv`, `weights.tsv` and `parameters.tsv`: a row for every fold of every run.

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
}

impl FoldTables {
    /// Those of an evaluation.
    pub fn of(runs: &[Run]) -> Self {
        Self::with_columns(&runs.iter().collect::<Vec<_>>(), |table, _| table)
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
        Self {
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
    let labels: Vec<String> = folds.iter().map(|(_, fold)| fold.settings.labels().to_string()).collect();
    Table::default()
        .with_cells("method", Cells::lookup(rows.clone(), |at| folds[at].1.settings.method().name()))
        .with_cells("aspect", Cells::lookup(rows.clone(), |at| folds[at].0))
        .with_cells("labels", Cells::lookup(rows.clone(), |at| &labels[at]))
        .with("repeat", rows.clone().map(|at| folds[at].1.repeat))
        .with("fold", rows.map(|at| folds[at].1.fold))
}
