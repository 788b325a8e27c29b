//! Which files a species needs, and their addresses.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mnet_tabular::{Error, OptionKey, message, quoted};
use serde::Deserialize;

use crate::inputs::Inputs;
use crate::layout::Kind;
use crate::load::plain;
use crate::taxa::canonical_taxon;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Sources {
    string_version: String,
    network: String,
    aliases: Vec<String>,
    sequences: String,
    ontology: String,
    species: BTreeMap<String, Species>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Species {
    taxon: u32,
    annotations: String,
}

/// What a user asks [`FetchPlan::new`] for.
#[derive(Clone, Debug, Default)]
pub struct FetchRequest {
    /// A name in the sources, or a STRING taxon.
    pub species: String,
    /// The address or path of a GAF, in place of the species' own.
    pub annotations: Option<String>,
    /// Such as `12.0`, in place of the one in the sources.
    pub string_version: Option<String>,
    /// A TOML file whose keys replace those of the built-in addresses.
    pub sources: Option<PathBuf>,
    /// A scheme and host, and perhaps a folder, to use in place of each address's own.
    pub mirror: Option<String>,
}

/// One file to download.
#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub url: String,
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Table(Kind),
    Ontology,
    Sequences,
}

/// The files of one species.
#[derive(Clone, Debug)]
pub struct FetchPlan {
    pub(super) taxon: u32,
    pub(super) string_version: String,
    pub(super) files: Vec<Wanted>,
    /// Loads the files, from the folder that they go to.
    pub inputs: Inputs,
}

impl FetchPlan {
    pub fn new(request: &FetchRequest) -> Result<Self, Error> {
        let mut sources = Sources::read(request.sources.as_deref())?;
        if let Some(version) = &request.string_version {
            let (whole, tenth) = version
                .trim_start_matches('v')
                .split_once('.')
                .unwrap_or((version.trim_start_matches('v'), "0"));
            if ![whole, tenth].into_iter().all(mnet_tabular::spelling::is_digits) {
                return Err(Error::setting(message!(
                    OptionKey::new("string-version"),
                    " is a number such as 12.0"
                )));
            }
            sources.string_version = format!("{whole}.{tenth}");
        }
        let (taxon, annotations) = sources.choose(request)?;
        let mut files: Vec<Wanted> = Vec::new();
        let mut want = |template: &str, content, mirror: Option<&str>| {
            let url =
                template.replace("{taxon}", &taxon.to_string()).replace("{version}", &sources.string_version);
            let (_, rest) = url
                .split_once("://")
                .ok_or_else(|| Error::setting(format!("{} is not an address", quoted(&url))))?;
            let path = rest.split_once('/').map_or("", |(_, path)| path);
            let mut name = plain(
                path.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()).unwrap_or_default(),
            );
            while name.ends_with(".toml") || files.iter().any(|file| file.name.eq_ignore_ascii_case(&name)) {
                name.push('_');
            }
            let url = mirror
                .map_or_else(|| url.clone(), |mirror| format!("{}/{path}", mirror.trim_end_matches('/')));
            files.push(Wanted { url, name: name.clone(), content });
            Ok::<PathBuf, Error>(name.into())
        };

        // Small files first, so that a wrong address fails early.
        let mirror = request.mirror.as_deref();
        let annotations = Some(match request.annotations {
            Some(_) if !annotations.contains("://") => std::fs::canonicalize(annotations)
                .map_err(|cause| Error::Read { path: annotations.into(), cause })?,
            Some(_) => want(annotations, Content::Table(Kind::Annotations), None)?,
            None => want(annotations, Content::Table(Kind::Annotations), mirror)?,
        });
        let aliases = sources
            .aliases
            .iter()
            .map(|url| want(url, Content::Table(Kind::Aliases), mirror))
            .collect::<Result<_, _>>()?;
        let ontology = Some(want(&sources.ontology, Content::Ontology, mirror)?);
        let networks = vec![want(&sources.network, Content::Table(Kind::Network), mirror)?];
        let sequences = Some(want(&sources.sequences, Content::Sequences, mirror)?);
        let inputs = Inputs {
            networks,
            annotations,
            ontology,
            aliases,
            sequences,
            taxon: vec![taxon],
            ..Inputs::default()
        };
        Ok(Self { taxon, string_version: sources.string_version, files, inputs })
    }
}

impl Sources {
    fn read(overrides: Option<&Path>) -> Result<Self, Error> {
        let invalid = |cause: toml::de::Error| {
            Error::in_file(overrides.unwrap_or(Path::new("sources.toml")), cause.to_string())
        };
        let mut table: toml::Table = include_str!("sources.toml").parse().map_err(invalid)?;
        if let Some(path) = overrides {
            let text =
                std::fs::read_to_string(path).map_err(|cause| Error::Read { path: path.into(), cause })?;
            overlay(&mut table, text.parse().map_err(invalid)?);
        }
        table.try_into().map_err(invalid)
    }

    /// The taxon that the request means, and where its annotations are.
    fn choose<'a>(&'a self, request: &'a FetchRequest) -> Result<(u32, &'a str), Error> {
        let number = request.species.parse().ok().map(canonical_taxon);
        let is_meant = |(name, species): &(&String, &Species)| {
            name.eq_ignore_ascii_case(&request.species) || Some(species.taxon) == number
        };
        let known = self.species.iter().find(is_meant).map(|(_, species)| species);
        let annotations =
            request.annotations.as_deref().or(known.map(|species| species.annotations.as_str()));
        known.map(|species| species.taxon).or(number).zip(annotations).ok_or_else(|| {
            let names: Vec<&str> = self.species.keys().map(String::as_str).collect();
            let (species, names) = (quoted(&request.species), names.join(", "));
            Error::setting(message!(format!("{species} is none of {names}; for another species give its STRING taxon, and its annotations with "), OptionKey::new("gaf")))
        })
    }
}

fn overlay(base: &mut toml::Table, changes: toml::Table) {
    for (key, value) in changes {
        match (base.get_mut(&key), value) {
            (Some(toml::Value::Table(inner)), toml::Value::Table(changes)) => overlay(inner, changes),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}
