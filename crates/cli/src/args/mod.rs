//! Flags that several commands share, and how they override a config.

mod config_file;
mod folds;
mod inputs;
mod model;
mod study;

use folds::FoldsArgs;
pub use inputs::InputArgs;
pub use model::ModelArgs;
pub use study::StudyArgs;

/// A flag that was given wins over the config.
fn replace<T>(setting: &mut T, flag: Option<T>) {
    if let Some(flag) = flag {
        *setting = flag;
    }
}

/// The same for a flag that takes a list.
fn replace_list<T>(setting: &mut Vec<T>, flag: Vec<T>) {
    replace(setting, Some(flag).filter(|list| !list.is_empty()));
}
