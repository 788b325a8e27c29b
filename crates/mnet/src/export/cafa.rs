//! Predictions as a submission to CAFA.

use std::collections::HashMap;
use std::io::{self, Write};

use mnet_tabular::{Message, OptionKey, TsvText, message, quoted};

use crate::error::Error;
use crate::lookup::ProteinList;
use crate::model::Model;
use crate::predict::{Prediction, Predictions};

/// CAFA's limit for one target, over all aspects.
const MOST_TERMS: usize = 1_500;

pub(super) fn check(model: &Model, targets: &ProteinList, team: Option<&str>) -> Result<(), Error> {
    let is_word =
        |team: &str| !team.is_empty() && team.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    if let Some(team) = team.filter(|team| !is_word(team)) {
        return Err(Error::usage(format!(
            "a team's name has only letters, digits and _, unlike {}",
            quoted(team)
        )));
    }
    let mut names =
        targets.matched.found.iter().map(|(name, _)| name).chain(model.terms().map(|it| &it.1.id));
    match names.find(|name| name.contains(char::is_whitespace)) {
        Some(name) => Err(Error::unanswerable(message!(
            format!("{} holds a space, which would separate columns in CAFA's format; use ", quoted(name)),
            OptionKey::new("format").set_to("tsv")
        ))),
        None => Ok(()),
    }
}

/// Gives a note if CAFA's rules left rows out.
pub(super) fn write(
    out: &mut dyn Write,
    model: &Model,
    targets: &ProteinList,
    predictions: &Predictions,
    team: Option<&str>,
) -> io::Result<Option<Message>> {
    let decimals = if team.is_some() { 2 } else { 3 };
    let steps = 10usize.pow(decimals as u32);
    // Formatting a number for each of millions of rows would take longer than predicting them.
    let texts: Vec<String> =
        (0..=steps).map(|at| format!("{:.decimals$}\n", at as f64 / steps as f64)).collect();
    let cell = |text: &str| format!("{}\t", TsvText(text));
    let ids: Vec<Vec<String>> =
        model.dataset.aspects.iter().map(|it| it.terms.iter().map(|term| cell(&term.id)).collect()).collect();
    let rows: HashMap<u32, usize> = predictions.proteins.iter().map(|protein| protein.0).zip(0..).collect();
    let (mut terms, mut left_out) = (Vec::<(&String, f64)>::new(), 0);
    if let Some(team) = team {
        writeln!(out, "AUTHOR {team}\nMODEL 1")?;
    }
    for (name, protein) in &targets.matched.found {
        let Some(&row) = rows.get(protein) else { continue };
        terms.clear();
        terms.extend(predictions.of_places(row..row + 1).map(|Prediction { term, score, .. }| {
            (&ids[term.aspect][term.term], confidence(model, score) * steps as f64)
        }));
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        let kept = terms.partition_point(|&(_, step)| step > 0.5).min(MOST_TERMS);
        left_out += terms.len() - kept;
        let name = cell(name);
        let lines =
            terms[..kept].iter().flat_map(|&(id, step)| [&name, id, &texts[step.round_ties_even() as usize]]);
        out.write_all(lines.map(String::as_str).collect::<String>().as_bytes())?;
    }
    if team.is_some() {
        writeln!(out, "END")?;
    }
    let rules =
        format!("CAFA takes no score that rounds to 0 or less, and at most {MOST_TERMS} terms a target");
    Ok((left_out > 0).then(|| format!("{left_out} predictions are left out: {rules}").into()))
}

/// A method's score on CAFA's scale from 0 to 1. It keeps the order of positive scores across all proteins, and
/// does not depend on which others were asked for.
fn confidence(model: &Model, score: f32) -> f64 {
    let score = f64::from(score.max(0.0));
    if model.gives_probabilities() { score.min(1.0) } else { (score / (1.0 + score)).min(1.0) }
}
