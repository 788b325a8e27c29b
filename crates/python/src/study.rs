//! Cross-validation and sweeps.

use mnet::data::Purpose;
use mnet::study::{FoldTables, HeldOut, Run, Study, SweepPlan};
use mnet::{Config, Error, Silent, Table};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::job::{Account, Data, Job};
use crate::table::Frame;
use crate::work::Threads;

/// The metrics, the weights, the chosen parameters, the pooled metrics and the terms.
type Evaluation = ([Frame; 5], Account);

/// One fold's held-out scores, row by row.
#[derive(IntoPyObject)]
pub struct Fold<S> {
    method: &'static str,
    aspect: String,
    repeat: u32,
    proteins: Vec<String>,
    terms: Vec<String>,
    scores: S,
}

type Folds<'py> = Vec<Fold<Bound<'py, PyArray1<f32>>>>;

#[pyfunction]
pub fn evaluate(
    py: Python<'_>,
    job: Job,
    keep_scores: bool,
    threads: Threads,
) -> PyResult<(Evaluation, Folds<'_>)> {
    let mut folds = Vec::new();
    let keep = |HeldOut { labels, fold, proteins, scores }: HeldOut| {
        folds.push(Fold {
            method: fold.settings.method().name(),
            aspect: labels.aspect.clone(),
            repeat: fold.repeat,
            proteins: proteins.into_iter().map(String::from).collect(),
            terms: labels.terms.iter().map(|term| term.id.clone()).collect(),
            scores: scores.into_values(),
        });
        Ok(())
    };
    let evaluation = threads.run(py, || {
        let (config, data) = job.resolve_between(|_| Ok(()), Config::complete_for_evaluating)?;
        let settings = config.model.settings()?;
        cross_validate(&config, &data, |study| {
            let runs =
                if keep_scores { study.evaluate_with(&settings, keep) } else { study.evaluate(&settings) }?;
            Ok((FoldTables::of(&runs), FoldTables::terms(&runs), runs))
        })
    })?;
    let with_array = |Fold { method, aspect, repeat, proteins, terms, scores }: Fold<Vec<f32>>| Fold {
        method,
        aspect,
        repeat,
        proteins,
        terms,
        scores: scores.into_pyarray(py),
    };
    Ok((evaluation, folds.into_iter().map(with_array).collect()))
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
        let (config, data) =
            job.resolve_between(|config| SweepPlan::narrow(&mut config.model, parameter), |_| ())?;
        let plan = SweepPlan::new(&config.model, parameter, &values)?;
        cross_validate(&config, &data, |study| {
            let sweep = study.sweep(&plan)?;
            sweep.unsolved.first().map_or(Ok(()), |unsolved| Err(unsolved.clone()))?;
            let values = sweep.runs.iter().flat_map(|run| run.terms.iter().map(|_| run.parameter_value()));
            Ok((sweep.tables(), FoldTables::terms(&sweep.runs).with(sweep.parameter, values), sweep.runs))
        })
    })
}

fn cross_validate(
    config: &Config,
    data: &Data,
    run: impl FnOnce(&Study) -> Result<(FoldTables, Table, Vec<Run>), Error>,
) -> Result<Evaluation, Failure> {
    config.folds.check()?;
    let (dataset, summary) = &*data.load(config, Purpose::Evaluate)?;
    let study =
        Study::new_from(dataset, &config.folds, config.model.seed, &Silent, &|path| data.folds.open(path))?;
    let (FoldTables { metrics, weights, parameters, pooled }, terms, runs) = run(&study)?;
    let notes = study.notes().into_iter().chain(mnet::study::notes(&runs));
    Ok(([metrics, weights, parameters, pooled, terms].map(Frame), Account::new(summary, notes)))
}
