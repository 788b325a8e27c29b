//! The stage that learns from the species' own labels: its evidence, and its examples.

use std::sync::Arc;

use mnet_graph::sparse::{from_rows, row_indices};
use mnet_graph::{Hit, Sparse};
use mnet_learn::{Generator, generator, vectorised};
use mnet_store::{Arrays, Invalid};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::edges;
use super::evidence::{Evidence, Kind, Shape, TermFeatures, Vote};
use super::homology::{self, Homologues};
use super::neighbourhood::{self, Diffusion, Neighbourhood, Query, Voters};
use super::other_aspects::OtherAspects;
use super::stage::{Example, FEWEST_PROTEINS, Lessons, Stage, favour_few_labels};
use super::term_profiles::{GROUPS, profiles};
use super::topology::{Topology, channel_count};
use crate::kernel::{Row, WIDTH};
use crate::learned::HeldOutAccuracy;
use crate::networks::Networks;
use crate::problem::{AspectProblem, Targets};
use crate::weights::Weights;

/// More example proteins than this teach the classifier little, though all remain as voters.
const MOST_EXAMPLES: usize = 6400;
/// A tenth of the labelled proteins is held out to measure the accuracy, up to this many.
const MOST_HELD_OUT: usize = 320;

// A labelled protein is unlike an unstudied one in several ways, and the examples are altered to make up for them.
/// It was often annotated together with relatives, from one paper. For this share of the examples, neighbours and
/// homologues whose labels have more than this cosine with its own get no vote.
const WITHOUT_CO_ANNOTATED: f64 = 0.5;
const CO_ANNOTATED: f32 = 0.8;
/// Its labels in the other aspects often come from the same paper too. These shares of the examples get none, and
/// another protein's.
const WITHOUT_OTHER_LABELS: f64 = 0.3;
const WITH_WRONG_OTHER_LABELS: f64 = 0.3;
/// A new sequence is in no network.
const WITHOUT_EDGES: f64 = 0.1;

/// The evidence that a species stage reads beside the networks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Uses {
    pub other_aspects: bool,
    pub homologues: bool,
}

/// What is learned.
#[derive(Debug)]
pub(super) struct SpeciesModel {
    pub uses: Uses,
    pub stage: Stage,
    pub weights: Weights,
    reliabilities: Vec<f32>,
    /// Of all the training proteins.
    profile: Vec<Vec<f32>>,
}

/// What the evidence is gathered from.
pub(super) struct Species<'a> {
    pub voters: Voters,
    pub neighbourhood: Neighbourhood<'a>,
    pub other_aspects: Option<OtherAspects>,
    /// Terms by proteins, the share of each among a protein's hits in the references, and which proteins have hits.
    transferred: Option<(Sparse, Vec<u32>)>,
    /// The columns that the hits give the terms.
    homology_columns: Vec<Vec<f32>>,
    terms: Arc<TermFeatures>,
}

/// All that one aspect's evidence can come from.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a, 'b> {
    pub problem: &'a AspectProblem,
    pub others: &'b [&'a AspectProblem],
    pub homologues: Option<&'b Homologues<'a>>,
    /// How many proteins the model was trained with. Any later ones are new sequences.
    pub proteins: usize,
}

impl Uses {
    fn shape(self, networks: usize) -> Shape {
        let (channels, homologues) = (channel_count(networks), usize::from(self.homologues));
        Shape {
            plain: 1 + homologues * homology::PLAIN,
            votes: neighbourhood::VOTES
                + usize::from(self.other_aspects)
                + homologues * (homology::VOTES + 1),
            maxima: neighbourhood::MAXIMA + homologues * homology::MAXIMA,
            channels,
            about: neighbourhood::ABOUT + channels + homologues * homology::ABOUT,
        }
    }
}

