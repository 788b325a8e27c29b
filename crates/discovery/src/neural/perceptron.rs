//! The net of `cd-1`, `cd-2` and `od-1`: one hidden layer and two outputs, under cross-entropy.

use mnet_learn::{Adam, Generator, Moments, Net, sigmoid, softplus};
use ndarray::Array2;

use super::epochs::Learn;
use super::examples::Example;
use super::inputs::NetInputs;

const RATE: f32 = 1e-4;

pub(super) struct Learner<'a> {
    inputs: &'a NetInputs,
    arity: usize,
    net: Net,
    moments: Moments,
}

pub(super) fn layers(inputs: usize) -> [usize; 3] {
    [inputs, 100, 2]
}

/// The positive output less the negative one, whose sigmoid is the softmax of the two.
pub(super) fn log_odds(outputs: &[Array2<f32>]) -> Vec<f32> {
    outputs[outputs.len() - 1].columns().into_iter().map(|pair| pair[1] - pair[0]).collect()
}

fn cross_entropy(odds: &[f32], batch: &[Example]) -> f32 {
    odds.iter()
        .zip(batch)
        .map(|(&odds, example)| softplus(if example.target > 0.0 { -odds } else { odds }))
        .sum()
}

/// The mean cross-entropy's gradient at the two outputs.
fn gradient(odds: &[f32], batch: &[Example]) -> Array2<f32> {
    Array2::from_shape_fn((2, batch.len()), |(output, at)| {
        // Smaller errors would lead to subnormal numbers, which are slow.
        let error =
            Some(sigmoid(odds[at]) - batch[at].target).filter(|error| error.abs() > 1e-9).unwrap_or(0.0);
        (if output == 1 { error } else { -error }) / batch.len() as f32
    })
}

impl<'a> Learner<'a> {
    pub fn new(inputs: &'a NetInputs, arity: usize, random: &mut Generator) -> Self {
        Self {
            inputs,
            arity,
            net: Net::new(&layers(inputs.row_width(arity)), random),
            moments: Moments::default(),
        }
    }

    fn rows(&self, batch: &[Example]) -> Array2<f32> {
        self.inputs.rows(self.arity, batch.iter().map(|example| &example.concepts[..self.arity]))
    }
}

impl Learn for Learner<'_> {
    type Net = Net;

    fn step(&mut self, batch: &[Example], step: i32) {
        let rows = self.rows(batch);
        let outputs = self.net.outputs(rows.t());
        let gradient = self.net.gradient(rows.t(), &outputs, gradient(&log_odds(&outputs), batch));
        self.moments.descend(&mut self.net, &gradient, Adam::usual(RATE, step), 0.0);
    }

    fn loss(&self, batch: &[Example]) -> f32 {
        cross_entropy(&log_odds(&self.net.outputs(self.rows(batch).t())), batch)
    }

    fn net(&self) -> Net {
        self.net.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `mnet-learn` checks the layers below in the same way.
    #[test]
    fn the_gradient_at_the_outputs_matches_finite_differences() {
        let batch = [1.0, 0.0, 1.0].map(|target| Example { concepts: [0; 3], target });
        let outputs = ndarray::array![[0.3f32, -1.0, 2.0], [1.1, 0.4, -0.5]];
        for (place, &found) in gradient(&log_odds(std::slice::from_ref(&outputs)), &batch).indexed_iter() {
            let loss = |by: f32| {
                let mut nudged = outputs.clone();
                nudged[place] += by;
                cross_entropy(&log_odds(&[nudged]), &batch) / 3.0
            };
            assert!(
                found.abs() > 0.05 && ((loss(0.01) - loss(-0.01)) / 0.02 - found).abs() < 1e-3,
                "{place:?}"
            );
        }
    }
}
