//! Methods across the values of one parameter.

use mnet_solver::{Method, Settings};

use super::cross_validation::Study;
use super::run::Run;
use super::tables::FoldTables;
use super::task::{Failures, MNET, MNET_PAPER, Task};
use crate::config::ModelConfig;
use crate::error::{Error, Unsolved};

/// The checked settings of a sweep, so that a usage error is refused before any data is loaded.
#[derive(Clone, Debug)]
pub struct SweepPlan {
    pub(crate) parameter: &'static str,
    pub(crate) values: Vec<f64>,
    pub(crate) tasks: Vec<Task>,
}

/// What a sweep gives.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// Its name.
    pub parameter: &'static str,
    /// Ascending and distinct.
    pub values: Vec<f64>,
    /// By aspect, then by method, then by ascending value.
    pub runs: Vec<Run>,
    /// The runs that are missing there.
    pub unsolved: Vec<Unsolved>,
}

impl SweepPlan {
    /// Each of the `model`'s methods at each of `values`, or across the parameter's range if none is given.
    pub fn new(model: &ModelConfig, parameter: &str, values: &[f64]) -> Result<Self, Error> {
        if model.set.contains_key(parameter) || model.given.iter().any(|key| key == parameter) {
            return Err(Error::usage(format!("`{parameter}` is swept, so it cannot also be set")));
        }
        Self::over(&model.settings()?, parameter, values)
    }

    /// Fits a `model` that was written for other commands to a sweep: keeps the methods that have `parameter`,
    /// or else takes the first method that has it, and drops the values set for the other methods.
    pub fn narrow(model: &mut ModelConfig, parameter: &str) -> Result<(), Error> {
        let mut methods =
            model.methods.iter().map(|name| name.parse()).collect::<Result<Vec<Method>, _>>()?;
        methods.retain(|method| method.uses(parameter));
        if methods.is_empty() {
            methods.push(Self::owner(parameter)?);
        }
        let is_used = |key: &str| key != parameter && methods.iter().any(|method| method.uses(key));
        // A name that no method knows stays, to be refused.
        model.set.retain(|name, _| is_used(name) || Self::owner(name).is_err());
        let defaults = ModelConfig::default();
        model.lambda = if is_used("lambda") { model.lambda } else { defaults.lambda };
        model.labels = if is_used("labels") { model.labels } else { defaults.labels };
        model.exact &= is_used("exact");
        model.methods = methods.iter().map(Method::to_string).collect();
        Ok(())
    }

    /// The same, but where that leaves `mnet`, MNet as published is swept beside it.
    pub fn narrow_to_both_variants(model: &mut ModelConfig, parameter: &str) -> Result<(), Error> {
        Self::narrow(model, parameter)?;
        if model.methods == [MNET] {
            model.methods.push(MNET_PAPER.into());
        }
        Ok(())
    }

    /// The first method that has `parameter`.
    fn owner(parameter: &str) -> Result<Method, Error> {
        let all = || Method::ALL.iter().filter_map(|&method| Some((method.parameter()?.0.name, method)));
        all().find(|&(name, _)| name == parameter).map(|(_, method)| method).ok_or_else(|| {
            let known: Vec<String> = all().map(|(name, method)| format!("{name} ({method})")).collect();
            Error::usage(format!("no method has a parameter `{parameter}`; there are {}", known.join(", ")))
        })
    }

    /// The sweep whose `runs` are those of this plan's tasks.
    pub(crate) fn with_runs(&self, runs: Vec<Run>) -> Sweep {
        Sweep { parameter: self.parameter, values: self.values.clone(), runs, unsolved: Vec::new() }
    }

    pub(crate) fn over(methods: &[Settings], name: &str, values: &[f64]) -> Result<Self, Error> {
        let owner = Self::owner(name)?;
        let mut parameters = methods.iter().filter_map(|settings| settings.method().parameter());
        let Some((parameter, _)) = parameters.find(|(parameter, _)| parameter.name == name) else {
            return Err(Error::usage(format!(
                "`{name}` is a parameter of {owner}, which is not among the methods"
            )));
        };
        let values = if values.is_empty() { parameter.range } else { values };
        // Adding zero turns -0 into 0.
        let mut values: Vec<f64> = values.iter().map(|value| value + 0.0).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let mut tasks = Vec::new();
        for settings in methods {
            for &value in &values {
                tasks.push(Task::new(settings.with(name, value)?, format!("{name}={value}")));
            }
        }
        Ok(Self { parameter: parameter.name, values, tasks })
    }
}

impl Sweep {
    /// Every fold's results, with one more column that is named after the parameter.
    pub fn tables(&self) -> FoldTables {
        FoldTables::with_columns(&self.runs.iter().collect::<Vec<_>>(), |table, rows| {
            table.with(self.parameter, rows.iter().map(|&run| self.runs[run].parameter_value()))
        })
    }
}

impl Study<'_> {
    /// Each run is the one that [`evaluate`](Self::evaluate) would give at its value.
    ///
    /// A run on which the solver fails is listed as unsolved, and the rest go on. Fails if none is solved.
    pub fn sweep(&self, plan: &SweepPlan) -> Result<Sweep, Error> {
        let mut failures = Failures::default();
        let runs = failures.all_solved(self.attempt(&format!("sweeping {}", plan.parameter), &plan.tasks)?);
        match failures.0.first() {
            Some(unsolved) if runs.is_empty() => Err(unsolved.clone().into()),
            _ => Ok(Sweep { unsolved: failures.0, ..plan.with_runs(runs) }),
        }
    }
}
