//! Strings numbered in order of first appearance.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::error::quoted;
use crate::limits;

/// A set of names in one buffer, so that a file's rows cost no allocation.
#[derive(Clone, Debug, Default)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
    index: HashTable<u32>,
    hasher: RandomState,
}

impl Names {
    /// The number of `name`, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let Self { text, ends, index, hasher } = self;
            let number = ends.len() as u32;
            text.push_str(name);
            ends.push(text.len());
            index.insert_unique(hasher.hash_one(name), number, |&n| hasher.hash_one(slice(text, ends, n)));
            number
        })
    }

    /// Like [`intern`](Self::intern) for a name from a file, which may have up to `limit` of `what`.
    pub fn admit(&mut self, name: &str, limit: usize, what: &str) -> Result<u32, String> {
        let problem = if self.len() >= limit {
            format!("is past the limit of {limit} {what}")
        } else if self.bytes() + name.len() > limits::NAMES_BYTES {
            format!("is past the limit of {} bytes of names in one file", limits::NAMES_BYTES)
        } else if name.len() > limits::NAME_BYTES {
            format!("is longer than the limit of {} bytes for a name", limits::NAME_BYTES)
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            "is not UTF-8 text; save the file as UTF-8".into()
        } else if name.contains(char::is_control) {
            "holds a tab or another control character; separate all columns the same way".into()
        } else {
            return Ok(self.intern(name));
        };
        Err(format!("{} {problem}", quoted(name)))
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.index.find(self.hasher.hash_one(name), |&number| self.get(number) == name).copied()
    }

    pub fn get(&self, number: u32) -> &str {
        slice(&self.text, &self.ends, number)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The length of all the names together.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The numbers in byte order of their names, and each number's place in that order.
    pub fn ranking(&self) -> (Vec<u32>, Vec<u32>) {
        let mut order: Vec<u32> = (0..self.len() as u32).collect();
        order.sort_unstable_by_key(|&number| self.get(number));
        let mut ranks = vec![0; order.len()];
        (0..).zip(&order).for_each(|(rank, &number)| ranks[number as usize] = rank);
        (order, ranks)
    }

    /// The names in order of their numbers.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as u32).map(|number| self.get(number))
    }
}

fn slice<'a>(text: &'a str, ends: &[usize], number: u32) -> &'a str {
    let number = number as usize;
    &text[number.checked_sub(1).map_or(0, |before| ends[before])..ends[number]]
}
