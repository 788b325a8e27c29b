//! Precision, recall, remaining uncertainty and misinformation at every threshold.

use std::cmp::Reverse;
use std::mem::replace;

use mnet_graph::{Ontology, OntologyTerm};
use rayon::prelude::*;

use super::predictions::{Level, Predictions, Thresholds};
use super::rules::{Normalisation, Rules};
use super::truth::{Member, live_terms};
use crate::f1::f_measure;

/// Fixed, so that sums round the same way at any thread count.
const BATCHES: usize = 16;

/// Means over proteins at one threshold.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// The least score that counts as a prediction.
    pub threshold: f64,
    /// The share of proteins with a prediction that counts.
    pub coverage: f64,
    /// By the weights of the terms.
    pub precision: f64,
    /// By the weights of the terms.
    pub recall: f64,
    /// The weight of the true terms that were missed.
    pub remaining_uncertainty: f64,
    /// The weight of the false terms that were predicted.
    pub misinformation: f64,
}

impl Point {
    /// The harmonic mean of precision and recall.
    pub fn f(&self) -> f64 {
        f_measure(self.precision, self.recall)
    }

    /// The semantic distance.
    pub fn s(&self) -> f64 {
        self.remaining_uncertainty.hypot(self.misinformation)
    }
}

/// The thresholds that some prediction reaches, ascending.
#[derive(Clone, Debug)]
pub struct Curve(pub Vec<Point>);

/// A metric's best value, at the lowest threshold that gives it. NaN if no threshold defines it.
#[derive(Clone, Copy, Debug)]
pub struct Optimum {
    /// The metric.
    pub value: f64,
    /// Where it is reached.
    pub threshold: f64,
    /// The share of proteins with a prediction there.
    pub coverage: f64,
}

impl Curve {
    /// The highest F.
    pub fn fmax(&self) -> Optimum {
        self.best(Point::f, -1.0)
    }

    /// The lowest semantic distance.
    pub fn smin(&self) -> Optimum {
        self.best(Point::s, 1.0)
    }

    fn best(&self, metric: fn(&Point) -> f64, sign: f64) -> Optimum {
        let all = self.0.iter().map(|at| Optimum {
            value: metric(at),
            threshold: at.threshold,
            coverage: at.coverage,
        });
        let best =
            all.filter(|it| !it.value.is_nan()).min_by(|a, b| (sign * a.value).total_cmp(&(sign * b.value)));
        best.unwrap_or(Optimum { value: f64::NAN, threshold: f64::NAN, coverage: 0.0 })
    }
}

/// Sums over proteins: those covered, the weight of their true and false predictions, precision and recall.
type Sums = [f64; 5];

/// Under one weighting of the terms.
#[derive(Clone)]
struct Tally {
    /// How the sums change as the threshold falls to each level.
    changes: Vec<Sums>,
    /// The weight of all true terms.
    known: f64,
    /// How many proteins have a true term that weighs something.
    proteins: usize,
}

impl Tally {
    fn add_protein(&mut self, predicted: &[(u32, Level)], truth: &[u32], is_true: &[bool], weights: &[f64]) {
        let known: f64 = truth.iter().map(|&term| weights[term as usize]).sum();
        self.known += known;
        self.proteins += usize::from(known > 0.0);
        let (mut right, mut wrong, mut before) = (0.0, 0.0, Sums::default());
        for tied in predicted.chunk_by(|a, b| a.1 == b.1) {
            for &(term, _) in tied {
                *(if is_true[term as usize] { &mut right } else { &mut wrong }) += weights[term as usize];
            }
            let share = |whole: f64| if whole > 0.0 { right / whole } else { 0.0 };
            let now = [f64::from(right + wrong > 0.0), right, wrong, share(right + wrong), share(known)];
            add(&mut self.changes[usize::from(tied[0].1)], std::array::from_fn(|at| now[at] - before[at]));
            before = now;
        }
    }

    fn merge(&mut self, other: &Self) {
        self.known += other.known;
        self.proteins += other.proteins;
        self.changes.iter_mut().zip(&other.changes).for_each(|(sums, other)| add(sums, *other));
    }

    fn points(&self, thresholds: &Thresholds, proteins: f64, normalisation: Normalisation) -> Vec<Point> {
        let (mut sums, mut points) = (Sums::default(), Vec::new());
        for (place, &threshold) in thresholds.0.iter().enumerate().rev() {
            add(&mut sums, self.changes[Thresholds::level_at(place)]);
            let [covered, right, wrong, precision, recall] = sums;
            let (for_precision, for_others) = match normalisation {
                Normalisation::Cafa => (covered.max(1.0), proteins),
                Normalisation::Predicted => {
                    (covered.max(1.0), if covered > 0.0 { covered } else { f64::NAN })
                }
                Normalisation::All => (proteins, proteins),
            };
            points.push(Point {
                threshold: (threshold * 1e10).round() / 1e10,
                coverage: covered / proteins,
                precision: precision / for_precision,
                recall: recall / for_others,
                remaining_uncertainty: (self.known - right).max(0.0) / for_others,
                misinformation: wrong / for_others,
            });
        }
        points.reverse();
        points
    }
}

fn add(sums: &mut Sums, other: Sums) {
    sums.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}

/// One method's predictions in one aspect.
pub(super) struct AspectScorer<'a> {
    ontology: &'a Ontology,
    predicted: &'a Predictions,
    /// The ontology's term for each of the file's, if it is in the aspect.
    terms: Vec<Option<u32>>,
    rules: Rules,
    thresholds: &'a Thresholds,
}

