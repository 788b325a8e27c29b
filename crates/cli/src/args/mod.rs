//! Flags that several commands share, and how they override a config.

mod config_file;
mod folds;
mod force;
mod inputs;
mod model;
mod replace;
mod study;

pub use force::Force;
pub use inputs::InputArgs;
pub use model::ModelArgs;
pub use study::StudyArgs;
