//! The votes of a protein's surroundings in the networks.

use mnet_graph::Sparse;
use mnet_graph::sparse::{row_entries, row_indices, row_parts};
use mnet_learn::vectorised;

use super::edges::symmetric;
use super::evidence::{Evidence, Kind, Vote};
use super::topology::{Topology, channel, inverse_lengths, renormalised, sparsified, tf_idf};
use crate::kernel::{Row, WIDTH};
use crate::networks::Networks;

/// What the diffusion's second step keeps of the first, and its last two of the second.
const DECAY: f32 = 0.8;
/// After the first, its steps follow only each protein's heaviest edges.
const FOLLOWED_EDGES: usize = 25;
/// The share of the mean degree that is added to each.
const DEGREE_PSEUDOCOUNT: f32 = 0.1;
/// With this much of the diffusion on labelled proteins, the votes count half. A typical protein has about 1.
const HALF_CONFIDENCE: f32 = 0.03;

pub(super) const VOTES: usize = 8;
pub(super) const MAXIMA: usize = 1;
/// Beside the degree in each channel.
pub(super) const ABOUT: usize = 2 * VOTES;

/// A protein to gather evidence about.
#[derive(Clone, Debug, Default)]
pub(super) struct Query {
    pub protein: usize,
    /// Ascending proteins that have no vote, apart from the protein itself, which never has one.
    pub hidden: Vec<u32>,
    /// Describe it as a new sequence, which is in no network.
    pub without_edges: bool,
    /// Whose labels in the other aspects it is given.
    pub other_labels: Option<usize>,
    /// Homologues whose place in the networks it takes if it has no edge, with weights that sum to 1.
    pub stand_ins: Vec<(usize, f32)>,
}

/// The labelled proteins.
pub(super) struct Voters {
    pub labels: Sparse,
    pub members: Sparse,
    /// Ascending.
    pub proteins: Vec<u32>,
}

pub(super) struct Neighbourhood<'a> {
    networks: &'a Networks,
    topology: std::sync::Arc<Topology>,
    reliabilities: Sparse,
    /// The networks weighted by reliability, and normalised.
    pub composite: Sparse,
    followed: Sparse,
    inverse_lengths: Vec<f32>,
    /// Labels scaled to length 1.
    unit_labels: Sparse,
}

/// Where the diffusion from a panel's proteins arrives.
pub(super) struct Diffusion {
    /// For each protein, with those that have no vote at 0.
    pub weights: Vec<Row>,
    /// From 0, where it reaches no labelled protein, to nearly 1.
    pub confidence: Row,
}

impl Query {
    pub fn hides(&self, voter: usize) -> bool {
        voter == self.protein || self.hidden.binary_search(&(voter as u32)).is_ok()
    }
}

impl Voters {
    pub fn new(labels: Sparse) -> Self {
        let (members, proteins) =
            (labels.transpose_view().to_csr(), mnet_graph::sparse::filled_rows(&labels));
        Self { labels, members, proteins }
    }

    /// Adds the vote in which each labelled protein has its `weight`.
    #[inline(always)]
    pub fn vote(
        &self,
        kind: Kind,
        queries: &[Query],
        confidence: Row,
        evidence: &mut Evidence,
        weight: impl Fn(usize) -> Row,
    ) {
        let mut weights = evidence.zeros(self.labels.rows());
        vectorised!(for &voter in &self.proteins {
            weights[voter as usize] = weight(voter as usize);
        });
        mute(queries, &mut weights);
        let (sums, total) = (evidence.product(&self.members, &weights, |sum| sum), self.total(&weights));
        evidence.votes.push(Vote::new(kind, sums, total, confidence));
        evidence.recycle([weights]);
    }

    fn total(&self, weights: &[Row]) -> Row {
        vectorised!({
            let mut total = Row::ZERO;
            for &voter in &self.proteins {
                total += weights[voter as usize];
            }
            total
        })
    }
}

