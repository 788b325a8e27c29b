//! What an assessment finds, and its tables.

use mnet_tabular::Table;

use super::curve::{Curve, Optimum};

/// What an assessment found.
#[derive(Debug)]
pub struct Assessed {
    /// Method by method.
    pub results: Vec<AspectResult>,
    /// Each term's information accretion, if it was worked out from training labels.
    pub accretion: Option<Vec<(String, f64)>>,
    /// The ontology's `data-version`.
    pub ontology_release: Option<String>,
    /// What was left out.
    pub notes: Vec<String>,
}

/// One method in one aspect.
#[derive(Debug)]
pub struct AspectResult {
    /// The name of its file.
    pub method: String,
    /// `bp`, `mf`, `cc`, or another ontology's namespace.
    pub aspect: String,
    /// How many have a true term in the aspect.
    pub proteins: usize,
    /// Every term counts as 1.
    pub plain: Curve,
    /// Every term counts as its information accretion.
    pub weighted: Option<Curve>,
}

impl AspectResult {
    /// Each metric by its name in tables.
    pub fn metrics(&self) -> Vec<(&'static str, Optimum)> {
        let weighted =
            self.weighted.iter().flat_map(|it| [("weighted_fmax", it.fmax()), ("smin", it.smin())]);
        let plain = [("fmax", self.plain.fmax()), ("unweighted_smin", self.plain.smin())];
        [plain[0]].into_iter().chain(weighted).chain([plain[1]]).collect()
    }
}

impl Assessed {
    /// `method`, `aspect`, `metric`, `value`, `threshold`, `coverage`.
    pub fn metrics_table(&self) -> Table {
        let rows =
            self.results.iter().flat_map(|of| of.metrics().into_iter().map(move |(name, it)| (of, name, it)));
        Table::default()
            .with("method", rows.clone().map(|(of, ..)| &of.method))
            .with("aspect", rows.clone().map(|(of, ..)| &of.aspect))
            .with("metric", rows.clone().map(|(_, name, _)| name))
            .with("value", rows.clone().map(|(.., best)| best.value))
            .with("threshold", rows.clone().map(|(.., best)| best.threshold))
            .with("coverage", rows.map(|(.., best)| best.coverage))
    }

    /// A row for each threshold of each curve.
    pub fn curves_table(&self) -> Table {
        let curves = self.results.iter().flat_map(|of| {
            [(of, "unweighted", &of.plain)]
                .into_iter()
                .chain(of.weighted.iter().map(move |it| (of, "weighted", it)))
        });
        let rows = curves.flat_map(|(of, terms, curve)| curve.0.iter().map(move |point| (of, terms, point)));
        let points = || rows.clone().map(|(.., point)| point);
        Table::default()
            .with("method", rows.clone().map(|(of, ..)| &of.method))
            .with("aspect", rows.clone().map(|(of, ..)| &of.aspect))
            .with("terms", rows.clone().map(|(_, terms, _)| terms))
            .with("threshold", points().map(|at| at.threshold))
            .with("coverage", points().map(|at| at.coverage))
            .with("precision", points().map(|at| at.precision))
            .with("recall", points().map(|at| at.recall))
            .with("f", points().map(|at| at.f()))
            .with("remaining_uncertainty", points().map(|at| at.remaining_uncertainty))
            .with("misinformation", points().map(|at| at.misinformation))
            .with("s", points().map(|at| at.s()))
    }

    /// `term`, `bits`, if the information accretion was worked out.
    pub fn accretion_table(&self) -> Option<Table> {
        let rows = self.accretion.as_ref()?.iter();
        Some(
            Table::default().with("term", rows.clone().map(|row| &row.0)).with("bits", rows.map(|row| row.1)),
        )
    }
}
