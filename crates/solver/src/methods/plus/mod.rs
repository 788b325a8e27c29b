//! `mnet-plus`: MNet's evidence and more, turned into probabilities by one classifier for all terms. It is ours.
//!
//! Training proteins are described as if they had no labels, and the classifier learns from them which
//! descriptions of a (protein, term) pair mean that the protein has the term. It has no parameters.

mod evidence;
mod features;
mod term_profiles;

use mnet_learn::{Classifier, Examples, Schedule};
use mnet_store::{Arrays, Invalid};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::by_aspect::{AspectMethod, Prepared};
use super::mnet::Mnet;
use crate::kernel::WIDTH;
use crate::sparse::row_indices;
use crate::{AspectProblem, Contribution, DenseTile, Error, Settings, Weights};
use evidence::Sources;
use term_profiles::TermProfiles;

/// More training proteins than this teach the classifier little, though all remain as evidence.
const MOST_EXAMPLE_PROTEINS: usize = 3200;
/// A training protein's terms are profiled on the other groups of training proteins.
const GROUPS: usize = 5;
/// About how many false terms without any evidence a protein gives as examples.
const EASY_NEGATIVES: f32 = 25.0;
const CHANCE_PER_SUPPORT: f32 = 4.0;
/// Training takes this many passes, within the fewest steps and those of the schedule.
const EPOCHS: usize = 5;
const FEWEST_STEPS: usize = 300;
const SCHEDULE: Schedule =
    Schedule { nets: 2, hidden: &[64, 32], steps: 6000, batch: 512, rate: 0.005, decay: 0.6 };
/// The classifier is a little too sure of new proteins, by about this factor in the odds on yeast and fly.
const ODDS_FACTOR: f32 = 0.9;
/// Terms whose pairs go through the classifier together.
const TERMS_AT_ONCE: usize = 8;

#[derive(Debug)]
pub(crate) struct MnetPlus {
    mnet: Mnet,
    profiles: TermProfiles,
    classifier: Classifier,
}

impl MnetPlus {
    pub fn fit(problem: &AspectProblem, settings: &Settings) -> Result<Self, Error> {
        let mnet = Mnet::fit(problem, 1.0, settings)?;
        let sources = Sources::new(problem, &mnet.weights.values);
        let examples = examples(problem, &sources, settings.seed)?;
        let steps = (EPOCHS * examples.count() / SCHEDULE.batch).clamp(FEWEST_STEPS, SCHEDULE.steps);
        let classifier = Classifier::fit(examples, Schedule { steps, ..SCHEDULE }, settings.seed)
            .ok_or(Error::NoLabels)?;
        let profiles = TermProfiles::new(problem, &sources);
        Ok(Self { mnet, profiles, classifier })
    }

    pub fn from_arrays(arrays: &mut Arrays, mnet: Mnet, terms: usize) -> Result<Self, Invalid> {
        let bytes = arrays.take::<u8>("classifier")?;
        let decoded = bincode::serde::decode_from_slice(&bytes, bincode::config::legacy());
        let ((profiles, classifier), _): ((TermProfiles, _), _) =
            decoded.map_err(|why| Invalid(why.to_string()))?;
        Invalid::unless(profiles.terms() == terms, "its term profiles are not those of its terms")?;
        Ok(Self { mnet, profiles, classifier })
    }
}

impl AspectMethod for MnetPlus {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let sources = Sources::new(problem, &self.mnet.weights.values);
        Box::new(move |proteins, sink| {
            let (terms, places) = (problem.terms.len(), (0..proteins.len()).collect::<Vec<_>>());
            places.par_chunks(WIDTH).zip(proteins.par_chunks(WIDTH)).try_for_each(|(places, proteins)| {
                let evidence = sources.gather(proteins)?;
                let mut tile = vec![0.0; places.len() * terms];
                for first in (0..terms).step_by(TERMS_AT_ONCE) {
                    let described: Vec<_> = (first..terms.min(first + TERMS_AT_ONCE))
                        .map(|term| evidence.describe(term, &self.profiles))
                        .collect();
                    let mut inputs = Vec::with_capacity(described[0].len() * described.len() * places.len());
                    for feature in 0..described[0].len() {
                        described
                            .iter()
                            .for_each(|term| inputs.extend_from_slice(&term[feature].0[..places.len()]));
                    }
                    let probabilities =
                        self.classifier.probabilities(&inputs, described.len() * places.len());
                    for (term, probabilities) in (first..).zip(probabilities.chunks(places.len())) {
                        tile[term..]
                            .iter_mut()
                            .step_by(terms)
                            .zip(probabilities)
                            .for_each(|(cell, &p)| *cell = tempered(p));
                    }
                }
                tile.chunks_mut(terms).for_each(|scores| lift_ancestors(problem, scores));
                sink(DenseTile { places, terms: 0..terms, values: &tile });
                Ok(())
            })
        })
    }

    fn weights(&self) -> Option<&Weights> {
        self.mnet.weights()
    }

    fn to_arrays(&self) -> Arrays {
        let bytes =
            bincode::serde::encode_to_vec((&self.profiles, &self.classifier), bincode::config::legacy());
        let mut arrays = self.mnet.to_arrays();
        arrays.put("classifier", &bytes.expect("numbers always encode"));
        arrays
    }

    fn gives_probabilities(&self) -> bool {
        true
    }

    fn priorities(&self, problem: &AspectProblem) -> Vec<f32> {
        problem.term_weights(self.mnet.labels)
    }

    fn explain(
        &self,
        problem: &AspectProblem,
        protein: u32,
        term: usize,
    ) -> Result<Option<Vec<Contribution>>, Error> {
        self.mnet.explain(problem, protein, term)
    }
}

