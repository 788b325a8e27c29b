//! One method's predictions, reduced to what the thresholds can tell apart.

use std::path::Path;

use mnet_graph::Ontology;
use mnet_tabular::Names;

use super::truth::{live_terms, note_missing_terms};
use mnet_tabular::Error;

/// 0 for no score, and otherwise one more than the number of thresholds that the score reaches.
pub(super) type Level = u16;

/// The multiples of a step below 1, ascending.
pub(super) struct Thresholds(pub Vec<f64>);

impl Thresholds {
    pub fn new(step: f64) -> Result<Self, Error> {
        if !(1e-4..=0.5).contains(&step) {
            return Err(Error::Setting(
                format!("the step between thresholds must be from 0.0001 to 0.5, not {step}").into(),
            ));
        }
        // Rounded as cafaeval's are, which decides whether a score of 0.06 reaches the threshold 0.06.
        let count = ((1.0 - step) / step).ceil() as u32;
        Ok(Self((0..count).map(|at| step + f64::from(at) * step).collect()))
    }

    /// The least level that reaches the threshold at `place`.
    pub fn level_at(place: usize) -> usize {
        place + 2
    }

    fn level(&self, score: f64) -> Level {
        if score > 0.0 { 1 + self.0.partition_point(|&threshold| threshold <= score) as Level } else { 0 }
    }
}

pub(super) struct Predictions {
    pub terms: Names,
    /// For each protein of the truth, its terms and their levels above 0, in the file's order.
    pub by_protein: Vec<Vec<(u32, Level)>>,
    first_protein: Option<String>,
    /// Rows about proteins that the truth lacks, and all rows.
    rows: (u64, u64),
}

impl Predictions {
    pub fn read(path: &Path, proteins: &Names, thresholds: &Thresholds) -> Result<Self, Error> {
        let (mut by_protein, mut first_protein, mut rows) = (vec![Vec::new(); proteins.len()], None, (0, 0));
        let terms = mnet_graph::read_predictions(path, |name, term, score| {
            first_protein.get_or_insert_with(|| name.to_owned());
            rows.1 += 1;
            match (proteins.find(name), thresholds.level(score)) {
                (None, _) => rows.0 += 1,
                (Some(_), 0) => {}
                (Some(protein), level) => by_protein[protein as usize].push((term, level)),
            }
        })?;
        Ok(Self { terms, by_protein, first_protein, rows })
    }

    /// Its protein and term, for a message.
    pub fn first_row(&self) -> Option<(&str, &str)> {
        self.first_protein.as_deref().map(|protein| (protein, self.terms.get(0)))
    }

    pub fn names_only_other_proteins(&self) -> bool {
        matches!(self.rows, (others @ 1.., all) if others == all)
    }

    pub fn note_losses(&self, method: &str, ontology: &Ontology, notes: &mut Vec<String>) {
        if let (others @ 1.., all) = self.rows {
            notes.push(format!(
                "dropped from {method}: {others} of its {all} rows, whose proteins are not in the truth"
            ));
        }
        notes.extend(note_missing_terms(method, &self.terms, &live_terms(&self.terms, ontology)));
    }
}
