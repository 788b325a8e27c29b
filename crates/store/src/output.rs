//! Output files that replace only what the same command wrote earlier, and never an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::atomic::{AtomicFile, clear_drafts_of, write_atomically};
use crate::error::Error;
use crate::hash::hash_file;

/// What one command may write over. A path is claimed from it before the work starts.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    pub(crate) command: String,
    /// Canonical.
    inputs: Vec<PathBuf>,
    pub(crate) force: bool,
}

/// How a command recognises a file that it wrote earlier.
#[derive(Clone, Debug)]
pub enum Signature {
    /// By its first bytes: a magic number, or a line of column titles.
    Start(Vec<u8>),
    /// By a test of its first kilobytes.
    Test(fn(&str) -> bool),
    /// By its hash, which is kept in a hidden file beside it. For formats that other programs write too.
    Receipt,
}

/// A path that may be written.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    /// Any of them will do. The first is that of what will be written.
    signatures: Vec<Signature>,
    outputs: Outputs,
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Outputs {
    /// For a `command` that reads `inputs`, where a folder means its files. With `force` it may replace any file
    /// but those.
    pub fn new(command: &str, inputs: impl IntoIterator<Item = impl AsRef<Path>>, force: bool) -> Self {
        let mut files = Vec::new();
        for input in inputs {
            files.extend(fs::read_dir(&input).into_iter().flatten().flatten().map(|entry| entry.path()));
            files.push(input.as_ref().into());
        }
        let inputs = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
        Self { command: command.into(), inputs, force }
    }

    /// Claims `path`, where `-` is standard output.
    pub fn file(&self, path: &Path, signature: Signature) -> Result<OutputFile, Error> {
        self.file_of_any(path, vec![signature])
    }

    /// The same for a command with several formats. The first signature is that of the format to be written.
    pub fn file_of_any(&self, path: &Path, signatures: Vec<Signature>) -> Result<OutputFile, Error> {
        let file = OutputFile { path: path.into(), signatures, outputs: self.clone() };
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Error::NotAFile { path: path.into() });
        } else if !file.is_standard_output() {
            file.check()?;
            clear_drafts_of(path);
            // Fails now if the folder cannot be written. Opening a pipe would end its reader's input.
            if path.is_file() || !path.exists() {
                AtomicFile::create(path)?;
            }
        }
        Ok(file)
    }

    pub(crate) fn is_input(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.inputs.contains(&path))
    }

    /// Fails unless nothing would be lost at `path`, or what is there `is_own`.
    pub fn check(&self, path: &Path, is_own: impl FnOnce() -> bool) -> Result<(), Error> {
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(Error::NotAFile { path: path.into() }),
            Ok(found) if found.is_file() && self.is_input(path) => Err(Error::IsInput { path: path.into() }),
            Ok(found) if found.is_file() && found.len() > 0 && !self.force && !is_own() => {
                Err(Error::Exists { path: path.into() })
            }
            _ => Ok(()),
        }
    }
}

impl OutputFile {
    pub fn is_standard_output(&self) -> bool {
        is_standard_stream(&self.path)
    }

    /// Writes the file through `fill`, whole or not at all.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        if self.is_standard_output() {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            let written = fill(&mut out).and_then(|()| out.flush());
            return written.map_err(|cause| Error::Write { path: "standard output".into(), cause });
        }
        let mut file = AtomicFile::create(&self.path)?;
        fill(&mut file).map_err(|cause| file.error(cause))?;
        // Again, since the work may have taken hours.
        self.check()?;
        file.commit()?;
        if matches!(self.signatures.first(), Some(Signature::Receipt)) && self.path.is_file() {
            let receipt = self.receipt()?;
            write_atomically(&self.receipt_path(), |file| file.write_all(receipt.as_bytes()))?;
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        self.outputs.check(&self.path, || {
            let mut start = Vec::new();
            let read = File::open(&self.path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
            let fits = |signature: &Signature| match signature {
                Signature::Start(own) => start.starts_with(own),
                Signature::Test(fits) => fits(&String::from_utf8_lossy(&start)),
                Signature::Receipt => fs::read_to_string(self.receipt_path())
                    .is_ok_and(|kept| self.receipt().is_ok_and(|due| kept == due)),
            };
            read.is_ok() && self.signatures.iter().any(fits)
        })
    }

    fn receipt(&self) -> Result<String, Error> {
        Ok(format!("mnet {} wrote {}\n", self.outputs.command, hash_file(&self.path)?))
    }

    fn receipt_path(&self) -> PathBuf {
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        path.with_file_name(format!(".{}.mnet-receipt", path.file_name().unwrap_or_default().display()))
    }
}
