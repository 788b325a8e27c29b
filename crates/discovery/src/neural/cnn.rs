//! The CNN of `od-2`, which reads all paths from A to C as one window.

use mnet_learn::{Adam, Cnn, CnnTraining, Generator, Windows, softplus};

use super::epochs::Learn;
use super::examples::{Example, Examples};
use super::inputs::NetInputs;
use crate::lists::Lists;

const RATE: f32 = 1e-5;

pub(super) struct Learner<'a> {
    inputs: &'a NetInputs,
    linking: &'a Lists,
    training: CnnTraining,
}

impl<'a> Learner<'a> {
    pub fn new(inputs: &'a NetInputs, examples: &'a Examples, random: &mut Generator) -> Self {
        Self {
            inputs,
            linking: &examples.linking,
            training: CnnTraining::new(Cnn::new(inputs.row_width(3), random)),
        }
    }

    fn windows(&self, batch: &[Example]) -> Windows {
        let mut windows = self.inputs.no_windows();
        for &Example { concepts: [a, c, list], .. } in batch {
            self.inputs.add_window(&mut windows, a, self.linking.get(list), c);
        }
        windows
    }
}

impl Learn for Learner<'_> {
    type Net = Cnn;

    fn step(&mut self, batch: &[Example], step: i32) {
        let targets: Vec<f32> = batch.iter().map(|example| example.target).collect();
        self.training.step(&self.windows(batch), &targets, Adam::usual(RATE, step));
    }

    fn loss(&self, batch: &[Example]) -> f32 {
        let logits = self.training.net.logits(&self.windows(batch));
        logits.iter().zip(batch).map(|(&logit, example)| (softplus(logit) - example.target).powi(2)).sum()
    }

    fn net(&self) -> Cnn {
        self.training.net.clone()
    }
}
