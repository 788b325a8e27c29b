//! The OBO format, as far as propagation needs it. Every other line is ignored, well-formed or not.

use mnet_tabular::read::Lines;
use mnet_tabular::{Error, Names};

use super::stated_constraints::StatedConstraints;
use super::terms::{ANY_ASPECT, Ontology, OntologyTerm, RetiredId, aspect_name};
use crate::limits;

/// How many times in a row a replacement may itself be obsolete.
const LONGEST_REPLACEMENT_CHAIN: usize = 8;

/// What the file says about one identifier. Links are identifiers' numbers.
#[derive(Default)]
struct Stanza {
    is_defined: bool,
    is_obsolete: bool,
    name: String,
    namespace: Option<u32>,
    parents: Vec<u32>,
    replacements: Vec<u32>,
    /// The term that lists this as an `alt_id`.
    main: Option<u32>,
}

#[derive(Default)]
struct Document {
    ids: Names,
    stanzas: Vec<Stanza>,
    namespaces: Names,
    default_namespace: Option<u32>,
    release: Option<String>,
    /// The defined identifiers in file order.
    order: Vec<u32>,
    taxon_constraints: StatedConstraints,
}

pub fn is_obo<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    lines.any(|line| line.trim() == "[Term]" || line.starts_with("format-version:"))
}

pub fn parse_obo(lines: &mut Lines) -> Result<Ontology, Error> {
    let (mut document, mut line) = (Document::default(), String::new());
    // The tags of the open [Term], held back because `id` need not come first.
    let mut tags: Option<Vec<(String, String)>> = None;
    while let Some(number) = lines.read(&mut line)? {
        let line = line.trim();
        if line.starts_with('[')
            && line.contains(']')
            && !line.split(']').next().is_some_and(|kind| kind.contains(':'))
        {
            document.add(&tags.take().unwrap_or_default());
            tags = line.starts_with("[Term]").then(Vec::new);
            if document.order.len() > limits::TERMS {
                return Err(Error::at_line(
                    lines.path(),
                    number,
                    format!("past the limit of {} terms", limits::TERMS),
                ));
            }
        } else if let Some((tag, value)) = line.split_once(':') {
            match (tag.trim_end(), &mut tags) {
                ("data-version", None) => document.release = Some(unescaped(value.trim(), |_| false)),
                ("default-namespace", None) => {
                    document.default_namespace = Some(document.namespaces.intern(&first_word(value)));
                }
                (
                    tag @ ("id" | "name" | "namespace" | "alt_id" | "is_a" | "relationship" | "is_obsolete"
                    | "replaced_by"),
                    Some(tags),
                ) => tags.push((tag.into(), value.trim_start().into())),
                (tag @ ("property_value" | "union_of"), Some(tags)) if StatedConstraints::may_use(value) => {
                    tags.push((tag.into(), value.trim_start().into()));
                }
                _ => {}
            }
        }
    }
    document.add(&tags.unwrap_or_default());
    let taxon_constraints = std::mem::take(&mut document.taxon_constraints);
    let mut ontology = document.link()?;
    ontology.taxon_constraints = taxon_constraints;
    if ontology.terms().is_empty() {
        return Err(Error::in_file(lines.path(), "the ontology has no terms"));
    }
    Ok(ontology)
}

impl Document {
    fn number(&mut self, value: &str) -> Option<u32> {
        let id = Some(first_word(value)).filter(|id| !id.is_empty())?;
        let number = self.ids.intern(&id);
        self.stanzas.resize_with(self.ids.len(), Stanza::default);
        Some(number)
    }

    fn add(&mut self, tags: &[(String, String)]) {
        let Some(id) = tags.iter().find(|(tag, _)| tag == "id").and_then(|(_, id)| self.number(id)) else {
            return;
        };
        let mut stanza = std::mem::take(&mut self.stanzas[id as usize]);
        if !std::mem::replace(&mut stanza.is_defined, true) {
            self.order.push(id);
        }
        for (tag, value) in tags {
            if StatedConstraints::may_use(value) {
                self.taxon_constraints.add(self.ids.get(id), tag, value);
            }
            // A general class inclusion holds only in some taxa or stages.
            let holds_always = || !value.contains("gci_relation");
            match tag.as_str() {
                "name" => stanza.name = unescaped(value, |letter| letter == '!').trim().into(),
                "namespace" => stanza.namespace = Some(self.namespaces.intern(&first_word(value))),
                "is_obsolete" => stanza.is_obsolete = first_word(value).eq_ignore_ascii_case("true"),
                "replaced_by" => stanza.replacements.extend(self.number(value)),
                "is_a" if holds_always() => stanza.parents.extend(self.number(value)),
                "relationship" if holds_always() => {
                    if let Some(("part_of" | "BFO:0000050", whole)) = value.split_once(char::is_whitespace) {
                        stanza.parents.extend(self.number(whole));
                    }
                }
                "alt_id" => {
                    if let Some(other) = self.number(value) {
                        self.stanzas[other as usize].main = Some(id);
                    }
                }
                _ => {}
            }
        }
        self.stanzas[id as usize] = stanza;
    }

