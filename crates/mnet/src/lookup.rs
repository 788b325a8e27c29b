//! From the names that users give to a model's proteins, terms and aspects.

use mnet_graph::{Lookup, Matched, Term, aspect_name};
use mnet_tabular::{Message, OptionKey, message, quoted};

use crate::error::Error;
use crate::model::Model;
use mnet_graph::{ProteinId, TermId};

/// A user's list of names, matched to a model's proteins.
#[derive(Clone, Debug, Default)]
pub struct ProteinList {
    pub(crate) matched: Matched,
    /// With any repeats.
    length: usize,
}

impl ProteinList {
    /// The proteins that were found, once each and in the list's order.
    pub fn ids(&self) -> Vec<ProteinId> {
        self.matched.proteins().into_iter().map(ProteinId).collect()
    }

    /// The names that mean no one protein, each with the reason, such as `unknown` or `ambiguous`.
    pub fn unmatched(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.matched.reasons()
    }
}

impl Model {
    /// The one protein that `name` means, which may be its identifier, its symbol or an alias.
    pub fn protein(&self, name: &str) -> Result<ProteinId, Error> {
        let problem = match self.dataset.proteins.lookup(name.trim()) {
            Lookup::Protein(index) => return Ok(ProteinId(index)),
            Lookup::Ambiguous => "fits several proteins; give an identifier",
            Lookup::Unknown if self.term(name).is_ok() => "is a term; name the protein first",
            Lookup::Unknown => "is no protein of the model",
        };
        Err(Error::unanswerable(format!("{} {problem}", quoted(name))))
    }

    /// Matches each of `names`.
    pub fn proteins(&self, names: &[impl AsRef<str>]) -> ProteinList {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().into()).collect();
        ProteinList { matched: Matched::new(&names, &self.dataset.proteins), length: names.len() }
    }

    /// Every protein, under its identifier.
    pub fn all_proteins(&self) -> ProteinList {
        let ids = &self.dataset.proteins.ids;
        ProteinList {
            matched: Matched { found: ids.iter().cloned().zip(0..).collect(), ..Matched::default() },
            length: ids.len(),
        }
    }

    /// A note if some names of the `list` matched no protein, and an error that blames its `source` if none did.
    pub fn check_list(
        &self,
        list: &ProteinList,
        source: impl Into<Message>,
    ) -> Result<Option<String>, Error> {
        let missed: Vec<&str> = list.matched.missed().collect();
        let (count, found, missed) = (missed.len(), list.matched.found.len(), examples(missed.into_iter()));
        if count > 0 && found == 0 {
            let expected = examples(self.dataset.proteins.ids.iter().map(String::as_str));
            let problem =
                format!(" names no protein of the model: it has {missed}, and the model {expected}");
            return Err(Error::unanswerable(message!(source, problem)));
        }
        let mut note =
            format!("{count} of the {} names match no one protein of the model: {missed}", list.length);
        if !list.matched.dates.is_empty() {
            note += &format!("; a spreadsheet made dates of gene symbols: {}", list.matched.dates.join(", "));
        }
        Ok((count > 0).then_some(note))
    }

    /// The one term that `name` means, which may be its identifier or its name. An exact identifier wins.
    pub fn term(&self, name: &str) -> Result<TermId, Error> {
        let name = name.trim();
        let search = |fits: &dyn Fn(&Term) -> bool| {
            self.terms().filter(|(_, term)| fits(term)).map(|(id, _)| id).collect::<Vec<_>>()
        };
        let mut found = search(&|term| term.id == name);
        if found.is_empty() && !name.is_empty() {
            found =
                search(&|term| term.id.eq_ignore_ascii_case(name) || term.name.eq_ignore_ascii_case(name));
        }
        let problem = match found[..] {
            [only] => return Ok(only),
            [] => self.no_such_term(name),
            _ => "fits several terms; give an identifier".into(),
        };
        Err(Error::unanswerable(message!(quoted(name), " ", problem)))
    }

    /// Every term, aspect by aspect.
    pub fn terms(&self) -> impl Iterator<Item = (TermId, &Term)> {
        self.dataset.aspects.iter().enumerate().flat_map(|(aspect, labels)| {
            labels.terms.iter().enumerate().map(move |(term, it)| (TermId { aspect, term }, it))
        })
    }

    /// The place of the aspect called `name`, or those of all aspects.
    pub(crate) fn aspects_named(&self, name: Option<&str>) -> Result<Vec<usize>, Error> {
        let own = self.dataset.aspects.iter().map(|labels| labels.aspect.as_str());
        let Some(name) = name else { return Ok((0..own.len()).collect()) };
        own.clone().position(|aspect| aspect == aspect_name(name)).map(|place| vec![place]).ok_or_else(|| {
            Error::unanswerable(format!("the model has no aspect {}; it has {}", quoted(name), examples(own)))
        })
    }

    /// Refuses proteins of another model.
    pub(crate) fn indices(&self, proteins: &[ProteinId]) -> Result<Vec<u32>, Error> {
        match proteins.iter().find(|protein| protein.index() >= self.dataset.proteins.ids.len()) {
            Some(protein) => Err(Error::usage(format!("the model has no protein number {}", protein.0))),
            None => Ok(proteins.iter().map(|protein| protein.0).collect()),
        }
    }

    /// Says which terms the model has, and offers the shortest that hold every word of `name`.
    fn no_such_term(&self, name: &str) -> Message {
        let kept = examples(self.dataset.aspects.iter().map(|labels| labels.aspect.as_str()));
        let words = name.to_lowercase();
        let holds_words = |title: &String| words.split(' ').all(|word| title.to_lowercase().contains(word));
        let titles = self.terms().map(|(_, term)| format!("{} {}", term.id, term.name).trim_end().to_owned());
        let mut similar: Vec<String> = titles.filter(holds_words).collect();
        similar.sort_by_key(String::len);
        similar.truncate(3);
        message!(
            format!("is no term of the model, which has only those of {kept} within "),
            OptionKey::new("min-members"),
            " and ",
            OptionKey::new("max-members"),
            if similar.is_empty() {
                String::new()
            } else {
                format!("; did you mean {}?", similar.join(", or "))
            }
        )
    }
}

/// The first few of `names`, for a message.
pub(crate) fn examples<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 5;
    let more = if names.len() > SHOWN { ", ..." } else { "" };
    names.take(SHOWN).collect::<Vec<_>>().join(", ") + more
}
