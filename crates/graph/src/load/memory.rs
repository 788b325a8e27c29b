//! Inputs that a program holds in memory, beside those in files.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mnet_tabular::Error;
use mnet_tabular::read::{Column, Frame, Lines};

use crate::fasta::Fasta;
use crate::formats::{self, Contents, Expression, Request};
use crate::layout::Kind;

/// No folder on a disk is likely to be called so.
const FOLDER: &str = "<memory>";

/// Where one input comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A file, or for networks a folder.
    File(PathBuf),
    /// What a file would hold, plain or gzipped.
    Bytes(Arc<[u8]>),
    /// A table whose layout is judged as a file's would be.
    Table(Frame),
    /// A table of two names and perhaps a weight, in that order: a graph's edges, or a matrix's entries.
    Entries(Frame),
    /// A matrix to build a network from.
    Expression(Arc<Expression>),
}

impl Source {
    /// Two proteins and a weight for each edge.
    pub fn edges<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S, f32)>) -> Self {
        let (firsts, seconds, weights): (Vec<S>, Vec<S>, _) =
            edges.into_iter().map(|(a, b, weight)| (a, b, f64::from(weight))).collect();
        Self::Entries(Frame::new(
            None,
            vec![Column::of_texts(firsts), Column::of_texts(seconds), Column::Numbers(weights)],
        ))
    }

    /// Proteins and their terms, or their sequences, two names of each gene, or terms and their names.
    pub fn pairs<S: AsRef<str>>(pairs: impl IntoIterator<Item = (S, S)>) -> Self {
        let (firsts, seconds): (Vec<S>, Vec<S>) = pairs.into_iter().unzip();
        Self::Entries(Frame::new(None, vec![Column::of_texts(firsts), Column::of_texts(seconds)]))
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::File(path)
    }
}

impl From<Expression> for Source {
    fn from(matrix: Expression) -> Self {
        Self::Expression(matrix.into())
    }
}

/// Sources under made-up paths, which can be named among real ones.
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<PathBuf, Source>);

impl Memory {
    /// The path to use for `source`. A file keeps its own; messages call anything else `name`.
    pub fn add(&mut self, name: &str, source: Source) -> PathBuf {
        match source {
            Source::File(path) => path,
            source => self.rename(name, source),
        }
    }

    /// Like [`add`](Self::add), but a file is called `name` too.
    pub(super) fn rename(&mut self, name: impl AsRef<Path>, source: Source) -> PathBuf {
        let path = Path::new(FOLDER).join(name);
        self.0.insert(path.clone(), source);
        path
    }

    /// The file behind a `path` that was renamed; else the path itself.
    pub(super) fn real<'a>(&'a self, path: &'a Path) -> &'a Path {
        if let Some(Source::File(file)) = self.0.get(path) { file } else { path }
    }

    /// Opens one of these sources, or else a file.
    pub fn open(&self, path: &Path) -> Result<Lines, Error> {
        match self.0.get(path) {
            Some(Source::Table(frame) | Source::Entries(frame)) => Ok(Lines::of_frame(path, frame.clone())),
            Some(Source::Bytes(bytes)) => Lines::new(path, Cursor::new(bytes.clone())),
            Some(Source::Expression(_)) => {
                Err(Error::wrong_kind(path, "an expression matrix", "a table of names"))
            }
            Some(Source::File(_)) | None => Lines::open(self.real(path)),
        }
    }

    pub(crate) fn read_sequences(&self, path: &Path) -> Result<Fasta, Error> {
        match self.0.get(path) {
            Some(Source::Table(_) | Source::Entries(_)) => Fasta::read_table(self.open(path)?),
            _ => Fasta::read(self.open(path)?),
        }
    }

    pub(super) fn read(&self, path: &Path, request: &Request) -> Result<Contents, Error> {
        let mut contents = match (self.0.get(path), request.kind) {
            (Some(Source::Expression(matrix)), Kind::Network) => matrix.read(path, request),
            (Some(Source::Entries(frame)), kind) => {
                let columns: Vec<String> = (1..=frame.width()).map(|column| column.to_string()).collect();
                let own = match kind {
                    Kind::Network => Some("edges"),
                    Kind::Annotations => Some("literal-pairs"),
                    Kind::Aliases | Kind::TermNames => None,
                };
                formats::read(
                    self.open(path)?,
                    &Request { format: request.format.or(own), columns: &columns, ..*request },
                )
            }
            _ => formats::read(self.open(path)?, request),
        }?;
        contents.called = path.into();
        Ok(contents)
    }
}
