//! Each sequence's homologues.

use serde::{Deserialize, Serialize};

/// The best local alignment of a query with one subject.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// A sequence's number.
    pub subject: u32,
    pub bits: f32,
    /// From 0 to 1.
    pub identity: f32,
    /// The alignment's length over that of the longer sequence, from 0 to 1.
    pub coverage: f32,
}

impl Hit {
    /// From a tabular hit's columns and the `longer` sequence's length. `None` for numbers that no alignment has.
    pub(crate) fn of_columns(
        subject: u32,
        bits: f32,
        percent: f32,
        length: f32,
        longer: usize,
    ) -> Option<Self> {
        let is_valid = bits > 0.0 && bits.is_finite() && (0.0..=100.0).contains(&percent) && length > 0.0;
        is_valid.then(|| Self {
            subject,
            bits,
            identity: percent / 100.0,
            coverage: (length / longer as f32).min(1.0),
        })
    }
}

/// One row of hits for each sequence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    hits: Vec<Hit>,
    ends: Vec<usize>,
}

impl Hits {
    /// Puts each row in order, and keeps only the best hit of a subject.
    pub fn from_rows(rows: impl IntoIterator<Item = Vec<Hit>>) -> Self {
        let mut all = Self::default();
        for mut row in rows {
            let merit = |a: &Hit, b: &Hit| {
                (b.bits.total_cmp(&a.bits))
                    .then(b.identity.total_cmp(&a.identity))
                    .then(b.coverage.total_cmp(&a.coverage))
            };
            row.sort_unstable_by(|a, b| a.subject.cmp(&b.subject).then_with(|| merit(a, b)));
            row.dedup_by_key(|hit| hit.subject);
            row.sort_by(merit);
            all.hits.append(&mut row);
            all.ends.push(all.hits.len());
        }
        all
    }

    /// Best bit score first, one for each subject, never the sequence itself. Empty if it has none or was not
    /// searched.
    pub fn of(&self, sequence: usize) -> &[Hit] {
        let start = sequence.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |&end| end);
        self.ends.get(sequence).map_or(&[], |&end| &self.hits[start..end])
    }

    /// Each sequence's hits.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Hit]> + Clone {
        (0..self.ends.len()).map(|sequence| self.of(sequence))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_ranked_with_each_subject_once() {
        let hit = |subject, bits| Hit { subject, bits, identity: 0.5, coverage: 1.0 };
        let hits = Hits::from_rows([vec![], vec![hit(4, 30.0), hit(2, 50.0), hit(4, 50.0), hit(0, 40.0)]]);
        assert_eq!(hits.of(1), [hit(2, 50.0), hit(4, 50.0), hit(0, 40.0)]);
        assert!(hits.of(0).is_empty() && hits.of(2).is_empty());
    }
}
