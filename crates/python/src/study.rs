//! Cross-validation and sweeps.

use mnet_experiment::{Config, Error, FoldTable, Run, Silent, Study, SweepPlan, untested_notes};
use mnet_graph::{Memory, Purpose};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::job::{Account, Job};
use crate::table::{Column, Table};
use crate::work::Threads;

/// The metrics, the weights and the chosen parameters.
type Evaluation = ([Table; 3], Account);

#[pyfunction]
pub fn evaluate(py: Python<'_>, job: Job, threads: Threads) -> PyResult<Evaluation> {
    threads.run(py, || {
        let (config, memory) = job.resolve()?;
        let settings = config.model.settings()?;
        cross_validate(&config, &memory, None, |study| study.evaluate(&settings, None))
    })
}

#[pyfunction]
pub fn sweep(
    py: Python<'_>,
    job: Job,
    parameter: &str,
    values: Vec<f64>,
    threads: Threads,
) -> PyResult<Evaluation> {
    threads.run(py, || {
        let (config, memory) = job.resolve_after(|config| SweepPlan::narrow(&mut config.model, parameter))?;
        let plan = SweepPlan::new(&config.model, parameter, &values)?;
        cross_validate(&config, &memory, Some(parameter), |study| Ok(study.sweep(&plan)?.runs))
    })
}

fn cross_validate(
    config: &Config,
    memory: &Memory,
    swept: Option<&str>,
    run: impl FnOnce(&Study) -> Result<Vec<Run>, Error>,
) -> Result<Evaluation, Failure> {
    config.folds.check()?;
    let (dataset, summary) = memory.load(&config.inputs, Purpose::Evaluate)?;
    let study =
        Study::new_from(&dataset, &config.folds, config.model.seed, &Silent, &|path| memory.open(path))
            .map_err(|error| match error {
                Error::Input(error) => memory.show_row(error).into(),
                other => other,
            })?;
    let runs = run(&study)?;
    let cautions = untested_notes(study.untested()).chain(runs.iter().flat_map(Run::cautions));
    Ok((FoldTable::ALL.map(|kind| table(kind, &runs, swept)), Account::new(&summary, cautions)))
}

fn table(kind: FoldTable, runs: &[Run], swept: Option<&str>) -> Table {
    let folds = runs.iter().flat_map(|run| run.folds.iter().map(move |fold| (run, fold)));
    let rows: Vec<_> = folds
        .flat_map(|(run, fold)| kind.rows(run, fold).into_iter().map(move |row| (run, fold, row)))
        .collect();
    let folds = || rows.iter().map(|(_, fold, _)| fold);
    let mut table = Table::default()
        .with("method", Column::text(folds().map(|fold| fold.settings.method().name)))
        .with("aspect", Column::text(rows.iter().map(|(run, ..)| &run.aspect)))
        .with("labels", Column::text(folds().map(|fold| fold.settings.labels.to_string())))
        .with("repeat", Column::Whole(folds().map(|fold| fold.repeat.into()).collect()))
        .with("fold", Column::Whole(folds().map(|fold| fold.fold.into()).collect()));
    if let Some(parameter) = swept {
        let values = folds().map(|fold| fold.settings.value(parameter).unwrap_or(f64::NAN));
        table = table.with(parameter, Column::Double(values.collect()));
    }
    let [name, number] = kind.columns();
    table
        .with(name, Column::text(rows.iter().map(|(.., (name, _))| name)))
        .with(number, Column::Double(rows.iter().map(|&(.., (_, number))| number).collect()))
}
