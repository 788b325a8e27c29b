use std::io;
use std::path::PathBuf;

/// Why an experiment could not run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] mnet_graph::Error),
    #[error(transparent)]
    Solver(#[from] mnet_solver::Error),
    #[error(transparent)]
    Store(#[from] mnet_store::Error),
    #[error(transparent)]
    Unsolved(#[from] crate::Unsolved),
    #[error("cannot read the config {path}: {cause}")]
    ConfigUnreadable { path: PathBuf, cause: io::Error },
    #[error("{path}: {cause}")]
    Config { path: PathBuf, cause: Box<toml::de::Error> },
    /// Settings that cannot be right, whatever the data.
    #[error("{0}")]
    Usage(String),
    /// A question that this model or these data cannot answer.
    #[error("{0}")]
    Unanswerable(String),
    #[error("{aspect} has {labelled} labelled proteins, too few for {folds} folds")]
    TooFewProteins { aspect: String, labelled: usize, folds: usize },
    #[error("{path} spreads the labelled proteins of {aspect} over {folds} folds; at least 2 are needed")]
    TooFewFolds { path: PathBuf, aspect: String, folds: usize },
    #[error("{path} names {folds} folds, past the limit of {limit}")]
    TooManyFolds { path: PathBuf, folds: usize, limit: usize },
    #[error("{path} holds parts that do not fit together")]
    InconsistentModel { path: PathBuf },
    #[error("{path} was planned by mnet {found}, and this is {}; plan again", env!("CARGO_PKG_VERSION"))]
    PlanVersion { path: PathBuf, found: String },
    #[error("nothing was merged:{}", crate::jobs::listed(.0))]
    Unmerged(Vec<crate::Fault>),
}

impl From<mnet_solver::SettingError> for Error {
    fn from(error: mnet_solver::SettingError) -> Self {
        Self::Usage(error.to_string())
    }
}
