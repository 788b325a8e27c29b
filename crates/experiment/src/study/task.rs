//! What a study is asked to run, and what comes of it.

use mnet_graph::{Dataset, Labels};
use mnet_solver::Settings;

use crate::run::run_name;
use crate::{FoldResult, Run, Unsolved};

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
pub(crate) type Piece = Result<FoldResult, String>;

impl Task {
    pub fn new(settings: Settings, variant: impl Into<String>) -> Self {
        Self { settings, scope: Scope::All, variant: variant.into() }
    }

    /// One task for each of `settings`.
    pub fn each(settings: &[Settings]) -> Vec<Self> {
        settings.iter().map(|settings| Self::new(settings.clone(), "")).collect()
    }

    /// A mean over the folds that happened to converge would be no result either.
    pub fn outcome(&self, dataset: &Dataset, aspect: usize, folds: Vec<Piece>) -> Outcome {
        let (Task { settings, scope, variant }, labels) = (self.clone(), &dataset.aspects[aspect]);
        let aspect = labels.aspect.clone();
        match folds.into_iter().collect() {
            Ok(folds) => {
                let networks = scope.pick(&dataset.networks).iter().map(|it| it.name.clone()).collect();
                Ok(Run { aspect, settings, variant, networks, term_sizes: term_sizes(labels), folds })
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

fn term_sizes(labels: &Labels) -> Vec<usize> {
    let mut sizes = vec![0; labels.terms.len()];
    labels.members.indices().iter().for_each(|&term| sizes[term as usize] += 1);
    sizes
}
