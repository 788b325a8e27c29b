//! The main evidence for a prediction, in a few words. It takes no solve, since every listed row has it.

use mnet_graph::sparse::row_indices;
use mnet_graph::{Hit, Labels, ProteinId, TermId};
use mnet_solver::Source;

use crate::model::Model;
use crate::predictor::Predictor;

/// A label in another aspect is named if this share of its members have the term, and twice as many as by chance.
const TELLING_SHARE: f64 = 0.3;
/// Only a protein's rarest such labels are tried, each on a sample of its members.
const OTHER_LABELS: usize = 3;
const SAMPLED_MEMBERS: usize = 48;
const FEWEST_MEMBERS: usize = 4;

/// One term of a model.
#[derive(Clone, Copy)]
struct Asked<'a> {
    predictor: &'a Predictor,
    model: &'a Model,
    labels: &'a Labels,
    term: TermId,
}

impl Predictor {
    /// Names the homologue, the neighbours or the label in another aspect that speak for the `term`.
    ///
    /// [`explain`](Self::explain) says how much each adds. The text is empty for ids of another model.
    pub fn evidence(&self, protein: ProteinId, term: TermId) -> String {
        let (model, protein) = (self.model(), protein.index());
        let labels = model.dataset.aspects.get(term.aspect).filter(|labels| term.term < labels.terms.len());
        let Some(labels) = labels.filter(|labels| protein < labels.members.rows()) else {
            return String::new();
        };
        let asked = Asked { predictor: self, model, labels, term };
        // Only the method that gives probabilities reads more than the networks.
        let reads_all = model.gives_probabilities();
        let homologue = asked.homologue(protein).filter(|_| reads_all);
        let direct: Vec<String> = homologue.into_iter().chain(asked.neighbours(protein)).collect();
        if !direct.is_empty() {
            return direct.join("; ");
        }
        let indirect = || asked.other_label(protein).or_else(|| asked.through_others(protein));
        reads_all.then(indirect).flatten().unwrap_or_else(|| {
            if asked.edges(protein).next().is_some() { "the wider network" } else { "the term's frequency" }
                .into()
        })
    }
}

impl<'a> Asked<'a> {
    fn has(self, source: Source) -> bool {
        let labels = match source {
            Source::Protein(at) => row_indices(&self.labels.members, at as usize),
            Source::Reference(at) => row_indices(&self.labels.reference_members, at as usize),
        };
        labels.binary_search(&(self.term.term as u32)).is_ok()
    }

    fn name(self, source: Source) -> &'a str {
        self.model.annotated(source).map_or("", |it| if it.symbol.is_empty() { it.id } else { it.symbol })
    }

    /// Network, neighbour and weight, in the networks that the model uses.
    fn edges(self, protein: usize) -> impl Iterator<Item = (usize, u32, f64)> + 'a {
        let weights = self.model.weights(self.term.aspect).map(|weights| &weights.values);
        self.predictor.problem().networks.edges(protein).filter_map(move |(network, neighbour, weight)| {
            let weight = f64::from(weight) * weights.map_or(1.0, |weights| weights[network]);
            (weight > 0.0).then_some((network, neighbour as u32, weight))
        })
    }

    fn hits(self, protein: usize) -> impl Iterator<Item = (Source, &'a Hit)> {
        self.model.dataset.homology.iter().flat_map(move |homology| {
            let first = homology.reference_proteins();
            homology.hits.of(first + protein).iter().map(move |hit| {
                (
                    hit.subject
                        .checked_sub(first as u32)
                        .map_or(Source::Reference(hit.subject), Source::Protein),
                    hit,
                )
            })
        })
    }

    fn homologue(self, protein: usize) -> Option<String> {
        let (source, hit) = self.hits(protein).find(|&(source, _)| self.has(source))?;
        let species = self.model.annotated(source)?.species;
        let comma = if species.is_empty() { "" } else { ", " };
        Some(format!(
            "homologue {} ({species}{comma}{:.0}% identity)",
            self.name(source),
            100.0 * hit.identity
        ))
    }

    fn neighbours(self, protein: usize) -> Option<String> {
        let mut edges: Vec<_> =
            self.edges(protein).filter(|edge| self.has(Source::Protein(edge.1))).collect();
        edges.sort_by(|a, b| a.1.cmp(&b.1).then(b.2.total_cmp(&a.2)));
        let neighbours = || edges.chunk_by(|a, b| a.1 == b.1);
        let weight = |edges: &[(usize, u32, f64)]| edges.iter().map(|edge| edge.2).sum::<f64>();
        let (network, closest, _) = neighbours().max_by(|a, b| weight(a).total_cmp(&weight(b)))?[0];
        let (name, network) =
            (self.name(Source::Protein(closest)), &self.model.dataset.networks[network].name);
        Some(match neighbours().count() {
            1 => format!("neighbour {name} in {network}"),
            count => format!("{count} neighbours, such as {name} in {network}"),
        })
    }

    fn other_label(self, protein: usize) -> Option<String> {
        let problems = &self.predictor.problem().aspects;
        let others = self.model.dataset.aspects.iter().zip(problems).enumerate();
        let own = others.filter(|&(at, _)| at != self.term.aspect).flat_map(|(_, (labels, problem))| {
            let terms = row_indices(&labels.members, protein).iter().map(|&term| term as usize);
            terms.map(move |term| (labels, term, problem.members(term)))
        });
        let mut own: Vec<_> = own.filter(|(.., members)| members.len() > FEWEST_MEMBERS).collect();
        own.sort_by_key(|(.., members)| members.len());
        let share = |members: &[u32]| {
            let sample = members.iter().step_by(members.len().div_ceil(SAMPLED_MEMBERS));
            let labelled = sample.filter(|&&it| !row_indices(&self.labels.members, it as usize).is_empty());
            let with_term = labelled.clone().filter(|&&member| self.has(Source::Protein(member))).count();
            with_term as f64 / (labelled.count() + 1) as f64
        };
        let problem = &problems[self.term.aspect];
        let chance = problem.members(self.term.term).len() as f64 / problem.training_size().max(1) as f64;
        let (labels, term, _) = own
            .into_iter()
            .take(OTHER_LABELS)
            .find(|(.., members)| share(members) >= TELLING_SHARE.max(2.0 * chance))?;
        let term = &labels.terms[term];
        Some(format!(
            "its {} label {}",
            labels.aspect,
            if term.name.is_empty() { &term.id } else { &term.name }
        ))
    }

    /// A neighbour's close homologue, or for a protein outside the networks, a homologue's neighbour.
    fn through_others(self, protein: usize) -> Option<String> {
        let has_homologue = |&(_, neighbour, _): &(usize, u32, f64)| {
            self.hits(neighbour as usize).take(3).any(|it| self.has(it.0))
        };
        if let Some((_, neighbour, _)) =
            self.edges(protein).filter(has_homologue).max_by(|a, b| a.2.total_cmp(&b.2))
        {
            return Some(format!(
                "neighbour {}, through its {}",
                self.name(Source::Protein(neighbour)),
                self.homologue(neighbour as usize)?
            ));
        }
        let own = self
            .hits(protein)
            .find_map(|(source, hit)| if let Source::Protein(at) = source { Some((at, hit)) } else { None });
        let (homologue, hit) = own.filter(|_| self.edges(protein).next().is_none())?;
        let name = self.name(Source::Protein(homologue));
        let has_edges = self.edges(homologue as usize).next().is_some();
        has_edges.then(|| {
            format!("the neighbours of its homologue {name} ({:.0}% identity)", 100.0 * hit.identity)
        })
    }
}
