//! The evidence that ties each gene to a list: its edges to listed genes, and the neighbours that it shares with them.
//!
//! Longer paths rank no better. With two steps, the evidence splits exactly among the listed genes, and a listed
//! gene's own part can be left out of its evidence.

use mnet_learn::TopK;
use rayon::prelude::*;

use super::networks::{DAMPING, ListNetworks, Rows, damped_degrees};
use super::weights::Mark;
use crate::error::Error;
use crate::weights::Weights;

/// What paths of two edges count, against direct edges.
const SECOND_STEP: f32 = 3.0;
/// A gene's evidence is divided by its degree to this power.
const HUB_DISCOUNT: f32 = 0.4;

/// What was learned for one list.
#[derive(Clone, Debug)]
pub struct ListRanking {
    /// Equal, and marked as a fallback, if no network joins listed genes more than it joins others.
    pub weights: Weights,
    /// For each gene, from the other genes of the query, as a multiple of the mean that the list gives. It is
    /// exactly 0 more than two edges away from them.
    pub evidence: Vec<f32>,
    composite: Rows,
    /// What a path counts for passing through each gene.
    passages: Vec<f32>,
    /// For each gene, what each of its marked neighbours sends it, in their order.
    direct: Rows,
}

/// A listed gene that gives evidence to another gene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Supporter {
    pub gene: u32,
    /// Of what all listed genes give.
    pub share: f32,
    /// If the two have no edge, the shared neighbour that carries most.
    pub via: Option<u32>,
}

impl ListNetworks {
    /// # Panics
    /// If a gene is not among the networks' proteins. No gene may be named twice.
    pub fn rank(&self, listed: &[u32], negatives: &[u32]) -> Result<ListRanking, Error> {
        // A few negatives must not vanish beside a long list, and together they must not outweigh it.
        let balance = listed.len() as f32 / negatives.len() as f32;
        let negative = -balance.min(balance.sqrt());
        let marks =
            listed.iter().map(|&gene| (gene, 1.0)).chain(negatives.iter().map(|&gene| (gene, negative)));
        let mut marks: Vec<Mark> = marks.collect();
        marks.sort_unstable_by_key(|mark| mark.0);
        let votes = self.votes(&marks);
        let weights = self.weights(&marks, &votes)?;
        let composite = self.composite(&weights.values);
        let degrees = damped_degrees(&composite, DAMPING);
        let passages: Vec<f32> = degrees.iter().map(|degree| SECOND_STEP / degree).collect();

        let spread = |marks: &[Mark]| {
            let (mut sent, mut direct) = (vec![0.0; self.genes], vec![Vec::new(); self.genes]);
            for &(gene, label) in marks {
                let own = label / degrees[gene as usize].sqrt();
                sent[gene as usize] = own;
                composite[gene as usize]
                    .iter()
                    .for_each(|&(to, weight)| direct[to as usize].push((gene, weight * own)));
            }
            let received: Vec<f32> =
                direct.iter().map(|parts| parts.iter().map(|part| part.1).sum()).collect();
            let evidence = |gene: usize| {
                let passed = |&(via, weight): &(u32, f32)| {
                    weight * passages[via as usize] * (received[via as usize] - weight * sent[gene])
                };
                let paths = received[gene] + composite[gene].iter().map(passed).sum::<f32>();
                paths * agreement(&votes[gene], &weights.values) / degrees[gene].powf(HUB_DISCOUNT)
            };
            ((0..self.genes).into_par_iter().map(evidence).collect::<Vec<f32>>(), direct)
        };
        let (mut evidence, direct) = spread(&marks);
        let mean_of =
            |evidence: &[f32]| evidence.iter().map(|&it| f64::from(it)).sum::<f64>() / self.genes as f64;
        // The list alone sets the scale, or lowering some genes would raise the rest.
        marks.retain(|mark| mark.1 > 0.0);
        let mean = if negatives.is_empty() { mean_of(&evidence) } else { mean_of(&spread(&marks).0) };
        // Adding zero turns -0 into 0, so that the two tie.
        evidence.iter_mut().for_each(|it| *it = (f64::from(*it) / mean.max(f64::MIN_POSITIVE)) as f32 + 0.0);
        Ok(ListRanking { weights, evidence, composite, passages, direct })
    }
}

/// The root of the effective number of networks that vote for a gene. Networks err apart, so agreement is evidence.
fn agreement(votes: &[(usize, f32)], weights: &[f64]) -> f32 {
    let votes = votes.iter().map(|&(network, vote)| weights[network] as f32 * vote.max(0.0));
    let (roots, sum) = votes.fold((0.0, 0.0), |(roots, sum), vote| (roots + vote.sqrt(), sum + vote));
    if sum > 0.0 { roots / sum.sqrt() } else { 1.0 }
}

impl ListRanking {
    /// For each gene, the `most` listed genes that give it most evidence, best first.
    pub fn supporters(&self, most: usize) -> Vec<Vec<Supporter>> {
        let genes = self.composite.len();
        let of = |(parts, givers): &mut (Vec<f32>, Vec<u32>), gene: usize| {
            mnet_interrupt::checkpoint();
            let steps = self.composite[gene].iter().map(|&(via, it)| (via, it * self.passages[via as usize]));
            for (via, factor) in steps.chain([(gene as u32, 1.0)]) {
                for &(giver, sent) in &self.direct[via as usize] {
                    if factor * sent > 0.0 && giver as usize != gene {
                        givers.extend((parts[giver as usize] == 0.0).then_some(giver));
                        parts[giver as usize] += factor * sent;
                    }
                }
            }
            let (mut best, mut total) = (TopK::new(most), 0.0);
            for giver in givers.drain(..) {
                let part = std::mem::take(&mut parts[giver as usize]);
                best.offer(giver, part);
                total += part;
            }
            let supporter = |(giver, part)| Supporter { gene: giver, share: part / total, via: None };
            let mut supporters: Vec<Supporter> = best.ranked().into_iter().map(supporter).collect();
            self.find_shared_neighbours(gene, &mut supporters);
            supporters
        };
        (0..genes).into_par_iter().map_init(|| (vec![0.0; genes], Vec::new()), of).collect()
    }