impl SpeciesModel {
    /// Learns from `labels`, which need not be the problem's own.
    pub fn fit(
        sources: Sources,
        labels: Sparse,
        uses: Uses,
        targets: Targets,
        seed: u64,
    ) -> (Self, Option<HeldOutAccuracy>) {
        let (networks, voters) = (&*sources.problem.networks, Voters::new(labels));
        let mut shuffled = voters.proteins.clone();
        shuffled.shuffle(&mut generator(seed, "example proteins"));
        let is_measured = targets == Targets::Unstudied && shuffled.len() * 9 / 10 >= FEWEST_PROTEINS;
        let (held_out, trained) =
            shuffled.split_at(if is_measured { (shuffled.len() / 10).min(MOST_HELD_OUT) } else { 0 });
        let (mut groups, mut is_held_out) =
            (vec![None; networks.proteins()], vec![false; networks.proteins()]);
        shuffled
            .iter()
            .enumerate()
            .for_each(|(at, &protein)| groups[protein as usize] = Some((at % GROUPS) as u8));
        held_out.iter().for_each(|&protein| is_held_out[protein as usize] = true);

        let (reliabilities, weights) = edges::learn(networks, &voters.labels, &is_held_out, seed);
        let species = Species::without_terms(sources, voters, uses, &reliabilities);
        let mut profiles =
            profiles(networks, &species.neighbourhood.composite, &species.voters.members, &groups);
        let profile = std::mem::take(&mut profiles[GROUPS]);
        let terms: Vec<_> = profiles[..GROUPS].iter().map(|profile| species.term_features(profile)).collect();

        // A panel's proteins are of one group, so that they share the terms' features.
        let panels = |proteins: &[u32]| {
            let of = |group| {
                proteins
                    .iter()
                    .copied()
                    .filter(|&it| groups[it as usize] == Some(group as u8))
                    .collect::<Vec<_>>()
            };
            let cut =
                |group| of(group).chunks(WIDTH).map(|panel| (group, panel.to_vec())).collect::<Vec<_>>();
            (0..GROUPS).flat_map(cut).collect::<Vec<_>>()
        };
        let mut all = panels(&trained[..trained.len().min(MOST_EXAMPLES)]);
        let trained = all.len();
        all.extend(panels(held_out));
        let example = |&protein: &u32| Example {
            labels: row_indices(&species.voters.labels, protein as usize),
            weight: 1.0,
        };
        let mut examples: Vec<Vec<Example>> =
            all.iter().map(|(_, panel)| panel.iter().map(example).collect()).collect();
        if targets == Targets::Unstudied {
            favour_few_labels(&mut examples);
        }
        let homologues = sources.homologues.filter(|_| uses.homologues);
        let gather = |at: usize, evidence: &mut Evidence| {
            let ((group, proteins), mut random) = (&all[at], generator(seed, &format!("panel {at}")));
            let mut queries = queries(proteins, sources.homologues);
            if at < trained && targets == Targets::Unstudied {
                queries.iter_mut().for_each(|query| species.make_unstudied(query, homologues, &mut random));
            }
            evidence.clear(&terms[*group]);
            let diffusion = species.add_evidence(&queries, homologues, evidence);
            evidence.recycle([diffusion.weights]);
        };
        let lessons = Lessons { panels: examples, trained, gather: &gather };
        let stage = Stage::fit(&lessons, uses.shape(networks.count()), seed);
        let accuracy = stage.accuracy(&lessons, &sources.problem.roots());
        (Self { uses, stage, weights, reliabilities, profile }, accuracy)
    }

    pub fn to_arrays(&self) -> Arrays {
        let mut arrays = self.stage.to_arrays();
        arrays.put("uses", &[self.uses.other_aspects, self.uses.homologues]);
        arrays.put("shares", &self.weights.values);
        arrays.put("fell-back", &[self.weights.fell_back]);
        arrays.put("reliabilities", &self.reliabilities);
        arrays.put("profile", &self.profile.concat());
        arrays
    }

    pub fn from_arrays(arrays: &mut Arrays, networks: usize, terms: usize) -> Result<Self, Invalid> {
        let uses: Vec<bool> = arrays.take_exactly("uses", 2)?;
        let uses = Uses { other_aspects: uses[0], homologues: uses[1] };
        let values =
            if networks == 0 { Vec::new() } else { crate::weights::take_shares(arrays, "shares", networks)? };
        let weights = Weights { values, fell_back: arrays.take_one("fell-back")?, ..Weights::default() };
        let reliabilities: Vec<f32> = arrays.take("reliabilities")?;
        let profile: Vec<f32> = arrays.take_exactly("profile", (2 + channel_count(networks)) * terms)?;
        let are_shares = reliabilities.iter().chain(&profile).all(|value| (0.0..=1.0).contains(value));
        let are_frequencies = profile[..terms].iter().all(|&frequency| frequency > 1e-12 && frequency < 1.0);
        Invalid::unless(are_shares && are_frequencies, "a share is not between 0 and 1")?;
        let (stage, profile) =
            (Stage::from_arrays(arrays, uses.shape(networks))?, profile.chunks(terms.max(1)));
        Ok(Self { uses, stage, weights, reliabilities, profile: profile.map(Vec::from).collect() })
    }

    /// Whether there is a reliability for each edge of the `networks`, which is costly to tell before they are joined.
    pub fn fits(&self, networks: &Networks) -> bool {
        Topology::of(networks).composite.nnz() == 2 * self.reliabilities.len()
    }
}

impl<'a> Species<'a> {
    /// For scoring with a `model` that was fitted to these `labels`.
    pub fn new(sources: Sources<'a, '_>, labels: Sparse, model: &SpeciesModel) -> Self {
        let species = Self::without_terms(sources, Voters::new(labels), model.uses, &model.reliabilities);
        Self { terms: species.term_features(&model.profile), ..species }
    }