    fn link(self) -> Result<Ontology, Error> {
        let live: Vec<u32> =
            self.order.iter().copied().filter(|&id| !self.stanzas[id as usize].is_obsolete).collect();
        let mut meanings: Vec<Option<Vec<u32>>> = vec![None; self.stanzas.len()];
        (0..).zip(&live).for_each(|(index, &id)| meanings[id as usize] = Some(vec![index]));
        let retired: Vec<usize> = (0..meanings.len()).filter(|&id| meanings[id].is_none()).collect();
        for _ in 0..LONGEST_REPLACEMENT_CHAIN {
            for &id in &retired {
                let stanza = &self.stanzas[id];
                let heirs = if stanza.main.is_some() { stanza.main.as_slice() } else { &stanza.replacements };
                let terms = heirs.iter().filter_map(|&heir| meanings[heir as usize].as_ref()).flatten();
                meanings[id] =
                    (stanza.is_defined || stanza.main.is_some()).then(|| ascending(terms.copied()));
            }
        }

        let stanza = |index: u32| &self.stanzas[live[index as usize] as usize];
        let aspect = |index: u32| {
            let namespace = stanza(index).namespace.or(self.default_namespace);
            namespace.map_or(ANY_ASPECT, |namespace| aspect_name(self.namespaces.get(namespace)))
        };
        let term = |index: u32| {
            let named = stanza(index)
                .parents
                .iter()
                .filter_map(|&parent| meanings[parent as usize].as_ref())
                .flatten();
            OntologyTerm {
                id: self.ids.get(live[index as usize]).into(),
                name: stanza(index).name.clone(),
                aspect: aspect(index).into(),
                parents: ascending(named.copied().filter(|&parent| aspect(parent) == aspect(index))),
                is_root: false,
            }
        };
        let mut terms: Vec<OntologyTerm> = (0..live.len() as u32).map(term).collect();
        for parent in ascending(terms.iter().flat_map(|term| term.parents.iter().copied())) {
            let is_cut_off = stanza(parent).parents.iter().any(|&id| meanings[id as usize].is_none());
            let term = &mut terms[parent as usize];
            term.is_root = term.parents.is_empty() && !is_cut_off;
        }
        let describe = |id: usize| {
            let stanza = &self.stanzas[id];
            let (name, is_obsolete) = (stanza.name.clone(), stanza.is_obsolete && stanza.main.is_none());
            Some(RetiredId {
                id: self.ids.get(id as u32).into(),
                name,
                is_obsolete,
                successors: meanings[id].clone()?,
            })
        };
        Ontology::new(terms, retired.into_iter().filter_map(describe).collect(), self.release.clone())
    }
}

fn ascending(terms: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut terms: Vec<u32> = terms.collect();
    terms.sort_unstable();
    terms.dedup();
    terms
}

fn first_word(value: &str) -> String {
    unescaped(value.trim_start(), |letter| letter.is_whitespace() || letter == '!' || letter == '{')
}

/// `value` up to the first unescaped letter that `ends` it.
fn unescaped(value: &str, ends: impl Fn(char) -> bool) -> String {
    let (mut plain, mut letters) = (String::with_capacity(value.len()), value.chars());
    while let Some(letter) = letters.next().filter(|&letter| !ends(letter)) {
        let letter = match letter {
            '\\' => letters.next().map_or(letter, |next| if "Wnt".contains(next) { ' ' } else { next }),
            _ => letter,
        };
        // Names go into tab-separated tables.
        plain.push(if letter.is_control() { ' ' } else { letter });
    }
    plain
}

/// `value` as an OBO file must spell it; as one word if `is_identifier`.
pub fn escaped(value: &str, is_identifier: bool) -> String {
    let mut text = String::new();
    for letter in value.chars() {
        if matches!(letter, '\\' | '!' | '{') || (is_identifier && letter.is_whitespace()) {
            text.push('\\');
        }
        text.push(if is_identifier && letter == ' ' { 'W' } else { letter });
    }
    text
}
