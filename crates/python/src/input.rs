//! One input as `mnet._inputs` hands it over: a path, the columns of a table, or an expression matrix.

use std::path::PathBuf;

use mnet_graph::{Expression, Source, Sparse};
use mnet_tabular::read::{Column, Frame};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::failure::Failure;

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

/// An `mnet._data.Profiles`: genes by samples, in compressed sparse rows or else dense.
#[derive(FromPyObject)]
struct Profiles<'py> {
    genes: Vec<String>,
    samples: usize,
    values: PyReadonlyArray1<'py, f32>,
    sparse: Option<(PyReadonlyArray1<'py, usize>, PyReadonlyArray1<'py, u32>)>,
}

impl Profiles<'_> {
    fn into_source(self) -> Result<Source, Failure> {
        let Self { genes, samples, values, sparse } = self;
        let values = values.as_array().to_vec();
        let Some((starts, columns)) = sparse else { return Ok(Expression::dense(genes, values)?.into()) };
        let matrix = Sparse::try_new(
            (genes.len(), samples),
            starts.as_array().to_vec(),
            columns.as_array().to_vec(),
            values,
        );
        Ok(Expression::sparse(genes, matrix.map_err(|(.., why)| Failure::value(why))?)?.into())
    }
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(path) = object.extract::<PathBuf>() {
            return Ok(Self { source: Source::File(path), nodes: Vec::new() });
        } else if object.hasattr("samples")? {
            return Ok(Self { source: object.extract::<Profiles>()?.into_source()?, nodes: Vec::new() });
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
