//! Result tables as pandas frames, built column by column with no Python object for any row.

use mnet_tabular::{Cells, Table, Value};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

/// A table that arrives in Python as a `DataFrame`, with its texts as categoricals.
pub struct Frame(pub Table);

impl<'py> IntoPyObject<'py> for Frame {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (pandas, columns) = (py.import("pandas")?, PyDict::new(py));
        for column in self.0.into_columns() {
            columns.set_item(column.key, array(column.cells, &pandas)?)?;
        }
        pandas.call_method("DataFrame", (columns,), Some(&[("copy", false)].into_py_dict(py)?))
    }
}

fn array<'py>(cells: Cells, pandas: &Bound<'py, PyModule>) -> PyResult<Bound<'py, PyAny>> {
    let py = pandas.py();
    Ok(match cells {
        Cells::Text(names, codes) => {
            // pandas sorts a categorical by the order of its categories.
            let (order, ranks) = names.ranking();
            let categories = PyList::new(py, order.into_iter().map(|name| names.get(name)))?;
            let codes: Vec<i32> = codes.into_iter().map(|code| ranks[code as usize] as i32).collect();
            pandas.getattr("Categorical")?.call_method1("from_codes", (codes.into_pyarray(py), categories))?
        }
        Cells::Single(cells) => cells.into_pyarray(py).into_any(),
        Cells::Double(cells) => cells.into_pyarray(py).into_any(),
        Cells::Integer(cells) => cells.into_pyarray(py).into_any(),
        Cells::Boolean(cells) => cells.into_pyarray(py).into_any(),
        Cells::Values(cells) if matches!(cells.first(), Some(Value::Text(_))) => {
            array(cells.iter().map(Value::to_string).collect(), pandas)?
        }
        Cells::Values(cells) => array(cells.iter().map(Value::number).collect(), pandas)?,
    })
}
