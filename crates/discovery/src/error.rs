use mnet_tabular::{Message, OptionKey, message};

/// Why a graph could not be built, or a question not answered.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] mnet_tabular::Error),
    #[error(transparent)]
    Store(#[from] mnet_store::Error),
    /// Settings that cannot be right, whatever the data.
    #[error("{0}")]
    Setting(Message),
    /// A name that is no concept of the graph, or fits several.
    #[error("{0}")]
    UnknownConcept(Message),
    #[error("the cut-off {cutoff} is outside the data, which run from {first} to {last}")]
    Cutoff { cutoff: u16, first: u16, last: u16 },
    /// A question or a method that these data cannot serve.
    #[error("{0}")]
    Unanswerable(Message),
    #[error("the input is past the limit of {limit} {what}")]
    TooLarge { limit: usize, what: &'static str },
}

impl Error {
    pub(crate) fn setting(problem: impl Into<Message>) -> Self {
        Self::Setting(problem.into())
    }

    pub(crate) fn unanswerable(problem: impl Into<Message>) -> Self {
        Self::Unanswerable(problem.into())
    }

    pub(crate) fn lion_needs_cutoff() -> Self {
        Self::Setting(message!("LION's edges are read for one year; give it with ", OptionKey::new("cutoff")))
    }

    /// The text, with its options still to be spelled.
    pub fn message(&self) -> Message {
        match self {
            Self::Setting(text) | Self::UnknownConcept(text) | Self::Unanswerable(text) => text.clone(),
            Self::Input(error) => error.message(),
            Self::Store(error) => error.into(),
            other => other.to_string().into(),
        }
    }

    /// Whether the settings are at fault, and not the data.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Setting(_) | Self::Input(mnet_tabular::Error::Setting(_)))
    }
}
