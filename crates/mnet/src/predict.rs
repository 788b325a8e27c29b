//! Gives each protein its k best terms.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use mnet_graph::sparse::row_indices;
use mnet_interrupt::Progress;
use mnet_learn::TopK;
use mnet_solver::Tile;
use mnet_tabular::Table;

use crate::error::Error;
use crate::model::Model;
use crate::predictor::Predictor;
use mnet_graph::{ProteinId, TermId};

/// A TSV is written about this many rows at a time.
const ROWS_AT_ONCE: usize = 1 << 18;

/// What to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct PredictOptions {
    /// Terms for each protein and aspect. By default a labelled protein's mean number, rounded up.
    pub top_k: Option<usize>,
    /// Also list terms that a protein was trained with.
    pub include_known: bool,
}

/// One term for one protein.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// Who it is about.
    pub protein: ProteinId,
    /// What is predicted.
    pub term: TermId,
    /// A probability if the model [gives them](Model::gives_probabilities).
    pub score: f32,
    /// Among the protein's terms of this aspect, from 1.
    pub rank: usize,
}

/// The best terms of some proteins.
#[derive(Clone, Debug)]
pub struct Predictions<'a> {
    model: &'a Model,
    pub(crate) proteins: Vec<ProteinId>,
    /// For each aspect and each of the proteins, terms with their scores, best first.
    ranked: Vec<Vec<Vec<(u32, f32)>>>,
    /// Which proteins could get nothing, a sentence for each aspect.
    pub notes: Vec<String>,
}

impl Predictor {
    /// The best terms of each of `proteins` in each aspect. An ontology's root is never among them.
    pub fn predict(
        &self,
        proteins: &[ProteinId],
        options: PredictOptions,
        progress: &dyn Progress,
    ) -> Result<Predictions<'_>, Error> {
        let (model, scorer) = (self.model(), self.scorer());
        let (indices, aspects) = (model.indices(proteins)?, model.aspects_named(None)?);
        progress.begin("predicting", (proteins.len() * model.terms().count()) as u64);
        // Only the best are kept, so that memory does not grow with proteins times terms. Terms are ranked by
        // score times priority, so each carries the bits of its score.
        let best = self.problem().aspects.iter().map(|problem| {
            Mutex::new(vec![
                TopK::<(u32, u32)>::new(options.top_k.unwrap_or(problem.mean_labels()));
                proteins.len()
            ])
        });
        let best: Vec<_> = best.collect();
        let notes = self.score(&aspects, &indices, &|Tile { aspect, rows, pairs }| {
            let (labels, linked, priorities) =
                (&model.dataset.aspects[aspect], scorer.linked(aspect), scorer.priorities(aspect));
            let mut best = best[aspect].lock().unwrap_or_else(PoisonError::into_inner);
            for row in rows.iter().filter(|row| linked[indices[row.place] as usize]) {
                let (best, known) =
                    (&mut best[row.place], row_indices(&labels.members, indices[row.place] as usize));
                for (&term, &score) in row.terms.iter().zip(row.scores) {
                    let value = score * priorities[term as usize];
                    // Exactly zero means that no member of the term can be reached.
                    if best.admits(value)
                        && score != 0.0
                        && !labels.terms[term as usize].is_root
                        && (options.include_known || known.binary_search(&term).is_err())
                    {
                        best.offer((term, score.to_bits()), value);
                    }
                }
            }
            progress.advance(pairs as u64);
        })?;
        let ranked = |best: TopK<(u32, u32)>| {
            best.ranked().into_iter().map(|((term, bits), _)| (term, f32::from_bits(bits))).collect()
        };
        let best = best.into_iter().map(|best| best.into_inner().unwrap_or_else(PoisonError::into_inner));
        let ranked = best.map(|best| best.into_iter().map(ranked).collect()).collect();
        Ok(Predictions { model, proteins: proteins.into(), ranked, notes })
    }
}

impl Predictions<'_> {
    /// Protein by protein, then aspect by aspect, best first.
    pub fn iter(&self) -> impl Iterator<Item = Prediction> {
        self.of_places(0..self.proteins.len())
    }

    /// `protein`, `term`, `score`, `aspect`, `rank`, `symbol`, `term_name`.
    pub fn table(&self) -> Table {
        self.table_of(0..self.proteins.len())
    }

    /// Writes the [`table`](Self::table) without holding all of it.
    pub fn write_tsv(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.table_of(0..0).tsv_header().as_bytes())?;
        let (count, rows) = (self.proteins.len(), self.ranked.iter().flatten().map(Vec::len).sum::<usize>());
        let step = count.div_ceil(1 + rows / ROWS_AT_ONCE).max(1);
        (0..count)
            .step_by(step)
            .try_for_each(|first| self.table_of(first..count.min(first + step)).write_tsv_rows(out))
    }

    pub(crate) fn of_places(&self, places: Range<usize>) -> impl Iterator<Item = Prediction> {
        let lists = places.flat_map(|place| (0..self.ranked.len()).map(move |aspect| (place, aspect)));
        lists.flat_map(|(place, aspect)| {
            let protein = self.proteins[place];
            (1..).zip(&self.ranked[aspect][place]).map(move |(rank, &(term, score))| Prediction {
                protein,
                term: TermId { aspect, term: term as usize },
                score,
                rank,
            })
        })
    }

    fn table_of(&self, places: Range<usize>) -> Table {
        let rows = || self.of_places(places.clone());
        let (proteins, terms): (Vec<_>, Vec<_>) = rows().map(|row| (row.protein, row.term)).unzip();
        let ([protein, symbol], [term, aspect, name]) =
            (self.model.protein_cells(&proteins), self.model.term_cells(&terms));
        Table::default()
            .with_cells("protein", protein)
            .with_cells("term", term)
            .with("score", rows().map(|row| row.score))
            .with_cells("aspect", aspect)
            .with("rank", rows().map(|row| row.rank))
            .with_cells("symbol", symbol)
            .with_cells("term_name", name)
    }
}
