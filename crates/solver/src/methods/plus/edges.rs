//! Learns each edge's reliability: how alike the labels at its two ends are likely to be.
//!
//! It stands in for one weight per network. An edge is judged by its weight in every network, its ends' degrees and
//! the neighbours that they share, so near-copies of a network add up and none has to win.

use mnet_graph::Sparse;
use mnet_graph::sparse::{row_entries, row_indices, row_parts};
use mnet_learn::{Classifier, Examples, Schedule, generator, sigmoid, vectorised};
use rand::RngExt;
use rayon::prelude::*;

use super::evidence::ln;
use super::topology::{Topology, channel, inverse_lengths, sparse_dot, tf_idf};
use crate::kernel::{Row, WIDTH};
use crate::networks::Networks;
use crate::weights::Weights;

const EXAMPLES: f32 = 50_000.0;
/// With fewer edges between labelled proteins, all edges are taken to be equally reliable.
const FEWEST_EXAMPLES: usize = 300;
const UNKNOWN_RELIABILITY: f32 = 0.5;
const SCHEDULE: Schedule = Schedule { epochs: 3, most_examples: usize::MAX, rate: 0.01 };
/// An edge with less than this share of its networks' mean weight is discounted, whatever was learned: such edges
/// may be too rare to learn from.
const WEAK: f32 = 0.25;
const PROTEINS_AT_ONCE: usize = 64;

/// The features of the composite come first, then three for each network.
const WEIGHT: usize = 0;
const STRENGTH: usize = 6;
const COMMON: usize = 8;

/// Describes the edges from proteins to their later neighbours.
struct Describer<'a> {
    networks: &'a Networks,
    topology: &'a Topology,
    cosines: &'a [Vec<f32>],
    inverse_lengths: Vec<f32>,
    log_degrees: Vec<f32>,
    /// For each network, the inverse of its mean weight before normalisation.
    inverse_means: Vec<f32>,
}

/// The reliability of each edge of the composite's upper triangle, in order, and each network's share of it.
///
/// Only the `labels` of proteins that are not `held_out` are used.
pub(super) fn learn(
    networks: &Networks,
    labels: &Sparse,
    held_out: &[bool],
    seed: u64,
) -> (Vec<f32>, Weights) {
    let (topology, cosines) = (Topology::of(networks), Topology::cosines(networks));
    let (describer, profiles) = (Describer::new(networks, &topology, &cosines), tf_idf(labels, 1.0));
    let is_example = |protein: usize| !held_out[protein] && !row_indices(labels, protein).is_empty();
    let examples = describer.examples(&profiles, &is_example, seed);
    let classifier = (examples.count() >= FEWEST_EXAMPLES)
        .then(|| Classifier::fit(&examples, SCHEDULE, &mut generator(seed, "edge classifier")))
        .flatten();

    let chance = chance_similarity(&profiles);
    let judge = |features: &mut Vec<Row>, first: usize| {
        let edges: Vec<_> = describer.edges(first).collect();
        let (mut reliabilities, mut credits) = (Vec::new(), vec![0.0; networks.count()]);
        describer.describe(&edges, features);
        for (block, edges) in features.chunks(describer.width()).zip(edges.chunks(WIDTH)) {
            let learned =
                classifier.as_ref().map_or([UNKNOWN_RELIABILITY; WIDTH], |it| it.logits(block).map(sigmoid));
            let reliability =
                Row(learned) * block[STRENGTH].map(|strength| (strength * strength / WEAK).min(1.0).powi(2));
            reliabilities.extend(&reliability.0[..edges.len()]);
            let gain = reliability.map(|reliability| (reliability - chance).max(0.0));
            for (credit, own) in credits.iter_mut().zip(block[COMMON..].chunks(3)) {
                *credit += (gain * own[1] * own[1]).total();
            }
        }
        (reliabilities, credits)
    };
    let firsts = (0..networks.proteins()).into_par_iter().step_by(PROTEINS_AT_ONCE);
    let (reliabilities, credits): (Vec<Vec<f32>>, Vec<Vec<f64>>) = firsts.map_init(Vec::new, judge).unzip();
    let credits = (0..networks.count()).map(|network| credits.iter().map(|part| part[network]).sum());
    (reliabilities.concat(), Weights::scaled(credits.collect()))
}

/// The `composite` with the `reliabilities` of its upper triangle as its values.
pub(super) fn symmetric(composite: &Sparse, reliabilities: &[f32]) -> Sparse {
    let (starts, mut matrix) = (composite.proper_indptr(), composite.clone());
    let (mut next, mut reliabilities, values) = (starts.to_vec(), reliabilities.iter(), matrix.data_mut());
    for protein in 0..composite.rows() {
        for (at, &reliability) in (next[protein]..starts[protein + 1]).zip(&mut reliabilities) {
            let other = composite.indices()[at] as usize;
            (values[at], values[next[other]]) = (reliability, reliability);
            next[other] += 1;
        }
    }
    matrix
}

/// The mean cosine of two labelled proteins that are drawn at random.
fn chance_similarity(profiles: &Sparse) -> f32 {
    let labelled = (0..profiles.rows()).filter(|&row| !row_indices(profiles, row).is_empty()).count().max(1);
    let mut sums = vec![0.0; profiles.cols()];
    profiles.indices().iter().zip(profiles.data()).for_each(|(&term, value)| sums[term as usize] += value);
    sums.iter().map(|sum| (sum / labelled as f32).powi(2)).sum()
}

#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    weight: f32,
    cosine: f32,
}

