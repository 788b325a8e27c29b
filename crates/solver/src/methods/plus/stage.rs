//! Learns probabilities from evidence: a logistic screen for all pairs, then a classifier for those that pass it.
//!
//! Nine pairs in ten have no evidence to speak of, and keep the screen's probability. The classifier learns only a
//! correction to it, so that a pair unlike any example gets about the screen's answer.

use mnet_graph::sparse::indicator_matrix;
use mnet_learn::{Classifier, Examples, Generator, Schedule, generator, logistic_regression, vectorised};
use mnet_metrics::{Measures, Metric, Scores};
use mnet_store::{Arrays, Invalid};
use rand::RngExt;
use rayon::prelude::*;

use super::evidence::{Evidence, Pair, Shape, exp};
use crate::kernel::{Row, WIDTH};
use crate::learned::HeldOutAccuracy;

/// A pair with this probability from the screen goes on to the classifier.
const CANDIDATE: f32 = 0.002;
/// The screen learns from this many panels.
const SCREEN_PANELS: usize = 10;
const SCREEN_PENALTY: f32 = 3.0;
/// With fewer example proteins a classifier would learn them by heart, and the screen decides alone.
pub(super) const FEWEST_PROTEINS: usize = 200;
/// A false pair is kept as an example with a chance of this times its probability, plus the least chance.
const CHANCE_PER_PROBABILITY: f32 = 4.0;
const LEAST_CHANCE: f32 = 0.02;
/// All pairs are thinned alike so that about this many true ones are left.
const MOST_POSITIVES: f32 = 90_000.0;
const CLASSIFIERS: usize = 2;
const SCHEDULE: Schedule = Schedule { epochs: 4, most_examples: 1_500_000, rate: 0.005 };

/// A labelled protein to learn from.
pub(super) struct Example<'a> {
    pub labels: &'a [u32],
    pub weight: f32,
}

/// Panels of examples, and how to gather the evidence about the panel with a given number.
pub(super) struct Lessons<'a> {
    pub panels: Vec<Vec<Example<'a>>>,
    /// Those from this number on are held out.
    pub trained: usize,
    pub gather: &'a (dyn Fn(usize, &mut Evidence) + Sync),
}

#[derive(Clone, Debug)]
pub(super) struct Stage {
    screen: Vec<f32>,
    /// Their logits are averaged.
    classifiers: Vec<Classifier>,
}

impl Stage {
    /// Without examples, the first vote's share is about the probability.
    pub fn fit(lessons: &Lessons, shape: Shape, seed: u64) -> Self {
        let mut prior = vec![0.0; shape.screened()];
        (prior[1], prior[2]) = (1.0, 1.0);
        let stage = Self { screen: prior, classifiers: Vec::new() };
        let step = lessons.trained.div_ceil(SCREEN_PANELS).max(1);
        let examples = lessons
            .examples(step, seed, |evidence, panel, random| stage.screen_examples(evidence, panel, random));
        let stage = Self { screen: logistic_regression(&examples, &stage.screen, SCREEN_PENALTY), ..stage };

        let proteins = || lessons.panels[..lessons.trained].iter().flatten();
        if proteins().count() < FEWEST_PROTEINS {
            return stage;
        }
        let kept = MOST_POSITIVES / proteins().map(|example| example.labels.len()).sum::<usize>() as f32;
        let examples = lessons.examples(1, seed, |evidence, panel, random| {
            stage.classifier_examples(evidence, panel, kept.min(1.0), random)
        });
        let fit =
            |at| Classifier::fit(&examples, SCHEDULE, &mut generator(seed, &format!("classifier {at}")));
        Self { classifiers: (0..CLASSIFIERS).into_par_iter().filter_map(fit).collect(), ..stage }
    }

    /// For each term, the probabilities of the first so many `lanes`.
    pub fn probabilities(&self, evidence: &mut Evidence, lanes: usize) -> Vec<Row> {
        let (mut probabilities, mut features) = (self.screen(evidence), Vec::new());
        if !self.classifiers.is_empty() {
            for pairs in candidates(&probabilities, lanes).chunks(WIDTH) {
                for (&(lane, term), logit) in pairs.iter().zip(self.logits(evidence, pairs, &mut features).0)
                {
                    let probability = &mut probabilities[term as usize].0[lane as usize];
                    *probability = corrected(*probability, logit);
                }
            }
        }
        probabilities
    }

