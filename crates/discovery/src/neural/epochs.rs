//! Runs the epochs, and keeps the one that does best on examples that it was not trained on.

use mnet_interrupt::Progress;
use mnet_learn::Generator;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Weights;
use super::examples::{Example, Examples};

const BATCH: usize = 100;
/// Training ends after this many epochs without a new best.
const PATIENCE: usize = 4;

pub(super) trait Learn: Sync {
    /// Takes step number `step`, from 1.
    fn step(&mut self, batch: &[Example], step: i32);
    /// The sum of the examples' losses.
    fn loss(&self, batch: &[Example]) -> f32;
    fn weights(&self) -> Weights;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub epochs: usize,
    pub best_epoch: usize,
    pub loss: f32,
}

pub(super) fn run(
    mut learner: impl Learn,
    examples: &Examples,
    most_epochs: usize,
    random: &mut Generator,
    progress: &dyn Progress,
) -> (Weights, Outcome) {
    let (mut order, mut step) = (examples.training.clone(), 0i32);
    let (mut best, mut outcome) =
        (learner.weights(), Outcome { epochs: 0, best_epoch: 0, loss: f32::INFINITY });
    while outcome.epochs < most_epochs.min(outcome.best_epoch + PATIENCE) {
        order.shuffle(random);
        for batch in order.chunks(BATCH) {
            mnet_interrupt::checkpoint();
            step = step.saturating_add(1);
            learner.step(batch, step);
        }
        let losses: Vec<f32> = examples.held_out.par_chunks(BATCH).map(|batch| learner.loss(batch)).collect();
        let loss = losses.iter().sum::<f32>() / examples.held_out.len() as f32;
        outcome.epochs += 1;
        if loss < outcome.loss {
            (best, outcome.best_epoch, outcome.loss) = (learner.weights(), outcome.epochs, loss);
        }
        progress.advance(1);
    }
    (best, outcome)
}
