//! Finding the config among the arguments. It has no flag, so a stray argument is taken for it, and a list can swallow it.

use std::path::{Path, PathBuf};

use mnet::{Config, Error};

/// Reads the config that stands `alone`, or that a flag's list of files has swallowed, or gives the defaults.
pub fn read(alone: Option<PathBuf>, lists: [&mut Vec<PathBuf>; 3]) -> Result<Config, Error> {
    let swallowed = lists.into_iter().flat_map(|list| list.extract_if(.., |path| is_toml(path)));
    match &alone.into_iter().chain(swallowed).collect::<Vec<_>>()[..] {
        [] => Ok(Config::default()),
        [path] if is_toml(path) => Config::read(path),
        [path] => Config::read(path).map_err(|error| stray(path, &error)),
        [first, second, ..] => {
            Err(Error::usage(format!("give one config, not {} and {}", first.display(), second.display())))
        }
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The error for an argument that was most likely never meant as a config.
fn stray(path: &Path, error: &Error) -> Error {
    let (inner, error) = (path.join("mnet.toml"), error.to_string());
    let advice = if inner.is_file() {
        format!("Did you mean {}?", inner.display())
    } else {
        "Data goes after --network or --annotations, and several values are joined by commas.".into()
    };
    let path = path.display();
    Error::usage(format!(
        "{path} belongs to no flag, so it was taken for the config. {advice}\n{}",
        error.trim_end()
    ))
}
