use std::io;
use std::path::PathBuf;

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
    #[error("{path} would hold {bytes} bytes, past the limit of {limit}")]
    TooLarge { path: PathBuf, bytes: u64, limit: u64 },
    #[error("cannot download {url}: {reason}")]
    Download { url: String, reason: String },
    #[error("cannot encode a value: {0}")]
    Encode(#[from] bincode::error::EncodeError),
}
