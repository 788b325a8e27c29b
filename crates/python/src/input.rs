//! One input as `mnet._inputs` hands it over: a path, or the columns of a table.

use std::path::PathBuf;

use mnet_graph::Source;
use mnet_graph::text::{Column, Frame};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

/// A copy, since other Python threads may change the original while the work runs.
pub struct Input {
    pub source: Source,
    /// Those of a graph or a matrix, with or without edges.
    pub nodes: Vec<String>,
}

#[derive(FromPyObject)]
struct Columns<'py> {
    titles: Option<Vec<String>>,
    columns: Vec<Cells<'py>>,
    is_entries: bool,
    nodes: Vec<String>,
}

#[derive(FromPyObject)]
enum Cells<'py> {
    Coded(Vec<String>, PyReadonlyArray1<'py, i32>),
    Numbers(PyReadonlyArray1<'py, f64>),
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(path) = object.extract::<PathBuf>() {
            return Ok(Self { source: Source::File(path), nodes: Vec::new() });
        }
        let Columns { titles, columns, is_entries, nodes } = object.extract()?;
        let column = |cells| match cells {
            Cells::Coded(texts, codes) => Column::Coded { texts, codes: codes.as_array().to_vec() },
            Cells::Numbers(numbers) => Column::Numbers(numbers.as_array().to_vec()),
        };
        let frame = Frame::new(titles, columns.into_iter().map(column).collect());
        Ok(Self { source: if is_entries { Source::Entries(frame) } else { Source::Table(frame) }, nodes })
    }
}
