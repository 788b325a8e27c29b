//! What concepts are called, and which one a user means.

use std::collections::HashMap;
use std::sync::OnceLock;

use mnet_learn::TopK;
use mnet_tabular::{Message, OptionKey, message, quoted};

use crate::error::Error;

const SUGGESTIONS: usize = 5;
/// A name must be at least this alike, from 0 to 1, to be suggested.
const LEAST_LIKENESS: f32 = 0.6;
/// Longer names are compared by this many first letters, which bounds the time.
const COMPARED_LETTERS: usize = 80;

/// All concepts of a corpus, by the year of their first record and then by identifier.
#[derive(Debug, Default)]
pub struct Concepts {
    pub(crate) all: Vec<Concept>,
    /// The concepts that each spelling in lower case may mean.
    index: OnceLock<HashMap<String, Vec<u32>>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Concept {
    pub id: String,
    /// May be empty.
    pub name: String,
    pub synonyms: Vec<String>,
    pub types: Vec<String>,
}

/// An identifier without the prefix that some sources give MeSH's and others leave out.
pub(crate) fn key(id: &str) -> &str {
    match id.split_at_checked(5) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("MESH:") && !rest.is_empty() => rest,
        _ => mnet_tabular::spelling::without_decimal_zero(id),
    }
}

impl Concepts {
    pub(crate) fn new(all: Vec<Concept>) -> Self {
        Self { all, index: OnceLock::new() }
    }

    pub(crate) fn numbers(&self) -> std::ops::Range<u32> {
        0..self.all.len() as u32
    }

    pub fn id(&self, concept: u32) -> &str {
        &self.all[concept as usize].id
    }

    /// Empty if it has none.
    pub fn name(&self, concept: u32) -> &str {
        &self.all[concept as usize].name
    }

    /// The name, or else the identifier.
    pub fn label(&self, concept: u32) -> &str {
        Some(self.name(concept)).filter(|name| !name.is_empty()).unwrap_or(self.id(concept))
    }

    /// The name with the identifier, where they differ.
    pub fn full_name(&self, concept: u32) -> String {
        let (label, id) = (self.label(concept), self.id(concept));
        if label == id { id.into() } else { format!("{label} ({id})") }
    }

    /// The types that the input gives it, or else its identifier's prefix, such as `CHEBI`.
    pub fn types(&self, concept: u32) -> impl Iterator<Item = &str> {
        let Concept { id, types, .. } = &self.all[concept as usize];
        let prefix = id.split_once(':').map(|(prefix, _)| prefix).filter(|_| types.is_empty());
        types.iter().map(String::as_str).chain(prefix)
    }

    /// The one concept that `text` means, or an error with suggestions.
    pub(crate) fn find(&self, text: &str) -> Result<u32, Error> {
        // One look-up does not repay an index.
        Err(Error::UnknownConcept(match self.matching(text, self.numbers())[..] {
            [only] => return Ok(only),
            [] => message!(quoted(text), " is no concept of the input", self.advice(text.trim())),
            ref several => {
                let options = self.list(several.iter().copied().take(SUGGESTIONS));
                format!("{} fits {options}; give an identifier", quoted(text)).into()
            }
        }))
    }

    /// All concepts that `text` may mean, for looking up many.
    pub(crate) fn all_matching(&self, text: &str) -> Vec<u32> {
        let index = self.index.get_or_init(|| {
            let mut index = HashMap::<String, Vec<u32>>::new();
            for (number, Concept { id, name, synonyms, .. }) in (0..).zip(&self.all) {
                let spellings = [id, name].into_iter().chain(synonyms).map(String::as_str);
                for spelling in
                    spellings.chain(id.split_once(':').map(|(_, bare)| bare)).filter(|it| !it.is_empty())
                {
                    let known = index.entry(key(spelling).to_lowercase()).or_default();
                    known.extend((known.last() != Some(&number)).then_some(number));
                }
            }
            index
        });
        self.matching(text, index.get(&key(text.trim()).to_lowercase()).into_iter().flatten().copied())
    }

    /// Those `among` which `text` fits best. An identifier wins over a name, that over a synonym, and the right
    /// case over another: in BioGRID `Smad2` is the mouse's gene and `SMAD2` the human one.
    fn matching(&self, text: &str, among: impl Iterator<Item = u32> + Clone) -> Vec<u32> {
        let (text, lower) = (text.trim(), text.trim().to_lowercase());
        let is_like = |name: &str| name.chars().flat_map(char::to_lowercase).eq(lower.chars());
        let is_bare = |id: &str| id.split_once(':').is_some_and(|(_, bare)| bare == text);
        let tests: [&dyn Fn(&Concept) -> bool; 5] = [
            &|it| key(&it.id) == key(text),
            &|it| it.name == text,
            &|it| key(&it.id).eq_ignore_ascii_case(key(text)) || is_like(&it.name),
            &|it| it.synonyms.iter().any(|name| name == text),
            &|it| it.synonyms.iter().any(|name| is_like(name)) || is_bare(&it.id),
        ];
        let mut found =
            tests.iter().map(|fits| among.clone().filter(|&it| fits(&self.all[it as usize])).collect());
        found.find(|found: &Vec<u32>| !found.is_empty() && !text.is_empty()).unwrap_or_default()
    }

    fn advice(&self, text: &str) -> Message {
        let cut =
            |name: &str| name.chars().take(COMPARED_LETTERS).flat_map(char::to_lowercase).collect::<String>();
        let (wanted, mut best) = (cut(text), TopK::new(SUGGESTIONS));
        let likeness = |name: &str| {
            let name = cut(name);
            let spelling = strsim::normalized_damerau_levenshtein(&wanted, &name) as f32;
            // "migraine" should lead to "Migraine Disorders", and "kidney failure" to "Failure, Kidney".
            let has_words = wanted.len() > 2 && wanted.split_whitespace().all(|word| name.contains(word));
            if has_words { spelling.max(0.8 + spelling / 10.0) } else { spelling }
        };
        for (number, concept) in (0..).zip(&self.all) {
            best.offer(number, likeness(&concept.id).max(likeness(&concept.name)));
        }
        let near: Vec<u32> =
            best.ranked().iter().filter(|it| it.1 >= LEAST_LIKENESS).map(|it| it.0).collect();
        if !near.is_empty() {
            format!("; did you mean {}?", self.list(near.into_iter())).into()
        } else if self.all.iter().all(|concept| concept.name.is_empty()) {
            message!(
                ", which has only identifiers such as ",
                self.id(0),
                "; ",
                OptionKey::new("names"),
                " names them"
            )
        } else {
            format!(", which has concepts such as {}", self.full_name(0)).into()
        }
    }

    fn list(&self, concepts: impl Iterator<Item = u32>) -> String {
        concepts.map(|concept| self.full_name(concept)).collect::<Vec<_>>().join(" or ")
    }
}
