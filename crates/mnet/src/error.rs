//! Why the library gave no result.

use std::io;
use std::path::PathBuf;

use mnet_tabular::{Message, OptionKey, message};

/// Why a call failed. It displays options as a config spells them; [`message`](Self::message) leaves that open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be read, or does not fit the others.
    #[error(transparent)]
    Input(#[from] mnet_graph::Error),
    /// A method failed.
    #[error(transparent)]
    Solver(#[from] mnet_solver::Error),
    /// A file could not be written, or a stored one is damaged.
    #[error(transparent)]
    Store(#[from] mnet_store::Error),
    /// A method failed on one fold of a study.
    #[error(transparent)]
    Unsolved(#[from] Unsolved),
    /// A config could not be read or parsed.
    #[error("cannot read the config {path}: {cause}")]
    Config {
        /// The config's.
        path: PathBuf,
        /// Of the kind `InvalidData` if the text is at fault.
        cause: io::Error,
    },
    /// Settings that cannot be right, whatever the data.
    #[error("{0}")]
    Usage(Message),
    /// A question that this model or these data cannot answer.
    #[error("{0}")]
    Unanswerable(Message),
    /// A data set that was built by hand breaks a rule of its type.
    #[error("the data set cannot be used: {0}")]
    InvalidDataset(String),
}

/// A run that has no result, because the solver failed on one of its folds.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{aspect}, {name}: {reason}")]
pub struct Unsolved {
    /// Such as `bp`.
    pub aspect: String,
    /// The method, and the variant if there is one.
    pub name: String,
    /// The solver's error.
    pub reason: String,
}

impl Error {
    /// A [`Usage`](Self::Usage) error.
    pub fn usage(problem: impl Into<Message>) -> Self {
        Self::Usage(problem.into())
    }

    pub(crate) fn unanswerable(problem: impl Into<Message>) -> Self {
        Self::Unanswerable(problem.into())
    }

    /// The text, with the options that it mentions still to be spelled.
    pub fn message(&self) -> Message {
        match self {
            Self::Input(error) => error.message(),
            Self::Store(error) => error.into(),
            Self::Usage(problem) | Self::Unanswerable(problem) => problem.clone(),
            Self::Solver(error @ mnet_solver::Error::TooManyColumns { .. }) => {
                message!(error.to_string(), ", or leave out ", OptionKey::new("exact"))
            }
            other => other.to_string().into(),
        }
    }
}

impl From<mnet_solver::SettingError> for Error {
    fn from(error: mnet_solver::SettingError) -> Self {
        Self::usage(error.to_string())
    }
}
