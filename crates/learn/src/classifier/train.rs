//! Trains a classifier by Adam on the weighted log loss.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::examples::Examples;
use super::layers::{BLOCK, Block, Classifier, add_product, rectify};
use crate::adam::{Adam, Moments};
use crate::seed::Generator;
use crate::{prefetch, sigmoid, vectorised};

const BATCH: usize = 256;
const FEWEST_STEPS: usize = 300;
/// The share of the steps in which the rate climbs, while the moments are still poorly known.
const WARM_UP: f32 = 0.05;
const WEIGHT_DECAY: f32 = 0.6;
/// The features' means and variances are taken from about this many examples.
const SCALING_SAMPLE: usize = 10_000;
const ZERO: Block = [0.0; BLOCK];

/// How long and how fast a classifier is trained.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub epochs: usize,
    /// Training ends after seeing so many examples, if that comes first.
    pub most_examples: usize,
    /// Adam's highest rate, from which it falls linearly to zero.
    pub rate: f32,
}

impl Classifier {
    /// `None` without examples.
    pub fn fit(examples: &Examples, schedule: Schedule, random: &mut Generator) -> Option<Self> {
        let (width, count) = (examples.width(), examples.count());
        if count == 0 {
            return None;
        }
        let (means, factors) = standardisation(examples);
        let mut net = Self::random(width, random);
        let steps = ((schedule.epochs * count).min(schedule.most_examples) / BATCH).max(FEWEST_STEPS);
        let mut order: Vec<usize> = (0..count.max(BATCH)).map(|at| at % count).collect();
        let (mut inputs, mut moments) = (vec![0.0; BATCH * width], Moments::default());
        for step in 0..steps {
            mnet_interrupt::checkpoint();
            let first = step % (order.len() / BATCH) * BATCH;
            if first == 0 {
                order.shuffle(random);
            }
            let batch = &order[first..first + BATCH];
            let outcomes: [_; BATCH] = std::array::from_fn(|at| {
                (examples.offsets[batch[at]], examples.targets[batch[at]], examples.weights[batch[at]])
            });
            let features = |example: usize| &examples.features[example * width..][..width];
            vectorised!(for (at, input) in inputs.chunks_mut(width).enumerate() {
                let scales = means.iter().zip(&factors);
                for ((value, feature), (mean, factor)) in
                    input.iter_mut().zip(features(batch[at])).zip(scales)
                {
                    *value = (feature - mean) * factor;
                }
            });
            let gradient = net.gradient(&inputs, |at, logit| {
                // The next batch lies all over the memory, and can arrive while this one is worked on.
                if let Some(&coming) = order.get(first + BATCH + at) {
                    prefetch(features(coming).as_ptr(), width);
                }
                let (offset, target, weight) = outcomes[at];
                let error = sigmoid(logit + offset) - target;
                // Smaller errors would only breed slow subnormal numbers.
                if error.abs() > 1e-8 { error * weight } else { 0.0 }
            });
            let done = (step as f32 + 0.5) / steps as f32;
            let adam = Adam::usual(schedule.rate * (done / WARM_UP).min(1.0 - done), step as i32 + 1);
            let layers = [(&mut net.first, &gradient.first), (&mut net.second, &gradient.second)];
            for (at, (weights, gradient)) in layers.into_iter().enumerate() {
                moments.descend_block(
                    at,
                    weights.as_flattened_mut(),
                    gradient.as_flattened(),
                    adam,
                    WEIGHT_DECAY,
                );
            }
            for (at, (values, gradient)) in net.rest.iter_mut().zip(&gradient.rest).enumerate() {
                moments.descend_block(
                    2 + at,
                    values,
                    gradient,
                    adam,
                    if at == 2 { WEIGHT_DECAY } else { 0.0 },
                );
            }
        }
        // From here on it takes the features as they are.
        for ((weights, mean), factor) in net.first.iter_mut().zip(means).zip(factors) {
            for (weight, bias) in weights.iter_mut().zip(&mut net.rest[0]) {
                *weight *= factor;
                *bias -= *weight * mean;
            }
        }
        Some(Self { ranges: ranges(examples), ..net })
    }

    fn random(width: usize, random: &mut Generator) -> Self {
        let mut block = |bound: f32| std::array::from_fn(|_| random.random_range(-bound..bound));
        Self {
            ranges: Vec::new(),
            first: (0..width).map(|_| block((3.0 / width as f32).sqrt())).collect(),
            second: (0..BLOCK).map(|_| block((6.0 / BLOCK as f32).sqrt())).collect(),
            rest: [ZERO, ZERO, block(0.3), ZERO],
        }
    }

