//! Counts the networks' distinct names as their files are read.
//!
//! The proteins can only be counted once all files are in memory and their names are joined. Many files that are
//! each within the limit would exhaust the memory before that.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashSet;
use foldhash::quality::FixedState;
use mnet_tabular::{Error, Names};

use crate::limits;

#[derive(Default)]
pub struct NameCounts {
    hashes: Mutex<HashSet<u64>>,
}

impl NameCounts {
    pub fn add(&self, names: &Names) {
        self.hashes().extend(names.iter().map(|name| FixedState::default().hash_one(name)));
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.hashes().len() > limits::NETWORK_NAMES {
            let limit = limits::NETWORK_NAMES;
            return Err(Error::mismatch(format!(
                "the networks are past the limit of {limit} distinct names"
            )));
        }
        Ok(())
    }

    fn hashes(&self) -> MutexGuard<'_, HashSet<u64>> {
        self.hashes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
