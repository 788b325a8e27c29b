//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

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
        // Canonical, so that a symbolic link is written through and stays a link.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        // Opened by hand because tempfile's own files are private, where results should follow the umask.
        let (file, draft) = tempfile::Builder::new()
            .prefix(".mnet-draft-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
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