    fn find_shared_neighbours(&self, gene: usize, supporters: &mut [Supporter]) {
        let sent = |from: u32, to: usize| {
            let own = &self.direct[to];
            own.binary_search_by_key(&from, |part| part.0).ok().map(|at| own[at].1)
        };
        for supporter in supporters.iter_mut().filter(|it| sent(it.gene, gene).is_none()) {
            let carried = self.composite[gene].iter().filter_map(|&(via, weight)| {
                Some((via, weight * self.passages[via as usize] * sent(supporter.gene, via as usize)?))
            });
            supporter.via = carried.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::{DMatrix, DVector};
    use rand::RngExt;

    use super::*;
    use crate::testing::{assert_close, dense, network};

    #[test]
    fn matches_a_dense_regression_and_walk() {
        let mut random = mnet_learn::generator(1, "test");
        let networks = [0.3, 0.4, 0.5].map(|inside| {
            let pairs = (0..60).flat_map(|i| (i + 1..60).map(move |j| (i, j)));
            let drawn =
                pairs.map(|(i, j)| (i, j, random.random::<f32>() / if j < 20 { inside } else { 0.05 }));
            network(62, drawn.filter(|edge| edge.2 < 1.0).collect::<Vec<_>>())
        });
        let networks = ListNetworks::new(&networks);
        let matrices: Vec<DMatrix<f64>> = networks.matrices.iter().map(dense).collect();
        let listed: Vec<u32> = (5..20).collect();
        for (negatives, negative) in [(0..0, 0.0), (0..3, -5f64.sqrt()), (30..60, -0.5)] {
            let label =
                |gene| f64::from(listed.contains(&gene)) + negative * f64::from(negatives.contains(&gene));
            let b = DVector::from_fn(62, |gene, _| label(gene as u32));
            let votes = DMatrix::from_columns(&matrices.iter().map(|it| it * &b).collect::<Vec<_>>());
            let centred = DMatrix::from_fn(62, 3, |gene, m| votes[(gene, m)] - votes.column(m).mean());
            let gram = centred.tr_mul(&centred);
            let fit = (&gram + DMatrix::identity(3, 3) * 0.01 * gram.trace())
                .lu()
                .solve(&centred.tr_mul(&b))
                .unwrap();
            assert!(fit.min() > 0.0, "this example is meant to drop no network");
            let weights = (0.7 * &fit / fit.sum()).add_scalar(0.1);
            let found = networks.rank(&listed, &negatives.clone().collect::<Vec<_>>()).unwrap();
            assert_close(&found.weights.values, weights.as_slice(), 1e-5);

            let w: DMatrix<f64> =
                matrices.iter().zip(&weights).map(|(matrix, &weight)| matrix * weight).sum();
            let degrees = w.column_sum().add_scalar(0.5 * w.sum() / 60.0);
            let power = |power: f64| DMatrix::from_diagonal(&degrees.map(|it| it.powf(power)));
            let mut paths = power(-0.4) * (&w + 3.0 * &w * power(-1.0) * &w) * power(-0.5);
            paths.fill_diagonal(0.0);
            let agreement = DVector::from_fn(62, |gene, _| {
                let own = votes.row(gene).transpose().component_mul(&weights).map(|vote| vote.max(0.0));
                (own.map(f64::sqrt).sum() / own.sum().sqrt()).max(1.0)
            });
            let expected = (&paths * &b).component_mul(&agreement);
            let scale = (&paths * b.map(|label| label.max(0.0))).component_mul(&agreement).mean();
            let evidence: Vec<f64> = found.evidence.iter().map(|&it| it.into()).collect();
            assert_close(&evidence, (expected / scale).as_slice(), 1e-4);
            assert_eq!(found.evidence[61], 0.0);

            for (gene, supporters) in found.supporters(15).into_iter().enumerate() {
                let total = paths.row(gene).columns(5, 15).sum();
                assert_eq!(
                    supporters.len(),
                    paths.row(gene).columns(5, 15).iter().filter(|&&it| it > 0.0).count()
                );
                for Supporter { gene: giver, share, via } in supporters {
                    let giver = giver as usize;
                    assert!((f64::from(share) - paths[(gene, giver)] / total).abs() < 1e-5);
                    let carried = w.column(gene).component_mul(&w.column(giver)).component_div(&degrees);
                    assert_eq!(via, (w[(gene, giver)] == 0.0).then_some(carried.imax() as u32));
                }
            }
        }
    }

    #[test]
    fn only_an_edge_within_the_list_earns_weight() {
        let networks =
            ListNetworks::new(&[network(9, [(0, 1, 1.0), (2, 3, 1.0)]), network(9, [(5, 6, 1.0)])]);
        let weights = |listed: &[u32]| networks.rank(listed, &[5, 6]).unwrap().weights;
        assert!(weights(&[0, 1]).values[0] > 0.7);
        for unconnected in [&[0][..], &[0, 2], &[8]] {
            assert!(weights(unconnected).fell_back);
            assert_eq!(weights(unconnected).values, [0.5, 0.5]);
        }
    }
}
