//! Saving a model, and opening one of any format.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::Path;

use mnet_interrupt::{Progress, Silent};
use mnet_solver::Fitted;
use mnet_store::{Container, Invalid, Outputs, Payload};

use super::parts::Parts;
use super::{format_1, format_2};
use crate::error::Error;
use crate::model::Model;

impl Model {
    /// The kind of file that holds a model, with the format that is written.
    pub const FILE: Container = Container { kind: "an mnet model file", magic: *b"MNETMODL", version: 2 };

    /// Stores the model, whole or not at all. A file at `path` is replaced only if it is a model.
    ///
    /// ```
    /// # let toy = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let (old, new) = (toy.join("models-v1/mnet.mnet"), folder.path().join("new.mnet"));
    /// let model = mnet::Model::open(&old)?;
    /// model.save(&new)?;
    /// assert_eq!(mnet::Model::open(&new)?.dataset(), model.dataset());
    /// # Ok::<(), mnet::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(Self::FILE.claim(path.as_ref(), &Outputs::default())?.write(|out| self.write(out))?)
    }

    /// Writes the bytes of a model file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.new_names.is_empty() {
            return Err(io::Error::other("a model with new sequences cannot be stored; store the original"));
        }
        let (manifest, arrays) = format_2::write(self);
        Self::FILE.write_archive(out, &manifest, &arrays)
    }

    /// Opens a model file of any format, and refuses one that is damaged or inconsistent.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path.as_ref(), &Silent)
    }

    /// Like [`open`](Self::open), with the `progress` of a model that must be [refitted](Self::refit_note).
    pub fn open_with(path: &Path, progress: &dyn Progress) -> Result<Self, Error> {
        Self::from_payload(Self::FILE.read(path)?, path, progress)
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        let name = Path::new("the stored model");
        Self::from_payload(Self::FILE.read_from(name, bytes)?, name, &Silent)
    }

    /// The checksum vouches for the bytes, but not for the program that wrote them.
    fn from_payload(payload: Payload, path: &Path, progress: &dyn Progress) -> Result<Self, Error> {
        let damaged = |why: Invalid| mnet_store::Error::damaged(path, why);
        let parts = if payload.version == 1 {
            payload.value::<format_1::File>()?.into_parts()
        } else {
            let (manifest, arrays) = payload.into_archive()?;
            format_2::read(manifest, arrays)
        };
        let Parts { dataset, settings, parameters, learned, provenance } = parts.map_err(damaged)?;
        let Some(learned) = learned else {
            return Ok(Self { is_refitted: true, ..Self::train(dataset, &settings, progress)? });
        };
        let filled_in = |own: &BTreeMap<String, f64>| {
            own.iter().try_fold(settings, |it, (name, &value)| it.with(name, value))
        };
        let each = parameters.iter().map(filled_in).collect::<Result<_, _>>();
        let each = each.map_err(|why| damaged(Invalid(why.to_string())))?;
        let fitted = Fitted::from_arrays(learned, each, &dataset).map_err(damaged)?;
        Ok(Self {
            dataset,
            settings,
            fitted: fitted.into(),
            provenance,
            is_refitted: false,
            new_names: Vec::new(),
        })
    }
}
