//! A reference is given as another species' config, of which only the `[inputs]` count.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mnet_tabular::Error;
use serde::Deserialize;

use crate::inputs::Inputs;
use crate::limits::CONFIG_BYTES;

const USUAL_NAME: &str = "mnet.toml";

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    inputs: Inputs,
}

pub struct ReferenceConfig {
    pub name: String,
    pub path: PathBuf,
    pub inputs: Inputs,
}

impl ReferenceConfig {
    /// Each config once, under a name of its own. A folder stands for its `mnet.toml`.
    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Self>, Error> {
        let (mut configs, mut seen) = (Vec::<Self>::new(), Vec::new());
        for path in paths {
            let mut config = Self::read(path)?;
            let identity = fs::canonicalize(&config.path).ok();
            if identity.is_none() || !seen.contains(&identity) {
                let numbered = (2..).map(|number| format!("{}-{number}", config.name));
                let mut names = std::iter::once(config.name.clone()).chain(numbered);
                config.name =
                    names.find(|name| configs.iter().all(|other| other.name != *name)).unwrap_or_default();
                seen.push(identity);
                configs.push(config);
            }
        }
        Ok(configs)
    }

    fn read(path: &Path) -> Result<Self, Error> {
        let path = if path.is_dir() { path.join(USUAL_NAME) } else { path.into() };
        let mut inputs = match read_config_text(&path).map(|text| toml::from_str::<Document>(&text)) {
            Ok(Ok(document)) => document.inputs,
            Ok(Err(why)) if path.extension().is_some_and(|it| it == "toml") => {
                return Err(Error::in_file(&path, why.to_string()));
            }
            Err(cause) if cause.kind() != io::ErrorKind::InvalidData => {
                return Err(Error::Read { path, cause });
            }
            _ => Inputs::default(),
        };
        if inputs.sequences.is_none() || inputs.annotations.is_none() {
            let problem = "a reference is a TOML config that names a species' sequences and their labels:\n  [inputs]\n  \
                sequences = \"proteins.fasta\"\n  annotations = \"labels.tsv\"";
            return Err(Error::in_file(&path, problem));
        }
        (inputs.references, inputs.hits, inputs.term_names) = (Vec::new(), Vec::new(), None);
        inputs.relative_to(path.parent().unwrap_or(Path::new("")));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        // `fetch` numbers a second config.
        let is_generic =
            ["mnet", "config"].contains(&stem.trim_end_matches(|it: char| it == '-' || it.is_ascii_digit()));
        let name = folder_name(&path).filter(|_| is_generic).unwrap_or_else(|| stem.into());
        Ok(Self { name: name.replace(|it: char| it.is_whitespace() || it.is_control(), "_"), path, inputs })
    }
}

/// Every file and folder that a run reads: those that its `inputs` name, and those of its references.
pub fn input_paths(inputs: &Inputs) -> Vec<PathBuf> {
    // A config that cannot be read is reported by the load.
    let configs = inputs.references.iter().filter_map(|path| ReferenceConfig::read(path).ok());
    let theirs = configs.flat_map(|it| it.inputs.paths().chain([&it.path]).cloned().collect::<Vec<_>>());
    let is_folder_of_config = |path: &&PathBuf| inputs.references.contains(path) && path.is_dir();
    inputs.paths().filter(|path| !is_folder_of_config(path)).cloned().chain(theirs).collect()
}

/// The name of the folder that a file lies in.
pub fn folder_name(file: &Path) -> Option<String> {
    let folder = std::path::absolute(file).ok()?.parent()?.to_owned();
    let folder = if folder.file_name().is_some() { folder } else { fs::canonicalize(folder).ok()? };
    Some(folder.file_name()?.to_string_lossy().into())
}

/// A data file that is given in a config's place must not be read to its end.
pub fn read_config_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(CONFIG_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > CONFIG_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("it is past the limit of {CONFIG_BYTES} bytes"),
        ));
    }
    io::read_to_string(&bytes[..])
}
