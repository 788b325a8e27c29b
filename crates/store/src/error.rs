use std::io;
use std::path::{Path, PathBuf};

/// Why a file could not be stored or brought back.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error("{path} is not {kind}")]
    Foreign { path: PathBuf, kind: &'static str },
    #[error("{path} is damaged: {reason}")]
    Damaged { path: PathBuf, reason: String },
    #[error("{path} has format version {found}, but this mnet reads version {supported}; upgrade mnet")]
    Version { path: PathBuf, found: u32, supported: u32 },
    #[error("{path} exists, and is not an unchanged file that this command wrote")]
    Exists { path: PathBuf },
    #[error("{path} holds the results of mnet {command}")]
    OtherResults { path: PathBuf, command: String },
    #[error("{path} is also an input, and is never overwritten")]
    IsInput { path: PathBuf },
    #[error("another mnet is writing to {path}")]
    Locked { path: PathBuf },
    #[error("{path} is a folder, where a file is to be written")]
    NotAFile { path: PathBuf },
    #[error("{path} is not a folder, and these results need one")]
    NotAFolder { path: PathBuf },
    #[error("cannot download {url}: {reason}")]
    Download { url: String, reason: String },
    #[error("cannot encode a value: {0}")]
    Encode(#[from] bincode::error::EncodeError),
}

impl Error {
    /// The file at `path` holds something that cannot be right.
    pub fn damaged(path: &Path, reason: impl ToString) -> Self {
        Self::Damaged { path: path.into(), reason: reason.to_string() }
    }

    /// Whether a path was refused as an output, which is the user's choice to change.
    pub fn is_refused_output(&self) -> bool {
        self.can_be_forced()
            || matches!(self, Self::IsInput { .. } | Self::NotAFile { .. } | Self::NotAFolder { .. })
    }

    /// Whether forcing the write would get past this error.
    pub fn can_be_forced(&self) -> bool {
        matches!(self, Self::Exists { .. } | Self::OtherResults { .. })
    }
}
