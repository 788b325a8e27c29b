//! What can be asked of a graph, and the candidates for the answer.

use std::fmt;

use serde::Serialize;

use crate::error::Error;
use crate::graph::Graph;
use crate::lists::shared;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Open,
    Closed,
}

/// Its concepts must be the graph's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Which concept two steps from this one will be linked to it?
    Open(u32),
    /// Which common neighbour connects these two?
    Closed(u32, u32),
}

/// The candidates for one question.
#[derive(Clone, Debug)]
pub(crate) struct Candidates {
    pub question: Question,
    /// Ascending.
    pub concepts: Vec<u32>,
    /// In closed discovery, each candidate's entry in the rows of A and of C.
    pub entries: Vec<[usize; 2]>,
}

impl Question {
    pub fn task(self) -> Task {
        match self {
            Self::Open(_) => Task::Open,
            Self::Closed(..) => Task::Closed,
        }
    }
}

impl Graph {
    /// The candidates for a question, or why it has none.
    pub(crate) fn ask(&self, question: Question) -> Result<Candidates, Error> {
        let (candidates, cutoff) = (self.candidates(question), self.cutoff());
        let name = |concept| self.corpus().concepts.full_name(concept);
        Err(Error::unanswerable(match question {
            Question::Closed(a, c) if a == c => {
                format!("closed discovery needs two concepts, not {} twice", name(a))
            }
            _ if !candidates.concepts.is_empty() => return Ok(candidates),
            Question::Closed(a, c) => {
                format!("{} and {} have no common neighbour up to {cutoff}", name(a), name(c))
            }
            Question::Open(a) if self.degree(a) == 0 => format!("{} has no link up to {cutoff}", name(a)),
            Question::Open(a) => format!("no concept is exactly two steps from {} up to {cutoff}", name(a)),
        }))
    }

    pub(crate) fn candidates(&self, question: Question) -> Candidates {
        let (concepts, entries) = match question {
            Question::Open(a) => {
                let is_candidate = self.two_steps_from(a, |_| true);
                ((0..self.size()).filter(|&c| is_candidate[c as usize]).collect(), Vec::new())
            }
            Question::Closed(a, c) => self.common_neighbours(a, c).unzip(),
        };
        Candidates { question, concepts, entries }
    }

    /// For each concept, whether it is no neighbour of `a`, but of one that `may_link`.
    pub(crate) fn two_steps_from(&self, a: u32, may_link: impl Fn(u32) -> bool) -> Vec<bool> {
        let (mut is_reached, near) = (vec![false; self.size() as usize], self.neighbours.get(a));
        for &b in near.iter().filter(|&&b| may_link(b)) {
            self.neighbours.get(b).iter().for_each(|&c| is_reached[c as usize] = true);
        }
        near.iter().chain([&a]).for_each(|&b| is_reached[b as usize] = false);
        is_reached
    }

    /// The common neighbours, ascending, each with its entry in the rows of `a` and of `c`.
    pub(crate) fn common_neighbours(&self, a: u32, c: u32) -> impl Iterator<Item = (u32, [usize; 2])> {
        let starts = [a, c].map(|end| self.neighbours.range(end).start);
        shared(self.neighbours.get(a), self.neighbours.get(c)).map(move |[first, second]| {
            (self.neighbours.get(a)[first], [starts[0] + first, starts[1] + second])
        })
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Self::Open { "open" } else { "closed" })
    }
}

impl std::str::FromStr for Task {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let task = [Self::Open, Self::Closed].into_iter().find(|task| task.to_string() == name);
        task.ok_or_else(|| {
            Error::setting(format!("the task is open or closed, not {}", mnet_tabular::quoted(name)))
        })
    }
}
