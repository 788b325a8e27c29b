//! What concepts are called, and which one a user means.

use mnet_learn::TopK;
use mnet_tabular::quoted;

use crate::Error;

const SUGGESTIONS: usize = 5;
/// A name must be at least this alike, from 0 to 1, to be suggested.
const LEAST_LIKENESS: f32 = 0.6;
/// Longer names are compared by this many first letters, which bounds the time.
const COMPARED_LETTERS: usize = 80;

/// All concepts of a corpus, by the year of their first record and then by identifier.
#[derive(Debug, Default)]
pub struct Concepts(pub(crate) Vec<Concept>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Concept {
    pub id: String,
    /// May be empty.
    pub name: String,
    pub synonyms: Vec<String>,
}

/// An identifier without the prefix that some sources give MeSH's and others leave out.
pub(crate) fn key(id: &str) -> &str {
    match id.split_at_checked(5) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("MESH:") && !rest.is_empty() => rest,
        _ => mnet_tabular::spelling::without_decimal_zero(id),
    }
}

impl Concepts {
    pub fn id(&self, concept: u32) -> &str {
        &self.0[concept as usize].id
    }

    /// Empty if it has none.
    pub fn name(&self, concept: u32) -> &str {
        &self.0[concept as usize].name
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

    /// Like [`matching`](Self::matching), with suggestions if there is none.
    pub(crate) fn find(&self, text: &str) -> Result<u32, Error> {
        let unknown = || format!("{} is no concept of the input{}", quoted(text), self.advice(text.trim()));
        self.matching(text)?.ok_or_else(|| Error::UnknownConcept(unknown()))
    }

    /// Each concept by its identifier's [`key`], for looking up many.
    pub(crate) fn by_key(&self) -> std::collections::HashMap<&str, u32> {
        self.0.iter().map(|concept| key(&concept.id)).zip(0..).collect()
    }

    /// The concept that `text` means. An identifier wins over a name, that over a synonym, and the right case
    /// over another: in BioGRID `Smad2` is the mouse's gene and `SMAD2` the human one.
    pub(crate) fn matching(&self, text: &str) -> Result<Option<u32>, Error> {
        let text = text.trim();
        let lower = text.to_lowercase();
        let is_like = |name: &str| name.chars().flat_map(char::to_lowercase).eq(lower.chars());
        let tests: [&dyn Fn(&Concept) -> bool; 5] = [
            &|it| key(&it.id) == key(text),
            &|it| it.name == text,
            &|it| key(&it.id).eq_ignore_ascii_case(key(text)) || is_like(&it.name),
            &|it| it.synonyms.iter().any(|name| name == text),
            &|it| {
                it.synonyms.iter().any(|name| is_like(name))
                    || it.id.split_once(':').is_some_and(|id| id.1 == text)
            },
        ];
        for fits in tests.into_iter().filter(|_| !text.is_empty()) {
            let found = (0..).zip(&self.0).filter(|(_, concept)| fits(concept)).map(|(number, _)| number);
            match found.take(SUGGESTIONS).collect::<Vec<u32>>()[..] {
                [] => {}
                [only] => return Ok(Some(only)),
                ref several => {
                    let (text, options) = (quoted(text), self.list(several.iter().copied()));
                    return Err(Error::UnknownConcept(format!("{text} fits {options}; give an identifier")));
                }
            }
        }
        Ok(None)
    }

    fn advice(&self, text: &str) -> String {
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
        for (number, concept) in (0..).zip(&self.0) {
            best.offer(number, likeness(&concept.id).max(likeness(&concept.name)));
        }
        let near: Vec<u32> =
            best.ranked().iter().filter(|it| it.1 >= LEAST_LIKENESS).map(|it| it.0).collect();
        if !near.is_empty() {
            format!("; did you mean {}?", self.list(near.into_iter()))
        } else if self.0.iter().all(|concept| concept.name.is_empty()) {
            format!(", which has only identifiers such as {}; --names gives them names", self.id(0))
        } else {
            format!(", which has concepts such as {}", self.full_name(0))
        }
    }

    fn list(&self, concepts: impl Iterator<Item = u32>) -> String {
        concepts.map(|concept| self.full_name(concept)).collect::<Vec<_>>().join(" or ")
    }
}
