//! `metrics.tsv` and `weights.tsv`.

use super::{Cell, ResultsFolder};
use crate::{Error, FoldResult, Metric, Run};

/// The columns that say which run and fold a row belongs to.
pub(super) const RUN_COLUMNS: &str = "method\taspect\tlabels\trepeat\tfold";

pub(super) fn run_cells(aspect: &str, fold: &FoldResult) -> String {
    let FoldResult { settings, repeat, fold, .. } = fold;
    format!("{}\t{}\t{}\t{repeat}\t{fold}", settings.method().name, Cell(aspect), settings.labels)
}

impl ResultsFolder {
    /// Adds every fold's metrics and network weights.
    pub fn add_runs(&mut self, runs: &[Run]) -> Result<(), Error> {
        let folds = || runs.iter().flat_map(|run| run.folds.iter().map(move |fold| (run, fold)));
        self.add("metrics.tsv", |out| {
            writeln!(out, "{RUN_COLUMNS}\tmetric\tvalue")?;
            for (run, fold) in folds() {
                let cells = run_cells(&run.aspect, fold);
                for metric in Metric::ALL {
                    writeln!(out, "{cells}\t{}\t{}", metric.name(), fold.measures.get(metric))?;
                }
            }
            Ok(())
        })?;
        self.add("weights.tsv", |out| {
            writeln!(out, "{RUN_COLUMNS}\tnetwork\tweight")?;
            for (run, fold) in folds() {
                let cells = run_cells(&run.aspect, fold);
                for (network, weight) in run.networks.iter().zip(fold.weights.iter().flat_map(|w| &w.values))
                {
                    writeln!(out, "{cells}\t{}\t{weight}", Cell(network))?;
                }
            }
            Ok(())
        })
    }
}
