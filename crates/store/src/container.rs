//! The frame around every stored file, by which a foreign, newer, cut-off or damaged one is refused.
//!
//! Layout, little-endian: 8 bytes of magic, the format version (u32), the payload's length (u64), the payload,
//! and the SHA-256 of everything before it. The payload is one of:
//!
//! - an *archive*: a manifest in JSON, a zero byte, and then the named [`Arrays`] that the manifest lists;
//! - a single value in bincode with fixed-width integers, as in scratch files and in format 1.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::arrays::{Arrays, Entry};
use crate::error::Error;
use crate::output::{OutputFile, Outputs, Signature, is_standard_stream};

const HEADER: usize = 20;
const CHECKSUM: usize = 32;
const MAX_PAYLOAD: usize = (u32::MAX as usize).saturating_mul(4);

/// One kind of stored file.
#[derive(Clone, Copy, Debug)]
pub struct Container {
    /// What to call it in messages, with its article.
    pub kind: &'static str,
    pub magic: [u8; 8],
    /// The format that is written, and the newest that is read.
    pub version: u32,
}

/// The content of a file whose checksum holds. What it says must still be validated.
#[derive(Debug)]
pub struct Payload {
    pub version: u32,
    path: PathBuf,
    bytes: Vec<u8>,
}

/// The JSON of an archive: the caller's manifest, and the list of arrays beside its fields.
#[derive(Serialize, Deserialize)]
struct Index<M> {
    #[serde(flatten)]
    manifest: M,
    arrays: Vec<Entry>,
}

impl Container {
    /// Claims `path` for a file of this kind, which may replace an earlier one of this kind.
    pub fn claim(&self, path: &Path, outputs: &Outputs) -> Result<OutputFile, Error> {
        outputs.file(path, Signature::Start(self.magic.into()))
    }

    /// Writes an archive. The `manifest` must serialise as a map.
    pub fn write_archive(
        &self,
        out: &mut dyn Write,
        manifest: &impl Serialize,
        arrays: &Arrays,
    ) -> io::Result<()> {
        let (entries, contents): (Vec<Entry>, Vec<&[u8]>) = arrays.entries().unzip();
        let json = serde_json::to_vec_pretty(&Index { manifest, arrays: entries })?;
        self.write_parts(out, &[&[b"\n", &json[..], b"\n\0"], &contents[..]].concat())
    }

    /// Writes a single value.
    pub fn write_value(&self, out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
        let bytes = bincode::serde::encode_to_vec(value, bincode::config::legacy());
        self.write_parts(out, &[&bytes.map_err(io::Error::other)?])
    }

    /// Stores a single value, and replaces no file of another kind.
    pub fn save(&self, path: &Path, value: &impl Serialize) -> Result<(), Error> {
        self.claim(path, &Outputs::default())?.write(|out| self.write_value(out, value))
    }

    /// Brings back what [`save`](Self::save) stored.
    pub fn open<T: DeserializeOwned>(&self, path: &Path) -> Result<T, Error> {
        self.read(path)?.value()
    }

    /// Whether the file at `path` starts as this kind does.
    pub fn is_kind_of(&self, path: &Path) -> bool {
        let mut start = [0; 8];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == self.magic
    }

    /// Reads a file of any format up to this one. `-` is standard input.
    pub fn read(&self, path: &Path) -> Result<Payload, Error> {
        if is_standard_stream(path) {
            return self.read_from("standard input".as_ref(), io::stdin().lock());
        }
        self.read_from(path, File::open(path).map_err(|cause| Error::Read { path: path.into(), cause })?)
    }

