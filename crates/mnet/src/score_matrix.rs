//! Every term's score for chosen proteins.

use std::sync::{Mutex, PoisonError};

use crate::error::Error;
use crate::predictor::Predictor;
use mnet_graph::{ProteinId, TermId};

/// A row for each protein that was asked for, and a column for each term.
#[derive(Clone, Debug)]
pub struct ScoreMatrix {
    /// The columns.
    pub terms: Vec<TermId>,
    /// Row by row.
    pub values: Vec<f32>,
    /// Which proteins no evidence reaches, a sentence for each aspect.
    pub notes: Vec<String>,
}

impl Predictor {
    /// Scores the terms of one `aspect`, or of all. A row without a protein is NaN, so that rows can follow a list.
    pub fn score_matrix(
        &self,
        rows: &[Option<ProteinId>],
        aspect: Option<&str>,
    ) -> Result<ScoreMatrix, Error> {
        let model = self.model();
        let (places, proteins): (Vec<usize>, Vec<ProteinId>) =
            rows.iter().enumerate().filter_map(|(row, &protein)| Some((row, protein?))).unzip();
        let (proteins, aspects) = (model.indices(&proteins)?, model.aspects_named(aspect)?);
        let terms: Vec<TermId> =
            model.terms().map(|(id, _)| id).filter(|id| aspects.contains(&id.aspect)).collect();
        let (mut values, columns) = (Vec::new(), terms.len());
        values.try_reserve_exact(rows.len() * columns).map_err(|_| {
            Error::unanswerable(format!("{} by {columns} scores do not fit in memory", rows.len()))
        })?;
        rows.iter().for_each(|row| values.resize(values.len() + columns, row.map_or(f32::NAN, |_| 0.0)));

        let values = Mutex::new(values);
        let notes = self.score(&aspects, &proteins, &|tile| {
            let first = terms.partition_point(|term| term.aspect < tile.aspect);
            let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
            tile.rows.iter().for_each(|row| row.copy_to(&mut values[places[row.place] * columns + first..]));
        })?;
        let values = values.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(ScoreMatrix { terms, values, notes })
    }
}
