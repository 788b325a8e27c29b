//! A model's answers, with the columns that the commands write.

use mnet_experiment::AspectPredictions;
use mnet_graph::{Dataset, Matched, Proteins, Term};
use mnet_learn::MeanSd;
use pyo3::prelude::*;

use crate::table::{Column, Table};

/// The fields of an `mnet.Query`.
#[derive(IntoPyObject)]
pub struct Query {
    ranking: Table,
    weights: Table,
    metrics: Table,
    unmatched: Table,
    notes: Vec<String>,
}

/// The fields of an `mnet.Explanation`.
#[derive(IntoPyObject)]
pub struct Explanation {
    protein: String,
    term: String,
    term_name: String,
    aspect: String,
    is_known: bool,
    score: f64,
    probability: Option<f32>,
    contributions: Table,
}

/// Each term with its aspect, one aspect after another.
pub fn all_terms(dataset: &Dataset) -> Vec<(&str, &Term)> {
    dataset
        .aspects
        .iter()
        .flat_map(|labels| labels.terms.iter().map(|term| (&*labels.aspect, term)))
        .collect()
}

fn id_and_symbol(known: &Proteins, proteins: impl Iterator<Item = u32> + Clone) -> [Column; 2] {
    [&known.ids, &known.symbols].map(|names| Column::lookup(proteins.clone(), |protein| &names[protein]))
}

pub fn predictions(dataset: &Dataset, asked: &[u32], predictions: &[AspectPredictions]) -> Table {
    let (mut proteins, mut places, mut scores, mut ranks) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (row, &protein) in asked.iter().enumerate() {
        let mut first = 0;
        for (labels, predicted) in dataset.aspects.iter().zip(predictions) {
            for (rank, &(term, score)) in (1..).zip(&predicted.ranked[row]) {
                proteins.push(protein);
                places.push(first + term);
                scores.push(score);
                ranks.push(rank);
            }
            first += labels.terms.len() as u32;
        }
    }
    let (terms, places) = (all_terms(dataset), places.iter().copied());
    let [id, symbol] = id_and_symbol(&dataset.proteins, proteins.iter().copied());
    Table::default()
        .with("protein", id)
        .with("term", Column::lookup(places.clone(), |place| &terms[place].1.id))
        .with("score", Column::Single(scores))
        .with("aspect", Column::lookup(places.clone(), |place| terms[place].0))
        .with("rank", Column::Whole(ranks))
        .with("symbol", symbol)
        .with("term_name", Column::lookup(places, |place| &terms[place].1.name))
}

impl Query {
    pub fn new(answer: &mnet_experiment::Query, lists: [&Matched; 2], notes: Vec<String>) -> Self {
        let genes = answer.ranked.iter();
        let [id, symbol] = id_and_symbol(&answer.dataset.proteins, genes.clone().map(|gene| gene.protein));
        let ranking = Table::default()
            .with("protein", id)
            .with("score", Column::Single(genes.clone().map(|gene| gene.score).collect()))
            .with("rank", Column::Whole((1..).take(genes.len()).collect()))
            .with("role", Column::text(genes.map(|gene| gene.role.name())))
            .with("symbol", symbol);
        let weights = Table::default()
            .with("network", Column::text(answer.dataset.networks.iter().map(|network| &network.name)))
            .with("weight", Column::Double(answer.weights.values.clone()));
        let (names, spreads): (Vec<&str>, Vec<MeanSd>) =
            answer.predictability.iter().flat_map(|it| it.rows()).unzip();
        let metrics = Table::default()
            .with("metric", Column::text(names))
            .with("value", Column::Double(spreads.iter().map(|spread| spread.mean).collect()))
            .with("sd", Column::Double(spreads.iter().map(|spread| spread.sd).collect()))
            .with("folds", Column::Whole(spreads.iter().map(|spread| spread.count as i64).collect()));
        let (names, reasons): (Vec<&str>, Vec<&str>) = lists.iter().flat_map(|list| list.reasons()).unzip();
        let unmatched =
            Table::default().with("name", Column::text(names)).with("reason", Column::text(reasons));
        Self { ranking, weights, metrics, unmatched, notes }
    }
}

impl Explanation {
    pub fn new(answer: &mnet_experiment::Explanation) -> Self {
        let (known, parts) = (&answer.dataset.proteins, answer.contributions.iter());
        let [id, symbol] = id_and_symbol(known, parts.clone().map(|part| part.source));
        let contributions = Table::default()
            .with("protein", id)
            .with("network", Column::text(parts.clone().map(|part| answer.network_name(part))))
            .with("contribution", Column::Double(parts.clone().map(|part| part.value).collect()))
            .with("neighbour", Column::Truth(parts.map(|part| part.is_neighbour).collect()))
            .with("symbol", symbol);
        Self {
            protein: known.ids[answer.protein as usize].clone(),
            term: answer.term.id.clone(),
            term_name: answer.term.name.clone(),
            aspect: answer.aspect.into(),
            is_known: answer.is_known,
            score: answer.score,
            probability: answer.probability,
            contributions,
        }
    }
}