    /// Backpropagates a batch of `inputs`. `error` gives the loss's derivative by an example's logit.
    fn gradient(&self, inputs: &[f32], error: impl Fn(usize, f32) -> f32) -> Self {
        let (width, [first_biases, second_biases, output, bias]) = (self.first.len(), self.rest);
        let (mut hidden, mut last) = ([first_biases; BATCH], [second_biases; BATCH]);
        add_product(&mut hidden, inputs, (width, 1), &self.first);
        rectify(&mut hidden);
        add_product(&mut last, hidden.as_flattened(), (BLOCK, 1), &self.second);
        rectify(&mut last);

        let mut gradient =
            Self { ranges: Vec::new(), first: vec![ZERO; width], second: vec![ZERO; BLOCK], rest: [ZERO; 4] };
        let mut errors: [f32; BATCH] = vectorised!(std::array::from_fn(|at| dot(&last[at], &output)));
        errors.iter_mut().enumerate().for_each(|(at, logit)| *logit = error(at, *logit + bias[0]));
        gradient.rest[3][0] = errors.iter().sum();
        add_product(&mut gradient.rest[2..3], &errors, (0, 1), &last);
        vectorised!(for (units, error) in last.iter_mut().zip(errors) {
            for (unit, weight) in units.iter_mut().zip(output) {
                *unit = if *unit > 0.0 { error * weight } else { 0.0 };
            }
        });
        add_product(&mut gradient.rest[1..2], &[1.0], (0, 0), &last);
        add_product(&mut gradient.second, hidden.as_flattened(), (1, BLOCK), &last);

        let transposed: [Block; BLOCK] =
            std::array::from_fn(|to| std::array::from_fn(|from| self.second[from][to]));
        let mut errors = [ZERO; BATCH];
        add_product(&mut errors, last.as_flattened(), (BLOCK, 1), &transposed);
        vectorised!(for (error, &unit) in errors.as_flattened_mut().iter_mut().zip(hidden.as_flattened()) {
            *error = if unit > 0.0 { *error } else { 0.0 };
        });
        add_product(&mut gradient.rest[..1], &[1.0], (0, 0), &errors);
        add_product(&mut gradient.first, inputs, (1, width), &errors);
        gradient
    }
}

#[inline(always)]
fn dot(a: &Block, b: &Block) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

fn ranges(examples: &Examples) -> Vec<[f32; 2]> {
    let (mut lowest, mut highest) = (examples.features(0).to_vec(), examples.features(0).to_vec());
    vectorised!(for example in examples.features.chunks(examples.width()) {
        for ((lowest, highest), &value) in lowest.iter_mut().zip(&mut highest).zip(example) {
            (*lowest, *highest) = (crate::smaller(*lowest, value), crate::larger(*highest, value));
        }
    });
    lowest.into_iter().zip(highest).map(Into::into).collect()
}

/// Each feature's mean, and the factor that brings its variance to about 1.
fn standardisation(examples: &Examples) -> (Vec<f32>, Vec<f32>) {
    let sample = (0..examples.count()).step_by(examples.count().div_ceil(SCALING_SAMPLE));
    let (size, mut sums) = (sample.len() as f64, vec![(0.0, 0.0); examples.width()]);
    for example in sample {
        for ((sum, squares), &value) in sums.iter_mut().zip(examples.features(example)) {
            (*sum, *squares) = (*sum + f64::from(value), *squares + f64::from(value).powi(2));
        }
    }
    // A feature that never varied in training is ignored, whatever it does later.
    let factor = |variance: f64| if variance > 1e-6 { (variance + 1e-3).sqrt().recip() as f32 } else { 0.0 };
    sums.iter()
        .map(|(sum, squares)| ((sum / size) as f32, factor(squares / size - (sum / size).powi(2))))
        .unzip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_known_probabilities_from_thinned_negatives() {
        let truth = |a: f32, b: f32| sigmoid(3.0 * (a - 100.0).abs() / 50.0 - 2.0 * b - 1.0);
        let (mut random, mut examples) = (crate::generator(1, "test"), Examples::default());
        for _ in 0..80_000 {
            let (a, b) = (random.random_range(50.0..150.0), random.random());
            // Three in four negatives are dropped: the weight and the offset each make up for half.
            if random.random::<f32>() < truth(a, b) {
                examples.push([a, b, 7.0], 1.0, 1.0, 2f32.ln());
            } else if random.random_bool(0.25) {
                examples.push([a, b, 7.0], 0.0, 2.0, 2f32.ln());
            }
        }
        let schedule = Schedule { epochs: 6, most_examples: usize::MAX, rate: 0.005 };
        let classifier = Classifier::fit(&examples, schedule, &mut random).unwrap();
        let classifier = Classifier::from_parameters(3, &classifier.parameters()).unwrap();
        for (a, b) in [(60.0, 0.1), (85.0, 0.9), (125.0, 0.5), (140.0, 0.8)] {
            let found = sigmoid(classifier.logits(&[[a; BLOCK], [b; BLOCK], [-1000.0; BLOCK]])[5]);
            assert!((found - truth(a, b)).abs() < 0.04, "{found} against {}", truth(a, b));
        }
    }
}
