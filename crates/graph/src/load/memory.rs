//! Inputs that a program holds in memory, beside those in files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::{Dataset, Error, Inputs, Matched, Purpose, Summary, load_from, quoted};
use mnet_tabular::a_few;
use mnet_tabular::read::{Frame, Lines};

/// No folder on a disk is likely to be called so.
const FOLDER: &str = "<memory>";

/// Where one input comes from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    /// Its format is recognised as a file's would be.
    Table(Frame),
    /// The edges of a graph or the entries of a matrix, whose columns need no guess.
    Entries(Frame),
}

/// Sources under made-up paths, which [`Inputs`] can name among real ones.
#[derive(Debug, Default)]
pub struct Memory {
    sources: BTreeMap<PathBuf, Source>,
    nodes: Vec<String>,
}

impl Memory {
    /// The path to use for `source`. A file keeps its own; messages call anything else `name`.
    pub fn add(&mut self, name: &str, source: Source) -> PathBuf {
        match source {
            Source::File(path) => path,
            table => self.insert(Path::new(FOLDER).join(name), table),
        }
    }

    /// The path to use for a network that is to be called `name`, even if it is a file.
    pub fn add_network(&mut self, name: &str, source: Source) -> Result<PathBuf, Error> {
        let path = Path::new(FOLDER).join("networks").join(name);
        let problem = if path.file_name() != Some(name.as_ref()) || name.is_empty() {
            "cannot name a network, as it could not name a file"
        } else if self.sources.contains_key(&path) {
            "names two networks"
        } else {
            return Ok(self.insert(path, source));
        };
        Err(Error::setting(format!("{} {problem}", quoted(name))))
    }

    /// Takes the nodes of a graph or a matrix, so that the summary can tell of those that have no edge.
    pub fn expect_nodes(&mut self, nodes: Vec<String>) {
        self.nodes.extend(nodes);
    }

    /// Like [`load`](crate::load), for `inputs` that may name these sources.
    pub fn load(&self, inputs: &Inputs, purpose: Purpose) -> Result<(Dataset, Summary), Error> {
        let mut inputs = inputs.clone();
        let single = inputs.annotations.iter().chain(&inputs.term_names);
        for path in inputs.networks.iter().chain(&inputs.aliases).chain(single) {
            if let Some(Source::Entries(frame)) = self.sources.get(path) {
                let columns = (1..=frame.width()).map(|column| column.to_string()).collect();
                inputs.columns.insert(path.display().to_string(), columns);
            }
        }
        let (dataset, mut summary) =
            load_from(&inputs, purpose, &|path| self.open(path)).map_err(|error| self.show_row(error))?;
        let isolated = Matched::new(&self.nodes, &dataset.proteins).unknown;
        if !isolated.is_empty() {
            summary.notes.push(
                format!(
                    "{} nodes have no edge in any network and are left out, such as {}",
                    isolated.len(),
                    a_few(isolated.iter().map(String::as_str))
                )
                .into(),
            );
        }
        Ok((dataset, summary))
    }

    /// Opens one of these sources, or else a file.
    pub fn open(&self, path: &Path) -> Result<Lines, Error> {
        match self.sources.get(path) {
            Some(Source::Table(frame) | Source::Entries(frame)) => Ok(Lines::of_frame(path, frame.clone())),
            Some(Source::File(file)) => Ok(Lines::open(file)?.called(path)),
            None => Lines::open(path),
        }
    }

    /// Makes an error about a line of one of these sources point to where the user can look.
    pub fn show_row(&self, error: Error) -> Error {
        let Error::File { path, line: Some(line), problem } = &error else { return error };
        match self.sources.get(path) {
            Some(Source::File(file)) => Error::at_line(file, *line, problem),
            _ => error,
        }
    }

    fn insert(&mut self, path: PathBuf, source: Source) -> PathBuf {
        self.sources.insert(path.clone(), source);
        path
    }
}
