//! A folder as an input.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Error;

const LITTER_STARTS: &str =
    ". ~$ readme license licence thumbs.db desktop.ini index.html md5sum sha256sum checksums";
const LITTER_ENDS: &str = "~ .md5 .sha1 .sha256 .sha512 _stats.html";

/// A folder's files in order of name, without checksums, notices and what systems and editors leave behind.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|cause| Error::Read { path: folder.into(), cause })?;
    files.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_litter = LITTER_STARTS.split(' ').any(|start| name.starts_with(start))
            || LITTER_ENDS.split(' ').any(|end| name.ends_with(end));
        !(is_litter || path.is_dir())
    });
    files.sort();
    if files.is_empty() { Err(Error::in_file(folder, "the folder has no files")) } else { Ok(files) }
}