impl<'a> Describer<'a> {
    fn new(networks: &'a Networks, topology: &'a Topology, cosines: &'a [Vec<f32>]) -> Self {
        let composite = &topology.composite;
        let inverse_mean = |network: usize| {
            let total: f64 = networks.root_degrees(network).iter().map(|&root| f64::from(root).powi(2)).sum();
            (networks.matrices()[network].nnz() as f64 / total) as f32
        };
        Self {
            networks,
            topology,
            cosines,
            inverse_lengths: inverse_lengths(composite),
            log_degrees: (0..composite.rows())
                .map(|row| (row_indices(composite, row).len() as f32).ln_1p())
                .collect(),
            inverse_means: (0..networks.count()).map(inverse_mean).collect(),
        }
    }

    fn width(&self) -> usize {
        COMMON + 3 * self.networks.count()
    }

    /// Those of the proteins in the chunk that starts at `first`.
    fn edges(&self, first: usize) -> impl Iterator<Item = Edge> {
        (first..self.networks.proteins().min(first + PROTEINS_AT_ONCE)).flat_map(|from| {
            let ((ends, weights), cosines) = (row_parts(&self.topology.composite, from), &self.cosines[from]);
            let later = ends.iter().zip(weights).skip(ends.len() - cosines.len());
            later.zip(cosines).map(move |((&to, &weight), &cosine)| Edge {
                from,
                to: to as usize,
                weight,
                cosine,
            })
        })
    }

    /// A sample of the edges between examples, which favours those that will weigh most in a vote.
    fn examples(
        &self,
        profiles: &Sparse,
        is_example: &(impl Fn(usize) -> bool + Sync),
        seed: u64,
    ) -> Examples {
        let firsts = || (0..self.networks.proteins()).into_par_iter().step_by(PROTEINS_AT_ONCE);
        let eligible = |first| self.edges(first).filter(|edge| is_example(edge.from) && is_example(edge.to));
        let sums: Vec<f32> =
            firsts().map(|first| eligible(first).map(|edge| edge.weight.sqrt()).sum()).collect();
        let rate = EXAMPLES / sums.iter().sum::<f32>();
        let sample = |(features, dense): &mut (Vec<Row>, Vec<f32>), first: usize| {
            let (mut random, mut examples) =
                (generator(seed, &format!("edges {first}")), Examples::default());
            let edges: Vec<Edge> =
                eligible(first).filter(|edge| random.random::<f32>() < rate * edge.weight.sqrt()).collect();
            self.describe(&edges, features);
            let mut at = 0;
            for edges in edges.chunk_by(|a, b| a.from == b.from) {
                row_entries(profiles, edges[0].from).for_each(|(term, value)| dense[term] = value);
                for edge in edges {
                    let block = &features[at / WIDTH * self.width()..][..self.width()];
                    let similarity = sparse_dot(row_parts(profiles, edge.to), dense).min(1.0);
                    examples.push(block.iter().map(|feature| feature.0[at % WIDTH]), similarity, 1.0, 0.0);
                    at += 1;
                }
                row_entries(profiles, edges[0].from).for_each(|(term, _)| dense[term] = 0.0);
            }
            examples
        };
        Examples::concat(firsts().map_init(|| (Vec::new(), vec![0.0; profiles.cols()]), sample).collect())
    }

    /// Sets `features` to one block after another, for `edges` in ascending order.
    fn describe(&self, edges: &[Edge], features: &mut Vec<Row>) {
        mnet_interrupt::checkpoint();
        let width = self.width();
        features.clear();
        features.resize(edges.len().div_ceil(WIDTH) * width, Row::ZERO);
        for (at, &Edge { from, to, weight, cosine }) in edges.iter().enumerate() {
            let (block, lane) = (&mut features[at / WIDTH * width..][..width], at % WIDTH);
            let (a, b) = (self.log_degrees[from], self.log_degrees[to]);
            let relative = weight * weight * self.inverse_lengths[from] * self.inverse_lengths[to];
            for (feature, value) in
                block.iter_mut().zip([weight, weight, a.min(b), a.max(b), cosine, relative])
            {
                feature.0[lane] = value;
            }
        }
        for (network, matrix) in self.networks.matrices().iter().enumerate() {
            let (roots, degrees) =
                (self.networks.root_degrees(network), &self.topology.degrees[channel(network)]);
            let mut at = 0;
            for edges in edges.chunk_by(|a, b| a.from == b.from) {
                let (from, mut own) = (edges[0].from, row_entries(matrix, edges[0].from).peekable());
                for (at, edge) in (at..).zip(edges).filter(|_| degrees[from] > 0.0) {
                    let (block, lane) = (&mut features[at / WIDTH * width..][..width], at % WIDTH);
                    block[COMMON + 3 * network + 2].0[lane] = degrees[from].min(degrees[edge.to]);
                    while own.next_if(|&(other, _)| other < edge.to).is_some() {}
                    if let Some((_, weight)) = own.next_if(|&(other, _)| other == edge.to) {
                        let strength = weight * roots[from] * (roots[edge.to] * self.inverse_means[network]);
                        block[COMMON + 3 * network].0[lane] = strength;
                        block[COMMON + 3 * network + 1].0[lane] = weight;
                        block[STRENGTH].0[lane] += strength;
                        block[STRENGTH + 1].0[lane] += 1.0;
                    }
                }
                at += edges.len();
            }
        }
        vectorised!(for block in features.chunks_mut(width) {
            block[WEIGHT + 1] = ln(block[WEIGHT].map(|weight| weight + 1e-4));
            for at in [WEIGHT, 4, 5, STRENGTH] {
                block[at] = block[at].map(f32::sqrt);
            }
            for own in block[COMMON..].chunks_mut(3) {
                (own[0], own[1]) = (ln(own[0].map(|strength| 1.0 + strength)), own[1].map(f32::sqrt));
            }
        });
    }
}
