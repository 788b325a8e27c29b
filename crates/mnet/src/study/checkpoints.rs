//! Finished folds on disk, so that a study that was cut short can go on. Users know the files as pieces.
//!
//! A checkpoint is filed under the hash of everything that decides it, the build included. One from other inputs
//! or settings is therefore never found, and folders of checkpoints can be merged by copying.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mnet_graph::{Dataset, Sparse};
use mnet_store::{Container, hash_value, write_atomically};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::folds::Split;
use super::task::Task;
use crate::error::Error;

/// Keys tell builds apart, so the version need never change.
pub(crate) const FILE: Container = Container { kind: "a piece of a study", magic: *b"MNETPIEC", version: 2 };

pub(crate) const EXTENSION: &str = "piece";

/// Names one checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
pub(crate) struct Key(String);

impl Key {
    pub fn of(decided_by: &impl Serialize) -> Result<Self, Error> {
        Ok(Self(hash_value(&(env!("MNET_BUILD"), decided_by))?))
    }
}

/// Names the checkpoints of studies on one data set.
pub(crate) struct Keys {
    network_hashes: Vec<String>,
    /// Of every aspect, since a method may read the others, and of the hits.
    label_hash: String,
    top_k: Option<usize>,
}

impl Keys {
    pub fn new(dataset: &Dataset, later: Option<&[Sparse]>, top_k: Option<usize>) -> Result<Self, Error> {
        let (network_hashes, label_hash) = rayon::join(
            || dataset.networks.par_iter().map(hash_value).collect::<Result<_, _>>(),
            || {
                hash_value(&(
                    &dataset.aspects,
                    later,
                    dataset.homology.as_ref().map(|it| (&it.references, &it.hits)),
                ))
            },
        );
        Ok(Self { network_hashes: network_hashes?, label_hash: label_hash?, top_k })
    }

    /// The key of one fold of one run.
    pub fn of(&self, task: &Task, aspect: usize, split: &Split) -> Result<Key, Error> {
        let networks = task.scope.pick(&self.network_hashes);
        Key::of(&(networks, &self.label_hash, aspect, split, self.top_k, &task.settings))
    }
}

/// Writes the key too, so that a file's name need not be trusted.
pub(crate) fn write(out: &mut dyn Write, key: &Key, value: &impl Serialize) -> io::Result<()> {
    FILE.write_value(out, &(key, value))
}

/// The key in a file, and its value if the key `is_wanted`. That of another build might not decode.
pub(crate) fn read<T: DeserializeOwned>(
    path: &Path,
    is_wanted: impl Fn(&Key) -> bool,
) -> Result<Option<(Key, T)>, mnet_store::Error> {
    let payload = FILE.read(path)?;
    is_wanted(&Key(payload.value::<&str>()?.into())).then(|| payload.value()).transpose()
}

/// A folder of checkpoints, each named after its key.
pub(crate) struct Checkpoints {
    folder: PathBuf,
    pub keys: Keys,
    /// The checkpoints that this study has used, and whether each was there before it.
    used: Mutex<BTreeMap<Key, bool>>,
}

impl Checkpoints {
    pub fn new(folder: PathBuf, keys: Keys) -> Self {
        Self { folder, keys, used: Mutex::default() }
    }

    /// `None` for a checkpoint that is missing or cannot be trusted, which is then simply redone.
    pub fn load<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        let (_, checkpoint) = read(&self.path(key), |own| own == key).ok()??;
        self.used().entry(key.clone()).or_insert(true);
        Some(checkpoint)
    }

    pub fn save(&self, key: &Key, checkpoint: &impl Serialize) -> Result<(), Error> {
        write_atomically(&self.path(key), |file| write(file, key, checkpoint))?;
        self.used().insert(key.clone(), false);
        Ok(())
    }

    /// How many of the checkpoints used so far an earlier study left, and how many were used in all.
    pub fn reuse(&self) -> (usize, usize) {
        let used = self.used();
        (used.values().filter(|&&earlier| earlier).count(), used.len())
    }

    /// Deletes the checkpoints that were used, and the folder unless it holds others.
    pub fn discard(&self) {
        // A checkpoint that stays behind does no harm.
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
