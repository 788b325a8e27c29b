//! Hits on disk, filed under the hash of the sequences and the settings that decide them.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use mnet_store::{Container, hash_value, write_atomically};

use super::diamond::SETTINGS;
use crate::homology::Hits;

/// Names the folder in place of the user's own cache.
const VARIABLE: &str = "MNET_CACHE";
const FILE: Container = Container { kind: "a cache of hits", magic: *b"MNETHITS", version: 1 };

/// Where the hits of one search belong.
pub struct Entry(Option<PathBuf>);

impl Entry {
    pub fn new(queries: &[&[u8]], database: &[&[u8]]) -> Result<Self, mnet_store::Error> {
        // As text, which is hashed whole and not letter by letter.
        fn text<'a>(sequences: &[&'a [u8]]) -> Vec<std::borrow::Cow<'a, str>> {
            sequences.iter().map(|sequence| String::from_utf8_lossy(sequence)).collect()
        }
        let key = hash_value(&(FILE.version, SETTINGS, text(queries), text(database)))?;
        let given = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = given.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("mnet")));
        Ok(Self(folder.map(|folder| folder.join(key).with_extension("hits"))))
    }

    /// `None` if they are missing or damaged, and so must be searched for.
    pub fn load(&self) -> Option<Hits> {
        FILE.open(self.0.as_ref()?).ok()
    }

    /// Keeps them whole or not at all. Gives a note for the user if not.
    pub fn save(&self, hits: &Hits) -> Option<String> {
        let problem = match &self.0 {
            Some(path) => write_atomically(path, |file| FILE.write_value(file, hits)).err()?.to_string(),
            None => "there is no home folder".into(),
        };
        Some(format!(
            "the hits are not kept for the next run, as {problem}; set {VARIABLE} to a folder for them"
        ))
    }
}
