//! Atomic writes, hashes, downloads, and the versioned and checksummed container.

mod atomic;
mod container;
mod download;
mod error;
mod hash;

pub use atomic::{AtomicFile, write_atomically};
pub use container::Container;
pub use download::{DownloadEvent, Downloader, Origin};
pub use error::Error;
pub use hash::{hash_file, hash_value};
