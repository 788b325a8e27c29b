//! What one fold keeps of a term's scores, so that folds can be pooled without them.

use mnet_learn::{Ranking, highest_values};
use serde::{Deserialize, Serialize};

use crate::f1::Counts;

/// So many of the highest scores of proteins without the term are kept.
const RIVALS: usize = 16;

/// One term's column of scores, or a part of it.
#[derive(Clone, Default)]
pub(crate) struct Column {
    pub ranking: Ranking,
    rivals: Vec<f32>,
}

/// One term in one fold. An outsider is a test protein that lacks the term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermFold {
    pub(crate) counts: Counts,
    pub(crate) auc: Option<f64>,
    /// Best first.
    pub(crate) members: Vec<Member>,
    pub(crate) outsiders: u32,
    /// The outsiders' highest scores, best first.
    rivals: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub score: f32,
    /// How many outsiders score as high or higher.
    pub outsiders_level: u32,
}

impl Column {
    /// For a part with these `scores` and `members`, given the scores of all parts' members. It spoils the `scores`.
    pub fn new(scores: &mut [f32], members: &[u32], all_members: Vec<f32>) -> Self {
        let ranking = Ranking::within(scores, all_members);
        members.iter().for_each(|&member| scores[member as usize] = f32::NEG_INFINITY);
        Self { ranking, rivals: highest_values(scores, RIVALS.min(scores.len() - members.len())) }
    }

    pub fn join(&mut self, part: &Self) {
        self.ranking.join(&part.ranking);
        self.rivals.extend(&part.rivals);
        self.rivals = highest_values(&self.rivals, RIVALS);
    }
}

impl TermFold {
    pub(crate) fn new(Column { ranking, rivals }: Column, mut scores: Vec<f32>, counts: Counts) -> Self {
        scores.sort_unstable_by(|a, b| b.total_cmp(a));
        let member = |(&score, at_least): (&f32, usize)| Member {
            score,
            outsiders_level: (at_least - scores.partition_point(|&other| other >= score)) as u32,
        };
        let members = scores.iter().zip(ranking.last_ranks()).map(member).collect();
        Self {
            counts,
            auc: ranking.auc(),
            members,
            outsiders: (ranking.items() - scores.len()) as u32,
            rivals,
        }
    }

    /// How many outsiders reach `score`. Below the rivals that were kept it is an estimate, from the `share` of
    /// another fold's outsiders that do.
    pub(crate) fn outsiders_reaching(&self, score: f32, share: f64) -> f64 {
        let known = self.rivals.partition_point(|&rival| rival >= score);
        if known < self.rivals.len() {
            known as f64
        } else {
            (share * f64::from(self.outsiders)).max(known as f64)
        }
    }
}
