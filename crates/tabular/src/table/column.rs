//! One column of a table. Its cells are stored by type, so that millions of rows stay small and quick.

use super::value::Value;
use crate::names::Names;

/// A column with its names.
#[derive(Clone, Debug)]
pub struct Column {
    /// Its name for programs.
    pub key: String,
    /// Its name for people.
    pub title: String,
    pub cells: Cells,
}

/// A column's cells. Collect an iterator of texts, numbers, booleans or [`Value`]s into it.
#[derive(Clone, Debug)]
pub enum Cells {
    /// Each distinct text once, and each row's number among them.
    Text(Names, Vec<u32>),
    Integer(Vec<i64>),
    Single(Vec<f32>),
    Double(Vec<f64>),
    Boolean(Vec<bool>),
    /// For summaries, whose cells are rounded or have error bars.
    Values(Vec<Value>),
}

impl Cells {
    /// The text of each of `keys`, which are small numbers. Each is looked up once, however often it comes.
    pub fn lookup<'a>(keys: impl IntoIterator<Item = usize>, text: impl Fn(usize) -> &'a str) -> Self {
        let (mut names, mut known) = (Names::default(), Vec::new());
        let code = |key: usize| {
            if key >= known.len() {
                known.resize(key + 1, None);
            }
            *known[key].get_or_insert_with(|| names.intern(text(key)))
        };
        let codes = keys.into_iter().map(code).collect();
        Self::Text(names, codes)
    }

    /// The cell of one row.
    pub fn get(&self, row: usize) -> Value {
        match self {
            Self::Text(names, codes) => names.get(codes[row]).into(),
            Self::Integer(cells) => Value::Exact(cells[row] as f64),
            Self::Single(cells) => Value::Rounded(cells[row].into(), 4),
            Self::Double(cells) => Value::Rounded(cells[row], 4),
            Self::Boolean(cells) => Value::Text(cells[row].to_string()),
            Self::Values(cells) => cells[row].clone(),
        }
    }

    /// Whether the cells are text, which is aligned to the left.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(..)) || matches!(self.first_value(), Some(Value::Text(_)))
    }

    pub(super) fn first_value(&self) -> Option<&Value> {
        if let Self::Values(cells) = self { cells.first() } else { None }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Text(_, codes) => codes.len(),
            Self::Integer(cells) => cells.len(),
            Self::Single(cells) => cells.len(),
            Self::Double(cells) => cells.len(),
            Self::Boolean(cells) => cells.len(),
            Self::Values(cells) => cells.len(),
        }
    }
}

macro_rules! collect_numbers {
    ($($cell:ty => $variant:ident($convert:expr)),*) => {$(
        impl FromIterator<$cell> for Cells {
            fn from_iter<I: IntoIterator<Item = $cell>>(cells: I) -> Self {
                Self::$variant(cells.into_iter().map($convert).collect())
            }
        }
    )*};
}
collect_numbers!(
    i64 => Integer(i64::from), i32 => Integer(i64::from), u32 => Integer(i64::from), u16 => Integer(i64::from),
    usize => Integer(|count| count as i64), f32 => Single(f32::from), f64 => Double(f64::from),
    bool => Boolean(bool::from), Value => Values(Value::from)
);

macro_rules! collect_texts {
    ($($cell:ty),*) => {$(
        #[allow(clippy::extra_unused_lifetimes)]
        impl<'a> FromIterator<$cell> for Cells {
            fn from_iter<I: IntoIterator<Item = $cell>>(cells: I) -> Self {
                let mut names = Names::default();
                let codes = cells.into_iter().map(|cell| names.intern(cell.as_ref())).collect();
                Self::Text(names, codes)
            }
        }
    )*};
}
collect_texts!(&'a str, &'a String, String);
