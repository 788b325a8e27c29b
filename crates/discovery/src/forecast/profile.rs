//! What the default ranker works out once for a graph.

use std::sync::Arc;

use mnet_learn::vectorised;
use rayon::prelude::*;

use super::spectrum::{self, Topics};
use crate::Graph;
use crate::lists::Lists;

/// The number of [`Profile::traits`].
pub(super) const TRAITS: usize = 13;

pub(crate) struct Profile {
    pub(super) graph: Arc<Graph>,
    /// For each entry, its positive pointwise mutual information, discounted if it rests on few units.
    pub(super) affinity: Vec<f32>,
    /// For each concept, 1 over the length of its row of affinities.
    pub(super) inverse_length: Vec<f32>,
    /// For each concept.
    pub(super) topics: Vec<Topics>,
    /// What speaks for each concept whatever the question; the tables of features name them.
    pub(super) traits: Vec<[f32; TRAITS]>,
    /// Each document's concepts.
    pub(super) documents: Lists,
    /// For each document, a weight that halves with each year of its age.
    pub(super) freshness: Vec<f32>,
    /// For each concept, the logarithm of the documents there are for each that holds it.
    pub(super) rarity: Vec<f32>,
}

/// Of the documents that hold a concept.
#[derive(Clone, Copy, Default)]
struct Presence {
    count: f32,
    /// With weights that halve in one year, and in four.
    recent: [f32; 2],
    /// Each counted as 1 over its concepts, so that a large screen says little.
    focused: f32,
    age: f32,
}

impl Profile {
    pub fn new(graph: &Arc<Graph>) -> Self {
        let units = |concept: u32| graph.units[concept as usize] as f32;
        let affinity = graph.map_entries(|from, to, tally| {
            let both = tally.units as f32;
            (both * graph.era.units as f32 / (units(from) * units(to))).ln().max(0.0) * both / (both + 1.0)
        });
        let concepts = || (0..graph.size()).into_par_iter();
        let length =
            |concept| graph.row(concept, &affinity).map(|(_, value)| value * value).sum::<f32>().sqrt();
        let lengths: Vec<f32> = concepts().map(length).collect();
        let inverse_length: Vec<f32> = lengths.iter().map(|length| (length + 1e-6).recip()).collect();
        let (topics, (documents, freshness, presence)) =
            rayon::join(|| spectrum::topics(graph, &affinity, &inverse_length), || documents(graph));

        let log_degrees: Vec<f32> =
            concepts().map(|concept| (graph.degree(concept).max(1) as f32).ln()).collect();
        let traits = |concept: u32| {
            let (at, degree) = (concept as usize, graph.degree(concept) as f32);
            let (own, around) =
                (presence[at], graph.neighbours.get(concept).iter().map(|&it| log_degrees[it as usize]));
            let total: f32 = graph.row(concept, &affinity).map(|(_, value)| value).sum();
            let agreement =
                |(other, value): (u32, &f32)| value * topics[at].cosines(&topics[other as usize])[2];
            // Time enters as shares. These are constant in a graph of one year, which then teaches nothing false.
            [
                units(concept).ln_1p(),
                units(concept).ln_1p().powi(2) / 10.0,
                degree.ln_1p(),
                (own.count / units(concept)).ln(),
                ((0.5 + own.recent[0]) / (0.5 + own.count)).ln(),
                ((0.5 + own.recent[1]) / (0.5 + own.count)).ln(),
                (0.01 + own.focused).ln(),
                ((1.0 + graph.new_links[at] as f32) / (1.0 + degree)).ln(),
                (2.0 + own.age).ln(),
                around.sum::<f32>() / degree.max(1.0),
                lengths[at].ln_1p(),
                (0.1 + total / degree.max(1.0)).ln(),
                vectorised!(graph.row(concept, &affinity).map(agreement).sum::<f32>()) / (total + 1e-6),
            ]
        };
        let traits = concepts().map(traits).collect();
        let rarity =
            presence.iter().map(|own| ((1.0 + documents.len() as f32) / (1.0 + own.count)).ln()).collect();
        Self { graph: graph.clone(), affinity, inverse_length, topics, traits, documents, freshness, rarity }
    }

    /// The cosine of two concepts' topics.
    #[inline(always)]
    pub(super) fn likeness(&self, a: u32, b: u32) -> f32 {
        self.topics[a as usize].cosines(&self.topics[b as usize])[2]
    }
}

fn documents(graph: &Graph) -> (Lists, Vec<f32>, Vec<Presence>) {
    let corpus = graph.corpus();
    let (mut documents, mut freshness) = (Lists::default(), Vec::new());
    let (mut presence, mut concepts, mut next) =
        (vec![Presence::default(); graph.size() as usize], Vec::new(), 0);
    for era in corpus.eras.iter().take_while(|era| era.year <= graph.era.year) {
        let age = f32::from(graph.era.year - era.year);
        // The floor keeps subnormal numbers out.
        let recent = [1.0, 4.0].map(|half_life: f32| 0.5f32.powf((age / half_life).min(20.0)));
        for units in corpus.document_of[next as usize..era.units as usize].chunk_by(u32::eq) {
            concepts.clear();
            (next..).take(units.len()).for_each(|unit| concepts.extend_from_slice(corpus.units.get(unit)));
            next += units.len() as u32;
            concepts.sort_unstable();
            concepts.dedup();
            for &concept in &concepts {
                let own = &mut presence[concept as usize];
                own.count += 1.0;
                own.recent = [own.recent[0] + recent[0], own.recent[1] + recent[1]];
                own.focused += (concepts.len() as f32).recip();
                own.age = own.age.max(age);
            }
            documents.push(&concepts);
            freshness.push(recent[0]);
        }
    }
    (documents, freshness, presence)
}
