//! From the names that users give to a model's proteins and aspects.

use mnet_graph::{Labels, Lookup, Matched, ProteinId, Term, TermId, aspect_name};
use mnet_tabular::{Message, Table, message, quoted};

use crate::error::Error;
use crate::model::Model;

/// How many examples a message gives.
const SHOWN: usize = 5;

/// A user's list of names, matched to a model's proteins.
#[derive(Clone, Debug, Default)]
pub struct ProteinList {
    pub(crate) matched: Matched,
    /// With any repeats.
    length: usize,
    /// Whether it stands for all proteins, so that no user spelled its names.
    pub(crate) is_all: bool,
}

impl ProteinList {
    /// How many of the unmatched names [`Model::check_list`] shows.
    pub const NAMES_IN_NOTE: usize = SHOWN;

    /// The proteins that were found, once each and in the list's order.
    pub fn ids(&self) -> Vec<ProteinId> {
        self.matched.proteins().into_iter().map(ProteinId).collect()
    }

    /// The names that mean no one protein, each with the reason, such as `unknown` or `ambiguous`.
    pub fn unmatched(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.matched.reasons()
    }

    /// `name`, `reason`: the [`unmatched`](Self::unmatched) names.
    pub fn unmatched_table(&self) -> Table {
        let (names, reasons): (Vec<&str>, Vec<&str>) = self.unmatched().unzip();
        Table::default().with("name", names).with("reason", reasons)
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

    /// The names of [`all_proteins`](Self::all_proteins).
    pub fn all_names(&self) -> &[String] {
        if self.new_names.is_empty() { &self.dataset.proteins.ids } else { &self.new_names }
    }

    /// Matches each of `names`.
    pub fn proteins(&self, names: &[impl AsRef<str>]) -> ProteinList {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().into()).collect();
        ProteinList {
            matched: Matched::new(&names, &self.dataset.proteins),
            length: names.len(),
            is_all: false,
        }
    }

    /// Every protein, under its identifier. After [`with_sequences`](Self::with_sequences), only those that it added.
    pub fn all_proteins(&self) -> ProteinList {
        if !self.new_names.is_empty() {
            return self.proteins(&self.new_names);
        }
        let ids = &self.dataset.proteins.ids;
        ProteinList {
            matched: Matched { found: ids.iter().cloned().zip(0..).collect(), ..Matched::default() },
            length: ids.len(),
            is_all: true,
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

    /// Refuses a term of another model.
    pub(crate) fn labels_and_term(&self, id: TermId) -> Result<(&Labels, &Term), Error> {
        let found =
            self.dataset.aspects.get(id.aspect).and_then(|labels| Some((labels, labels.terms.get(id.term)?)));
        found.ok_or_else(|| Error::usage(format!("the model has no term number {}", id.term)))
    }

    /// Refuses proteins of another model.
    pub(crate) fn indices(&self, proteins: &[ProteinId]) -> Result<Vec<u32>, Error> {
        match proteins.iter().find(|protein| protein.index() >= self.dataset.proteins.ids.len()) {
            Some(protein) => Err(Error::usage(format!("the model has no protein number {}", protein.0))),
            None => Ok(proteins.iter().map(|protein| protein.0).collect()),
        }
    }
}

/// The first few of `names`, for a message.
pub(crate) fn examples<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = if names.len() > SHOWN { ", ..." } else { "" };
    names.take(SHOWN).collect::<Vec<_>>().join(", ") + more
}
