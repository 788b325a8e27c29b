//! The net of `od-2`, which reads all paths from A to C as one window.

use mnet_learn::{Adam, Generator, WindowNet, WindowTraining, Windows, softplus};

use super::Weights;
use super::combiner::Inputs;
use super::epochs::Learn;
use super::examples::{Example, Examples};
use crate::Graph;
use crate::lists::Lists;

const RATE: f32 = 1e-5;

pub(super) struct Learner<'a> {
    inputs: &'a Inputs,
    linking: &'a Lists,
    training: WindowTraining,
}

/// The common neighbours of `a` and `c`, those with the heaviest link to `a` first.
pub(super) fn linking(graph: &Graph, jaccard: &[f32], a: u32, c: u32) -> Vec<u32> {
    let mut bridges: Vec<(u32, f32)> =
        graph.bridges(a, c).map(|(b, [entry, _])| (b, jaccard[entry])).collect();
    bridges.sort_by(|first, second| second.1.total_cmp(&first.1));
    bridges.into_iter().map(|(b, _)| b).collect()
}

impl<'a> Learner<'a> {
    pub fn new(inputs: &'a Inputs, examples: &'a Examples, random: &mut Generator) -> Self {
        Self {
            inputs,
            linking: &examples.linking,
            training: WindowTraining::new(WindowNet::new(inputs.row_width(3), random)),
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
    fn step(&mut self, batch: &[Example], step: i32) {
        let targets: Vec<f32> = batch.iter().map(|example| example.target).collect();
        self.training.step(&self.windows(batch), &targets, Adam::usual(RATE, step));
    }

    fn loss(&self, batch: &[Example]) -> f32 {
        let logits = self.training.net.logits(&self.windows(batch));
        logits.iter().zip(batch).map(|(&logit, example)| (softplus(logit) - example.target).powi(2)).sum()
    }

    fn weights(&self) -> Weights {
        Weights::Window(self.training.net.clone())
    }
}
