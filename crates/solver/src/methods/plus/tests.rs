//! Planted modules, in which the true probabilities are known.

use std::sync::Arc;

use mnet_graph::sparse::indicator_matrix;
use mnet_graph::{Hit, Hits, Network, Term};
use mnet_interrupt::Silent;
use mnet_metrics::Scores;
use rand::RngExt;

use crate::learned::{Source, Via};
use crate::problem::{Homology, Targets};
use crate::testing::{network, settings};
use crate::{AspectProblem, Fitted, Networks, Problem};

const MODULES: usize = 20;
const PROTEINS: usize = 1200;
/// The proteins from here on have no label.
const LABELLED: usize = 1000;
/// A module's members have its first term for sure, and its second with this chance.
const CHANCE: f64 = 0.5;

fn module(protein: usize) -> usize {
    protein % MODULES
}

/// Each protein has six edges, within its module or anywhere.
fn edges(within_modules: bool) -> Vec<(usize, usize, f32)> {
    let mut random = mnet_learn::generator(u64::from(within_modules), "edges");
    let ends = (0..6 * PROTEINS).map(|at| {
        let (from, to) = (at / 6, random.random_range(0..PROTEINS));
        (from, if within_modules { to - module(to) + module(from) } else { to })
    });
    ends.filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b), 1.0)).collect()
}

/// Terms 0 to 19 are the modules, and 20 to 39 their children.
fn aspect(networks: &Arc<Networks>, has_labels: impl Fn(usize) -> bool) -> AspectProblem {
    let mut random = mnet_learn::generator(0, "labels");
    let row = |protein: usize| {
        let child = random.random_bool(CHANCE).then_some(MODULES + module(protein));
        let terms = [module(protein)].into_iter().chain(child).map(|term| term as u32);
        terms.filter(|_| has_labels(protein)).collect::<Vec<_>>()
    };
    let labels = indicator_matrix(2 * MODULES, (0..networks.proteins()).map(row));
    let term = |at: usize| Term {
        ancestors: Vec::from_iter(at.checked_sub(MODULES).map(|it| it as u32)),
        ..Term::default()
    };
    AspectProblem::new(networks, (0..2 * MODULES).map(term).collect(), labels)
}

fn networks(networks: &[Network]) -> Arc<Networks> {
    Arc::new(Networks::new(networks))
}

fn fit(problem: &Problem) -> Fitted {
    Fitted::fit(problem, &settings("mnet-plus", []), &Silent).unwrap()
}

fn scores(fitted: &Fitted, problem: &Problem, proteins: std::ops::Range<usize>) -> Scores {
    fitted.prepare(problem).scores(0, &proteins.map(|it| it as u32).collect::<Vec<_>>()).unwrap()
}

/// The mean score of the `proteins` for the term that is `offset` past their module's.
fn mean(scores: &Scores, proteins: std::ops::Range<usize>, offset: usize) -> f64 {
    let own = proteins
        .clone()
        .enumerate()
        .map(|(row, protein)| scores.row(row)[(module(protein) + offset) % (2 * MODULES)]);
    f64::from(own.sum::<f32>()) / proteins.len() as f64
}

#[test]
fn it_finds_the_planted_probabilities_and_the_network_that_holds_them() {
    let networks = networks(&[network(PROTEINS, edges(false)), network(PROTEINS, edges(true))]);
    let problem = Problem::from(aspect(&networks, |protein| protein < LABELLED));
    let fitted = fit(&problem);
    let scores = scores(&fitted, &problem, LABELLED..PROTEINS);
    let [own, child, other] = [0, MODULES, 1].map(|offset| mean(&scores, LABELLED..PROTEINS, offset));
    assert!(own > 0.9 && (child - CHANCE).abs() < 0.06 && other < 0.01, "{own} {child} {other}");
    for row in (0..PROTEINS - LABELLED).map(|row| scores.row(row)) {
        assert!(
            (0..MODULES).all(|term| 0.0 < row[term + MODULES]
                && row[term + MODULES] <= row[term]
                && row[term] <= 1.0)
        );
    }
    assert!(fitted.weights(0).unwrap().values[1] > 0.9, "{:?}", fitted.weights(0));
}

#[test]
fn a_protein_is_scored_as_if_it_had_no_labels_and_whoever_is_asked_with_it() {
    let networks = networks(&[network(PROTEINS, edges(true))]);
    let problem = Problem::from(aspect(&networks, |protein| protein < LABELLED));
    let (fitted, without) = (fit(&problem), Problem::from(problem.aspects[0].without(&[7])));
    let (all, alone) = (scores(&fitted, &problem, 0..40), scores(&fitted, &without, 7..8));
    assert_eq!(all.row(7), alone.row(0));
}

