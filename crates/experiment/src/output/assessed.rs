//! The tables that `score` gives.

use super::{Cell, ResultsFolder};
use crate::{AspectResult, Assessed, Error, Optimum, Point};

impl ResultsFolder {
    /// Adds the metrics, the curves, and any information accretion that was worked out.
    pub fn add_assessed(&mut self, assessed: &Assessed) -> Result<(), Error> {
        let start = |result: &AspectResult| format!("{}\t{}", Cell(&result.method), Cell(&result.aspect));
        self.add("metrics.tsv", |out| {
            writeln!(out, "method\taspect\tmetric\tvalue\tthreshold\tcoverage")?;
            for result in &assessed.results {
                for (metric, Optimum { value, threshold, coverage }) in result.metrics() {
                    writeln!(out, "{}\t{metric}\t{value}\t{threshold}\t{coverage}", start(result))?;
                }
            }
            Ok(())
        })?;
        self.add("curves.tsv", |out| {
            let measures = "precision\trecall\tf\tremaining_uncertainty\tmisinformation\ts";
            writeln!(out, "method\taspect\tterms\tthreshold\tcoverage\t{measures}")?;
            for result in &assessed.results {
                let weighted = result.weighted.iter().map(|curve| ("weighted", curve));
                for (terms, curve) in [("unweighted", &result.plain)].into_iter().chain(weighted) {
                    for point in &curve.0 {
                        let Point { threshold, coverage, precision, recall, .. } = point;
                        write!(
                            out,
                            "{}\t{terms}\t{threshold}\t{coverage}\t{precision}\t{recall}",
                            start(result)
                        )?;
                        let Point { remaining_uncertainty: missed, misinformation: wrong, .. } = point;
                        writeln!(out, "\t{}\t{missed}\t{wrong}\t{}", point.f(), point.s())?;
                    }
                }
            }
            Ok(())
        })?;
        let Some(accretion) = &assessed.accretion else { return Ok(()) };
        // Without a header, as CAFA's own file is, so that other evaluators take it.
        self.add("ia.tsv", |out| {
            accretion.iter().try_for_each(|(id, bits)| writeln!(out, "{}\t{bits}", Cell(id)))
        })
    }
}
