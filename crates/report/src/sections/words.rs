//! Methods and metrics in words, for legends and for readers who have not seen the manual.

use mnet::Method;
use mnet::metrics::Metric;
use mnet::study::Run;

use crate::chart::short_number;
use crate::section::Section;

pub(super) fn title(metric: Metric) -> &'static str {
    describe(metric).0
}

fn describe(metric: Metric) -> (&'static str, &'static str) {
    match metric {
        Metric::MicroF1 => (
            "MicroF1",
            "Each test protein is given its k best terms, k being a training protein's mean number unless it was set. \
             This is the F1 of all those calls: the harmonic mean of their precision and recall.",
        ),
        Metric::MicroF1Paper => (
            "MicroF1 (paper)",
            "What the MNet paper calls MicroF1: over the terms, the sum of twice precision times recall, divided by the \
             sum of precision plus recall.",
        ),
        Metric::MacroF1 => (
            "MacroF1",
            "The F1 of the same calls for each term, averaged, so that rare terms count as much as common ones.",
        ),
        Metric::Fmax => (
            "Fmax",
            "CAFA's measure: the F1 of the proteins' mean precision and mean recall, at the best threshold on the scores.",
        ),
        Metric::Fauc => (
            "fAUC",
            "For each term, the chance that a protein with it outscores one without it, averaged. Guessing gives 0.5.",
        ),
        Metric::Pauc => (
            "pAUC",
            "For each protein, the chance that a term that it has outscores one that it lacks, averaged.",
        ),
        Metric::MacroAp => (
            "Macro AP",
            "For each term, the average precision down its list of proteins, averaged. It is 1 if all members come first, \
             and guessing gives about the term's frequency.",
        ),
        Metric::WeightedFmax => (
            "Weighted Fmax",
            "Fmax with each term counted as the bits that it adds to its parents, so that general terms earn little.",
        ),
    }
}

/// Defines the metrics of a `run`.
pub(crate) fn definitions(run: Option<&Run>) -> Section {
    let mut section = Section::new("What the metrics mean", []);
    let Some(run) = run else { return section };
    section.definitions = run.metrics().into_iter().map(describe).collect();
    section.definitions.extend(run.is_folded().then_some((
        "Pooled",
        "The test proteins of all folds are put together before each term is judged. A mean over the folds, as in the \
         paper, depends on how many there are; a pooled value does not.",
    )));
    section.notes.push("All lie from 0 to 1, and higher is better.".into());
    section
}

pub(super) fn method_words(method: Method) -> &'static str {
    match method {
        Method::Mnet { .. } => "MNet, scaled",
        Method::MnetPaper { .. } => "MNet as published",
        Method::MnetPlus => "MNet-plus",
        Method::Uniform => "Equal weights",
        Method::Frequency => "Term frequency",
        Method::Sw => "GeneMANIA (SW)",
        Method::Promk { .. } => "ProMK",
        Method::Omg { .. } => "OMG",
        Method::Lig { .. } => "LIG",
        Method::Msknn { .. } => "MS-kNN",
        other => other.name(),
    }
}

/// Such as `MNet as published, unweighted labels`.
pub(super) fn run_words(run: &Run) -> String {
    let method = method_words(run.settings.method());
    match run.variant.split_once('=') {
        None => method.into(),
        Some(("labels", labels)) => format!("{method}, {labels} labels"),
        Some((name, value)) => {
            format!("{method}, {name} {}", value.parse().map_or(value.into(), short_number))
        }
    }
}

/// One name for several runs. Neighbours in a sweep are named as a range.
pub(super) fn group_words(runs: &[&Run], are_neighbours: bool) -> String {
    let (first, last) = (runs[0], runs[runs.len() - 1]);
    let is_swept = |run: &&Run| {
        run.settings.method().name() == first.settings.method().name()
            && run.settings.parameter().is_some_and(|(name, _)| run.variant.starts_with(name))
    };
    if runs.len() > 1 && are_neighbours && runs.iter().all(is_swept) {
        format!("{} to {}", run_words(first), short_number(last.parameter_value()))
    } else {
        runs.iter().map(|run| run_words(run)).collect::<Vec<_>>().join(" ≈ ")
    }
}
