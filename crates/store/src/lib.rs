//! Files on disk: outputs that destroy nothing, hashes, downloads, and the container of models and rankers.

mod arrays;
mod atomic;
mod container;
mod download;
mod error;
mod folder;
mod hash;
mod output;
mod provenance;

pub use arrays::{Arrays, Element, Invalid};
pub use atomic::{AtomicFile, write_atomically};
pub use container::{Container, Payload};
pub use download::{DownloadEvent, Downloader, Origin};
pub use error::Error;
pub use folder::{FolderLock, OutputFolder};
pub use hash::{hash_file, hash_value};
pub use output::{OutputFile, Outputs, Signature, is_standard_stream};
pub use provenance::{InputHash, Provenance};
