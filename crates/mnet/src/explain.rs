//! The annotated proteins, networks and homologues that carry one prediction.

use mnet_graph::Term;
use mnet_graph::sparse::row_indices;
use mnet_solver::{Source, Via};
use mnet_tabular::{OptionKey, Table, message};

use crate::error::Error;
use crate::model::Model;
use crate::predictor::Predictor;
use mnet_graph::{ProteinId, TermId};

/// One score of a model, taken apart.
#[derive(Debug)]
pub struct Explanation<'a> {
    /// Whose score it is.
    pub protein: ProteinId,
    /// The term's, such as `bp`.
    pub aspect: &'a str,
    /// What the score is for.
    pub term: &'a Term,
    /// Whether the protein was trained with the term.
    pub is_known: bool,
    /// Whether the annotations say that it has not, so that it is never predicted, whatever the score.
    pub is_denied: bool,
    /// The sum of the contributions.
    pub score: f64,
    /// The score once more, if it is a probability.
    pub probability: Option<f32>,
    /// Those of one source are adjacent. Sources, and each one's parts, go from the largest in size down.
    pub contributions: Vec<Contribution<'a>>,
}

/// One part of a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contribution<'a> {
    /// The protein with the term that it comes from. `None` for a part that is no single protein's.
    pub source: Option<Annotated<'a>>,
    /// A network's name, or in brackets another kind of evidence, such as `(homology)`.
    pub network: &'a str,
    /// It can be negative.
    pub value: f64,
    /// Whether that network has an edge between the source and the scored protein.
    pub is_neighbour: bool,
    /// For a homologue, its identity with the scored protein, from 0 to 1.
    pub identity: Option<f32>,
}

/// An annotated protein, of the model's species or of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Annotated<'a> {
    /// Its identifier.
    pub id: &'a str,
    /// Empty if none is known.
    pub symbol: &'a str,
    /// The reference's name. Empty for the model's own species.
    pub species: &'a str,
}

impl Model {
    pub(crate) fn annotated(&self, source: Source) -> Option<Annotated<'_>> {
        let (ids, symbols, species, at) = match source {
            Source::Protein(at) => {
                (&self.dataset.proteins.ids, &self.dataset.proteins.symbols, "", at as usize)
            }
            Source::Reference(sequence) => {
                let (reference, at) = self.dataset.homology.as_ref()?.reference_of(sequence as usize)?;
                (&reference.proteins, &reference.symbols, reference.name.as_str(), at)
            }
        };
        Some(Annotated { id: &ids[at], symbol: &symbols[at], species })
    }

    fn route(&self, via: Via) -> &str {
        match via {
            Via::Network(network) => &self.dataset.networks[network].name,
            Via::OwnLabel => "(own label)",
            Via::WiderNetwork => "(wider network)",
            Via::OtherAspects => "(other aspects)",
            Via::Homology(_) => "(homology)",
            Via::NeighboursHomologues => "(neighbours' homologues)",
            Via::Background => "(background)",
            Via::Descendant => "(more specific term)",
        }
    }
}

impl Predictor {
    /// Explains the score of a `protein` for a `term`.
    pub fn explain(&self, protein: ProteinId, term: TermId) -> Result<Explanation<'_>, Error> {
        let (model, TermId { aspect, term }) = (self.model(), term);
        model.indices(&[protein])?;
        let labels = model.dataset.aspects.get(aspect).filter(|labels| term < labels.terms.len());
        let labels = labels.ok_or_else(|| Error::usage("the term is of another model"))?;
        let Some(parts) = self.scorer().explain(aspect, protein.0, term)? else {
            let problem =
                format!("the scores of {} cannot be split by protein and network", model.settings.method());
            return Err(Error::unanswerable(message!(
                problem,
                "; train with ",
                OptionKey::new("methods").set_to("mnet-plus")
            )));
        };
        let named = |part: mnet_solver::Contribution| Contribution {
            source: part.source.and_then(|source| model.annotated(source)),
            network: model.route(part.via),
            identity: if let Via::Homology(identity) = part.via { identity } else { None },
            value: part.value,
            is_neighbour: part.is_neighbour,
        };
        let mut parts: Vec<Contribution> = parts.into_iter().map(named).collect();
        parts.sort_by_key(|part| part.source);
        let mut sources: Vec<&mut [Contribution]> = parts.chunk_by_mut(|a, b| a.source == b.source).collect();
        sources.iter_mut().for_each(|parts| parts.sort_by(|a, b| b.value.abs().total_cmp(&a.value.abs())));
        sources.sort_by(|a, b| total(b).abs().total_cmp(&total(a).abs()));
        let contributions: Vec<Contribution> =
            sources.iter().flat_map(|parts| parts.iter().copied()).collect();
        let score = total(&contributions);
        Ok(Explanation {
            protein,
            aspect: &labels.aspect,
            term: &labels.terms[term],
            is_known: row_indices(&labels.members, protein.index()).contains(&(term as u32)),
            is_denied: model.dataset.is_denied(protein, TermId { aspect, term }),
            score,
            probability: model.gives_probabilities().then_some(score as f32),
            contributions,
        })
    }
}

impl Explanation<'_> {
    /// Each annotated protein's sum with its parts, from the largest in size down.
    pub fn by_source(&self) -> impl Iterator<Item = (Annotated<'_>, f64, &[Contribution<'_>])> {
        let sources = self.contributions.chunk_by(|a, b| a.source == b.source);
        sources.filter_map(|parts| Some((parts[0].source?, total(parts), parts)))
    }

    /// The name and sum of each network or other kind of evidence, from the largest in size down.
    pub fn by_network(&self) -> Vec<(&str, f64)> {
        let mut parts = self.contributions.clone();
        parts.sort_by_key(|part| part.network);
        let networks = parts.chunk_by(|a, b| a.network == b.network);
        let mut sums: Vec<_> = networks.map(|parts| (parts[0].network, total(parts))).collect();
        sums.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        sums
    }

    /// `protein`, `network`, `contribution`, `neighbour`, `symbol`, `species`, `identity`.
    pub fn table(&self) -> Table {
        let parts = || self.contributions.iter();
        let names = |name: for<'a> fn(Annotated<'a>) -> &'a str| {
            parts().map(move |part| part.source.map_or("", name))
        };
        Table::default()
            .with("protein", names(|source| source.id))
            .with("network", parts().map(|part| part.network))
            .with("contribution", parts().map(|part| part.value))
            .with("neighbour", parts().map(|part| part.is_neighbour))
            .with("symbol", names(|source| source.symbol))
            .with("species", names(|source| source.species))
            .with("identity", parts().map(|part| part.identity.unwrap_or(f32::NAN)))
    }
}

fn total(parts: &[Contribution]) -> f64 {
    parts.iter().fold(0.0, |sum, part| sum + part.value)
}
