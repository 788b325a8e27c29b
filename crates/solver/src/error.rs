/// Why a method gave no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "propagation did not converge: after {steps} steps the relative residual is {residual:.1e}, above \
         {tolerance:.0e}. The system is too close to singular for double precision. With mnet-paper, a larger \
         lambda or the method mnet avoids that"
    )]
    NotConverged { steps: usize, residual: f32, tolerance: f32 },
    #[error("a network's eigenvectors did not converge: the residual is still {residual:.1e}")]
    Eigenvectors { residual: f64 },
    #[error("the equations for the networks' weights have no stable solution")]
    Weights,
    #[error(
        "{proteins} test proteins by {terms} terms is past the limit of {limit} scores in one fold; \
         use more folds or fewer terms"
    )]
    TooManyScores { proteins: usize, terms: usize, limit: usize },
    #[error(
        "{proteins} proteins by {columns} label columns is past the limit of {limit} values while the weights \
         are learned; use fewer terms"
    )]
    TooManyColumns { proteins: usize, columns: usize, limit: usize },
    #[error("the model is damaged: what it learned does not fit its networks")]
    OtherNetworks,
    #[error("there are no labels to learn from")]
    NoLabels,
    #[error(transparent)]
    Setting(#[from] SettingError),
}

/// A method or parameter that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("there is no method `{name}`; the methods are {known}")]
    UnknownMethod { name: String, known: String },
    #[error("`{name}` is no parameter of {method}")]
    UnknownParameter { name: String, method: &'static str },
    #[error("{name} must be {expected}, not {value}")]
    OutOfRange { name: &'static str, expected: &'static str, value: f64 },
}
