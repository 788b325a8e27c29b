use std::io;
use std::path::{Path, PathBuf};

/// Why inputs could not become a data set.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    /// One line is at fault.
    #[error("{path}, line {line}: {problem}")]
    Line { path: PathBuf, line: u64, problem: String },
    /// A file as a whole is at fault.
    #[error("{path}: {problem}")]
    File { path: PathBuf, problem: String },
    #[error("{path} looks like {looks_like}, not {expected}")]
    WrongKind { path: PathBuf, looks_like: &'static str, expected: &'static str },
    /// A file of a kind that another flag takes.
    #[error("{path} looks like {looks_like}, not {expected}; it goes with {flag}")]
    WrongFlag { path: PathBuf, looks_like: &'static str, expected: &'static str, flag: &'static str },
    /// Each file can be read, but they do not fit each other.
    #[error("{0}")]
    Mismatch(String),
    #[error("{0}")]
    Setting(String),
    #[error(transparent)]
    Store(#[from] mnet_store::Error),
}

impl Error {
    /// Blames a whole file.
    pub fn in_file(path: &Path, problem: impl Into<String>) -> Self {
        Self::File { path: path.into(), problem: problem.into() }
    }

    /// Blames one line of a file.
    pub fn at_line(path: &Path, line: u64, problem: impl Into<String>) -> Self {
        Self::Line { path: path.into(), line, problem: problem.into() }
    }
}

/// A user's value for a message: in quotes, short, and with control characters spelled out.
pub fn quoted(value: &str) -> String {
    match value.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}...", &value[..cut]),
        None => format!("{value:?}"),
    }
}

/// The first few of `values`, for a message.
pub fn a_few<'a>(values: impl IntoIterator<Item = &'a str>) -> String {
    values.into_iter().take(4).map(quoted).collect::<Vec<_>>().join(", ")
}