    fn without_terms(sources: Sources<'a, '_>, voters: Voters, uses: Uses, reliabilities: &[f32]) -> Self {
        let networks = &*sources.problem.networks;
        let from_references = |homologues: &Homologues| {
            let sequences: Vec<usize> =
                (0..sources.proteins).map(|protein| homologues.sequence(protein)).collect();
            let (references, terms) = (homologues.references(), voters.labels.cols());
            let shares = homologues.transferred(sequences.iter().copied(), &references);
            let rows = (0..networks.proteins()).map(|protein| {
                (protein < shares.rows())
                    .then(|| mnet_graph::sparse::row_entries(&shares, protein))
                    .into_iter()
                    .flatten()
            });
            let shares = from_rows(terms, rows);
            let transferred = (shares.transpose_view().to_csr(), mnet_graph::sparse::filled_rows(&shares));
            (transferred, homologues.species_profile(&sequences, &references).1)
        };
        let (neighbourhood, from_references) = rayon::join(
            || Neighbourhood::new(networks, reliabilities, &voters),
            || sources.homologues.filter(|_| uses.homologues).map(from_references),
        );
        let (transferred, homology_columns) = from_references.unzip();
        let other_aspects =
            uses.other_aspects.then(|| OtherAspects::new(sources.others, networks.proteins()));
        let homology_columns = homology_columns.unwrap_or_default();
        Self { voters, neighbourhood, other_aspects, transferred, homology_columns, terms: Arc::default() }
    }

    fn term_features(&self, profile: &[Vec<f32>]) -> Arc<TermFeatures> {
        let coherence = profile[1].iter().map(|coherence| coherence.sqrt()).collect();
        let plain = [coherence].into_iter().chain(self.homology_columns.clone()).collect();
        Arc::new(TermFeatures { frequencies: profile[0].clone(), plain, coherences: profile[2..].into() })
    }

    /// Sets `evidence` to that about a panel of `proteins`.
    pub fn gather(
        &self,
        proteins: &[u32],
        homologues: Option<&Homologues>,
        evidence: &mut Evidence,
    ) -> Diffusion {
        evidence.clear(&self.terms);
        let voting = homologues.filter(|_| self.transferred.is_some());
        self.add_evidence(&queries(proteins, homologues), voting, evidence)
    }

    fn add_evidence(
        &self,
        queries: &[Query],
        homologues: Option<&Homologues>,
        evidence: &mut Evidence,
    ) -> Diffusion {
        let diffusion = self.neighbourhood.gather(&self.voters, queries, evidence);
        if let Some(other_aspects) = &self.other_aspects {
            other_aspects.gather(&self.voters, queries, evidence);
        }
        if let Some((homologues, (transferred, with_hits))) = homologues.zip(self.transferred.as_ref()) {
            let hits = |query: &Query| {
                let is_hidden =
                    |hit: &Hit| homologues.protein(hit.subject).is_some_and(|other| query.hides(other));
                homologues
                    .labelled_hits(homologues.sequence(query.protein))
                    .filter(|hit| !is_hidden(hit))
                    .collect()
            };
            homologues.gather(&queries.iter().map(hits).collect::<Vec<_>>(), true, evidence);
            let total = vectorised!(
                with_hits.iter().fold(Row::ZERO, |sum, &it| sum + diffusion.weights[it as usize])
            );
            let sums = evidence.product(transferred, &diffusion.weights, |sum| sum);
            let confidence = total.map(|total| total / (total + 0.03));
            evidence.votes.push(Vote::new(Kind::NeighboursHomologues, sums, total, confidence));
        }
        diffusion
    }

    /// Alters an example so that it is described as an unstudied protein would be.
    fn make_unstudied(&self, query: &mut Query, homologues: Option<&Homologues>, random: &mut Generator) {
        if random.random_bool(WITHOUT_OTHER_LABELS) {
            query.other_labels = None;
        } else if random.random_bool(WITH_WRONG_OTHER_LABELS) {
            query.other_labels = self.voters.proteins.choose(random).map(|&other| other as usize);
        }
        query.without_edges = homologues.is_some() && random.random_bool(WITHOUT_EDGES);
        if random.random_bool(WITHOUT_CO_ANNOTATED) {
            let labels = |protein: u32| row_indices(&self.voters.labels, protein as usize);
            let own = labels(query.protein as u32);
            let is_alike = |&other: &u32| {
                let needed = CO_ANNOTATED * ((own.len() * labels(other).len()) as f32).sqrt();
                own.len().min(labels(other).len()) as f32 > needed
                    && labels(other).iter().filter(|term| own.binary_search(term).is_ok()).count() as f32
                        > needed
            };
            let paralogues = homologues.into_iter().flat_map(|homologues| {
                let hits = homologues.labelled_hits(homologues.sequence(query.protein));
                hits.filter_map(|hit| homologues.protein(hit.subject)).map(|protein| protein as u32)
            });
            let neighbours = row_indices(&self.neighbourhood.composite, query.protein).iter().copied();
            query.hidden = neighbours.chain(paralogues).filter(is_alike).collect();
            query.hidden.sort_unstable();
        }
    }
}

fn queries(proteins: &[u32], homologues: Option<&Homologues>) -> Vec<Query> {
    let query = |protein: usize| Query {
        protein,
        other_labels: Some(protein),
        stand_ins: homologues.map(|homologues| homologues.stand_ins(protein)).unwrap_or_default(),
        ..Query::default()
    };
    proteins.iter().map(|&protein| query(protein as usize)).collect()
}
