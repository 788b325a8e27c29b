//! Reads every file, in parallel, for one species.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mnet_tabular::read::{STDIN, files_in};
use mnet_tabular::{Error, FileSummary, OptionKey, message, quoted};
use rayon::prelude::*;

use super::memory::Memory;
use super::name_counts::NameCounts;
use crate::formats::{self, Contents, Request};
use crate::inputs::{Inputs, Purpose};
use crate::layout::Kind;
use crate::limits;
use crate::ontology::Ontology;
use crate::summary::Summary;
use crate::taxa::{EVERY_TAXON, canonical_taxon};

/// Each file's contents, in the order that the user gave.
#[derive(Default)]
pub struct Files {
    pub networks: Vec<Contents>,
    pub annotations: Option<Contents>,
    pub aliases: Vec<Contents>,
    pub term_names: Option<Contents>,
    pub ontology: Option<(std::sync::Arc<Ontology>, PathBuf)>,
}

pub fn read(inputs: &Inputs, purpose: Purpose, memory: &Memory) -> Result<Files, Error> {
    let mut jobs: Vec<(PathBuf, Kind)> =
        network_files(inputs)?.into_iter().map(|path| (path, Kind::Network)).collect();
    jobs.extend(inputs.annotations.iter().map(|path| (path.clone(), Kind::Annotations)));
    jobs.extend(inputs.aliases.iter().map(|path| (path.clone(), Kind::Aliases)));
    jobs.extend(inputs.term_names.iter().map(|path| (path.clone(), Kind::TermNames)));
    if let Some(key) = inputs
        .formats
        .keys()
        .chain(inputs.columns.keys())
        .find(|key| !jobs.iter().any(|(path, _)| names(key, path) || names(key, memory.real(path))))
    {
        return Err(Error::setting(format!(
            "a format or columns are given for {}, which is none of the input files",
            quoted(key)
        )));
    }

    let name_counts = NameCounts::default();
    let read_one = |(path, kind): &(PathBuf, Kind), taxa: &[u32]| {
        name_counts.check()?;
        let paths = [path, memory.real(path)];
        let format = paths.iter().find_map(|path| setting(&inputs.formats, path)).map(String::as_str);
        let columns = paths.iter().find_map(|path| setting(&inputs.columns, path));
        let request = Request {
            inputs,
            purpose,
            kind: *kind,
            format,
            columns: columns.map_or(&[], Vec::as_slice),
            taxa,
        };
        let contents = memory.read(path, &request)?;
        if *kind == Kind::Network {
            name_counts.add(&contents.proteins);
        }
        Ok(contents)
    };
    let (contents, ontology) = rayon::join(
        || jobs.par_iter().with_max_len(1).map(|job| read_one(job, &inputs.taxon)).collect::<Vec<_>>(),
        || {
            inputs.ontology.as_ref().map(|path| {
                Ok::<_, Error>((formats::read_ontology(memory.open(path)?)?.into(), path.clone()))
            })
        },
    );
    name_counts.check()?;
    // Collected in order first, so that the same error is reported every time.
    let mut contents = contents.into_iter().collect::<Result<Vec<Contents>, Error>>()?;
    let mut files = Files { ontology: ontology.transpose()?, ..Files::default() };

    // A file of several species kept the first it met, to stay small. If that was wrong, it is read again.
    let taxon = inputs
        .taxon
        .first()
        .copied()
        .map(canonical_taxon)
        .or_else(|| contents.iter().find_map(|file| file.taxa.dominant()));
    for (file, job) in contents.iter_mut().zip(&jobs).filter(|(file, _)| file.taxa.kept().is_some()) {
        if taxon.is_some() && file.taxa.kept() != taxon {
            if job.0 == Path::new(STDIN) || (job.0.exists() && !job.0.is_file()) {
                let option = OptionKey::new("taxon").set_to(taxon.unwrap_or_default());
                return Err(Error::in_file(
                    &job.0,
                    message!(
                        "it starts with another species, and a pipe cannot be read again; give ",
                        option
                    ),
                ));
            }
            *file = read_one(job, taxon.as_slice())?;
        }
        check_taxon(file, taxon)?;
        file.summary.taxon = taxon;
    }
    for (file, (_, kind)) in contents.into_iter().zip(jobs) {
        match kind {
            Kind::Network => files.networks.push(file),
            Kind::Annotations => files.annotations = Some(file),
            Kind::Aliases => files.aliases.push(file),
            Kind::TermNames => files.term_names = Some(file),
        }
    }
    Ok(files)
}

fn check_taxon(file: &Contents, taxon: Option<u32>) -> Result<(), Error> {
    let problem = match taxon {
        None => "it holds several species".to_owned(),
        Some(taxon) if taxon != EVERY_TAXON && !file.taxa.has_rows_of(taxon) => {
            format!("it has no row of taxon {taxon}")
        }
        Some(_) => return Ok(()),
    };
    let problem = message!(
        problem,
        "; choose one with ",
        OptionKey::new("taxon"),
        ", which also takes several numbers of one species, such as a strain's. Its commonest: ",
        file.taxa.commonest()
    );
    Err(Error::in_file(&file.summary.path, problem))
}

/// Whether a user's `key` means the file at `path`.
fn names(key: &str, path: &Path) -> bool {
    path.ends_with(Path::new(key).strip_prefix(".").unwrap_or(Path::new(key)))
        || super::networks::stem(path) == key
}

pub fn setting<'a, T>(settings: &'a BTreeMap<String, T>, path: &Path) -> Option<&'a T> {
    settings
        .iter()
        .filter(|(key, _)| names(key, path))
        .max_by_key(|(key, _)| key.len())
        .map(|(_, value)| value)
}

/// The network files, each once, with folders opened.
fn network_files(inputs: &Inputs) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in &inputs.networks {
        files.extend(if path.is_dir() { files_in(path)? } else { vec![path.clone()] });
        if files.len() > limits::NETWORKS {
            return Err(Error::in_file(path, format!("past the limit of {} networks", limits::NETWORKS)));
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    files.retain(|path| seen.insert(fs::canonicalize(path).unwrap_or_else(|_| path.clone())));
    Ok(files)
}

impl Files {
    /// Moves each file's counts and notes into `summary`.
    pub fn account(self, summary: &mut Summary) {
        for file in
            self.networks.into_iter().chain(self.annotations).chain(self.aliases).chain(self.term_names)
        {
            summary.notes.extend(file.notes);
            summary.read.push(file.summary);
        }
        if let Some((ontology, path)) = self.ontology {
            for cycle in ontology.cycles(5) {
                let ids: Vec<&str> = cycle
                    .iter()
                    .take(12)
                    .chain(cycle.first())
                    .map(|&term| &*ontology.terms()[term as usize].id)
                    .collect();
                summary.notes.push(
                    format!(
                        "the ontology has a cycle, whose terms now imply each other: {}",
                        ids.join(" -> ")
                    )
                    .into(),
                );
            }
            summary.ontology_release = ontology.release().map(String::from);
            let (format, rows) = ("an ontology in OBO format".into(), ontology.terms().len() as u64);
            summary.read.push(FileSummary { path, format, rows, ..FileSummary::default() });
        }
        summary.notes.dedup();
        let theirs = summary
            .references
            .iter()
            .flat_map(|it| [&it.config].into_iter().chain(it.read.iter().map(|file| &file.path)));
        summary.files = summary.read.iter().map(|file| &file.path).chain(theirs).cloned().collect();
    }
}
