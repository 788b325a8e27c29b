//! Flags that several commands share, and how they override a config.

mod config_file;
mod folds;
mod force;
mod inputs;
mod model;
mod new_sequences;
mod replace;
mod study;

pub use force::Force;
pub use inputs::InputArgs;
pub use model::ModelArgs;
pub use new_sequences::NewSequencesArgs;
pub use study::StudyArgs;
