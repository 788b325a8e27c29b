//! Methods across the values of one parameter.

use mnet_solver::{Description, METHODS, Settings, method_named};

use crate::study::Task;
use crate::{Error, ModelConfig, Run, Study};

/// The checked settings of a sweep, so that a slip is refused before any data is loaded.
#[derive(Clone, Debug)]
pub struct SweepPlan {
    pub(crate) parameter: &'static str,
    pub(crate) values: Vec<f64>,
    pub(crate) tasks: Vec<Task>,
}

/// What a sweep gives.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub parameter: &'static str,
    /// Ascending and distinct.
    pub values: Vec<f64>,
    /// By aspect, then by method, then by ascending value.
    pub runs: Vec<Run>,
}

impl SweepPlan {
    /// Each of the `model`'s methods at each of `values`, or across the parameter's range if none is given.
    pub fn new(model: &ModelConfig, parameter: &str, values: &[f64]) -> Result<Self, Error> {
        Self::over(&model.settings()?, parameter, values)
    }

    /// Fits a `model` that was written for other commands to a sweep: keeps the methods that have `parameter`,
    /// or else takes the first method that has it, and drops the values set for the other methods.
    pub fn narrow(model: &mut ModelConfig, parameter: &str) -> Result<(), Error> {
        let has = |method: &Description, name: &str| method.parameters.iter().any(|it| it.name == name);
        let mut methods =
            model.methods.iter().map(|name| method_named(name)).collect::<Result<Vec<_>, _>>()?;
        methods.retain(|method| has(method, parameter));
        if methods.is_empty() {
            methods.push(method_named(Self::owner(parameter)?)?);
        }
        // A name that no method knows stays, to be refused.
        model.set.retain(|name, _| methods.iter().any(|it| has(it, name)) || Self::owner(name).is_err());
        model.methods = methods.iter().map(|method| method.name.into()).collect();
        Ok(())
    }

    /// The first method that has `parameter`.
    fn owner(parameter: &str) -> Result<&'static str, Error> {
        let all = || {
            METHODS.iter().flat_map(|method| method.parameters.iter().map(move |it| (it.name, method.name)))
        };
        all().find(|&(name, _)| name == parameter).map(|(_, method)| method).ok_or_else(|| {
            let known: Vec<String> = all().map(|(name, method)| format!("{name} ({method})")).collect();
            Error::Usage(format!("no method has a parameter `{parameter}`; there are {}", known.join(", ")))
        })
    }

    /// The sweep whose `runs` are those of this plan's tasks.
    pub(crate) fn with_runs(&self, runs: Vec<Run>) -> Sweep {
        Sweep { parameter: self.parameter, values: self.values.clone(), runs }
    }

    pub(crate) fn over(methods: &[Settings], name: &str, values: &[f64]) -> Result<Self, Error> {
        let owner = Self::owner(name)?;
        let Some(parameter) = methods.iter().find_map(|settings| settings.parameter(name)) else {
            return Err(Error::Usage(format!(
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

impl Study<'_> {
    /// Each run is the one that [`evaluate`](Self::evaluate) would give at its value.
    pub fn sweep(&self, plan: &SweepPlan) -> Result<Sweep, Error> {
        Ok(plan.with_runs(self.run_all(&plan.tasks, None)?))
    }
}
