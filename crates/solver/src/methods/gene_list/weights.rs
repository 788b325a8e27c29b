//! The networks' weights for a list: a non-negative regression of the list on each network's votes.
//!
//! A gene has no edge to itself, so each listed gene is predicted from the others.

use mnet_graph::Labels;
use mnet_graph::sparse::{row_entries, row_indices};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::networks::ListNetworks;
use crate::error::Error;
use crate::weights::{Weights, minimise_nonnegative};

/// The L2 penalty, as a share of the mean variance of the votes.
const RIDGE: f64 = 0.03;
/// A short list says little about the networks, so a share of the weight is spread evenly: this much, and more
/// for a list that is not much longer than `SHORT_LIST`.
const EVEN_SHARE: f64 = 0.1;
const SHORT_LIST: f64 = 10.0;
/// The terms that stand for all.
const SAMPLED_TERMS: usize = 300;
const TERM_SIZES: std::ops::RangeInclusive<usize> = 5..=300;

/// A listed gene with the label 1, or a negative with a label below 0.
pub(super) type Mark = (u32, f32);

/// For each gene, the networks in which it has marked neighbours, ascending, with their weighted sum of labels.
pub(super) type Votes = Vec<Vec<(usize, f32)>>;

impl ListNetworks {
    /// The mean of the weights for an even sample of the terms, each taken as a list. Equal without terms.
    pub fn weights_for_terms(&self, aspects: &[Labels]) -> Result<Weights, Error> {
        let members: Vec<_> = aspects.iter().map(|labels| labels.members.transpose_view().to_csr()).collect();
        let lists = members.iter().flat_map(|terms| (0..terms.rows()).map(|term| row_indices(terms, term)));
        let lists: Vec<&[u32]> = lists.filter(|list| TERM_SIZES.contains(&list.len())).collect();
        let weigh = |list: &&[u32]| {
            let marks: Vec<Mark> = list.iter().map(|&gene| (gene, 1.0)).collect();
            self.weights(&marks, &self.votes(&marks))
        };
        let sample = lists.par_iter().step_by(lists.len().div_ceil(SAMPLED_TERMS).max(1));
        let each = sample.map(weigh).collect::<Result<Vec<_>, _>>()?;
        let sum = |network: usize| each.iter().filter(|it| !it.fell_back).map(|it| it.values[network]).sum();
        Ok(Weights::scaled((0..self.matrices.len()).map(sum).collect()))
    }

    pub(super) fn votes(&self, marks: &[Mark]) -> Votes {
        let mut votes: Votes = vec![Vec::new(); self.genes];
        for (network, matrix) in self.matrices.iter().enumerate() {
            mnet_interrupt::checkpoint();
            for &(voter, label) in marks {
                for (gene, weight) in row_entries(matrix, voter as usize) {
                    match votes[gene].last_mut() {
                        Some((last, vote)) if *last == network => *vote += label * weight,
                        _ => votes[gene].push((network, label * weight)),
                    }
                }
            }
        }
        votes
    }

    pub(super) fn weights(&self, marks: &[Mark], votes: &Votes) -> Result<Weights, Error> {
        let count = self.matrices.len();
        let (mut products, mut sums) = (DMatrix::<f64>::zeros(count, count), DVector::<f64>::zeros(count));
        for own in votes {
            for &(network, vote) in own {
                sums[network] += f64::from(vote);
                own.iter()
                    .for_each(|&(other, it)| products[(other, network)] += f64::from(vote) * f64::from(it));
            }
        }
        let means = &sums / self.genes as f64;
        let mut covariance = products - &sums * means.transpose();
        covariance += DMatrix::from_diagonal_element(count, count, RIDGE * covariance.trace() / count as f64);

        let mut target = -means * marks.iter().map(|mark| f64::from(mark.1)).sum::<f64>();
        let mut joins_listed = vec![false; count];
        for &(gene, label) in marks {
            for &(network, vote) in &votes[gene as usize] {
                target[network] += f64::from(label * vote);
                joins_listed[network] |= label > 0.0 && vote > 0.0;
            }
        }
        // Otherwise a network would earn weight by joining the negatives.
        let active: Vec<usize> = (0..count).filter(|&network| joins_listed[network]).collect();
        let mut fitted = vec![0.0; count];
        if !active.is_empty() {
            let covariance = covariance.select_rows(&active).select_columns(&active);
            let solved = minimise_nonnegative(&covariance, &target.select_rows(&active))?;
            active.iter().zip(solved).for_each(|(&network, weight)| fitted[network] = weight);
        }

        let listed = marks.iter().filter(|mark| mark.1 > 0.0).count() as f64;
        let (mut weights, even) = (Weights::scaled(fitted), EVEN_SHARE + 0.5 / (1.0 + listed / SHORT_LIST));
        weights.values.iter_mut().for_each(|weight| *weight += even * (1.0 / count as f64 - *weight));
        Ok(weights)
    }
}
