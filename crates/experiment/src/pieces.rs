//! Finished pieces of work on disk, so that a study that was cut short can go on.
//!
//! A piece is filed under the hash of everything that decides it. One from other inputs or settings is
//! therefore never found, and folders of pieces can be merged by copying.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mnet_graph::Dataset;
use mnet_store::{Container, hash_value};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::folds::Split;
use crate::study::Task;

/// Any change to what a piece holds needs a new version here. Older pieces are then redone.
const PIECE_FILE: Container = Container { kind: "a piece of a study", magic: *b"MNETPIEC", version: 1 };

pub(crate) const EXTENSION: &str = "piece";

/// Names one piece.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
pub(crate) struct Key(String);

impl Key {
    pub fn of(decided_by: &impl Serialize) -> Result<Self, Error> {
        Ok(Self(hash_value(&(env!("CARGO_PKG_VERSION"), decided_by))?))
    }
}

/// Names the pieces of studies on one data set.
pub(crate) struct Keys {
    network_hashes: Vec<String>,
    label_hashes: Vec<String>,
    top_k: Option<usize>,
}

impl Keys {
    pub fn new(dataset: &Dataset, top_k: Option<usize>) -> Result<Self, Error> {
        let (network_hashes, label_hashes) = rayon::join(
            || dataset.networks.par_iter().map(hash_value).collect::<Result<_, _>>(),
            || dataset.aspects.par_iter().map(hash_value).collect::<Result<_, _>>(),
        );
        Ok(Self { network_hashes: network_hashes?, label_hashes: label_hashes?, top_k })
    }

    /// The key of one fold of one run.
    pub fn of(&self, task: &Task, aspect: usize, split: &Split) -> Result<Key, Error> {
        let networks = task.scope.pick(&self.network_hashes);
        let Split { repeat, fold, test } = split;
        Key::of(&(networks, &self.label_hashes[aspect], repeat, fold, test, self.top_k, &task.settings))
    }
}

/// The key is stored too, so that a file's name need not be trusted.
pub(crate) fn write(path: &Path, key: &Key, piece: &impl Serialize) -> Result<(), mnet_store::Error> {
    mnet_store::write_atomically(path, |file| PIECE_FILE.write_value(file, &(key, piece)))
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<(Key, T), mnet_store::Error> {
    PIECE_FILE.open(path)
}

/// A folder of pieces, each named after its key.
pub(crate) struct Pieces {
    folder: PathBuf,
    pub keys: Keys,
    /// The pieces that this study has used, and whether each was there before it.
    used: Mutex<BTreeMap<Key, bool>>,
}

impl Pieces {
    pub fn new(folder: PathBuf, dataset: &Dataset, top_k: Option<usize>) -> Result<Self, Error> {
        Ok(Self { folder, keys: Keys::new(dataset, top_k)?, used: Mutex::default() })
    }

    /// `None` for a piece that is missing or cannot be trusted, which is then simply redone.
    pub fn load<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        let (_, piece) = read(&self.path(key)).ok().filter(|(own, _)| own == key)?;
        self.used().entry(key.clone()).or_insert(true);
        Some(piece)
    }

    pub fn save(&self, key: &Key, piece: &impl Serialize) -> Result<(), Error> {
        write(&self.path(key), key, piece)?;
        self.used().insert(key.clone(), false);
        Ok(())
    }

    /// How many of the pieces used so far an earlier study left, and how many were used in all.
    pub fn reuse(&self) -> (usize, usize) {
        let used = self.used();
        (used.values().filter(|&&earlier| earlier).count(), used.len())
    }

    /// Deletes the pieces that were used, and the folder unless it holds others.
    pub fn discard(&self) {
        // A piece that stays behind does no harm.
        for key in self.used().keys() {
            let _ = fs::remove_file(self.path(key));
        }
        let _ = fs::remove_dir(&self.folder);
    }

    fn path(&self, key: &Key) -> PathBuf {
        self.folder.join(&key.0).with_extension(EXTENSION)
    }

    fn used(&self) -> MutexGuard<'_, BTreeMap<Key, bool>> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