impl<'a> Neighbourhood<'a> {
    pub fn new(networks: &'a Networks, reliabilities: &[f32], voters: &Voters) -> Self {
        let topology = Topology::of(networks);
        let reliabilities = symmetric(&topology.composite, reliabilities);
        let mut composite = reliabilities.clone();
        composite
            .data_mut()
            .iter_mut()
            .zip(topology.composite.data())
            .for_each(|(value, even)| *value *= even.sqrt());
        let composite = renormalised(composite, DEGREE_PSEUDOCOUNT);
        let (followed, inverse_lengths) =
            (sparsified(&composite, FOLLOWED_EDGES), inverse_lengths(&composite));
        let unit_labels = tf_idf(&voters.labels, 0.0);
        Self { networks, topology, reliabilities, composite, followed, inverse_lengths, unit_labels }
    }

    /// Adds the networks' evidence. The diffusion's vote comes first.
    pub fn gather(&self, voters: &Voters, queries: &[Query], evidence: &mut Evidence) -> Diffusion {
        let mut first = evidence.zeros(self.composite.rows());
        for (lane, query) in queries.iter().enumerate() {
            if query.without_edges || row_indices(&self.composite, query.protein).is_empty() {
                query.stand_ins.iter().for_each(|&(other, weight)| first[other].0[lane] = weight);
            } else {
                row_entries(&self.composite, query.protein)
                    .for_each(|(other, weight)| first[other].0[lane] = weight);
            }
        }
        let mut step = |from: &[Row]| {
            let mut next = evidence.product(&self.followed, from, |sum| sum);
            // No walk returns through the protein, which as a new sequence has no edges.
            queries.iter().enumerate().for_each(|(lane, query)| next[query.protein].0[lane] = 0.0);
            next
        };
        let second = step(&first);
        let mut weights = step(&second);
        let fourth = step(&weights);
        vectorised!(for (at, weight) in weights.iter_mut().enumerate() {
            *weight = first[at] + (second[at] + (*weight + fourth[at]) * DECAY) * DECAY;
        });
        mute(queries, &mut weights);
        let total = voters.total(&weights);
        let confidence = total.map(|total| total / (total + HALF_CONFIDENCE));
        let sums = evidence.product(&voters.members, &weights, |sum| sum);
        let agreement = self.agreement(&sums, evidence);
        evidence.votes.push(Vote::new(Kind::Networks, sums, total, confidence));

        // Proteins anywhere whose labels are like the diffusion's outcome: terms that go together lift each other.
        voters.vote(
            Kind::Networks,
            queries,
            confidence,
            evidence,
            #[inline(always)]
            |voter| squared(squared(agreement[voter])),
        );
        // One vote to share among a protein's labels, so that the best studied do not drown the rest.
        let labels = |voter| row_indices(&voters.labels, voter).len() as f32;
        voters.vote(
            Kind::Networks,
            queries,
            confidence,
            evidence,
            #[inline(always)]
            |voter| weights[voter] * labels(voter).recip(),
        );
        // The cubed cosine of two neighbourhoods, each protein being its own neighbour too.
        let inverse_length = Row::from_fn(|lane| {
            let own =
                queries.get(lane).filter(|it| !it.without_edges).map(|it| self.inverse_lengths[it.protein]);
            own.filter(|&inverse| inverse < 1e5).unwrap_or(1.0)
        });
        voters.vote(
            Kind::Networks,
            queries,
            confidence,
            evidence,
            #[inline(always)]
            |voter| {
                let own = inverse_length.map(|inverse| (inverse + self.inverse_lengths[voter]).recip());
                let cosine =
                    (second[voter] + first[voter] * own) * inverse_length * self.inverse_lengths[voter];
                cosine.map(|cosine| if cosine > 1e-4 { cosine.min(1.0).powi(3) } else { 0.0 })
            },
        );
        // The far surroundings alone, against which the near ones stand out.
        voters.vote(
            Kind::Networks,
            queries,
            confidence,
            evidence,
            #[inline(always)]
            |voter| fourth[voter],
        );
        self.vote_by_degrees(voters, queries, confidence, evidence);
        self.vote_by_edges(voters, queries, confidence, evidence);
        evidence.about.extend(evidence.votes.iter().flat_map(Vote::outcome));
        evidence.recycle([first, second, fourth, agreement]);
        Diffusion { weights, confidence }
    }

