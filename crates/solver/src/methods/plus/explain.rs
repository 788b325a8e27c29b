//! One probability as a sum: the background, and each kind of evidence's Shapley value, shared among its voters.

use mnet_graph::sparse::row_indices;

use super::evidence::Kind;
use super::model::{Panel, Prepared};
use crate::kernel::Row;
use crate::learned::{Contribution, Source, Via};

/// Each subset of them is one lane of a panel.
const KINDS: [Kind; 4] = [Kind::Networks, Kind::OtherAspects, Kind::Homologues, Kind::NeighboursHomologues];
const SUBSETS: usize = 1 << KINDS.len();
/// Voters with a smaller part are pooled in one row for their kind, and a kind with less goes to the background.
const SMALLEST: f64 = 0.001;

pub(super) fn explain(prepared: &Prepared, protein: u32, term: usize) -> Vec<Contribution> {
    let mut panel = Panel::default();
    let (diffusion, mix) = prepared.gather(&[protein; SUBSETS], &mut panel);
    for (lane, (bit, &kind)) in
        (0..SUBSETS).flat_map(|lane| KINDS.iter().enumerate().map(move |it| (lane, it)))
    {
        if lane >> bit & 1 == 0 {
            panel.species.silence(kind, term, lane);
            panel.transfer.silence(kind, term, lane);
        }
    }
    let mut probabilities = prepared.probabilities(&mut panel, mix, SUBSETS);
    let values = probabilities[term].0.map(f64::from);
    prepared.lift_ancestors(&mut probabilities);
    let lifted = f64::from(probabilities[term].0[SUBSETS - 1]) - values[SUBSETS - 1];

    let (protein, mut parts, mut background) = (protein as usize, Vec::new(), values[0]);
    let part = |source, via, value: f32| Contribution {
        source: Some(source),
        via,
        value: value.into(),
        is_neighbour: false,
    };
    for (bit, kind) in KINDS.into_iter().enumerate() {
        let (voters, pooled): (Vec<Contribution>, _) = match kind {
            Kind::Networks => (members(prepared, protein, term, &diffusion.weights), Via::WiderNetwork),
            Kind::Homologues => {
                let hits = prepared.homologues.iter().flat_map(|homologues| {
                    let hits = homologues.labelled_hits(homologues.sequence(protein));
                    hits.filter(|hit| homologues.labels(hit.subject).contains(&(term as u32))).map(|hit| {
                        let source = homologues
                            .protein(hit.subject)
                            .map_or(Source::Reference(hit.subject), |own| Source::Protein(own as u32));
                        part(source, Via::Homology(Some(hit.identity)), hit.bits.powi(2))
                    })
                });
                (hits.collect(), Via::Homology(None))
            }
            Kind::OtherAspects => (Vec::new(), Via::OtherAspects),
            Kind::NeighboursHomologues => (Vec::new(), Via::NeighboursHomologues),
        };
        let (value, total) = (shapley(&values, bit), voters.iter().map(|voter| voter.value).sum::<f64>());
        // Members only ever speak for a term. Where a kind speaks against it, that is for lack of them.
        let shared =
            voters.into_iter().map(|voter| Contribution { value: value * voter.value / total, ..voter });
        let named: Vec<Contribution> = shared.filter(|voter| voter.value >= SMALLEST).collect();
        let rest = value - named.iter().map(|voter| voter.value).sum::<f64>();
        parts.extend(named);
        if rest.abs() >= SMALLEST {
            parts.push(Contribution { source: None, via: pooled, value: rest, is_neighbour: false });
        } else {
            background += rest;
        }
    }
    let last = [(Via::Background, background), (Via::Descendant, lifted)]
        .into_iter()
        .filter(|(_, value)| *value != 0.0);
    parts.extend(last.map(|(via, value)| Contribution { source: None, via, value, is_neighbour: false }));
    parts
}

/// The term's members, by the square of the `diffusion` that reaches them, since the nearest count most. What a
/// member gets over its own edge is split among the networks that have that edge.
fn members(prepared: &Prepared, protein: usize, term: usize, diffusion: &[Row]) -> Vec<Contribution> {
    let (species, mut parts) = (&prepared.species, Vec::new());
    for &member in row_indices(&species.voters.members, term) {
        let (source, reached) = (Some(Source::Protein(member)), diffusion[member as usize].0[0]);
        let direct =
            species.neighbourhood.composite.get(protein, member as usize).map_or(0.0, |&weight| weight);
        let mut add = |via, weight: f32| {
            let (value, is_neighbour) = ((weight * reached).into(), via != Via::WiderNetwork);
            parts.push(Contribution { source, via, value, is_neighbour });
        };
        let matrices = prepared.problem.networks.matrices().iter().enumerate();
        let edges =
            matrices.filter_map(|(network, matrix)| Some((network, *matrix.get(protein, member as usize)?)));
        let total: f32 = edges.clone().map(|(_, weight)| weight).sum();
        edges.for_each(|(network, weight)| add(Via::Network(network), direct * weight / total));
        add(Via::WiderNetwork, reached - direct);
    }
    parts
}

/// The mean gain from adding one kind, over all orders of adding them. `values` has one for each subset.
fn shapley(values: &[f64], bit: usize) -> f64 {
    let factorial = |n: usize| (1..=n).product::<usize>() as f64;
    let gain = |subset: usize| {
        let size = subset.count_ones() as usize;
        let orders = factorial(size) * factorial(KINDS.len() - 1 - size) / factorial(KINDS.len());
        orders * (values[subset | 1 << bit] - values[subset])
    };
    (0..SUBSETS).filter(|subset| subset >> bit & 1 == 0).map(gain).sum()
}
