//! A value in a file that tells when it is foreign, newer, cut off or damaged.
//!
//! Layout, little-endian: 8 bytes of magic, the version (u32), the payload's length (u64), the payload
//! (bincode, fixed-width integers), and the SHA-256 of everything before it.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{Error, write_atomically};

const HEADER: usize = 20;
const CHECKSUM: usize = 32;
const MAX_PAYLOAD: usize = (u32::MAX as usize).saturating_mul(4);

/// One kind of stored file.
#[derive(Clone, Copy, Debug)]
pub struct Container {
    /// What to call it in messages, with its article.
    pub kind: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
}

impl Container {
    /// Stores `value` atomically.
    pub fn save(&self, path: &Path, value: &impl Serialize) -> Result<(), Error> {
        let parts = self.parts(path, value)?;
        write_atomically(path, |file| parts.iter().try_for_each(|part| file.write_all(part)))
    }

    /// The bytes that [`save`](Self::save) would store. Messages call them `path`.
    pub fn encode(&self, path: &Path, value: &impl Serialize) -> Result<Vec<u8>, Error> {
        Ok(self.parts(path, value)?.concat())
    }

    fn parts(&self, path: &Path, value: &impl Serialize) -> Result<[Vec<u8>; 3], Error> {
        let payload = bincode::serde::encode_to_vec(value, bincode::config::legacy())?;
        let bytes = payload.len() as u64;
        if payload.len() > MAX_PAYLOAD {
            return Err(Error::TooLarge { path: path.into(), bytes, limit: MAX_PAYLOAD as u64 });
        }
        let header = [&self.magic[..], &self.version.to_le_bytes(), &bytes.to_le_bytes()].concat();
        let checksum = Sha256::new().chain_update(&header).chain_update(&payload).finalize();
        Ok([header, payload, checksum.to_vec()])
    }

    /// Brings back what [`save`](Self::save) stored.
    pub fn open<T: DeserializeOwned>(&self, path: &Path) -> Result<T, Error> {
        self.decode(path, File::open(path).map_err(|cause| Error::Read { path: path.into(), cause })?)
    }

    /// Like [`open`](Self::open), from a `file` that need not be on disk. Messages call it `path`.
    pub fn decode<T: DeserializeOwned>(&self, path: &Path, mut file: impl Read) -> Result<T, Error> {
        let unreadable = |cause| Error::Read { path: path.into(), cause };
        let damaged = |reason: &str| Error::Damaged { path: path.into(), reason: reason.into() };
        let mut bytes = Vec::new();
        (&mut file).take(HEADER as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        let Some(rest) = bytes.strip_prefix(&self.magic) else {
            return Err(Error::Foreign { path: path.into(), kind: self.kind });
        };
        let (version, length) = rest
            .split_first_chunk()
            .and_then(|(version, rest)| Some((u32::from_le_bytes(*version), *rest.first_chunk()?)))
            .ok_or_else(|| damaged("it is cut off"))?;
        let length = usize::try_from(u64::from_le_bytes(length))
            .ok()
            .filter(|&length| length <= MAX_PAYLOAD)
            .ok_or_else(|| damaged("it claims to be larger than the limit"))?;

        file.take(length as u64 + CHECKSUM as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        let Some((content, checksum)) =
            bytes.split_at_checked(HEADER + length).filter(|(_, checksum)| checksum.len() >= CHECKSUM)
        else {
            return Err(damaged("it is cut off"));
        };
        if Sha256::digest(content)[..] != *checksum {
            return Err(damaged("its checksum does not match"));
        }
        if version != self.version {
            return Err(Error::Version { path: path.into(), found: version, supported: self.version });
        }
        let config = bincode::config::legacy().with_limit::<MAX_PAYLOAD>();
        bincode::serde::decode_from_slice(&content[HEADER..], config)
            .map(|(value, _)| value)
            .map_err(|cause| damaged(&cause.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTES: Container = Container { kind: "a note", magic: *b"TESTNOTE", version: 1 };

    #[test]
    fn every_flipped_bit_and_every_cut_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note");
        let note = vec!["one".to_string(), "two".to_string()];
        NOTES.save(&path, &note).unwrap();
        assert_eq!(NOTES.open::<Vec<String>>(&path).unwrap(), note);

        let whole = std::fs::read(&path).unwrap();
        let flipped = (0..whole.len() * 8).map(|bit| {
            let mut bytes = whole.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
        for bytes in flipped.chain(cut).chain([[&whole[..], b"x"].concat()]) {
            std::fs::write(&path, bytes).unwrap();
            let refusal = NOTES.open::<Vec<String>>(&path).unwrap_err();
            assert!(matches!(refusal, Error::Damaged { .. } | Error::Foreign { .. }), "{refusal}");
        }
    }

    #[test]
    fn a_later_version_asks_for_an_upgrade() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note");
        Container { version: 2, ..NOTES }.save(&path, &7u8).unwrap();
        assert!(matches!(NOTES.open::<u8>(&path), Err(Error::Version { found: 2, supported: 1, .. })));
    }
}
