//! Results as pandas frames, built column by column with no Python object for any row.

use mnet_graph::Names;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

/// Titled columns of one length. It can be built without the interpreter lock, and arrives as a `DataFrame`.
#[derive(Default)]
pub struct Table(Vec<(String, Column)>);

pub enum Column {
    /// A categorical: each row's number among the names.
    Text(Names, Vec<u32>),
    Single(Vec<f32>),
    Double(Vec<f64>),
    Whole(Vec<i64>),
    Truth(Vec<bool>),
}

impl Table {
    pub fn with(mut self, title: &str, column: Column) -> Self {
        self.0.push((title.into(), column));
        self
    }
}

impl Column {
    pub fn text(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut names = Names::default();
        let codes = cells.into_iter().map(|cell| names.intern(cell.as_ref())).collect();
        Self::Text(names, codes)
    }

    /// The text of each of `keys`, which are small numbers. Each is looked up once, however often it comes.
    pub fn lookup<'a>(keys: impl IntoIterator<Item = u32>, text: impl Fn(usize) -> &'a str) -> Self {
        let (mut names, mut known) = (Names::default(), Vec::new());
        let code = |key: u32| {
            let key = key as usize;
            known.resize(known.len().max(key + 1), None);
            *known[key].get_or_insert_with(|| names.intern(text(key)))
        };
        let codes = keys.into_iter().map(code).collect();
        Self::Text(names, codes)
    }

    fn into_array<'py>(self, pandas: &Bound<'py, PyModule>) -> PyResult<Bound<'py, PyAny>> {
        let py = pandas.py();
        Ok(match self {
            Self::Text(names, codes) => {
                // pandas sorts a categorical by the order of its categories.
                let (order, ranks) = names.ranking();
                let categories = PyList::new(py, order.into_iter().map(|name| names.get(name)))?;
                let codes: Vec<i32> = codes.into_iter().map(|code| ranks[code as usize] as i32).collect();
                pandas
                    .getattr("Categorical")?
                    .call_method1("from_codes", (codes.into_pyarray(py), categories))?
            }
            Self::Single(cells) => cells.into_pyarray(py).into_any(),
            Self::Double(cells) => cells.into_pyarray(py).into_any(),
            Self::Whole(cells) => cells.into_pyarray(py).into_any(),
            Self::Truth(cells) => cells.into_pyarray(py).into_any(),
        })
    }
}

impl<'py> IntoPyObject<'py> for Table {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (pandas, columns) = (py.import("pandas")?, PyDict::new(py));
        for (title, column) in self.0 {
            columns.set_item(title, column.into_array(&pandas)?)?;
        }
        pandas.call_method("DataFrame", (columns,), Some(&[("copy", false)].into_py_dict(py)?))
    }
}

/// A result table on its way to pandas.
pub struct Frame(pub mnet_tabular::Table);

impl<'py> IntoPyObject<'py> for Frame {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        use mnet_tabular::Cells;
        let column = |cells| match cells {
            Cells::Text(names, codes) => Column::Text(names, codes),
            Cells::Integer(cells) => Column::Whole(cells),
            Cells::Single(cells) => Column::Single(cells),
            Cells::Double(cells) => Column::Double(cells),
            Cells::Boolean(cells) => Column::Truth(cells),
            Cells::Values(cells) => Column::Double(cells.iter().map(|it| it.number()).collect()),
        };
        Table(self.0.into_columns().into_iter().map(|it| (it.key, column(it.cells))).collect())
            .into_pyobject(py)
    }
}
