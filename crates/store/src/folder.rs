//! A folder of results. It is locked while a command runs, and its files appear together with their record.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::atomic::{AtomicFile, clear_drafts_in};
use crate::error::Error;
use crate::hash::hash_file;
use crate::output::{Outputs, is_standard_stream};

const RECORD: &str = "run.json";
const LOCK: &str = ".mnet-lock";

/// Collects a run's files as drafts, and gives them their names together with `run.json`.
#[derive(Debug)]
pub struct OutputFolder {
    path: PathBuf,
    outputs: Outputs,
    /// What the same command wrote here before, with the hashes that were recorded.
    earlier: BTreeMap<String, Option<String>>,
    /// Files that may be replaced as this command's, but that are not known well enough to be deleted.
    adopted: Vec<String>,
    names: Vec<String>,
    drafts: Vec<(String, AtomicFile)>,
    _lock: FolderLock,
}

/// Keeps other runs out of a folder. The system releases it if the process is killed.
#[derive(Debug)]
pub struct FolderLock {
    path: PathBuf,
    _file: File,
}

/// What `run.json` says about who wrote what.
#[derive(Deserialize)]
struct Record {
    command: String,
    outputs: Vec<String>,
    /// Version 0.1.0 recorded none.
    #[serde(default)]
    output_hashes: BTreeMap<String, String>,
    /// Tells mnet's record from another program's `run.json`.
    #[serde(rename = "version")]
    _version: String,
}

impl FolderLock {
    /// Makes the `folder` if need be, locks it, and clears the drafts that killed runs left in it.
    pub fn new(folder: &Path) -> Result<Self, Error> {
        if folder.is_file() || is_standard_stream(folder) {
            return Err(Error::NotAFolder { path: folder.into() });
        }
        let path = folder.join(LOCK);
        let opened = fs::create_dir_all(folder).and_then(|()| File::create(&path));
        let file = opened.map_err(|cause| Error::Write { path: folder.into(), cause })?;
        // Any other failure is that of a file system without locks. A missing file means that its holder has
        // only just finished, and that this lock would be on a file that no one else can find.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
            return Err(Error::Locked { path: folder.into() });
        }
        clear_drafts_in(folder);
        Ok(Self { path, _file: file })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl OutputFolder {
    /// Claims the folder at `path` for files of these `names`. A name that ends in `*` is the start of several.
    pub fn new(path: &Path, names: &[impl AsRef<str>], outputs: &Outputs) -> Result<Self, Error> {
        Self::adopting(path, names, outputs, &[])
    }

    /// The same where the command is known to have written the files `unrecorded`, without a `run.json`.
    pub fn adopting(
        path: &Path,
        names: &[impl AsRef<str>],
        outputs: &Outputs,
        unrecorded: &[String],
    ) -> Result<Self, Error> {
        let _lock = FolderLock::new(path)?;
        let record = fs::read(path.join(RECORD)).ok().and_then(|text| serde_json::from_slice(&text).ok());
        let earlier = match record {
            Some(Record { command, .. }) if command != outputs.command && !outputs.force => {
                return Err(Error::OtherResults { path: path.into(), command });
            }
            Some(Record { command, outputs: names, mut output_hashes, .. }) if command == outputs.command => {
                let names = names.into_iter().filter(|name| stays_inside(name)).chain([RECORD.into()]);
                names.map(|name| (name.clone(), output_hashes.remove(&name))).collect()
            }
            _ => BTreeMap::new(),
        };
        let adopted = if earlier.is_empty() { unrecorded.into() } else { Vec::new() };
        let names = names.iter().map(AsRef::as_ref).chain([RECORD]).map(String::from).collect();
        let folder = Self {
            path: path.into(),
            outputs: outputs.clone(),
            earlier,
            adopted,
            names,
            drafts: vec![],
            _lock,
        };
        for pattern in &folder.names {
            let inner = Path::new(pattern).parent().unwrap_or(Path::new(""));
            if !inner.as_os_str().is_empty() {
                if path.join(inner).is_file() {
                    return Err(Error::NotAFolder { path: path.join(inner) });
                }
                clear_drafts_in(&path.join(inner));
            }
            folder.present(pattern, inner).iter().try_for_each(|name| folder.check(name))?;
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the file `name`, written through `fill`.
    pub fn add(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut file = self.draft(name)?;
        fill(&mut file).map_err(|cause| file.error(cause))?;
        self.keep(name, file);
        Ok(())
    }

    /// Starts a file that is written bit by bit, and then handed to [`keep`](Self::keep).
    pub fn draft(&self, name: &str) -> Result<AtomicFile, Error> {
        debug_assert!(self.names.iter().any(|pattern| matches(pattern, name)), "{name} was not claimed");
        AtomicFile::create(&self.path.join(name))
    }

    pub fn keep(&mut self, name: &str, file: AtomicFile) {
        self.drafts.push((name.into(), file));
    }

    /// Puts the files in place. `run.json` gets the entries of `record`, and says who wrote which files.
    pub fn commit(mut self, mut record: Value) -> Result<(), Error> {
        let mut hashes = BTreeMap::new();
        for (name, file) in &mut self.drafts {
            let draft = file.written_so_far()?;
            hashes.insert(name.clone(), if draft.is_file() { hash_file(draft)? } else { String::new() });
        }
        record["version"] = env!("CARGO_PKG_VERSION").into();
        record["command"] = self.outputs.command.clone().into();
        record["outputs"] = self.drafts.iter().map(|(name, _)| name.clone()).collect();
        record["output_hashes"] = json!(hashes);
        self.add(RECORD, |out| writeln!(out, "{record:#}"))?;

        // Again, since the work may have taken hours.
        self.drafts.iter().try_for_each(|(name, _)| self.check(name))?;
        // What the replaced run wrote and this one did not would pass for this one's.
        let stale = self.earlier.keys().filter(|&name| name != RECORD && !hashes.contains_key(name));
        let stale = stale.filter(|name| self.is_own(name)).map(|name| self.path.join(name));
        let stale: Vec<PathBuf> =
            stale.filter(|path| path.is_file() && !self.outputs.is_input(path)).collect();
        AtomicFile::commit_all(self.drafts.drain(..).map(|(_, file)| file).collect())?;
        stale
            .into_iter()
            .try_for_each(|path| fs::remove_file(&path).map_err(|cause| Error::Write { path, cause }))
    }

    /// The names that `pattern` stands for among the files of the subfolder `inner`.
    fn present(&self, pattern: &str, inner: &Path) -> Vec<String> {
        let Some(start) = pattern.strip_suffix('*') else { return vec![pattern.into()] };
        let folder = &start[..start.rfind('/').map_or(0, |slash| slash + 1)];
        let entries = fs::read_dir(self.path.join(inner)).into_iter().flatten().flatten();
        let names = entries.map(|entry| format!("{folder}{}", entry.file_name().display()));
        names.filter(|name| name.starts_with(start) && !name[folder.len()..].starts_with('.')).collect()
    }

    fn check(&self, name: &str) -> Result<(), Error> {
        self.outputs
            .check(&self.path.join(name), || self.adopted.iter().any(|it| it == name) || self.is_own(name))
    }

    /// A file that was edited since is the user's.
    fn is_own(&self, name: &str) -> bool {
        let is_unchanged = |hash: &String| hash_file(&self.path.join(name)).is_ok_and(|found| found == *hash);
        self.earlier.get(name).is_some_and(|hash| hash.as_ref().is_none_or(is_unchanged))
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
