//! Every term's score for chosen proteins.

use std::sync::{Mutex, PoisonError};

use mnet_graph::{aspect_name, quoted};
use mnet_solver::{Networks, Problem, Tile};

use crate::{Error, Model, examples};

/// A row for each protein asked for, and a column for each term of the aspects asked for, in their order.
#[derive(Clone, Debug)]
pub struct ScoreMatrix {
    pub columns: usize,
    /// By rows.
    pub values: Vec<f32>,
    /// What a user should know before trusting them.
    pub notes: Vec<String>,
}

impl Model {
    /// The place of the aspect called `name`, or those of all aspects.
    pub fn aspects_named(&self, name: Option<&str>) -> Result<Vec<usize>, Error> {
        let own = self.dataset.aspects.iter().map(|labels| labels.aspect.as_str());
        let Some(name) = name else { return Ok((0..own.len()).collect()) };
        own.clone().position(|aspect| aspect == aspect_name(name)).map(|place| vec![place]).ok_or_else(|| {
            Error::Unanswerable(format!("the model has no aspect {}; it has {}", quoted(name), examples(own)))
        })
    }

    /// Scores the proteins of `rows`. A row without one is NaN, so that rows can follow a user's list.
    pub fn score_matrix(&self, rows: &[Option<u32>], aspect: Option<&str>) -> Result<ScoreMatrix, Error> {
        let (places, proteins): (Vec<usize>, Vec<u32>) =
            rows.iter().enumerate().filter_map(|(row, &protein)| Some((row, protein?))).unzip();
        self.check_proteins(&proteins)?;
        let aspects = self.aspects_named(aspect)?;
        let columns: usize = aspects.iter().map(|&aspect| self.dataset.aspects[aspect].terms.len()).sum();
        let mut values = Vec::new();
        values.try_reserve_exact(rows.len() * columns).map_err(|_| {
            Error::Unanswerable(format!("{} by {columns} scores do not fit in memory", rows.len()))
        })?;
        values.resize(rows.len() * columns, f32::NAN);

        let (networks, values) = (Networks::new(&self.dataset.networks), Mutex::new(values));
        let (mut first, mut notes) = (0, Vec::new());
        for aspect in aspects {
            let (labels, fitted) = (&self.dataset.aspects[aspect], &self.aspects[aspect].fitted);
            let problem = Problem::new(&networks, &labels.terms, labels.members.clone());
            fitted.score_tiles(&problem, &proteins, &|tile: Tile| {
                let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
                for (place, scores) in tile.rows() {
                    values[places[place] * columns + first..][tile.terms.clone()].copy_from_slice(scores);
                }
            })?;
            let linked = fitted.linked(&problem);
            let unlinked: Vec<u32> = proteins.iter().copied().filter(|&it| !linked[it as usize]).collect();
            notes.extend(self.unlinked_note(aspect, &unlinked, proteins.len()));
            first += labels.terms.len();
        }
        Ok(ScoreMatrix {
            columns,
            values: values.into_inner().unwrap_or_else(PoisonError::into_inner),
            notes,
        })
    }
}
