//! What a study is asked to run, and what comes of it.

use mnet_graph::Dataset;
use mnet_metrics::Pooled;
use mnet_solver::Settings;

use super::run::{FoldResult, Run, run_name};
use super::terms::TermResult;
use crate::error::Unsolved;

pub(super) const MNET: &str = "mnet";
pub(super) const MNET_PAPER: &str = "mnet-paper";

/// A run to be made on each aspect.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub settings: Settings,
    pub scope: Scope,
    /// See [`Run::variant`].
    pub variant: String,
}

/// Which of the data set's networks a run is given. The proteins and the folds stay the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    All,
    Only(usize),
    Without(usize),
}

pub(crate) type Outcome = Result<Run, Unsolved>;
/// One fold of one run, or why the solver failed on it.
pub(crate) type FoldOutcome = Result<FoldResult, String>;

impl Task {
    pub fn new(settings: Settings, variant: impl Into<String>) -> Self {
        Self { settings, scope: Scope::All, variant: variant.into() }
    }

    /// One task for each of `settings`.
    pub fn each(settings: &[Settings]) -> Vec<Self> {
        settings.iter().map(|settings| Self::new(*settings, "")).collect()
    }

    /// A mean over the folds that happened to converge would be no result either.
    pub fn outcome(
        &self,
        dataset: &Dataset,
        aspect: usize,
        term_sizes: Vec<usize>,
        folds: Vec<FoldOutcome>,
    ) -> Outcome {
        let (Task { settings, scope, variant }, labels) = (self.clone(), &dataset.aspects[aspect]);
        let aspect = labels.aspect.clone();
        let untested = folds.is_empty().then(|| Err("no protein is tested".into()));
        match folds.into_iter().chain(untested).collect::<Result<Vec<FoldResult>, _>>() {
            Ok(mut folds) => {
                let pool = |folds: &[FoldResult]| {
                    Pooled::new(&folds.iter().map(|it| &it.measures).collect::<Vec<_>>())
                };
                let pooled: Vec<Pooled> = folds.chunk_by(|a, b| a.repeat == b.repeat).map(pool).collect();
                folds.iter_mut().for_each(|fold| fold.measures.terms = Vec::new());
                let terms = TermResult::of_all(&labels.terms, term_sizes, &pooled);
                let networks = scope.pick(&dataset.networks).iter().map(|it| it.name.clone()).collect();
                Ok(Run { aspect, settings, variant, networks, terms, pooled, folds })
            }
            Err(reason) => Err(Unsolved { aspect, name: run_name(&settings, &variant), reason }),
        }
    }
}

impl Scope {
    /// From one item for each of the data set's networks, those of the networks in scope.
    pub fn pick<T>(self, items: &[T]) -> Vec<&T> {
        let holds = |network| match self {
            Self::All => true,
            Self::Only(only) => network == only,
            Self::Without(without) => network != without,
        };
        items.iter().enumerate().filter(|&(network, _)| holds(network)).map(|(_, item)| item).collect()
    }
}

/// The runs of a study that gave no result, each once however many parts meet it.
#[derive(Default)]
pub(super) struct Failures(pub Vec<Unsolved>);

impl Failures {
    pub fn solved<T>(&mut self, outcome: Result<T, Unsolved>) -> Option<T> {
        self.0.extend(outcome.as_ref().err().filter(|failure| !self.0.contains(failure)).cloned());
        outcome.ok()
    }

    pub fn all_solved(&mut self, outcomes: Vec<Vec<Outcome>>) -> Vec<Run> {
        outcomes.into_iter().flatten().filter_map(|outcome| self.solved(outcome)).collect()
    }
}
