//! A probabilistic classifier: a few small neural networks, averaged.

mod train;

use ndarray::{Array1, ArrayView2, Axis};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Net, sigmoid};

/// Weighted examples of two classes.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// One example after another.
    features: Vec<f32>,
    positive: Vec<bool>,
    weights: Vec<f32>,
}

/// The size of the networks and of their training.
#[derive(Clone, Copy, Debug)]
pub struct Schedule<'a> {
    pub nets: usize,
    /// The ReLU units of each hidden layer.
    pub hidden: &'a [usize],
    pub steps: usize,
    pub batch: usize,
    /// Adam's highest rate, from which it falls linearly to zero.
    pub rate: f32,
    pub decay: f32,
}

/// Gives the probability that an example is positive.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Classifier {
    nets: Vec<Net>,
}

impl Examples {
    /// Adds an example that stands for `weight` like it. All must have the same number of features.
    pub fn push(&mut self, features: impl IntoIterator<Item = f32>, positive: bool, weight: f32) {
        self.features.extend(features);
        self.positive.push(positive);
        self.weights.push(weight);
    }

    pub fn append(&mut self, mut other: Self) {
        self.features.append(&mut other.features);
        self.positive.append(&mut other.positive);
        self.weights.append(&mut other.weights);
    }

    pub fn count(&self) -> usize {
        self.positive.len()
    }

    fn width(&self) -> usize {
        self.features.len() / self.count()
    }

    /// Brings each feature to mean 0 and deviation 1, and gives the means and the factors.
    fn standardise(&mut self) -> (Array1<f32>, Array1<f32>) {
        let (width, count) = (self.width(), self.count() as f64);
        let mut sums = vec![(0.0, 0.0); width];
        for example in self.features.chunks(width) {
            for ((sum, squares), &value) in sums.iter_mut().zip(example) {
                (*sum, *squares) = (*sum + f64::from(value), *squares + f64::from(value).powi(2));
            }
        }
        let means: Array1<f32> = sums.iter().map(|(sum, _)| (sum / count) as f32).collect();
        // A feature that never varied in training is ignored, whatever it does later.
        let factor =
            |variance: f64| if variance > 1e-8 { (variance + 1e-3).sqrt().recip() as f32 } else { 0.0 };
        let factors: Array1<f32> =
            sums.iter().map(|(sum, squares)| factor(squares / count - (sum / count).powi(2))).collect();
        for example in self.features.chunks_mut(width) {
            for ((value, mean), factor) in example.iter_mut().zip(&means).zip(&factors) {
                *value = (*value - mean) * factor;
            }
        }
        (means, factors)
    }
}

impl Classifier {
    /// Minimises the weighted log loss. `None` without examples.
    pub fn fit(mut examples: Examples, schedule: Schedule, seed: u64) -> Option<Self> {
        if examples.features.is_empty() {
            return None;
        }
        let (means, factors) = examples.standardise();
        let train = |at| {
            let mut net =
                train::train(&examples, schedule, &mut crate::generator(seed, &format!("net {at}")));
            net.absorb_scaling(&means, &factors);
            net
        };
        Some(Self { nets: (0..schedule.nets).into_par_iter().with_max_len(1).map(train).collect() })
    }

    /// The probabilities of `count` examples, whose `features` are given one feature after another.
    ///
    /// # Panics
    /// If the number of features is not that of the training examples.
    pub fn probabilities(&self, features: &[f32], count: usize) -> Vec<f32> {
        let inputs = ArrayView2::from_shape((features.len() / count, count), features)
            .expect("whole rows of features");
        let mut logits = Array1::zeros(count);
        for net in &self.nets {
            logits += &net.outputs(inputs).last().expect("a net has an output layer").index_axis(Axis(0), 0);
        }
        logits.iter().map(|logit| sigmoid(logit / self.nets.len() as f32)).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn recovers_known_probabilities_from_thinned_negatives() {
        let truth = |a: f32, b: f32| sigmoid(3.0 * (a - 100.0).abs() / 50.0 - 2.0 * b - 1.0);
        let (mut random, mut examples) = (crate::generator(1, "test"), Examples::default());
        for _ in 0..40_000 {
            let (a, b) = (random.random_range(50.0..150.0), random.random());
            if random.random::<f32>() < truth(a, b) {
                examples.push([a, b, 7.0], true, 1.0);
            } else if random.random_bool(0.5) {
                examples.push([a, b, 7.0], false, 2.0);
            }
        }
        let schedule =
            Schedule { nets: 2, hidden: &[16, 8], steps: 1000, batch: 128, rate: 0.01, decay: 0.0 };
        let classifier = Classifier::fit(examples, schedule, 0).unwrap();
        for (a, b) in [(60.0, 0.1), (95.0, 0.9), (125.0, 0.5), (140.0, 0.8)] {
            let found = classifier.probabilities(&[a, b, -1000.0], 1)[0];
            assert!((found - truth(a, b)).abs() < 0.04, "{found} against {}", truth(a, b));
        }
    }
}
