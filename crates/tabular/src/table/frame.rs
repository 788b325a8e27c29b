//! Building a table, by columns or by rows.

use super::column::{Cells, Column};
use super::value::Value;

/// Named columns of one length. It displays as aligned text.
///
/// ```
/// use mnet_tabular::Table;
///
/// let table = Table::default().with("protein", ["RAD51", "=A1"]).with("score", [0.5f32, 0.25]);
/// let mut tsv = Vec::new();
/// table.write_tsv(&mut tsv)?;
/// assert_eq!(tsv, b"protein\tscore\nRAD51\t0.5\n'=A1\t0.25\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Table(Vec<Column>);

/// A value with the names of its column, for a table that is built row by row.
#[derive(Clone, Debug)]
pub struct Field {
    key: String,
    title: String,
    value: Value,
}

impl Table {
    /// Adds a column. Panics if it is not as long as the others.
    pub fn with<T>(self, key: &str, cells: impl IntoIterator<Item = T>) -> Self
    where
        Cells: FromIterator<T>,
    {
        self.with_cells(key, cells.into_iter().collect())
    }

    /// The same for cells that are collected already.
    pub fn with_cells(mut self, key: &str, cells: Cells) -> Self {
        assert!(self.0.is_empty() || cells.len() == self.len(), "the column {key} has another length");
        self.0.push(Column { key: key.into(), title: key.into(), cells });
        self
    }

    /// A table with the columns of the first of `rows`. A shorter row ends in empty cells.
    pub fn from_rows(rows: impl IntoIterator<Item = Vec<Field>>) -> Self {
        let rows: Vec<Vec<Field>> = rows.into_iter().collect();
        let column = |(at, Field { key, title, .. }): (usize, &Field)| Column {
            key: key.clone(),
            title: title.clone(),
            cells: rows.iter().map(|row| row.get(at).map_or(Value::Missing, |it| it.value.clone())).collect(),
        };
        Self(rows.iter().take(1).flatten().enumerate().map(column).collect())
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.0.first().map_or(0, |column| column.cells.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn columns(&self) -> &[Column] {
        &self.0
    }

    pub fn into_columns(self) -> Vec<Column> {
        self.0
    }

    /// The cells of the column `key`.
    pub fn column(&self, key: &str) -> Option<&Cells> {
        self.0.iter().find(|column| column.key == key).map(|column| &column.cells)
    }
}

impl Field {
    pub fn new(key: &str, value: impl Into<Value>) -> Self {
        Self::titled(key, key, value)
    }

    /// A field that people see under another name than programs do.
    pub fn titled(key: &str, title: &str, value: impl Into<Value>) -> Self {
        Self { key: key.into(), title: title.into(), value: value.into() }
    }
}
