//! SHA-256 in hexadecimal, as `sha256sum` prints it.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::error::Error;

/// The hash of a file's bytes.
pub fn hash_file(path: &Path) -> Result<String, Error> {
    let mut hasher = Hasher::default();
    File::open(path)
        .and_then(|file| io::copy(&mut BufReader::with_capacity(1 << 16, file), &mut hasher))
        .map_err(|cause| Error::Read { path: path.into(), cause })?;
    Ok(hasher.hex())
}

/// The hash of a value's encoding.
pub fn hash_value(value: &impl Serialize) -> Result<String, Error> {
    let mut writer = BufWriter::new(Hasher::default());
    bincode::serde::encode_into_std_write(value, &mut writer, bincode::config::legacy())?;
    let (mut hasher, rest) = writer.into_parts();
    hasher.0.update(rest.unwrap_or_default());
    Ok(hasher.hex())
}

#[derive(Default)]
struct Hasher(Sha256);

impl Hasher {
    fn hex(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_standard_test_vector() {
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "abc").unwrap();
        assert_eq!(hash_file(file.path()).unwrap(), abc);
        assert_eq!(hash_value(b"abc").unwrap(), abc);
    }
}
