//! What the training labels say about each term.

use mnet_graph::Sparse;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::evidence::Sources;
use crate::AspectProblem;
use crate::sparse::{row_entries, row_indices};

/// Edge weight without a fellow member that every term starts with, so that one edge proves little.
const DOUBT: f32 = 1.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TermProfiles {
    frequencies: Vec<f32>,
    /// For each term and polled network, and last their composite, the share of its members' edges to training proteins that end in members.
    coherences: Vec<Vec<f32>>,
}

impl TermProfiles {
    pub fn terms(&self) -> usize {
        self.frequencies.len()
    }

    pub fn new(problem: &AspectProblem, sources: &Sources) -> Self {
        let trained = problem.training_size() as f64;
        let frequencies = problem.term_sizes().map(|size| ((size + 1.0) / (trained + 2.0)) as f32).collect();
        let polled: Vec<&Sparse> = sources.polled().chain([&sources.even]).collect();
        let by_network: Vec<Vec<f32>> = polled.par_iter().map(|matrix| coherences(problem, matrix)).collect();
        let coherences =
            (0..problem.terms.len()).map(|term| by_network.iter().map(|network| network[term]).collect());
        Self { frequencies, coherences: coherences.collect() }
    }

    pub fn frequency(&self, term: usize) -> f32 {
        self.frequencies[term]
    }

    pub fn coherences(&self, term: usize) -> &[f32] {
        &self.coherences[term]
    }
}

fn coherences(problem: &AspectProblem, matrix: &Sparse) -> Vec<f32> {
    let trained: Vec<f32> = problem.trained.iter().map(|&trained| f32::from(trained)).collect();
    let towards =
        |marks: &[f32], protein: usize| row_entries(matrix, protein).map(|(j, w)| w * marks[j]).sum::<f32>();
    let degrees: Vec<f32> = (0..trained.len()).map(|protein| towards(&trained, protein)).collect();
    let mut marks = vec![0.0; trained.len()];
    let coherence = |term| {
        mnet_interrupt::checkpoint();
        let members = || row_indices(&problem.members, term).iter().map(|&protein| protein as usize);
        members().for_each(|protein| marks[protein] = 1.0);
        let within: f32 = members().map(|protein| towards(&marks, protein)).sum();
        members().for_each(|protein| marks[protein] = 0.0);
        within / (DOUBT + members().map(|protein| degrees[protein]).sum::<f32>())
    };
    (0..problem.terms.len()).map(coherence).collect()
}
