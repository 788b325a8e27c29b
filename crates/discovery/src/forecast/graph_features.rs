//! What the features need that is worked out once for a graph.

use std::sync::Arc;

use mnet_learn::vectorised;
use ndarray::Array2;
use rayon::prelude::*;

use super::embedding::{Svd, SvdVector, ppmi};
use crate::graph::Graph;
use crate::lists::Lists;

/// The features of a candidate that hold whatever the question. Most are logarithms.
pub(super) const CONCEPT_FEATURES: [&str; 13] = [
    "units",
    "units-squared",
    "degree",
    "documents-per-unit",
    "share-of-last-year",
    "share-of-last-four-years",
    "small-documents",
    "share-of-new-links",
    "age",
    "neighbour-degree",
    "ppmi-length",
    "mean-ppmi",
    "neighbour-svd-cosine",
];

pub(super) struct GraphFeatures {
    pub graph: Arc<Graph>,
    /// For each entry.
    pub ppmi: Vec<f32>,
    /// For each concept, 1 over the length of its row of PPMI.
    pub inverse_length: Vec<f32>,
    pub svd: Vec<SvdVector>,
    /// Concepts by dimensions.
    contexts: Array2<f32>,
    pub of_concepts: Vec<[f32; CONCEPT_FEATURES.len()]>,
    /// Each document's concepts.
    pub documents: Lists,
    /// For each document, a weight that halves with each year of its age.
    pub recency: Vec<f32>,
    /// For each concept, its inverse document frequency.
    pub idf: Vec<f32>,
}

/// Of the documents that hold a concept.
#[derive(Clone, Copy, Default)]
struct DocumentCounts {
    count: f32,
    /// With weights that halve in one year, and in four.
    recent: [f32; 2],
    /// Each counted as 1 over its concepts, so that a large screen says little.
    small: f32,
    age: f32,
}

impl GraphFeatures {
    pub fn new(graph: &Arc<Graph>, decomposition: &Svd) -> Self {
        let ((ppmi, lengths), (documents, recency, counts)) =
            rayon::join(|| ppmi(graph), || documents(graph));
        let svd: Vec<SvdVector> = decomposition.vectors.rows().into_iter().map(SvdVector::new).collect();
        let (concepts, units) = (|| (0..graph.size()).into_par_iter(), |concept| graph.popularity(concept));
        let log_degrees: Vec<f32> =
            concepts().map(|concept| (graph.degree(concept).max(1) as f32).ln()).collect();
        let of_concept = |concept: u32| {
            let (at, degree) = (concept as usize, graph.degree(concept) as f32);
            let (own, around) =
                (counts[at], graph.neighbours.get(concept).iter().map(|&it| log_degrees[it as usize]));
            let total: f32 = graph.row(concept, &ppmi).map(|(_, value)| value).sum();
            let agreement = |(other, value): (u32, &f32)| value * svd[at].cosines(&svd[other as usize])[2];
            // Recency enters as shares, which are constant in a graph of one year and so keep their fixed weights.
            [
                units(concept).ln_1p(),
                units(concept).ln_1p().powi(2) / 10.0,
                degree.ln_1p(),
                (own.count / units(concept)).ln(),
                ((0.5 + own.recent[0]) / (0.5 + own.count)).ln(),
                ((0.5 + own.recent[1]) / (0.5 + own.count)).ln(),
                (0.01 + own.small).ln(),
                ((1.0 + graph.new_links[at] as f32) / (1.0 + degree)).ln(),
                (2.0 + own.age).ln(),
                around.sum::<f32>() / degree.max(1.0),
                lengths[at].ln_1p(),
                (0.1 + total / degree.max(1.0)).ln(),
                vectorised!(graph.row(concept, &ppmi).map(agreement).sum::<f32>()) / (total + 1e-6),
            ]
        };
        let idf: Vec<f32> =
            counts.iter().map(|own| ((1.0 + documents.len() as f32) / (1.0 + own.count)).ln()).collect();
        let (of_concepts, contexts) =
            rayon::join(|| concepts().map(of_concept).collect(), || decomposition.contexts(&documents, &idf));
        let inverse_length = lengths.iter().map(|length| (length + 1e-6).recip()).collect();
        Self {
            graph: graph.clone(),
            ppmi,
            inverse_length,
            svd,
            contexts,
            of_concepts,
            documents,
            recency,
            idf,
        }
    }

    /// How alike the documents of two concepts are.
    pub fn context_cosine(&self, a: u32, b: u32) -> f32 {
        self.contexts.row(a as usize).dot(&self.contexts.row(b as usize))
    }
}

fn documents(graph: &Graph) -> (Lists, Vec<f32>, Vec<DocumentCounts>) {
    let corpus = graph.corpus();
    let (mut documents, mut recency) = (Lists::default(), Vec::new());
    let (mut counts, mut concepts, mut next) =
        (vec![DocumentCounts::default(); graph.size() as usize], Vec::new(), 0);
    for snapshot in corpus.snapshots.iter().take_while(|snapshot| snapshot.year <= graph.snapshot.year) {
        let age = f32::from(graph.snapshot.year - snapshot.year);
        // The floor keeps subnormal numbers out.
        let recent = [1.0, 4.0].map(|half_life: f32| 0.5f32.powf((age / half_life).min(20.0)));
        for units in corpus.document_of[next as usize..snapshot.units as usize].chunk_by(u32::eq) {
            concepts.clear();
            (next..).take(units.len()).for_each(|unit| concepts.extend_from_slice(corpus.units.get(unit)));
            next += units.len() as u32;
            concepts.sort_unstable();
            concepts.dedup();
            for &concept in &concepts {
                let own = &mut counts[concept as usize];
                own.count += 1.0;
                own.recent = [own.recent[0] + recent[0], own.recent[1] + recent[1]];
                own.small += (concepts.len() as f32).recip();
                own.age = own.age.max(age);
            }
            documents.push(&concepts);
            recency.push(recent[0]);
        }
    }
    (documents, recency, counts)
}
