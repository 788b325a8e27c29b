//! What cross-validating one method on one aspect gives.

use std::fmt;
use std::ops::RangeInclusive;

use mnet_learn::{Interval, MeanSd, highest_first};
use mnet_metrics::{CalibrationBin, CurvePoint, Measures, Metric, Pooled};
use mnet_solver::{Method, Settings, WeightFailure, Weights};
use serde::{Deserialize, Serialize};

use super::by_identity::IdentityGroup;
use super::terms::TermResult;

/// A group of terms by size starts at each of these.
const SIZE_STEPS: [usize; 12] = [0, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000];

/// One method at one setting on one aspect, over all folds and repeats.
#[derive(Clone, Debug)]
pub struct Run {
    /// Such as `bp`.
    pub aspect: String,
    /// As they were asked for.
    pub settings: Settings,
    /// What sets it apart from its method's other runs in a study, such as `lambda=0`. May be empty.
    pub variant: String,
    /// The networks that it was given, in the order of the weights.
    pub networks: Vec<String>,
    /// Each of the aspect's terms.
    pub terms: Vec<TermResult>,
    /// For each repeat, its folds as one.
    pub pooled: Vec<Pooled>,
    /// Repeat by repeat.
    pub folds: Vec<FoldResult>,
}

/// One fold of a [`Run`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FoldResult {
    /// From 1.
    pub repeat: u32,
    /// From 1, or as a file of folds numbers it.
    pub fold: u32,
    /// The run's settings, with any parameter that was chosen on this fold's training proteins.
    pub settings: Settings,
    /// How many terms each test protein was assigned for the F1 scores.
    pub top_k: usize,
    /// How many proteins were trained on.
    pub trained: usize,
    /// How many were held out.
    pub tested: usize,
    /// Test proteins that no weighted network links to a training protein.
    pub unlinked: usize,
    /// How good the scores were.
    pub measures: Measures,
    /// The same by the test proteins' best identity to a labelled one. Empty without sequences.
    pub by_identity: Vec<IdentityGroup>,
    /// `None` for a method that does not weigh networks.
    pub weights: Option<Weights>,
}

/// The values that a run's folds chose for a parameter that was left open. Displays as `10 (2), 100 (3)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Chosen {
    /// Its name.
    pub parameter: &'static str,
    /// Ascending, each with how many folds chose it.
    pub values: Vec<(f64, usize)>,
}

/// Terms of about one size.
#[derive(Clone, Debug, PartialEq)]
pub struct SizeGroup {
    /// The fewest and the most proteins that one of them has.
    pub sizes: RangeInclusive<usize>,
    /// Their average precision: its mean and sd over the terms.
    pub precision: MeanSd,
}

impl Run {
    /// The method, and the variant if there is one.
    pub fn name(&self) -> String {
        run_name(&self.settings, &self.variant)
    }

    /// Those that were measured, in the order of the result tables.
    pub fn metrics(&self) -> Vec<Metric> {
        self.folds.first().map(|fold| fold.measures.metrics()).unwrap_or_default()
    }

    /// Over the folds that define the metric.
    pub fn metric(&self, metric: Metric) -> MeanSd {
        MeanSd::of(self.folds.iter().map(|fold| fold.measures.get(metric)))
    }

    /// One of [`Pooled::METRICS`] with the folds pooled, over the repeats.
    pub fn pooled_metric(&self, metric: Metric) -> MeanSd {
        MeanSd::of(self.pooled.iter().map(|repeat| repeat.get(metric)))
    }

    /// Whether there are several folds to pool.
    pub fn is_folded(&self) -> bool {
        self.folds.len() > self.pooled.len()
    }

    /// Whether most terms lack a test member in a fold, so that only pooled values say how well terms are predicted.
    pub fn needs_pooling(&self) -> bool {
        self.is_folded() && self.terms_untested() > 0.5
    }

    /// This run's metric minus that of `other`, fold by fold. Both must be of the same study and aspect.
    pub fn lead_over(&self, other: &Self, metric: Metric) -> Interval {
        let pairs = self.folds.iter().zip(&other.folds);
        let ratio = self.total(|fold| fold.tested) as f64 / self.total(|fold| fold.trained) as f64;
        Interval::over_folds(pairs.map(|(a, b)| a.measures.get(metric) - b.measures.get(metric)), ratio)
    }

    /// Each network's share of the weight over the folds, if the method weighs them.
    pub fn weights(&self) -> Option<Vec<MeanSd>> {
        let folds: Vec<Vec<f64>> = self
            .folds
            .iter()
            .map(|fold| fold.weights.as_ref().map(Weights::shares))
            .collect::<Option<_>>()?;
        Some((0..self.networks.len()).map(|at| MeanSd::of(folds.iter().map(|shares| shares[at]))).collect())
    }

    /// The sum of the weights over the folds, if the method does not scale it to 1.
    pub fn weight_sum(&self) -> Option<MeanSd> {
        let sums = self.folds.iter().filter_map(|fold| fold.weights.as_ref().map(Weights::sum));
        matches!(self.settings.method(), Method::MnetPaper { .. }).then(|| MeanSd::of(sums))
    }

    /// Whether unscaled weights ran away in any fold.
    pub fn ran_away(&self) -> bool {
        self.folds
            .iter()
            .filter_map(|fold| fold.weights.as_ref())
            .any(|it| it.failure == Some(WeightFailure::RanAway))
    }

