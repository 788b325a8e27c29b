//! The annotated proteins and the networks that carry one prediction.

use mnet_graph::Term;
use mnet_graph::sparse::row_indices;
use mnet_tabular::{OptionKey, Table, message};

use crate::error::Error;
use crate::model::Model;
use crate::predictor::Predictor;
use mnet_graph::{ProteinId, TermId};

/// One score of a model, taken apart.
#[derive(Debug)]
pub struct Explanation<'a> {
    model: &'a Model,
    /// Whose score it is.
    pub protein: ProteinId,
    /// The term's, such as `bp`.
    pub aspect: &'a str,
    /// What the score is for.
    pub term: &'a Term,
    /// Whether the protein was trained with the term.
    pub is_known: bool,
    /// The sum of the contributions.
    pub score: f64,
    /// For `mnet-plus`, its probability. The score is then that of the MNet inside it.
    pub probability: Option<f32>,
    /// Those of one source are adjacent. Sources, and each one's parts, go from the largest in size down.
    pub contributions: Vec<Contribution<'a>>,
}

/// What one of a term's training proteins adds to a score through one network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contribution<'a> {
    /// The training protein.
    pub source: ProteinId,
    /// The network's name, or `(own label)` for what the scored protein's label gives it directly.
    pub network: &'a str,
    /// It can be negative.
    pub value: f64,
    /// Whether that network has an edge between the source and the scored protein.
    pub is_neighbour: bool,
}

impl Predictor {
    /// Explains the score of a `protein` for a `term`.
    pub fn explain(&self, protein: ProteinId, term: TermId) -> Result<Explanation<'_>, Error> {
        let (model, TermId { aspect, term }) = (self.model(), term);
        let indices = model.indices(&[protein])?;
        let labels = model.dataset.aspects.get(aspect).filter(|labels| term < labels.terms.len());
        let labels = labels.ok_or_else(|| Error::usage("the term is of another model"))?;
        let Some(parts) = self.scorer().explain(aspect, protein.0, term)? else {
            let problem =
                format!("the scores of {} cannot be split by protein and network", model.settings.method());
            return Err(Error::unanswerable(message!(
                problem,
                "; train with ",
                OptionKey::new("methods").set_to("mnet")
            )));
        };
        let named = |part: mnet_solver::Contribution| Contribution {
            source: ProteinId(part.source),
            network: part.network.map_or("(own label)", |network| &model.dataset.networks[network].name),
            value: part.value,
            is_neighbour: part.is_neighbour,
        };
        let mut parts: Vec<Contribution> = parts.into_iter().map(named).collect();
        let mut sources: Vec<&mut [Contribution]> = parts.chunk_by_mut(|a, b| a.source == b.source).collect();
        sources.iter_mut().for_each(|parts| parts.sort_by(|a, b| b.value.abs().total_cmp(&a.value.abs())));
        sources.sort_by(|a, b| total(b).abs().total_cmp(&total(a).abs()));
        let contributions: Vec<Contribution> =
            sources.iter().flat_map(|parts| parts.iter().copied()).collect();
        let scores = model.gives_probabilities().then(|| self.scorer().scores(aspect, &indices));
        Ok(Explanation {
            model,
            protein,
            aspect: &labels.aspect,
            term: &labels.terms[term],
            is_known: row_indices(&labels.members, protein.index()).contains(&(term as u32)),
            score: total(&contributions),
            probability: scores.transpose()?.map(|scores| scores.row(0)[term]),
            contributions,
        })
    }
}

impl Explanation<'_> {
    /// Each annotated protein's sum with its parts, from the largest in size down.
    pub fn by_source(&self) -> impl Iterator<Item = (f64, &[Contribution<'_>])> {
        self.contributions.chunk_by(|a, b| a.source == b.source).map(|parts| (total(parts), parts))
    }

    /// The name and sum of each network that contributes, from the largest in size down.
    pub fn by_network(&self) -> Vec<(&str, f64)> {
        let mut parts = self.contributions.clone();
        parts.sort_by_key(|part| part.network);
        let networks = parts.chunk_by(|a, b| a.network == b.network);
        let mut sums: Vec<_> = networks.map(|parts| (parts[0].network, total(parts))).collect();
        sums.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        sums
    }

    /// `protein`, `network`, `contribution`, `neighbour`, `symbol`.
    pub fn table(&self) -> Table {
        let parts = || self.contributions.iter();
        let [protein, symbol] =
            self.model.protein_cells(&parts().map(|part| part.source).collect::<Vec<_>>());
        Table::default()
            .with_cells("protein", protein)
            .with("network", parts().map(|part| part.network))
            .with("contribution", parts().map(|part| part.value))
            .with("neighbour", parts().map(|part| part.is_neighbour))
            .with_cells("symbol", symbol)
    }
}

fn total(parts: &[Contribution]) -> f64 {
    parts.iter().fold(0.0, |sum, part| sum + part.value)
}
