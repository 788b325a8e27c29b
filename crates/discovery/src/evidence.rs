//! The paths that lead to an answer, and the documents that state their links.

use mnet_learn::TopK;

use crate::lists::shared;
use crate::{EdgeMetric, Graph, Question, Year};

/// A path from A through a linking concept to C.
#[derive(Clone, Debug)]
pub struct Path {
    pub via: u32,
    pub links: [Link; 2],
}

#[derive(Clone, Debug)]
pub struct Link {
    pub ends: [u32; 2],
    pub first_year: Year,
    /// How many documents state it.
    pub count: u32,
    /// The latest of them, the latest first. LION's edges name none.
    pub documents: Vec<String>,
}

impl Graph {
    /// How many paths stand behind an `answer`, and the `most` whose weaker link has the highest Jaccard index,
    /// with up to so many `documents` for each link.
    pub fn evidence(
        &self,
        question: Question,
        answer: u32,
        most: usize,
        documents: usize,
    ) -> (usize, Vec<Path>) {
        let path =
            |a, via, c| Path { via, links: [self.link(a, via, documents), self.link(via, c, documents)] };
        match question {
            Question::Closed(a, c) => (1, vec![path(a, answer, c)]),
            Question::Open(a) => {
                let (mut best, mut count) = (TopK::new(most), 0);
                for (via, [first, second]) in self.bridges(a, answer) {
                    let strength =
                        |end, entry: usize| self.counted(EdgeMetric::Jaccard, end, via, self.tallies[entry]);
                    best.offer(via, strength(a, first).min(strength(answer, second)));
                    count += 1;
                }
                (count, best.ranked().into_iter().map(|(via, _)| path(a, via, answer)).collect())
            }
        }
    }

    fn link(&self, from: u32, to: u32, most: usize) -> Link {
        let corpus = self.corpus();
        let [own, other] = [from, to].map(|end| corpus.units_within(end, 0..self.era.units));
        let units = || shared(own, other).map(|[at, _]| own[at]);
        let mut last = None;
        let is_other = |&unit: &u32| {
            last.replace(corpus.document_of[unit as usize]) != Some(corpus.document_of[unit as usize])
        };
        Link {
            ends: [from, to],
            first_year: units().next().map_or(0, |unit| corpus.year_of(unit)),
            count: self.entry(from, to).map_or(0, |entry| self.tallies[entry].documents),
            documents: units()
                .rev()
                .filter(is_other)
                .take(most)
                .map_while(|unit| corpus.document_name(unit))
                .collect(),
        }
    }
}