    /// The cosine between each protein's labels and the `sums` of a vote.
    fn agreement(&self, sums: &[Row], evidence: &mut Evidence) -> Vec<Row> {
        let mut squares = Row::ZERO;
        vectorised!(for &sum in sums {
            squares += sum * sum;
        });
        let scale = squares.map(|squares| (squares + 1e-20).sqrt().recip());
        // Powers of smaller ones would be slow subnormal numbers.
        evidence.product(
            &self.unit_labels,
            sums,
            #[inline(always)]
            |sum| (sum * scale).map(|it| if it > 1e-3 { it } else { 0.0 }),
        )
    }

    /// Proteins with like degrees in each channel, which speak where no neighbour does.
    fn vote_by_degrees(&self, voters: &Voters, queries: &[Query], confidence: Row, evidence: &mut Evidence) {
        let degrees = &self.topology.degrees;
        let of_queries = |degrees: &Vec<f32>| {
            Row::from_fn(|lane| {
                queries.get(lane).filter(|it| !it.without_edges).map_or(0.0, |it| degrees[it.protein])
            })
        };
        let own: Vec<Row> = degrees.iter().map(of_queries).collect();
        voters.vote(
            Kind::Networks,
            queries,
            confidence,
            evidence,
            #[inline(always)]
            |voter| {
                let mut distance = Row([4.0; WIDTH]);
                for (&own, degrees) in own.iter().zip(degrees) {
                    distance += squared(own - Row([degrees[voter]; WIDTH]));
                }
                squared(squared(distance.map(|distance| 4.0 / distance)))
            },
        );
        evidence.about.extend(own);
    }

    /// The direct neighbours: by their share of the protein's edges, by reliability, and channel by channel.
    fn vote_by_edges(&self, voters: &Voters, queries: &[Query], confidence: Row, evidence: &mut Evidence) {
        let (terms, channels) = (voters.members.rows(), self.topology.degrees.len());
        let [mut closest, mut reliable, mut best] = [(); 3].map(|()| evidence.zeros(terms));
        let mut by_channel: Vec<_> = (0..channels).map(|_| (evidence.zeros(terms), Row::ZERO)).collect();
        let mut totals = [Row::ZERO; 2];
        for (lane, query) in queries.iter().enumerate().take(WIDTH).filter(|(_, query)| !query.without_edges)
        {
            let labels = |voter| {
                Some(row_indices(&voters.labels, voter)).filter(|it| !it.is_empty() && !query.hides(voter))
            };
            let edges = row_entries(&self.composite, query.protein)
                .zip(row_parts(&self.reliabilities, query.protein).1);
            for ((voter, weight), &reliability) in edges {
                let Some(labels) = labels(voter) else { continue };
                let weights = [(weight * self.inverse_lengths[query.protein]).powi(2), reliability.powi(3)];
                (0..2).for_each(|at| totals[at].0[lane] += weights[at]);
                for term in labels.iter().map(|&term| term as usize) {
                    closest[term].0[lane] += weights[0];
                    reliable[term].0[lane] += weights[1];
                    best[term].0[lane] = mnet_learn::larger(best[term].0[lane], reliability);
                }
            }
            for (network, matrix) in self.networks.matrices().iter().enumerate() {
                let (sums, total) = &mut by_channel[channel(network)];
                for (voter, weight) in row_entries(matrix, query.protein) {
                    let Some(labels) = labels(voter) else { continue };
                    total.0[lane] += weight;
                    labels.iter().for_each(|&term| sums[term as usize].0[lane] += weight);
                }
            }
        }
        let vote = |(sums, total)| Vote::new(Kind::Networks, sums, total, confidence);
        evidence.votes.extend([(closest, totals[0]), (reliable, totals[1])].map(vote));
        evidence.maxima.push((Kind::Networks, best));
        evidence.channels.extend(by_channel.into_iter().map(vote));
    }
}

/// Takes the vote from each query's own protein and from those that it hides.
fn mute(queries: &[Query], weights: &mut [Row]) {
    for (lane, query) in queries.iter().enumerate() {
        weights[query.protein].0[lane] = 0.0;
        query.hidden.iter().for_each(|&hidden| weights[hidden as usize].0[lane] = 0.0);
    }
}

#[inline(always)]
fn squared(row: Row) -> Row {
    row * row
}