impl<'a> AspectScorer<'a> {
    pub fn new(
        ontology: &'a Ontology,
        aspect: &str,
        predicted: &'a Predictions,
        rules: Rules,
        thresholds: &'a Thresholds,
    ) -> Self {
        let mut terms = live_terms(&predicted.terms, ontology);
        terms
            .iter_mut()
            .for_each(|term| *term = term.filter(|&at| ontology.terms()[at as usize].aspect == aspect));
        Self { ontology, predicted, terms, rules, thresholds }
    }

    /// The plain curve, and with `accretion` the weighted one, without each protein's `known` terms. `None` if no
    /// prediction reaches a threshold.
    pub fn curves(
        &self,
        members: &[Member],
        known: Option<&[Vec<u32>]>,
        accretion: Option<&[f64]>,
    ) -> Option<(Curve, Option<Curve>)> {
        let counts = |term: &OntologyTerm| f64::from(!(self.rules.no_roots && term.parents.is_empty()));
        let plain: Vec<f64> = self.ontology.terms().iter().map(counts).collect();
        let weightings: Vec<&[f64]> = [&plain[..]].into_iter().chain(accretion).collect();
        let batches = members.par_chunks(members.len().div_ceil(BATCHES).max(1));
        let batches: Vec<Vec<Tally>> =
            batches.map(|members| self.tally(members, known, &weightings)).collect();
        let tallies = batches.into_iter().reduce(|mut sums, batch| {
            sums.iter_mut().zip(&batch).for_each(|(sum, tally)| sum.merge(tally));
            sums
        })?;

        // As in CAFA 6, a protein with nothing left to find counts towards precision alone.
        let proteins = |tally: &Tally| known.map_or(members.len(), |_| tally.proteins.max(1)) as f64;
        let mut points = tallies
            .iter()
            .map(|tally| tally.points(self.thresholds, proteins(tally), self.rules.normalisation));
        let (plain, weighted) = (points.next()?, points.next());
        let reached = plain.partition_point(|point| point.coverage > 0.0);
        let curve = |points: Vec<Point>| Curve(points[..reached].into());
        (reached > 0).then(|| (curve(plain), weighted.map(curve)))
    }

    fn tally(&self, members: &[Member], known: Option<&[Vec<u32>]>, weightings: &[&[f64]]) -> Vec<Tally> {
        let empty = Tally {
            changes: vec![Sums::default(); Thresholds::level_at(self.thresholds.0.len())],
            known: 0.0,
            proteins: 0,
        };
        let (mut tallies, terms) = (vec![empty; weightings.len()], self.ontology.terms());
        let (mut propagator, mut is_true) = (self.ontology.propagator(), vec![false; terms.len()]);
        let mut scores = ScorePropagator::new(terms, self.rules);
        for (protein, direct) in members {
            let predicted = self.predicted.by_protein[*protein as usize].iter();
            let predicted = scores
                .propagate(predicted.filter_map(|&(term, level)| Some((self.terms[term as usize]?, level))));
            let mut before =
                propagator.closure(known.into_iter().flat_map(|it| &it[*protein as usize]).copied()).to_vec();
            before.sort_unstable();
            let is_new = |term: &u32| before.binary_search(term).is_err();
            let all = propagator.closure(direct.iter().copied());
            let truth: Vec<u32> = all.iter().copied().filter(is_new).collect();
            let predicted: Vec<(u32, Level)> = predicted.iter().copied().filter(|it| is_new(&it.0)).collect();
            truth.iter().for_each(|&term| is_true[term as usize] = true);
            for (tally, weights) in tallies.iter_mut().zip(weightings) {
                if known.is_none() || all.iter().any(|&term| weights[term as usize] > 0.0) {
                    tally.add_protein(&predicted, &truth, &is_true, weights);
                }
            }
            truth.iter().for_each(|&term| is_true[term as usize] = false);
        }
        tallies
    }
}

/// Carries one protein's scores up the ontology, reusing its memory from protein to protein.
struct ScorePropagator<'a> {
    terms: &'a [OntologyTerm],
    rules: Rules,
    /// The highest level that the file gives each term.
    own: Vec<Level>,
    given: Vec<u32>,
    is_reached: Vec<bool>,
    reached: Vec<(u32, Level)>,
}

impl<'a> ScorePropagator<'a> {
    fn new(terms: &'a [OntologyTerm], rules: Rules) -> Self {
        let (own, is_reached) = (vec![0; terms.len()], vec![false; terms.len()]);
        Self { terms, rules, own, given: Vec::new(), is_reached, reached: Vec::new() }
    }

    /// The predicted terms and their ancestors, by falling level. The first prediction to reach a term is its highest.
    fn propagate(&mut self, predicted: impl Iterator<Item = (u32, Level)>) -> &[(u32, Level)] {
        let Self { terms, rules, own, given, is_reached, reached } = self;
        given.drain(..).for_each(|term| own[term as usize] = 0);
        reached.drain(..).for_each(|(term, _)| is_reached[term as usize] = false);
        for (term, level) in predicted {
            if rules.max_terms.is_some_and(|most| given.len() > most) {
                break;
            }
            given.extend((own[term as usize] == 0).then_some(term));
            own[term as usize] = own[term as usize].max(level);
        }
        given.sort_unstable_by_key(|&term| Reverse(own[term as usize]));
        for &start in &*given {
            let (level, mut next) = (own[start as usize], reached.len());
            reached.extend((!replace(&mut is_reached[start as usize], true)).then_some((start, level)));
            while let Some(&(term, _)) = reached.get(next) {
                for &parent in &terms[term as usize].parents {
                    let keeps_its_own = rules.fill && own[parent as usize] > 0;
                    if !keeps_its_own && !replace(&mut is_reached[parent as usize], true) {
                        reached.push((parent, level));
                    }
                }
                next += 1;
            }
        }
        reached
    }
}