fn tempered(probability: f32) -> f32 {
    let odds = ODDS_FACTOR * probability;
    odds / (odds + (1.0 - probability))
}

/// Whoever has a term has its ancestors, so none may be less likely than it.
fn lift_ancestors(problem: &AspectProblem, scores: &mut [f32]) {
    for (at, term) in problem.terms.iter().enumerate() {
        for &ancestor in &term.ancestors {
            scores[ancestor as usize] = scores[ancestor as usize].max(scores[at]);
        }
    }
}

/// Every true pair of a sample of training proteins, and a share of the false ones that grows with their evidence.
fn examples(problem: &AspectProblem, sources: &Sources, seed: u64) -> Result<Examples, Error> {
    let mut trained: Vec<u32> =
        (0..).zip(&problem.trained).filter(|(_, trained)| **trained).map(|(at, _)| at).collect();
    trained.shuffle(&mut mnet_learn::generator(seed, "example proteins"));
    let least_chance = EASY_NEGATIVES / problem.terms.len() as f32;
    let mut examples = Examples::default();
    for group in trained.chunks(trained.len().div_ceil(GROUPS).max(1)) {
        let profiles = TermProfiles::new(&problem.without(group), sources);
        let describe = |proteins: &[u32]| {
            let evidence = sources.gather(proteins)?;
            let mut random = mnet_learn::generator(seed, &format!("examples {}", proteins[0]));
            let mut examples = Examples::default();
            for term in 0..problem.terms.len() {
                let (features, support) = (evidence.describe(term, &profiles), evidence.support(term));
                for (lane, &protein) in proteins.iter().enumerate() {
                    let positive =
                        row_indices(&problem.labels, protein as usize).binary_search(&(term as u32)).is_ok();
                    let chance = if positive {
                        1.0
                    } else {
                        (least_chance + CHANCE_PER_SUPPORT * support.0[lane]).min(1.0)
                    };
                    if random.random::<f32>() < chance {
                        examples.push(
                            features.iter().map(|feature| feature.0[lane]),
                            positive,
                            chance.recip(),
                        );
                    }
                }
            }
            Ok(examples)
        };
        let sample = &group[..group.len().min(MOST_EXAMPLE_PROTEINS / GROUPS)];
        let described: Vec<Examples> =
            sample.par_chunks(WIDTH).map(describe).collect::<Result<_, Error>>()?;
        described.into_iter().for_each(|more| examples.append(more));
    }
    Ok(examples)
}

#[cfg(test)]
mod tests {
    use mnet_graph::Term;

    use crate::AspectProblem;
    use crate::testing::{Example, Trained, settings};

    #[test]
    fn scores_are_probabilities_and_no_ancestor_is_below_its_descendant() {
        let example = Example::new(17);
        let mut terms = vec![Term::default(); example.problem().terms.len()];
        // Unrelated terms, so that only the ontology can keep them in order.
        (terms[0].ancestors, terms[1].ancestors) = (vec![1, 2], vec![2]);
        let problem = AspectProblem::new(&example.networks, terms.into(), example.problem().labels);
        let proteins: Vec<u32> = (0..100).collect();
        let scores = Trained::new(problem, settings("mnet-plus", [])).scores(&proteins);
        for row in (0..100).map(|place| scores.row(place)) {
            assert!(row.iter().all(|score| (0.0..=1.0).contains(score)));
            assert!(row[0] <= row[1] && row[1] <= row[2]);
        }
        assert!((0..100).any(|place| scores.row(place)[3] > 2.0 * scores.row(place)[4]));
    }
}
