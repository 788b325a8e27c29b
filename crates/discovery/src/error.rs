/// Why a graph could not be built, or a question not answered.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] mnet_tabular::Error),
    #[error(transparent)]
    Store(#[from] mnet_store::Error),
    /// Settings that cannot be right, whatever the data.
    #[error("{0}")]
    Setting(String),
    /// A name that is no concept of the graph, or fits several.
    #[error("{0}")]
    UnknownConcept(String),
    #[error("the cut-off {cutoff} is outside the data, which run from {first} to {last}")]
    Cutoff { cutoff: u16, first: u16, last: u16 },
    /// A question or a method that these data cannot serve.
    #[error("{0}")]
    Unanswerable(String),
    #[error("the input is past the limit of {limit} {what}")]
    TooLarge { limit: usize, what: &'static str },
}

impl Error {
    /// Whether the settings are at fault, and not the data.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Setting(_) | Self::Input(mnet_tabular::Error::Setting(_)))
    }
}