    /// The networks by falling weight in the first of `runs` that weighs them, and none if no run does.
    pub fn heaviest_first(runs: &[Self]) -> Vec<usize> {
        let weights = runs.iter().find_map(Self::weights).unwrap_or_default();
        highest_first(weights.iter().map(|weight| weight.mean))
    }

    /// What the folds chose, if the settings left the parameter open.
    pub fn chosen(&self) -> Option<Chosen> {
        let (parameter, None) = self.settings.method().parameter()? else { return None };
        let mut values: Vec<f64> =
            self.folds.iter().filter_map(|fold| Some(fold.settings.parameter()?.1)).collect();
        values.sort_by(f64::total_cmp);
        let values = values.chunk_by(f64::eq).map(|same| (same[0], same.len())).collect();
        Some(Chosen { parameter: parameter.name, values })
    }

    /// The parameter's value, or NaN if there is none or the folds chose it.
    pub fn parameter_value(&self) -> f64 {
        self.settings.parameter().map_or(f64::NAN, |(_, value)| value)
    }

    /// All folds' predictions by tenths of their probability. Empty if the scores are not probabilities.
    pub fn calibration(&self) -> Vec<CalibrationBin> {
        CalibrationBin::pool(self.folds.iter().map(|fold| &fold.measures.calibration[..]))
    }

    /// The folds' precision-recall curves, averaged where they have found the same share of the true labels.
    pub fn curve(&self) -> Vec<CurvePoint> {
        let point = |at: usize| {
            let points = || self.folds.iter().filter_map(|fold| fold.measures.curve.get(at));
            CurvePoint {
                precision: MeanSd::of(points().map(|point| point.precision)).mean,
                recall: MeanSd::of(points().map(|point| point.recall)).mean,
            }
        };
        (0..self.folds.first().map_or(0, |fold| fold.measures.curve.len())).map(point).collect()
    }

    /// Average precision by the terms' numbers of proteins, from the smallest terms up.
    pub fn precision_by_term_size(&self) -> Vec<SizeGroup> {
        let step = |term: &TermResult| SIZE_STEPS.partition_point(|&start| start <= term.members);
        let mut terms: Vec<&TermResult> = self.terms.iter().collect();
        terms.sort_by_key(|term| term.members);
        let group = |terms: &[&TermResult]| SizeGroup {
            sizes: terms[0].members..=terms[terms.len() - 1].members,
            precision: MeanSd::of(terms.iter().map(|term| term.ap)),
        };
        terms.chunk_by(|a, b| step(a) == step(b)).map(group).collect()
    }

    /// The share of the terms that no test protein of a fold has.
    pub(super) fn terms_untested(&self) -> f64 {
        MeanSd::of(self.folds.iter().map(|fold| fold.measures.terms_untested)).mean
    }

    pub(super) fn total(&self, count: impl Fn(&FoldResult) -> usize) -> usize {
        self.folds.iter().map(count).sum()
    }
}

impl fmt::Display for Chosen {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let values: Vec<String> =
            self.values.iter().map(|(value, folds)| format!("{value} ({folds})")).collect();
        out.write_str(&values.join(", "))
    }
}

pub(crate) fn run_name(settings: &Settings, variant: &str) -> String {
    let method = settings.method().name();
    if variant.is_empty() { method.into() } else { format!("{method} {variant}") }
}

#[cfg(test)]
mod tests {
    use mnet_graph::sparse::indicator_matrix;
    use mnet_metrics::Scores;

    use super::*;

    /// A run of `omg` on five terms, whose folds have these values of `r`.
    fn run(folds: [f64; 3]) -> Run {
        let settings = Settings::new(Method::Omg { r: None }).unwrap();
        let fold = |r: f64| {
            let mut measures = Measures::new(&Scores::new(1, vec![1.0]), &indicator_matrix(1, [[0]]), 1);
            measures.curve = vec![CurvePoint { precision: 1.0 / r, recall: r / 10.0 }];
            let settings = settings.with("r", r).unwrap();
            let (repeat, fold, top_k, trained, tested, unlinked) = (1, 1, 1, 2, 1, 0);
            FoldResult {
                repeat,
                fold,
                settings,
                top_k,
                trained,
                tested,
                unlinked,
                measures,
                by_identity: Vec::new(),
                weights: None,
            }
        };
        let folds = folds.map(fold).into();
        let (aspect, variant, networks, pooled) = Default::default();
        let term =
            |(members, ap)| TermResult { id: String::new(), name: String::new(), members, auc: 0.5, ap };
        let terms = [(19, 0.75), (300, 1.0), (10, 0.25), (20, 0.25), (21, f64::NAN)].map(term).into();
        Run { aspect, settings, variant, networks, terms, pooled, folds }
    }

    #[test]
    fn summaries_over_three_folds_worked_on_paper() {
        let run = run([4.0, 2.0, 4.0]);
        assert_eq!(run.chosen().unwrap().to_string(), "2 (1), 4 (2)");
        let [point] = run.curve()[..] else { panic!("one point") };
        assert!((point.precision - 1.0 / 3.0).abs() < 1e-12 && (point.recall - 1.0 / 3.0).abs() < 1e-12);
        let groups = run.precision_by_term_size().into_iter();
        let groups: Vec<_> = groups.map(|it| (it.sizes, it.precision.mean, it.precision.count)).collect();
        assert_eq!(groups, [(10..=19, 0.5, 2), (20..=21, 0.25, 1), (300..=300, 1.0, 1)]);
    }
}
