//! Named arrays of numbers or text: all that a stored file holds besides its manifest.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Why stored arrays cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Invalid {
    /// Fails with the `problem` unless the condition `holds`.
    pub fn unless(holds: bool, problem: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(problem.into())) }
    }
}

/// A number that an array can hold.
pub trait Element: Copy + Serialize + DeserializeOwned {
    /// Its name in a manifest.
    const TYPE: &'static str;
}

macro_rules! elements {
    ($($number:ty),*) => {
        $(impl Element for $number { const TYPE: &'static str = stringify!($number); })*
    };
}
elements!(bool, u8, u16, u32, u64, i32, i64, f32, f64);

const TEXT: &str = "text";

/// Arrays by name. A name's parts are separated by `/`, so that a set can be nested in another.
///
/// Each is stored as bincode writes a sequence: its length (u64) and its elements, little-endian. A text is its
/// length (u64) and its UTF-8.
#[derive(Clone, Debug, Default)]
pub struct Arrays(BTreeMap<String, Array>);

#[derive(Clone, Debug)]
struct Array {
    element: String,
    /// The arrays of a file share its bytes.
    buffer: Arc<Vec<u8>>,
    span: Range<usize>,
}

/// An array's line in a manifest.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    name: String,
    #[serde(rename = "type")]
    element: String,
    bytes: usize,
}

impl Arrays {
    /// Adds an array of numbers.
    pub fn put<T: Element>(&mut self, name: &str, values: &[T]) {
        self.encode(name, T::TYPE, values);
    }

    /// Adds an array of texts.
    pub fn put_text<'a>(&mut self, name: &str, texts: impl IntoIterator<Item = &'a str>) {
        self.encode(name, TEXT, &texts.into_iter().collect::<Vec<_>>());
    }

    /// Adds all of `inner`, each as `prefix/NAME`.
    pub fn put_nested(&mut self, prefix: &str, inner: Self) {
        self.0.extend(inner.0.into_iter().map(|(name, array)| (format!("{prefix}/{name}"), array)));
    }

    /// Whether an optional array is there.
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Removes an array of numbers.
    pub fn take<T: Element>(&mut self, name: &str) -> Result<Vec<T>, Invalid> {
        self.remove(name, T::TYPE)?.decode(name, |number: T| number)
    }

    /// Removes an array that must have `length` numbers.
    pub fn take_exactly<T: Element>(&mut self, name: &str, length: usize) -> Result<Vec<T>, Invalid> {
        let values = self.take(name)?;
        match values.len() {
            found if found == length => Ok(values),
            found => Err(Invalid(format!("its array {name} has {found} values, not {length}"))),
        }
    }

    /// Removes an array of a single number.
    pub fn take_one<T: Element>(&mut self, name: &str) -> Result<T, Invalid> {
        Ok(self.take_exactly(name, 1)?[0])
    }

    /// Removes an array of texts.
    pub fn take_text(&mut self, name: &str) -> Result<Vec<String>, Invalid> {
        self.remove(name, TEXT)?.decode(name, <String as From<&str>>::from)
    }

    /// Removes what [`put_nested`](Self::put_nested) added.
    pub fn take_nested(&mut self, prefix: &str) -> Self {
        // `0` is the character after `/`.
        let inner = self.0.extract_if(format!("{prefix}/")..format!("{prefix}0"), |_, _| true);
        Self(inner.map(|(name, array)| (name[prefix.len() + 1..].into(), array)).collect())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Entry, &[u8])> {
        self.0.iter().map(|(name, array)| {
            (
                Entry { name: name.clone(), element: array.element.clone(), bytes: array.span.len() },
                array.bytes(),
            )
        })
    }

    /// The arrays that fill `buffer` from `start` on.
    pub(crate) fn from_entries(
        entries: Vec<Entry>,
        buffer: Vec<u8>,
        mut start: usize,
    ) -> Result<Self, Invalid> {
        let (buffer, mut arrays) = (Arc::new(buffer), BTreeMap::new());
        for Entry { name, element, bytes } in entries {
            let span = start..start.saturating_add(bytes);
            start = span.end;
            arrays.insert(name, Array { element, buffer: buffer.clone(), span });
        }
        Invalid::unless(start == buffer.len(), "its arrays are not as long as its manifest says")?;
        Ok(Self(arrays))
    }

    fn encode<T: Serialize>(&mut self, name: &str, element: &str, values: &[T]) {
        let bytes = bincode::serde::encode_to_vec(values, bincode::config::legacy());
        let bytes = bytes.expect("numbers and texts always encode");
        self.0.insert(
            name.into(),
            Array { element: element.into(), span: 0..bytes.len(), buffer: bytes.into() },
        );
    }

    fn remove(&mut self, name: &str, element: &str) -> Result<Array, Invalid> {
        let array = self.0.remove(name).filter(|array| array.element == element);
        array.ok_or_else(|| Invalid(format!("it has no {element} array {name}")))
    }
}

impl Array {
    fn bytes(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }

    /// Element by element, so that the result is allocated once, and no larger than its bytes allow.
    fn decode<'a, T: Deserialize<'a>, U>(
        &'a self,
        name: &str,
        own: impl Fn(T) -> U,
    ) -> Result<Vec<U>, Invalid> {
        let invalid = || Invalid(format!("its array {name} cannot be decoded"));
        let (count, mut rest) = self.bytes().split_first_chunk().ok_or_else(invalid)?;
        let count = u64::from_le_bytes(*count);
        let mut values = Vec::with_capacity((count as usize).min(rest.len() / size_of::<T>().min(8)));
        for _ in 0..count {
            let decoded = bincode::serde::borrow_decode_from_slice(rest, bincode::config::legacy());
            let (value, used) = decoded.map_err(|_| invalid())?;
            values.push(own(value));
            rest = &rest[used..];
        }
        if rest.is_empty() { Ok(values) } else { Err(invalid()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_set_comes_back_without_its_neighbours() {
        let (mut outer, mut inner) = (Arrays::default(), Arrays::default());
        inner.put("x", &[1u32, 2]);
        outer.put_nested("1", inner.clone());
        outer.put_nested("10", inner.clone());
        assert_eq!(outer.take_nested("1").take::<u32>("x").unwrap(), [1, 2]);
        assert!(outer.contains("10/x") && outer.clone().take::<f32>("10/x").is_err());
        assert_eq!(outer.take_one::<u32>("10/x").unwrap_err().0, "its array 10/x has 2 values, not 1");
    }

    #[test]
    fn a_claimed_length_is_not_allocated() {
        for (element, claims) in
            [(TEXT, [1, u64::MAX >> 2]), (TEXT, [u64::MAX >> 2, 0]), ("f64", [u64::MAX >> 2, 0])]
        {
            let entry = Entry { name: "a".into(), element: element.into(), bytes: 16 };
            let mut arrays =
                Arrays::from_entries(vec![entry], claims.map(u64::to_le_bytes).concat(), 0).unwrap();
            let refusal =
                if element == TEXT { arrays.take_text("a").err() } else { arrays.take::<f64>("a").err() };
            assert_eq!(refusal.unwrap().0, "its array a cannot be decoded");
        }
    }
}
