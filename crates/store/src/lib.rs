//! Atomic writes, hashes, and the versioned and checksummed container.

mod atomic;
mod container;
mod error;
mod hash;

pub use atomic::{AtomicFile, write_atomically};
pub use container::Container;
pub use error::Error;
pub use hash::{hash_file, hash_value};
