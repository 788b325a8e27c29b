//! From a user's lists to the answer.

use std::sync::Arc;

use mnet_graph::ProteinId;
use mnet_learn::highest_first;
use mnet_solver::ListNetworks;
use mnet_tabular::quoted;

use super::answer::{Query, RankedGene, Role};
use super::predictability::cross_validate;
use crate::error::Error;
use crate::lookup::ProteinList;
use crate::model::Model;

/// The most supporters that are kept for a gene.
const SUPPORTERS: usize = 5;

/// A [`Model`] that is ready for gene lists. The ranking uses its networks alone, and enrichment its labels.
#[derive(Debug)]
pub struct GeneRanker {
    model: Arc<Model>,
    pub(crate) networks: ListNetworks,
}

/// All that a query takes beside its list.
#[derive(Clone, Debug)]
pub struct QueryOptions {
    /// Genes that are known not to belong.
    pub negatives: ProteinList,
    /// The genes that could have been on the list, for [`Model::enrichment`].
    pub background: Option<ProteinList>,
    /// How many candidates count as the best.
    pub top: usize,
    /// Seeds the folds.
    pub seed: u64,
}

impl QueryOptions {
    /// The default of `top`.
    pub const TOP: usize = 20;

    /// A sentence for each kind of name among the `genes` and the negatives that cannot be used, with every such name.
    pub fn unmatched_notes(&self, genes: &ProteinList) -> Vec<String> {
        let (genes, negatives) = (&genes.matched, &self.negatives.matched);
        let kinds = [
            ("Unknown names", &genes.unknown),
            ("Dates that a spreadsheet made of gene symbols", &genes.dates),
            ("Names of several genes", &genes.ambiguous),
            ("Unknown negatives", &negatives.unknown),
            ("Negatives that a spreadsheet made dates", &negatives.dates),
            ("Negatives that name several genes", &negatives.ambiguous),
        ];
        let due = kinds.into_iter().filter(|(_, names)| !names.is_empty());
        due.map(|(kind, names)| format!("{kind}, left out ({}): {}", names.len(), names.join(", "))).collect()
    }
}

impl Default for QueryOptions {
    fn default() -> Self {
        Self { negatives: ProteinList::default(), background: None, top: Self::TOP, seed: 0 }
    }
}

impl GeneRanker {
    /// Prepares a `Model`, or an `Arc` of one. Fails if it has no network.
    pub fn new(model: impl Into<Arc<Model>>) -> Result<Self, Error> {
        let model = model.into();
        if model.dataset.networks.is_empty() {
            return Err(Error::unanswerable(
                "gene lists and vectors need a network, and this model has none",
            ));
        }
        Ok(Self { networks: ListNetworks::new(&model.dataset.networks), model })
    }

    /// The model, which knows the genes by name.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Learns network weights for the list of `genes`, ranks every gene, and tests the list for enriched terms.
    pub fn query(&self, genes: &ProteinList, options: &QueryOptions) -> Result<Query<'_>, Error> {
        let roles = self.roles(genes, &options.negatives)?;
        // By index, so that the order of the user's list changes nothing.
        let with =
            |role| (0..roles.len() as u32).filter(|&at| roles[at as usize] == role).collect::<Vec<_>>();
        let [listed, negatives, candidates] = [Role::Listed, Role::Negative, Role::Candidate].map(with);
        if listed.is_empty() {
            let example = quoted(self.model.dataset.proteins.ids.first().map_or("", String::as_str));
            return Err(Error::unanswerable(format!(
                "no gene of the list is in the model, which has names like {example}"
            )));
        }
        let enrichment = self.model.enrichment(genes, options.background.as_ref())?;
        let (predictability, calibration) =
            cross_validate(&self.networks, &listed, &[&negatives[..], &candidates].concat(), options.seed)?;

        let ranking = self.networks.rank(&listed, &negatives)?;
        let ranked = highest_first(ranking.evidence.iter().map(|&it| it.into())).into_iter().map(|at| {
            let evidence = ranking.evidence[at];
            RankedGene {
                protein: ProteinId(at as u32),
                score: calibration.score(evidence),
                evidence,
                role: roles[at],
            }
        });
        Ok(Query {
            dataset: &self.model.dataset,
            networks: &self.networks,
            lists: [genes.clone(), options.negatives.clone()],
            top: options.top,
            ranked: ranked.collect(),
            supporters: ranking.supporters(SUPPORTERS),
            weights: ranking.weights,
            predictability,
            enrichment,
        })
    }

    fn roles(&self, genes: &ProteinList, negatives: &ProteinList) -> Result<Vec<Role>, Error> {
        let mut roles = vec![Role::Candidate; self.model.dataset.proteins.ids.len()];
        self.model.indices(&genes.ids())?.into_iter().for_each(|gene| roles[gene as usize] = Role::Listed);
        self.model.indices(&negatives.ids())?;
        for (name, gene) in &negatives.matched.found {
            if std::mem::replace(&mut roles[*gene as usize], Role::Negative) == Role::Listed {
                return Err(Error::usage(format!("{} is both listed and a negative", quoted(name))));
            }
        }
        Ok(roles)
    }
}