    /// Like [`read`](Self::read), from a `file` that need not be on disk. Messages call it `path`.
    pub fn read_from(&self, path: &Path, mut file: impl Read) -> Result<Payload, Error> {
        let unreadable = |cause| Error::Read { path: path.into(), cause };
        let damaged = |reason: &str| Error::Damaged { path: path.into(), reason: reason.into() };
        let mut header = Vec::new();
        (&mut file).take(HEADER as u64).read_to_end(&mut header).map_err(unreadable)?;
        let Some(rest) = header.strip_prefix(&self.magic) else {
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

        let mut bytes = Vec::new();
        file.take(length as u64 + CHECKSUM as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() < length + CHECKSUM {
            return Err(damaged("it is cut off"));
        }
        let checksum = bytes.split_off(length);
        if Sha256::new().chain_update(&header).chain_update(&bytes).finalize()[..] != checksum {
            return Err(damaged("its checksum does not match"));
        }
        if !(1..=self.version).contains(&version) {
            return Err(Error::Version { path: path.into(), found: version, supported: self.version });
        }
        Ok(Payload { version, path: path.into(), bytes })
    }

    fn write_parts(&self, out: &mut dyn Write, parts: &[&[u8]]) -> io::Result<()> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        if length > MAX_PAYLOAD {
            let problem = format!("it would hold {length} bytes, past the limit of {MAX_PAYLOAD}");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, problem));
        }
        let header = [&self.magic[..], &self.version.to_le_bytes(), &(length as u64).to_le_bytes()].concat();
        let mut checksum = Sha256::new();
        for part in [&header[..]].iter().chain(parts) {
            checksum.update(part);
            out.write_all(part)?;
        }
        out.write_all(&checksum.finalize())
    }
}

impl Payload {
    /// The payload as a single value. Give text the type `&str`: for a `String`, bincode first allocates
    /// whatever length the file claims.
    pub fn value<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Error> {
        let config = bincode::config::legacy().with_limit::<MAX_PAYLOAD>();
        match bincode::serde::borrow_decode_from_slice(&self.bytes, config) {
            Ok((value, _)) => Ok(value),
            Err(cause) => Err(Error::damaged(&self.path, cause)),
        }
    }

    /// The payload as an archive. Fields and arrays that the caller does not ask for are passed over, so a
    /// format can gain optional ones and keep its version.
    pub fn into_archive<M: DeserializeOwned>(self) -> Result<(M, Arrays), Error> {
        let json = self.bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        let start = json.len() + 1;
        let Index { manifest, arrays } =
            serde_json::from_slice(json).map_err(|cause| Error::damaged(&self.path, cause))?;
        let arrays =
            Arrays::from_entries(arrays, self.bytes, start).map_err(|why| Error::damaged(&self.path, why))?;
        Ok((manifest, arrays))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const NOTES: Container = Container { kind: "a note", magic: *b"TESTNOTE", version: 2 };

    fn archive() -> Vec<u8> {
        let (mut arrays, mut bytes) = (Arrays::default(), Vec::new());
        arrays.put("numbers", &[1.5f32, -2.0]);
        arrays.put_text("words", ["one", "", "twö"]);
        NOTES.write_archive(&mut bytes, &json!({ "title": "a\0b" }), &arrays).unwrap();
        bytes
    }

    #[test]
    fn an_archive_comes_back_and_its_manifest_is_plain_text() {
        let bytes = archive();
        assert!(String::from_utf8_lossy(&bytes).contains("\"name\": \"numbers\""));
        let payload = NOTES.read_from("note".as_ref(), &bytes[..]).unwrap();
        let (manifest, mut arrays) = payload.into_archive::<Value>().unwrap();
        assert_eq!(manifest, json!({ "title": "a\0b" }));
        assert_eq!(arrays.take::<f32>("numbers").unwrap(), [1.5, -2.0]);
        assert_eq!(arrays.take_text("words").unwrap(), ["one", "", "twö"]);
    }

    #[test]
    fn every_flipped_bit_and_every_cut_is_refused() {
        let whole = archive();
        let flipped = (0..whole.len() * 8).map(|bit| {
            let mut bytes = whole.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
        for bytes in flipped.chain(cut).chain([[&whole[..], b"x"].concat()]) {
            let refusal = NOTES.read_from("note".as_ref(), &bytes[..]).unwrap_err();
            assert!(matches!(refusal, Error::Damaged { .. } | Error::Foreign { .. }), "{refusal}");
        }
    }

    #[test]
    fn a_later_version_asks_for_an_upgrade_and_an_earlier_one_opens() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note");
        Container { version: 3, ..NOTES }.save(&path, &7u8).unwrap();
        assert!(matches!(NOTES.open::<u8>(&path), Err(Error::Version { found: 3, supported: 2, .. })));
        Container { version: 1, ..NOTES }.save(&path, &7u8).unwrap();
        assert_eq!(NOTES.open::<u8>(&path).unwrap(), 7);
    }
}
