//! What every face tells its user beside a result, in the same words.

use mnet_graph::Matched;

use crate::{AspectPredictions, Error, Model, Query};

/// The first few of `names`, for a message.
pub fn examples<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 5;
    let more = if names.len() > SHOWN { ", ..." } else { "" };
    names.take(SHOWN).collect::<Vec<_>>().join(", ") + more
}

/// A sentence for each kind of name that a query could not use, with every such name.
pub fn unmatched_notes(genes: &Matched, negatives: &Matched) -> Vec<String> {
    let kinds = [
        ("Unknown names", &genes.unknown),
        ("Dates that a spreadsheet made of gene symbols", &genes.dates),
        ("Names of several genes", &genes.ambiguous),
        ("Unknown negatives", &negatives.unknown),
        ("Negatives that a spreadsheet made dates", &negatives.dates),
        ("Negatives that name several genes", &negatives.ambiguous),
    ];
    let due = kinds.into_iter().filter(|(_, names)| !names.is_empty());
    due.map(|(kind, names)| format!("{kind}, left out ({}): {}", names.len(), names.join(", "))).collect()
}

/// A sentence for each aspect of which the given folds leave out some `counts` of labelled proteins.
pub fn untested_notes<'a>(counts: impl Iterator<Item = (&'a str, usize)>) -> impl Iterator<Item = String> {
    counts.filter(|&(_, untested)| untested > 0).map(|(aspect, untested)| {
        format!("{aspect}: {untested} labelled proteins have no fold, and are only trained on")
    })
}

impl Model {
    /// A sentence for each aspect whose weights say nothing.
    pub fn cautions(&self) -> impl Iterator<Item = String> {
        let aspects = self.dataset.aspects.iter().zip(&self.aspects);
        aspects.filter(|(_, learned)| learned.fitted.weights().is_some_and(|weights| weights.fell_back)).map(
            |(labels, _)| format!("{}: no network fits the labels, so all weigh the same", labels.aspect),
        )
    }

    /// Matches the `names` of what messages call `list`, with a note if some miss. It fails if all do.
    pub fn match_list(&self, names: &[String], list: &str) -> Result<(Matched, Option<String>), Error> {
        let known = &self.dataset.proteins;
        let matched = Matched::new(names, known);
        let missed: Vec<&str> = matched.missed().collect();
        let (count, missed) = (missed.len(), examples(missed.into_iter()));
        if count == 0 {
            return Ok((matched, None));
        } else if matched.found.is_empty() {
            let expected = examples(known.ids.iter().map(String::as_str));
            return Err(Error::Unanswerable(format!(
                "{list} names no protein of the model: it has {missed}, and the model {expected}"
            )));
        }
        let mut note =
            format!("{count} of the {} names match no one protein of the model: {missed}", names.len());
        if !matched.dates.is_empty() {
            note += &format!("; a spreadsheet made dates of gene symbols: {}", matched.dates.join(", "));
        }
        Ok((matched, Some(note)))
    }

    /// A sentence for each aspect in which some proteins got no `predictions`.
    pub fn unlinked_notes(&self, predictions: &[AspectPredictions]) -> impl Iterator<Item = String> {
        let aspects = predictions.iter().enumerate();
        aspects.filter_map(|(aspect, it)| self.unlinked_note(aspect, &it.unlinked, it.ranked.len()))
    }

    pub(crate) fn unlinked_note(&self, aspect: usize, unlinked: &[u32], asked: usize) -> Option<String> {
        let names = unlinked.iter().map(|&protein| self.dataset.proteins.ids[protein as usize].as_str());
        (!unlinked.is_empty()).then(|| {
            format!(
                "{}: no predictions for {} of {asked} proteins, which no weighted network links to a labelled one: {}",
                self.dataset.aspects[aspect].aspect,
                unlinked.len(),
                examples(names)
            )
        })
    }
}

impl Query<'_> {
    /// Says so if the weights say nothing.
    pub fn caution(&self) -> Option<&'static str> {
        let caution = "No network joins the listed genes more than it joins others, so all weigh the same.";
        self.weights.fell_back.then_some(caution)
    }
}
