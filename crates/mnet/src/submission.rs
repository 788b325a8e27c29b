//! Predictions as a submission to CAFA.

use std::collections::HashMap;
use std::io::{self, Write};

use mnet_tabular::{OptionKey, TsvText, message, quoted};

use crate::error::Error;
use crate::lookup::ProteinList;
use crate::model::Model;
use crate::predict::{Prediction, Predictions};

/// CAFA's limit for one target, over all aspects.
const MOST_TERMS: usize = 1_500;

/// The form of a submission, checked before any prediction is made.
#[derive(Debug)]
pub struct Submission<'a> {
    model: &'a Model,
    /// Each target's name in the file, and its protein.
    targets: &'a [(String, u32)],
    team: Option<&'a str>,
}

impl<'a> Submission<'a> {
    /// In the form of CAFA 5 and 6, or with a `team` in that of CAFA 2 to 4.
    pub fn new(model: &'a Model, targets: &'a ProteinList, team: Option<&'a str>) -> Result<Self, Error> {
        let targets = &targets.matched.found[..];
        let is_word =
            |team: &str| !team.is_empty() && team.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        if let Some(team) = team.filter(|team| !is_word(team)) {
            return Err(Error::usage(format!(
                "a team's name has only letters, digits and _, unlike {}",
                quoted(team)
            )));
        }
        let terms = model.dataset.aspects.iter().flat_map(|labels| &labels.terms).map(|term| &term.id);
        match targets
            .iter()
            .map(|(name, _)| name)
            .chain(terms)
            .find(|name| name.contains(char::is_whitespace))
        {
            Some(name) => Err(Error::unanswerable(message!(
                format!(
                    "{} holds a space, which would separate columns in CAFA's format; use ",
                    quoted(name)
                ),
                OptionKey::new("format").set_to("tsv")
            ))),
            None => Ok(Self { model, targets, team }),
        }
    }

    /// Writes the targets' `predictions`, and tells how many rows CAFA's rules left out.
    pub fn write(&self, out: &mut dyn Write, predictions: &Predictions) -> io::Result<usize> {
        let decimals = if self.team.is_some() { 2 } else { 3 };
        let least = 0.5 / 10f64.powi(decimals as i32);
        let rows: HashMap<u32, usize> =
            predictions.proteins.iter().map(|protein| protein.0).zip(0..).collect();
        let (mut terms, mut left_out) = (Vec::<(&String, f64)>::new(), 0);
        if let Some(team) = self.team {
            writeln!(out, "AUTHOR {team}\nMODEL 1")?;
        }
        for (name, row) in self.targets.iter().filter_map(|(name, protein)| Some((name, *rows.get(protein)?)))
        {
            terms.clear();
            terms.extend(predictions.of_places(row..row + 1).map(|Prediction { term, score, .. }| {
                (&self.model.dataset.aspects[term.aspect].terms[term.term].id, confidence(self.model, score))
            }));
            terms.sort_by(|a, b| b.1.total_cmp(&a.1));
            let kept = terms.partition_point(|&(_, confidence)| confidence > least).min(MOST_TERMS);
            left_out += terms.len() - kept;
            for (term, confidence) in &terms[..kept] {
                writeln!(out, "{}\t{}\t{confidence:.decimals$}", TsvText(name), TsvText(term))?;
            }
        }
        if self.team.is_some() {
            writeln!(out, "END")?;
        }
        Ok(left_out)
    }
}

/// A method's score on CAFA's scale from 0 to 1. It keeps the order of positive scores across all proteins, and
/// does not depend on which others were asked for.
fn confidence(model: &Model, score: f32) -> f64 {
    let score = f64::from(score.max(0.0));
    if model.gives_probabilities() { score } else { score / (1.0 + score) }
}
