//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::Error;

const DRAFT: &str = ".mnet-draft-";

/// A file that takes its name only on [`commit`](Self::commit). Dropping it leaves the old file as it was.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// `None` for a device or pipe, which a rename would replace instead of writing to.
    draft: Option<TempPath>,
    path: PathBuf,
}

impl AtomicFile {
    /// Starts a draft beside `path`, making its folder if need be.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(|cause| Error::Write { path: path.into(), cause })
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            return Ok(Self { writer: BufWriter::new(File::create(path)?), draft: None, path: path.into() });
        }
        let path = resolved(path)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        // Opened by hand because tempfile's own files are private, where results should follow the umask.
        let (file, draft) = tempfile::Builder::new()
            .prefix(&draft_prefix(&path))
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        // Tells other processes that the draft is in use, where the file system has locks.
        #[cfg(unix)]
        let _ = file.try_lock();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, file), draft: Some(draft), path })
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> Result<(), Error> {
        Self::commit_all(vec![self])
    }

    /// Puts several files in place, none before all are safely on disk.
    pub fn commit_all(mut files: Vec<Self>) -> Result<(), Error> {
        for file in &mut files {
            file.sync().map_err(|cause| file.error(cause))?;
        }
        for Self { draft, path, .. } in files {
            if let Some(draft) = draft {
                draft.persist(&path).map_err(|failure| Error::Write { path, cause: failure.error })?;
            }
        }
        Ok(())
    }

    /// Where all that has been written can be read back before it is committed.
    pub fn written_so_far(&mut self) -> Result<&Path, Error> {
        self.writer.flush().map_err(|cause| self.error(cause))?;
        Ok(self.draft.as_deref().unwrap_or(&self.path))
    }

    /// Names this file as the place where `cause` happened.
    pub fn error(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
    }

    fn sync(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if self.draft.is_some() { self.writer.get_ref().sync_data() } else { Ok(()) }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Writes one whole file through `fill`.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<(), Error> {
    let mut file = AtomicFile::create(path)?;
    fill(&mut file).map_err(|cause| file.error(cause))?;
    file.commit()
}

/// Deletes the drafts that killed runs left in `folder`.
pub(crate) fn clear_drafts_in(folder: &Path) {
    clear_drafts(folder, DRAFT);
}

/// Deletes those of one file. Others in its folder may belong to other machines, whose locks need not show here.
pub(crate) fn clear_drafts_of(path: &Path) {
    if let Ok(path) = resolved(path) {
        clear_drafts(path.parent().unwrap_or(&path), &draft_prefix(&path));
    }
}

fn clear_drafts(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_abandoned =
            || File::options().write(true).open(entry.path()).is_ok_and(|it| it.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(prefix) && is_abandoned() {
            // A draft that stays behind only takes space.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn draft_prefix(path: &Path) -> String {
    let name: String = path.file_name().unwrap_or_default().to_string_lossy().chars().take(50).collect();
    format!("{DRAFT}{name}-")
}

/// Canonical, so that a symbolic link is written through and stays a link.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.tsv");
        write_atomically(&path, |file| file.write_all(b"earlier")).unwrap();
        let failed = write_atomically(&path, |file| {
            file.write_all(b"half")?;
            file.flush()?;
            Err(io::Error::other("disk full"))
        });
        assert!(failed.unwrap_err().to_string().contains("table.tsv: disk full"));
        assert_eq!(fs::read(&path).unwrap(), b"earlier");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        fs::write(&target, "earlier").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&target, &link).unwrap();
        write_atomically(&link, |file| file.write_all(b"later")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"later");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
