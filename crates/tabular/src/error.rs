use std::io;
use std::path::{Path, PathBuf};

use crate::message;
use crate::message::Message;

/// Why an input could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    /// A file is at fault, or one line of it.
    #[error("{}", self.message())]
    File { path: PathBuf, line: Option<u64>, problem: Message },
    /// Each input can be read, but they do not fit each other.
    #[error("{0}")]
    Mismatch(Message),
    /// An option cannot be right, whatever the data.
    #[error("{0}")]
    Setting(Message),
    /// Another program is missing, or failed.
    #[error("{0}")]
    Program(Message),
    #[error(transparent)]
    Store(#[from] mnet_store::Error),
}

impl Error {
    /// Blames a whole file.
    pub fn in_file(path: &Path, problem: impl Into<Message>) -> Self {
        Self::File { path: path.into(), line: None, problem: problem.into() }
    }

    /// Blames one line of a file.
    pub fn at_line(path: &Path, line: u64, problem: impl Into<Message>) -> Self {
        Self::File { path: path.into(), line: Some(line), problem: problem.into() }
    }

    /// For a file of another kind than was `expected`.
    pub fn wrong_kind(path: &Path, looks_like: &str, expected: impl Into<Message>) -> Self {
        Self::in_file(path, message!("it looks like ", looks_like, ", not ", expected))
    }

    pub fn mismatch(problem: impl Into<Message>) -> Self {
        Self::Mismatch(problem.into())
    }

    pub fn setting(problem: impl Into<Message>) -> Self {
        Self::Setting(problem.into())
    }

    /// The text, with the options that it mentions.
    pub fn message(&self) -> Message {
        match self {
            Self::Read { .. } => self.to_string().into(),
            Self::File { path, line, problem } => {
                let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
                message!(format!("{}{line}: ", path.display()), problem)
            }
            Self::Mismatch(problem) | Self::Setting(problem) | Self::Program(problem) => problem.clone(),
            Self::Store(error) => error.into(),
        }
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
