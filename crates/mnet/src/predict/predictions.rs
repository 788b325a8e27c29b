//! The finished lists, and their table.

use std::io::{self, Write};
use std::ops::Range;

use mnet_graph::{ProteinId, TermId};
use mnet_learn::highest_first;
use mnet_tabular::{Message, Table};
use rayon::prelude::*;

use super::options::PredictOptions;
use super::selection::Scored;
use crate::predictor::Predictor;

/// A TSV is written about this many rows at a time.
const ROWS_AT_ONCE: usize = 1 << 16;

/// One term for one protein.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// Who it is about.
    pub protein: ProteinId,
    /// What is predicted.
    pub term: TermId,
    /// A probability if the model [gives them](crate::Model::gives_probabilities).
    pub score: f32,
    /// From 1, among the protein's terms of this aspect, or among the proteins if one term was asked for.
    pub rank: usize,
}

/// The lists of some proteins.
#[derive(Clone)]
pub struct Predictions<'a> {
    predictor: &'a Predictor,
    pub(crate) options: PredictOptions,
    /// The places of those that were asked for.
    pub(crate) aspects: Vec<usize>,
    pub(crate) proteins: Vec<ProteinId>,
    /// For each of the model's aspects and each of the proteins, best first.
    lists: Vec<Vec<Vec<Scored>>>,
    /// Which proteins got nothing, and why.
    pub notes: Vec<Message>,
}

impl<'a> Predictions<'a> {
    pub(super) fn new(
        predictor: &'a Predictor,
        options: PredictOptions,
        aspects: Vec<usize>,
        mut proteins: Vec<ProteinId>,
        mut lists: Vec<Vec<Vec<Scored>>>,
        notes: Vec<Message>,
    ) -> Self {
        if let Some(term) = options.term {
            let own = &lists[term.aspect];
            let mut order =
                highest_first(own.iter().map(|list| list.first().map_or(f64::NAN, |it| it.1.into())));
            order.retain(|&place| !own[place].is_empty());
            order.truncate(options.top_k.unwrap_or(usize::MAX));
            proteins = order.iter().map(|&place| proteins[place]).collect();
            for lists in &mut lists {
                *lists = order.iter().map(|&place| std::mem::take(&mut lists[place])).collect();
            }
        }
        Self { predictor, options, aspects, proteins, lists, notes }
    }

    /// Protein by protein, then aspect by aspect, best first. For one term, the best protein first.
    pub fn iter(&self) -> impl Iterator<Item = Prediction> {
        self.of_places(0..self.proteins.len())
    }

    /// `protein`, `term`, `score`, `aspect`, `rank`, `symbol`, `term_name`, [`evidence`](Predictor::evidence),
    /// and `iea`, whether the annotations
    /// have the term electronically. A list that mnet 0.1 could give ends at `term_name`, as it did.
    pub fn table(&self) -> Table {
        self.table_of(0..self.proteins.len())
    }

    /// Writes the [`table`](Self::table) without holding all of it.
    pub fn write_tsv(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.table_of(0..0).tsv_header().as_bytes())?;
        let (count, rows) = (self.proteins.len(), self.lists.iter().flatten().map(Vec::len).sum::<usize>());
        let step = count.div_ceil(1 + rows / ROWS_AT_ONCE).max(1);
        (0..count)
            .step_by(step)
            .try_for_each(|first| self.table_of(first..count.min(first + step)).write_tsv_rows(out))
    }

    pub(crate) fn of_places(&self, places: Range<usize>) -> impl Iterator<Item = Prediction> {
        let lists = places.flat_map(|place| (0..self.lists.len()).map(move |aspect| (place, aspect)));
        lists.flat_map(|(place, aspect)| {
            let (protein, first) = (self.proteins[place], 1 + self.options.term.map_or(0, |_| place));
            (first..).zip(&self.lists[aspect][place]).map(move |(rank, &(term, score))| Prediction {
                protein,
                term: TermId { aspect, term: term as usize },
                score,
                rank,
            })
        })
    }

    fn table_of(&self, places: Range<usize>) -> Table {
        let (model, rows) = (self.predictor.model(), || self.of_places(places.clone()));
        let (proteins, terms): (Vec<_>, Vec<_>) = rows().map(|row| (row.protein, row.term)).unzip();
        let ([protein, symbol], [term, aspect, name]) =
            (model.protein_cells(&proteins), model.term_cells(&terms));
        let table = Table::default()
            .with_cells("protein", protein)
            .with_cells("term", term)
            .with("score", rows().map(|row| row.score))
            .with_cells("aspect", aspect)
            .with("rank", rows().map(|row| row.rank))
            .with_cells("symbol", symbol)
            .with_cells("term_name", name);
        if self.options.is_plain_ranking(model) {
            return table;
        }
        let evidence: Vec<String> = proteins
            .par_iter()
            .zip(&terms)
            .map(|(&protein, &term)| self.predictor.evidence(protein, term))
            .collect();
        table
            .with("evidence", evidence)
            .with("iea", rows().map(|row| model.dataset.is_electronic(row.protein, row.term)))
    }
}