    /// Fmax on the held-out panels, beside that of the terms' frequencies. `is_root` marks terms that do not count.
    pub fn accuracy(&self, lessons: &Lessons, is_root: &[bool]) -> Option<HeldOutAccuracy> {
        let mut evidence = Evidence::default();
        let (mut predicted, mut frequencies, mut truth) = (Vec::new(), Vec::new(), Vec::new());
        for (at, panel) in lessons.panels.iter().enumerate().skip(lessons.trained) {
            (lessons.gather)(at, &mut evidence);
            let probabilities = self.probabilities(&mut evidence, panel.len());
            for (lane, example) in panel.iter().enumerate() {
                let labels: Vec<u32> =
                    example.labels.iter().copied().filter(|&term| !is_root[term as usize]).collect();
                if !labels.is_empty() {
                    let counted = |(score, &is_root): (f32, &bool)| if is_root { 0.0 } else { score };
                    predicted.extend(probabilities.iter().map(|row| row.0[lane]).zip(is_root).map(counted));
                    frequencies.extend(evidence.terms.frequencies.iter().copied().zip(is_root).map(counted));
                    truth.push(labels);
                }
            }
        }
        let truth = indicator_matrix(is_root.len(), truth);
        let fmax = |scores| Measures::new(&Scores::new(is_root.len(), scores), &truth, 1).get(Metric::Fmax);
        (truth.rows() > 0).then(|| {
            let (fmax, frequency_fmax) = rayon::join(|| fmax(predicted), || fmax(frequencies));
            HeldOutAccuracy { proteins: truth.rows(), fmax, frequency_fmax }
        })
    }

    pub fn to_arrays(&self) -> Arrays {
        let mut arrays = Arrays::default();
        arrays.put("screen", &self.screen);
        arrays.put(
            "classifiers",
            &self.classifiers.iter().flat_map(Classifier::parameters).collect::<Vec<_>>(),
        );
        arrays
    }

    pub fn from_arrays(arrays: &mut Arrays, shape: Shape) -> Result<Self, Invalid> {
        let screen: Vec<f32> = arrays.take_exactly("screen", shape.screened())?;
        let (parameters, features) = (arrays.take::<f32>("classifiers")?, shape.described());
        let each = parameters.chunks(Classifier::parameter_count(features));
        let classifiers: Option<_> =
            each.map(|parameters| Classifier::from_parameters(features, parameters)).collect();
        let stage = classifiers.filter(|_| screen.iter().all(|it| it.is_finite()));
        stage
            .map(|classifiers| Self { screen, classifiers })
            .ok_or(Invalid("a classifier is malformed".into()))
    }

    fn screen(&self, evidence: &mut Evidence) -> Vec<Row> {
        let mut probabilities = evidence.zeros(evidence.terms.frequencies.len());
        vectorised!(for (term, probability) in probabilities.iter_mut().enumerate() {
            let (mut logit, mut at) = (Row::ZERO, 0);
            evidence.screened(
                term,
                #[inline(always)]
                |feature| {
                    logit += feature * self.screen[at];
                    at += 1;
                },
            );
            *probability = exp(logit).map(|odds| odds / (1.0 + odds));
        });
        probabilities
    }

    fn logits(&self, evidence: &Evidence, pairs: &[Pair], features: &mut Vec<Row>) -> Row {
        evidence.describe(pairs, features);
        let sum =
            self.classifiers.iter().fold(Row::ZERO, |sum, classifier| sum + Row(classifier.logits(features)));
        sum * (self.classifiers.len() as f32).recip()
    }

    fn screen_examples(
        &self,
        evidence: &mut Evidence,
        panel: &[Example],
        random: &mut Generator,
    ) -> Examples {
        let (probabilities, mut examples) = (self.screen(evidence), Examples::default());
        // About as many pairs without evidence as a protein has labels.
        let least = (20.0 / probabilities.len() as f32).min(1.0);
        let mut features = Vec::new();
        for (term, row) in probabilities.iter().enumerate() {
            features.clear();
            for (lane, example) in panel.iter().enumerate() {
                if let Some((target, weight, offset)) =
                    example.draw(term as u32, row.0[lane], least, 1.0, random)
                {
                    if features.is_empty() {
                        evidence.screened(term, |feature| features.push(feature));
                    }
                    examples.push(features.iter().map(|feature| feature.0[lane]), target, weight, offset);
                }
            }
        }
        evidence.recycle([probabilities]);
        examples
    }

