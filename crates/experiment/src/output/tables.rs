//! `metrics.tsv`, `weights.tsv` and `parameters.tsv`: a row for every fold of every run.

use super::{Cell, ResultsFolder};
use crate::{Error, FoldResult, Metric, Reproduction, Run, Sweep};

/// The columns that say which run and fold a row belongs to.
pub(super) const RUN_COLUMNS: &str = "method\taspect\tlabels\trepeat\tfold";

pub(super) fn run_cells(aspect: &str, fold: &FoldResult) -> String {
    let FoldResult { settings, repeat, fold, .. } = fold;
    format!("{}\t{}\t{}\t{repeat}\t{fold}", settings.method().name, Cell(aspect), settings.labels)
}

/// A table of named numbers for every fold of every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldTable {
    Metrics,
    Weights,
    /// Those that were chosen on the training proteins.
    Parameters,
}

impl FoldTable {
    pub const ALL: [Self; 3] = [Self::Metrics, Self::Weights, Self::Parameters];

    pub fn name(self) -> &'static str {
        ["metrics", "weights", "parameters"][self as usize]
    }

    /// The titles of the name and the number.
    pub fn columns(self) -> [&'static str; 2] {
        [["metric", "value"], ["network", "weight"], ["parameter", "value"]][self as usize]
    }

    pub fn rows<'a>(self, run: &'a Run, fold: &FoldResult) -> Vec<(&'a str, f64)> {
        match self {
            Self::Metrics => Metric::ALL.map(|metric| (metric.name(), fold.measures.get(metric))).into(),
            Self::Weights => {
                let weights = fold.weights.iter().flat_map(|weights| weights.values.iter().copied());
                run.networks.iter().map(String::as_str).zip(weights).collect()
            }
            Self::Parameters => {
                run.open_parameters().filter_map(|name| Some((name, fold.settings.value(name)?))).collect()
            }
        }
    }
}

impl ResultsFolder {
    /// Adds every fold's metrics and network weights, and any parameters that the folds chose.
    pub fn add_runs(&mut self, runs: &[Run]) -> Result<(), Error> {
        self.add_folds("", runs.iter().map(|run| (run, String::new())).collect())
    }

    /// The same with one more column, named after the parameter.
    pub fn add_sweep(&mut self, Sweep { parameter, runs, .. }: &Sweep) -> Result<(), Error> {
        let cell = |run: &Run| format!("\t{}", run.settings.value(parameter).unwrap_or(f64::NAN));
        self.add_folds(&format!("\t{parameter}"), runs.iter().map(|run| (run, cell(run))).collect())
    }

    /// The same with the columns `part` and `setting`.
    pub fn add_reproduction(&mut self, found: &Reproduction) -> Result<(), Error> {
        let runs = found.runs().into_iter().map(|(part, run)| {
            let setting = if run.variant.is_empty() { "default" } else { &run.variant };
            (run, format!("\t{}\t{}", part.name(), Cell(setting)))
        });
        self.add_folds("\tpart\tsetting", runs.collect())
    }

    /// Each run comes with its cells for the `more_columns`. Both start with their tab.
    fn add_folds(&mut self, more_columns: &str, runs: Vec<(&Run, String)>) -> Result<(), Error> {
        for table in FoldTable::ALL {
            let has_rows = |(run, _): &(&Run, String)| run.open_parameters().next().is_some();
            if table == FoldTable::Parameters && !runs.iter().any(has_rows) {
                continue;
            }
            self.add(&format!("{}.tsv", table.name()), |out| {
                writeln!(out, "{RUN_COLUMNS}{more_columns}\t{}", table.columns().join("\t"))?;
                for (run, more_cells) in &runs {
                    for fold in &run.folds {
                        let cells = run_cells(&run.aspect, fold);
                        for (what, value) in table.rows(run, fold) {
                            writeln!(out, "{cells}{more_cells}\t{}\t{value}", Cell(what))?;
                        }
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