#[test]
fn one_weak_edge_gives_no_confident_call() {
    let clique = (0..20).flat_map(|b| (0..b).map(move |a| (PROTEINS + a, PROTEINS + b, 1.0)));
    let weak = [(0, PROTEINS, 0.03), (1, PROTEINS + 20, 0.003)];
    let networks = networks(&[network(PROTEINS + 21, edges(true).into_iter().chain(clique).chain(weak))]);
    let problem = Problem {
        targets: Targets::Unstudied,
        ..Problem::from(aspect(&networks, |protein| protein < LABELLED))
    };
    let scores = scores(&fit(&problem), &problem, PROTEINS..PROTEINS + 21).into_values();
    let highest = scores.into_iter().fold(0.0, f32::max);
    assert!(highest < 0.2, "{highest}");
}

#[test]
fn labels_in_another_aspect_speak_where_the_networks_do_not() {
    let networks = networks(&[network(PROTEINS, edges(false))]);
    let (others, own) = (vec![aspect(&networks, |_| true)], aspect(&networks, |protein| protein < LABELLED));
    let problem = Problem { others, targets: Targets::Unstudied, ..Problem::from(own) };
    let fitted = fit(&problem);
    assert!(mean(&scores(&fitted, &problem, LABELLED..PROTEINS), LABELLED..PROTEINS, 0) > 0.5);
    let held_out = fitted.training(0).unwrap().held_out.unwrap();
    assert!(
        held_out.proteins == LABELLED / 10 && held_out.fmax > 0.8 && held_out.frequency_fmax < 0.2,
        "{held_out:?}"
    );
}

/// Three references of 400 proteins in the same modules. Only the species' first 600 proteins, and any after the
/// networks' last, have hits in them.
fn with_references(mut aspect: AspectProblem) -> Problem {
    let hits = (0..1200 + aspect.trained.len()).map(|sequence| {
        let subjects =
            (1..=6).map(|step| (sequence + 220 * step) % 1200).filter(|_| !(1800..2400).contains(&sequence));
        subjects
            .map(|subject| Hit { subject: subject as u32, bits: 200.0, identity: 0.5, coverage: 0.9 })
            .collect()
    });
    aspect.homology =
        Some(Homology { starts: vec![0, 400, 800, 1200], hits: Arc::new(Hits::from_rows(hits)) });
    aspect.reference_labels =
        indicator_matrix(2 * MODULES, (0..1200).map(|sequence| [module(sequence) as u32]));
    Problem { targets: Targets::Unstudied, ..Problem::from(aspect) }
}

#[test]
fn references_annotate_a_species_without_labels_and_networks_reach_proteins_without_hits() {
    let problem = with_references(aspect(&networks(&[network(PROTEINS, edges(true))]), |_| false));
    let fitted = fit(&problem);
    for (proteins, least) in [(0..600, 0.7), (600..PROTEINS, 0.3)] {
        let scores = scores(&fitted, &problem, proteins.clone());
        let [own, other] = [0, 1].map(|offset| mean(&scores, proteins.clone(), offset));
        assert!(own > least && other < 0.05, "{proteins:?}: {own} {other}");
    }

    // Sequences that are added later get their homologues' terms, and change no other score.
    let grown = with_references(aspect(&networks(&[network(PROTEINS + 40, edges(true))]), |_| false));
    assert!(mean(&scores(&fitted, &grown, PROTEINS..PROTEINS + 40), PROTEINS..PROTEINS + 40, 0) > 0.8);
    assert_eq!(
        scores(&fitted, &grown, 590..610).into_values(),
        scores(&fitted, &problem, 590..610).into_values()
    );
}

#[test]
fn an_explanation_sums_to_the_probability_and_names_who_has_the_term() {
    let problem =
        with_references(aspect(&networks(&[network(PROTEINS, edges(true))]), |protein| protein >= 200));
    let fitted = fit(&problem);
    let (scorer, scores) = (fitted.prepare(&problem), scores(&fitted, &problem, 3..4));
    for term in [3, 4, 3 + MODULES] {
        let parts = scorer.explain(0, 3, term).unwrap().unwrap();
        let sum: f64 = parts.iter().map(|part| part.value).sum();
        assert!((sum - f64::from(scores.row(0)[term])).abs() < 1e-6, "{sum} for term {term}");
    }
    let parts = scorer.explain(0, 3, 3).unwrap().unwrap();
    for Source::Protein(source) | Source::Reference(source) in parts.iter().filter_map(|part| part.source) {
        assert_eq!(module(source as usize), 3);
    }
    assert!(
        [Via::Network(0), Via::Homology(Some(0.5))]
            .iter()
            .all(|via| parts.iter().any(|part| part.via == *via)),
        "{parts:?}"
    );
}
