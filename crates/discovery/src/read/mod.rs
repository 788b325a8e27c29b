//! Files to a [`Corpus`]. Each file's format is told from its content.

mod cases;
mod edge_list;
mod interactions;
mod lion;
mod medline;
mod names;
mod options;
mod pubtator;
mod records;
mod year;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mnet_tabular::read::{Lines, Opener};
use mnet_tabular::{Error as FileError, FileSummary};
use serde::Serialize;

pub use cases::{Case, read_cases, read_queries};
pub use options::ReadOptions;

use crate::corpus::{Builder, Corpus};
use crate::error::Error;

/// The files of a corpus.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CorpusFiles {
    /// Files of records; a folder means its files.
    pub input: Vec<PathBuf>,
    /// Documents and their years, for PubTator files.
    pub years: Option<PathBuf>,
    /// Concepts and their names.
    pub names: Option<PathBuf>,
}

impl Corpus {
    pub fn read(sources: &CorpusFiles, options: ReadOptions, open: Opener) -> Result<Arc<Self>, Error> {
        if sources.input.is_empty() {
            return Err(Error::setting("there are no records to read"));
        }
        let (mut builder, mut files, mut paths) = (Builder::default(), Vec::new(), Vec::new());
        for path in &sources.input {
            paths.extend(if path.is_dir() {
                mnet_tabular::read::files_in(path)?
            } else {
                vec![path.clone()]
            });
        }
        // A folder may hold these too, and a file that is named twice must not count twice.
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let mut seen: std::collections::HashSet<_> =
            sources.years.iter().chain(&sources.names).map(real).collect();
        paths.retain(|path| seen.insert(real(path)));

        let years = sources.years.as_ref().map(|path| year::Years::read(open(path)?)).transpose()?;
        for path in &paths {
            builder.file = summary(path);
            builder.file.format = read_file(open(path)?, years.as_ref(), options, &mut builder)?.into();
            if builder.stated.is_some() && paths.len() > 1 {
                return Err(FileError::in_file(
                    path,
                    "a list of edges cannot be joined with other files; name it alone",
                )
                .into());
            }
            files.push(std::mem::take(&mut builder.file));
        }
        if let Some(path) = &sources.names {
            names::read(open(path)?, &mut builder)?;
        }
        files.extend(sources.years.iter().chain(&sources.names).map(|path| summary(path)));
        Ok(Arc::new(builder.finish(files)?))
    }
}

fn summary(path: &Path) -> FileSummary {
    FileSummary { path: path.into(), ..FileSummary::default() }
}

/// Gives the format's description.
fn read_file(
    mut lines: Lines,
    years: Option<&year::Years>,
    options: ReadOptions,
    builder: &mut Builder,
) -> Result<&'static str, FileError> {
    if medline::is_xml(&mut lines) {
        return medline::read(lines, builder).map(|()| "MEDLINE XML");
    }
    if pubtator::fits(&mut lines)? {
        return pubtator::read(lines, years, builder).map(|()| "PubTator annotations");
    }
    let sample = lines.sample()?;
    if let Some(table) = lion::fit(&sample) {
        return lion::read(lines, &table, options, builder).map(|()| "LION's edges");
    }
    match interactions::read(&mut lines, &sample, builder)? {
        Some(description) => Ok(description),
        None if options.edge_lists && edge_list::fits(&sample) => match options.cutoff {
            Some(_) => Err(sample.error("an edge list has no years, so it takes no cut-off")),
            None => edge_list::read(lines, &sample, builder).map(|()| "an edge list"),
        },
        None => records::read(lines, &sample, builder).map(|()| records::DESCRIPTION),
    }
}
