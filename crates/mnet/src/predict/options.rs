//! What a user asks to have listed, and the rule that follows for a given model.

use mnet_graph::TermId;
use mnet_tabular::{OptionKey, message};

use crate::error::Error;
use crate::model::Model;

/// What to list. `docs/annotating.md` shows how the options combine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PredictOptions {
    /// So many terms for each protein and aspect, or so many proteins for a `term`.
    pub top_k: Option<usize>,
    /// The least score to list.
    pub min_score: Option<f32>,
    /// Also list terms that a protein was trained with.
    pub include_known: bool,
    /// Also list the terms that the others imply.
    pub with_ancestors: bool,
    /// List a protein only in the aspects in which it has no label.
    pub unannotated: bool,
    /// Such as `bp`. Empty for all.
    pub aspects: Vec<String>,
    /// Rank the proteins for this term.
    pub term: Option<TermId>,
}

/// How one protein's terms of one aspect are picked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    /// The most specific terms that are worth reading.
    MostSpecific,
    /// The highest scores, whatever their relation.
    MostLikely,
    /// The highest scores times the method's priorities, as scores that are no probabilities are listed.
    ByPriority,
    /// One term alone.
    Only(u32),
}

impl PredictOptions {
    /// The least probability in the default list.
    ///
    /// Calibrated calls have their best F-measure at a threshold of half that F (Lipton, Elkan and Naryanaswamy
    /// 2014), and forecasts of biological processes reach little more than 0.3.
    pub const LIKELY: f32 = 0.15;
    /// A lower probability is listed only on demand.
    pub const CONCEIVABLE: f32 = 0.01;

    pub(super) fn check(&self) -> Result<(), Error> {
        let (key, problem) = match (self.top_k, self.min_score) {
            (Some(0), _) => ("top-k", " must be at least 1"),
            (_, Some(score)) if !score.is_finite() => ("min-score", " must be a number"),
            _ => return Ok(()),
        };
        Err(Error::usage(message!(OptionKey::new(key), problem)))
    }

    /// The places of the `model`'s aspects that are to be listed, ascending.
    pub(crate) fn aspects_in(&self, model: &Model) -> Result<Vec<usize>, Error> {
        let mut aspects = if self.aspects.is_empty() { model.aspects_named(None)? } else { Vec::new() };
        for name in &self.aspects {
            aspects.extend(model.aspects_named(Some(name))?);
        }
        aspects.sort_unstable();
        aspects.dedup();
        let Some(term) = self.term else { return Ok(aspects) };
        let (labels, known) = model.labels_and_term(term)?;
        if known.is_root {
            let problem =
                format!("{} is a root of the ontology, which says nothing about a protein", known.id);
            return Err(Error::unanswerable(problem));
        }
        if !aspects.contains(&term.aspect) {
            let problem = format!("{} is a term of {}, which ", known.id, labels.aspect);
            return Err(Error::usage(message!(problem, OptionKey::new("aspect"), " leaves out")));
        }
        Ok(vec![term.aspect])
    }

    pub(super) fn rule(&self, model: &Model) -> Result<Rule, Error> {
        if model.gives_probabilities() && self.min_score.is_some_and(|score| !(0.0..=1.0).contains(&score)) {
            let problem = " must be from 0 to 1, as this model's scores are probabilities";
            return Err(Error::usage(message!(OptionKey::new("min-score"), problem)));
        }
        Ok(match self.term {
            Some(term) => Rule::Only(term.term as u32),
            None if !model.gives_probabilities() || self.is_plain_ranking(model) => Rule::ByPriority,
            None if self.with_ancestors && self.has_cut() => Rule::MostLikely,
            None => Rule::MostSpecific,
        })
    }

    /// Whether the user says where a list ends.
    pub(crate) fn has_cut(&self) -> bool {
        self.top_k.is_some() || self.min_score.is_some()
    }

    /// Whether both the `model` and these options were possible in mnet 0.1, whose table is then kept as it was.
    pub(crate) fn is_plain_ranking(&self, model: &Model) -> bool {
        let Self { top_k, include_known, .. } = *self;
        (!model.gives_probabilities() || model.is_refitted)
            && *self == Self { top_k, include_known, ..Self::default() }
    }
}
