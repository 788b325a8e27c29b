//! Questions that later records answer. This is the only code that looks past a graph's cut-off.

use std::ops::Range;

use crate::corpus::Year;
use crate::graph::Graph;
use crate::lists::shared;
use crate::question::{Candidates, Question, Task};

/// A question's candidates, and those that proved right.
#[derive(Clone, Debug)]
pub(crate) struct TestQuery {
    pub candidates: Candidates,
    /// Places among the candidates, ascending and not empty.
    pub gold: Vec<u32>,
}

impl Graph {
    /// The questions about `concept` that the records after the cut-off and up to `until` may answer. Each closed
    /// one has its lower concept first.
    pub(crate) fn questions(&self, task: Task, concept: u32, until: Year) -> Vec<Question> {
        let later = self.later_units(until);
        match task {
            Task::Open if self.corpus().units_within(concept, later.clone()).is_empty() => Vec::new(),
            Task::Open => vec![Question::Open(concept)],
            Task::Closed => {
                let partners = self.later_partners(concept, later).into_iter();
                let new = partners.filter(|&other| other != concept && !self.are_linked(concept, other));
                new.map(|other| Question::Closed(concept.min(other), concept.max(other))).collect()
            }
        }
    }

    /// `None` if no candidate proves right by `until`. In open discovery those do that gain a link to A. In closed
    /// discovery A and C must gain one, and those do that are in the first document to link them.
    pub(crate) fn test_query(&self, question: Question, until: Year) -> Option<TestQuery> {
        mnet_interrupt::checkpoint();
        let right: Vec<u32> = match question {
            Question::Open(a) => self.later_partners(a, self.later_units(until)),
            Question::Closed(a, c) if a == c || self.are_linked(a, c) => return None,
            Question::Closed(a, c) => self.known_concepts(self.first_document(a, c, until)?),
        };
        let candidates = self.candidates(question);
        let gold: Vec<u32> = shared(&candidates.concepts, &right).map(|[place, _]| place as u32).collect();
        (!gold.is_empty()).then_some(TestQuery { candidates, gold })
    }

    /// Whether the question has a [`test_query`](Self::test_query), which is quicker to tell than to build.
    pub(crate) fn is_answered(&self, question: Question, until: Year) -> bool {
        let Question::Open(a) = question else { return self.test_query(question, until).is_some() };
        let is_candidate =
            |c: u32| c != a && !self.are_linked(a, c) && self.common_neighbours(a, c).next().is_some();
        self.later_partners(a, self.later_units(until)).into_iter().any(is_candidate)
    }

    /// The units of the first document after the cut-off and up to `until` that links the two.
    pub(crate) fn first_document(&self, a: u32, c: u32, until: Year) -> Option<Range<u32>> {
        let [of_a, of_c] = [a, c].map(|end| self.corpus().units_within(end, self.later_units(until)));
        shared(of_a, of_c).next().map(|[first, _]| self.corpus().document_around(of_a[first]))
    }

    fn later_units(&self, until: Year) -> Range<u32> {
        let end = self
            .corpus()
            .snapshots
            .iter()
            .rfind(|snapshot| snapshot.year <= until)
            .map_or(0, |snapshot| snapshot.units);
        self.snapshot.units..end.max(self.snapshot.units)
    }

    fn later_partners(&self, concept: u32, later: Range<u32>) -> Vec<u32> {
        self.known_concepts(self.corpus().units_within(concept, later).iter().copied())
    }

    /// The graph's concepts in these `units`, ascending.
    fn known_concepts(&self, units: impl Iterator<Item = u32>) -> Vec<u32> {
        let all = units.flat_map(|unit| self.corpus().units.get(unit));
        let mut known: Vec<u32> = all.copied().filter(|&concept| concept < self.size()).collect();
        known.sort_unstable();
        known.dedup();
        known
    }
}