    fn classifier_examples(
        &self,
        evidence: &mut Evidence,
        panel: &[Example],
        kept: f32,
        random: &mut Generator,
    ) -> Examples {
        let (probabilities, mut examples) = (self.screen(evidence), Examples::default());
        let draw = |(lane, term): Pair| {
            let probability = probabilities[term as usize].0[lane as usize];
            let (target, weight, offset) =
                panel[lane as usize].draw(term, probability, LEAST_CHANCE, kept, random)?;
            Some(((lane, term), (target, weight, offset + odds(probability).ln())))
        };
        let (pairs, drawn): (Vec<Pair>, Vec<_>) =
            candidates(&probabilities, panel.len()).into_iter().filter_map(draw).unzip();
        let mut features = Vec::new();
        for (pairs, drawn) in pairs.chunks(WIDTH).zip(drawn.chunks(WIDTH)) {
            evidence.describe(pairs, &mut features);
            for (lane, &(target, weight, offset)) in drawn.iter().enumerate() {
                examples.push(features.iter().map(|feature| feature.0[lane]), target, weight, offset);
            }
        }
        evidence.recycle([probabilities]);
        examples
    }
}

impl Lessons<'_> {
    /// What `make` makes of every `step`th training panel.
    fn examples(
        &self,
        step: usize,
        seed: u64,
        make: impl Fn(&mut Evidence, &[Example], &mut Generator) -> Examples + Sync,
    ) -> Examples {
        let panels = (0..self.trained).into_par_iter().step_by(step).with_min_len(4);
        let parts = panels.map_init(Evidence::default, |evidence, at| {
            (self.gather)(at, evidence);
            make(evidence, &self.panels[at], &mut generator(seed, &format!("examples {at}")))
        });
        Examples::concat(parts.collect())
    }
}

impl Example<'_> {
    /// The target, weight and offset of the pair with `term`, if it is drawn. A true pair is, with chance `kept`.
    #[inline]
    fn draw(
        &self,
        term: u32,
        probability: f32,
        least: f32,
        kept: f32,
        random: &mut Generator,
    ) -> Option<(f32, f32, f32)> {
        let (chance, luck) =
            ((least + CHANCE_PER_PROBABILITY * probability).min(1.0), random.random::<f32>());
        let is_true = luck < kept && self.labels.binary_search(&term).is_ok();
        // Half of the thinning is undone by the weight and half by the offset, which keeps both moderate.
        (is_true || luck < kept * chance).then(|| {
            let weight = if is_true { 1.0 } else { chance.sqrt().recip() };
            (f32::from(is_true), weight * self.weight, -0.5 * chance.ln())
        })
    }
}

/// The screen's odds, which are not trusted beyond 20 to 1.
fn odds(probability: f32) -> f32 {
    probability / (1.0 - probability).max(0.05)
}

fn corrected(probability: f32, logit: f32) -> f32 {
    let odds = odds(probability) * logit.min(30.0).exp();
    odds / (1.0 + odds)
}

fn candidates(probabilities: &[Row], lanes: usize) -> Vec<Pair> {
    let mut pairs = Vec::new();
    vectorised!(for (term, row) in probabilities.iter().enumerate() {
        let mut passing = 0u32;
        for lane in 0..WIDTH {
            passing |= u32::from(row.0[lane] >= CANDIDATE) << lane;
        }
        passing &= u32::MAX >> (WIDTH - lanes);
        while passing != 0 {
            pairs.push((passing.trailing_zeros(), term as u32));
            passing &= passing - 1;
        }
    });
    pairs
}

/// Weights that favour proteins with few labels, as a newly annotated one has. Their mean is about 1.
pub(super) fn favour_few_labels(panels: &mut [Vec<Example>]) {
    let weight = |example: &Example| (example.labels.len() as f32).powf(-0.25);
    let (sum, count) =
        panels.iter().flatten().fold((0.0, 0.0), |(sum, count), it| (sum + weight(it), count + 1.0));
    panels.iter_mut().flatten().for_each(|example| example.weight = weight(example) * count / sum);
}
