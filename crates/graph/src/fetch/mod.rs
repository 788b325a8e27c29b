//! Downloads a species' STRING network, annotations and ontology, and writes a config for them.

mod plan;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mnet_store::{DownloadEvent, Downloader, FolderLock, Origin, Outputs, hash_file, write_atomically};
use mnet_tabular::Error;
use plan::{Content, Wanted};
use serde::{Deserialize, Serialize};

use crate::fasta::Fasta;
use crate::formats::{self, Contents, Request};
use crate::inputs::{Inputs, Purpose};
use crate::layout::Kind;
use mnet_tabular::read::Lines;
pub use plan::{FetchPlan, FetchRequest};

const RECORDS: &str = "downloads.toml";
/// How ontologies and annotation files state their release.
const VERSION_TAGS: [&str; 4] = ["data-version:", "!date-generated:", "!Generated:", "!Submission Date:"];

/// What is happening to one file.
#[derive(Clone, Debug, PartialEq)]
pub enum FetchEvent {
    AlreadyHere,
    Download(DownloadEvent),
    Saved {
        bytes: u64,
    },
    /// The sequences could not be had, which leaves all else usable.
    NoSequences {
        cause: String,
    },
}

/// What `downloads.toml` says of a file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Record {
    url: String,
    /// Absent for a file that was put here by hand.
    served_from: Option<String>,
    version: Option<String>,
    last_modified: Option<String>,
    unix_time: u64,
    bytes: u64,
    sha256: String,
}

impl FetchPlan {
    /// Fills `folder`, and returns the path of the config. `report` hears each file's name and news.
    pub fn run(
        &self,
        folder: &Path,
        outputs: &Outputs,
        downloader: &Downloader,
        report: &mut dyn FnMut(&str, FetchEvent),
    ) -> Result<PathBuf, Error> {
        let _lock = FolderLock::new(folder)?;
        let records = toml::from_str(&fs::read_to_string(folder.join(RECORDS)).unwrap_or_default());
        outputs.check(&folder.join(RECORDS), || records.is_ok())?;
        // Without readable records every file is checked afresh, which rebuilds them.
        let mut records: BTreeMap<String, Record> = records.unwrap_or_default();
        let is_here = |file: &Wanted| {
            let path = folder.join(&file.name);
            let is_here = match records.get(&file.name) {
                Some(record) => hash_file(&path).is_ok_and(|hash| hash == record.sha256),
                None => self.check(file, &path).is_ok(),
            };
            // A download whose gzip is broken is still ours. Any other file is the user's own, or their edit.
            let is_broken = || {
                let is_gzip = fs::read(&path).is_ok_and(|bytes| bytes.starts_with(&[0x1f, 0x8b]));
                records.contains_key(&file.name) && is_gzip && self.check(file, &path).is_err()
            };
            if is_here { Ok(true) } else { outputs.check(&path, is_broken).map(|()| false) }
        };
        let mut inputs = self.inputs.clone();
        for (file, is_here) in
            self.files.iter().zip(self.files.iter().map(is_here).collect::<Result<Vec<_>, _>>()?)
        {
            let path = folder.join(&file.name);
            if is_here && records.contains_key(&file.name) {
                report(&file.name, FetchEvent::AlreadyHere);
                continue;
            }
            let origin = if is_here {
                report(&file.name, FetchEvent::AlreadyHere);
                None
            } else {
                let mut check = |draft: &Path| self.check(file, draft).map_err(|error| error.to_string());
                let download = downloader.download(&file.url, &path, &mut check, &mut |event| {
                    report(&file.name, FetchEvent::Download(event))
                });
                match download {
                    Err(error @ mnet_store::Error::Download { .. }) if file.content == Content::Sequences => {
                        report(&file.name, FetchEvent::NoSequences { cause: error.to_string() });
                        inputs.sequences = None;
                        continue;
                    }
                    origin => Some(origin?),
                }
            };
            let record = self.record(file, &path, origin)?;
            if record.served_from.is_some() {
                report(&file.name, FetchEvent::Saved { bytes: record.bytes });
            }
            records.insert(file.name.clone(), record);
            let text = toml::to_string(&records).map_err(|cause| Error::setting(cause.to_string()))?;
            write_atomically(&folder.join(RECORDS), |file| file.write_all(text.as_bytes()))?;
        }
        self.write_config(folder, inputs)
    }

    /// Reads all of `path` as `file`, so that an error page or half a file never takes its name.
    fn check(&self, file: &Wanted, path: &Path) -> Result<(), Error> {
        let source = File::open(path).map_err(|cause| Error::Read { path: path.into(), cause })?;
        let lines = Lines::new(Path::new(&file.name), source)?;
        let contents = match file.content {
            Content::Table(kind) => self.read(lines, kind)?,
            Content::Ontology => return formats::read_ontology(lines).map(drop),
            Content::Sequences => return Fasta::read(lines).map(drop),
        };
        // Any text passes for some table, but these sources all have a format of their own.
        if contents.is_recognised {
            Ok(())
        } else {
            Err(Error::in_file(Path::new(&file.name), "it is in no known format"))
        }
    }

    fn read(&self, lines: Lines, kind: Kind) -> Result<Contents, Error> {
        let (inputs, taxa) = (&self.inputs, &[self.taxon][..]);
        formats::read(
            lines,
            &Request { inputs, purpose: Purpose::Train, kind, format: None, columns: &[], taxa },
        )
    }

    fn record(&self, file: &Wanted, path: &Path, origin: Option<Origin>) -> Result<Record, Error> {
        let top = Lines::open(path)?.peek_first(200)?;
        let stated =
            top.iter().find_map(|(_, line)| VERSION_TAGS.iter().find_map(|tag| line.strip_prefix(tag)));
        let is_strings =
            matches!(file.content, Content::Table(Kind::Network | Kind::Aliases) | Content::Sequences);
        Ok(Record {
            url: file.url.clone(),
            version: stated
                .map(|version| version.trim().into())
                .or_else(|| is_strings.then(|| self.string_version.clone())),
            last_modified: origin.as_ref().and_then(|origin| origin.last_modified.clone()),
            served_from: origin.map(|origin| origin.url),
            unix_time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            bytes: fs::metadata(path).map_err(|cause| Error::Read { path: path.into(), cause })?.len(),
            sha256: hash_file(path)?,
        })
    }

    fn write_config(&self, folder: &Path, mut inputs: Inputs) -> Result<PathBuf, Error> {
        if let Some(annotations) = &inputs.annotations {
            // STRING may number a strain where GO numbers its species, as for E. coli.
            let taxa = self.read(Lines::open(&folder.join(annotations))?, Kind::Annotations)?.taxa;
            if !taxa.has_rows_of(self.taxon) {
                inputs.taxon.extend(taxa.dominant());
            }
        }
        let config = inputs.to_config()?;
        // A config that says something else is the user's own work.
        let names =
            (1..).map(|number| if number == 1 { "mnet.toml".into() } else { format!("mnet-{number}.toml") });
        let is_free = |path: &PathBuf| {
            !path.exists() || fs::read(path).is_ok_and(|present| present == config.as_bytes())
        };
        let path = names.map(|name: String| folder.join(name)).find(is_free).unwrap_or_default();
        write_atomically(&path, |file| file.write_all(config.as_bytes()))?;
        Ok(path)
    }
}
