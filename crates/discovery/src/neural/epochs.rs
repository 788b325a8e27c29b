//! Runs the epochs, and keeps the one that does best on examples that it was not trained on.

use mnet_interrupt::Progress;
use mnet_learn::Generator;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::examples::{Example, Examples};

const BATCH: usize = 100;
/// Training ends after this many epochs without a new best.
const PATIENCE: usize = 4;

pub(super) trait Learn: Sync {
    type Net;

    /// Takes step number `step`, from 1.
    fn step(&mut self, batch: &[Example], step: i32);
    /// The sum of the examples' losses.
    fn loss(&self, batch: &[Example]) -> f32;
    fn net(&self) -> Self::Net;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Epochs {
    pub run: usize,
    pub best: usize,
    /// On the held-out examples, at the best.
    pub loss: f32,
}

pub(super) fn run<L: Learn>(
    mut learner: L,
    examples: &Examples,
    most_epochs: usize,
    random: &mut Generator,
    progress: &dyn Progress,
) -> (L::Net, Epochs) {
    let (mut order, mut step) = (examples.training.clone(), 0i32);
    let (mut best, mut epochs) = (learner.net(), Epochs { run: 0, best: 0, loss: f32::INFINITY });
    while epochs.run < most_epochs.min(epochs.best + PATIENCE) {
        order.shuffle(random);
        for batch in order.chunks(BATCH) {
            mnet_interrupt::checkpoint();
            step = step.saturating_add(1);
            learner.step(batch, step);
        }
        let losses: Vec<f32> = examples.held_out.par_chunks(BATCH).map(|batch| learner.loss(batch)).collect();
        let loss = losses.iter().sum::<f32>() / examples.held_out.len() as f32;
        epochs.run += 1;
        if loss < epochs.loss {
            (best, epochs.best, epochs.loss) = (learner.net(), epochs.run, loss);
        }
        progress.advance(1);
    }
    (best, epochs)
}
