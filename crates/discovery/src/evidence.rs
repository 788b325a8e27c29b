//! The paths that lead to an answer, and the documents that state their links.

use mnet_learn::TopK;

use crate::corpus::Year;
use crate::edge_metric::EdgeMetric;
use crate::graph::Graph;
use crate::lists::shared;

/// A path from A through a linking concept to C.
#[derive(Clone, Debug)]
pub struct LinkPath {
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
    /// How many paths lead from `a` to `c` through a concept that `may_link`, and the `most` of them whose weaker
    /// link has the highest Jaccard index.
    pub(crate) fn strongest_paths(
        &self,
        a: u32,
        c: u32,
        may_link: &[bool],
        most: usize,
    ) -> (usize, Vec<[u32; 3]>) {
        let (mut best, mut count) = (TopK::new(most), 0);
        for (via, [first, second]) in self.common_neighbours(a, c).filter(|&(via, _)| may_link[via as usize])
        {
            let strength =
                |end, entry: usize| self.counted(EdgeMetric::Jaccard, end, via, self.cooccurrences[entry]);
            best.offer(via, strength(a, first).min(strength(c, second)));
            count += 1;
        }
        (count, best.ranked().into_iter().map(|(via, _)| [a, via, c]).collect())
    }

    pub(crate) fn path(&self, [a, via, c]: [u32; 3], documents: usize) -> LinkPath {
        LinkPath { via, links: [self.link(a, via, documents), self.link(via, c, documents)] }
    }

    /// What states the link between two of the graph's concepts, with the `most` recent documents.
    pub fn link(&self, from: u32, to: u32, most: usize) -> Link {
        let corpus = self.corpus();
        let [own, other] = [from, to].map(|end| corpus.units_within(end, 0..self.snapshot.units));
        let units = || shared(own, other).map(|[at, _]| own[at]);
        let mut last = None;
        let is_other = |&unit: &u32| {
            last.replace(corpus.document_of[unit as usize]) != Some(corpus.document_of[unit as usize])
        };
        Link {
            ends: [from, to],
            first_year: units().next().map_or(0, |unit| corpus.year_of(unit)),
            count: self.entry(from, to).map_or(0, |entry| self.cooccurrences[entry].documents),
            documents: units()
                .rev()
                .filter(is_other)
                .take(most)
                .map_while(|unit| corpus.document_name(unit))
                .collect(),
        }
    }
}
