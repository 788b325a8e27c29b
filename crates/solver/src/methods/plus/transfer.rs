//! The stage that carries labels across species. It learns by treating each reference as unlabelled in turn.

use std::sync::Arc;

use mnet_graph::Hit;
use mnet_learn::generator;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::evidence::{Evidence, Shape, TermFeatures};
use super::homology::{self, Homologues, similarity};
use super::stage::{Example, Lessons, Stage, favour_few_labels};
use crate::kernel::{Row, WIDTH};
use crate::learned::HeldOutAccuracy;

pub(super) const SHAPE: Shape = Shape {
    plain: homology::PLAIN,
    votes: homology::VOTES,
    maxima: homology::MAXIMA,
    channels: 0,
    about: homology::ABOUT,
};
const MOST_EXAMPLES: usize = 6000;
/// So many examples of each panel are described without their hits.
const WITHOUT_HITS: usize = 2;
/// One panel in so many is held out.
const HELD_OUT: usize = 12;

/// Some sequences of one reference, to be annotated from some of the others.
struct Scenario {
    sequences: Vec<usize>,
    sources: Vec<usize>,
    terms: Arc<TermFeatures>,
}

pub(super) fn fit(homologues: &Homologues, is_root: &[bool], seed: u64) -> (Stage, Option<HeldOutAccuracy>) {
    let references = homologues.references();
    let scenarios: Vec<Scenario> = references
        .par_iter()
        .flat_map_iter(|&held_out| scenarios(homologues, held_out, &references, seed))
        .collect();
    let mut panels: Vec<(&Scenario, &[usize])> =
        scenarios.iter().flat_map(|it| it.sequences.chunks(WIDTH).map(move |panel| (it, panel))).collect();
    panels.shuffle(&mut generator(seed, "transfer panels"));
    let example = |&sequence: &usize| Example { labels: homologues.labels(sequence as u32), weight: 1.0 };
    let mut examples: Vec<Vec<Example>> =
        panels.iter().map(|(_, panel)| panel.iter().map(example).collect()).collect();
    favour_few_labels(&mut examples);
    let trained = panels.len() - panels.len() / HELD_OUT;
    let gather = |at: usize, evidence: &mut Evidence| {
        let (scenario, sequences) = panels[at];
        let mut hits: Vec<Vec<Hit>> =
            sequences.iter().map(|&it| homologues.hits_in(it, &scenario.sources).collect()).collect();
        // Few of the examples lack hits, and many proteins of a distant species do.
        if at < trained {
            hits.iter_mut().take(WITHOUT_HITS).for_each(Vec::clear);
        }
        evidence.clear(&scenario.terms);
        homologues.gather(&hits, false, evidence);
    };
    let lessons = Lessons { panels: examples, trained, gather: &gather };
    let stage = Stage::fit(&lessons, SHAPE, seed);
    let accuracy = stage.accuracy(&lessons, is_root);
    (stage, accuracy)
}

/// Half of the reference's sequences are annotated from all the others, and half without its closest relative too,
/// since the species to come may have none. A lone reference is annotated from its own paralogues.
fn scenarios(homologues: &Homologues, held_out: usize, references: &[usize], seed: u64) -> Vec<Scenario> {
    let own = homologues.starts[held_out]..homologues.starts[held_out + 1];
    let mut searched: Vec<usize> = own.filter(|&sequence| homologues.was_searched(sequence)).collect();
    searched.shuffle(&mut generator(seed, &format!("reference {held_out}")));
    searched.truncate(MOST_EXAMPLES.div_ceil(references.len()));
    let others: Vec<usize> =
        references.iter().copied().filter(|&it| it != held_out || references.len() == 1).collect();
    let mut sources = vec![others.clone()];
    if others.len() > 2 {
        let mut closeness = vec![0.0; homologues.starts.len()];
        for best in searched.iter().filter_map(|&sequence| homologues.hits_in(sequence, &others).next()) {
            closeness[homologues.species(best.subject as usize)] += best.identity.powi(4);
        }
        let closest = mnet_learn::highest_first(closeness.into_iter().map(f64::from))[0];
        sources.push(others.into_iter().filter(|&reference| reference != closest).collect());
    }
    let count = sources.len();
    let scenario = |(at, sources): (usize, Vec<usize>)| {
        let own = searched.iter().copied().skip(at).step_by(count);
        Scenario {
            sequences: own.filter(|&sequence| !homologues.labels(sequence as u32).is_empty()).collect(),
            terms: term_features(homologues, &searched, &sources),
            sources,
        }
    };
    sources.into_iter().enumerate().map(scenario).collect()
}

fn term_features(homologues: &Homologues, sequences: &[usize], references: &[usize]) -> Arc<TermFeatures> {
    let (frequencies, plain) = homologues.species_profile(sequences, references);
    Arc::new(TermFeatures { frequencies, plain, coherences: Vec::new() })
}

/// Gathers this stage's evidence about the species' own proteins.
pub(super) struct Transfer {
    pub terms: Arc<TermFeatures>,
}

impl Transfer {
    /// The species is profiled on its first so many `proteins`, which leaves out any that were added to the model.
    pub fn new(homologues: &Homologues, proteins: usize) -> Self {
        let sequences: Vec<usize> = (0..proteins).map(|protein| homologues.sequence(protein)).collect();
        Self { terms: term_features(homologues, &sequences, &homologues.references()) }
    }

    /// Also gives the similarity of each protein's closest labelled homologue.
    pub fn gather(&self, homologues: &Homologues, proteins: &[u32], evidence: &mut Evidence) -> Row {
        let of = |&protein: &u32| homologues.labelled_hits(homologues.sequence(protein as usize)).collect();
        let hits: Vec<Vec<Hit>> = proteins.iter().map(of).collect();
        evidence.clear(&self.terms);
        homologues.gather(&hits, false, evidence);
        Row::from_fn(|lane| hits.get(lane).into_iter().flatten().map(similarity).fold(0.0, f32::max))
    }
}
