//! The vote of proteins whose labels in the other aspects are like the protein's own.

use mnet_graph::Sparse;
use mnet_graph::sparse::{from_rows, row_entries, row_indices};

use super::evidence::{Evidence, Kind};
use super::neighbourhood::{Query, Voters};
use super::topology::tf_idf;
use crate::kernel::{Row, WIDTH};
use crate::problem::AspectProblem;

pub(super) struct OtherAspects {
    /// Proteins by the terms of all the other aspects, in rows of length 1.
    profiles: Sparse,
}

impl OtherAspects {
    pub fn new(others: &[&AspectProblem], proteins: usize) -> Self {
        let row = |protein| {
            let mut first = 0;
            others.iter().flat_map(move |other| {
                first += other.terms.len();
                let first = first - other.terms.len();
                // A root says only that there is a label.
                let terms =
                    row_entries(&other.labels, protein).filter(|&(term, _)| !other.terms[term].is_root);
                terms.map(move |(term, one)| (first + term, one))
            })
        };
        let terms = others.iter().map(|other| other.terms.len()).sum();
        Self { profiles: tf_idf(&from_rows(terms, (0..proteins).map(row)), 0.5) }
    }

    pub fn has_labels(&self, protein: usize) -> bool {
        !row_indices(&self.profiles, protein).is_empty()
    }

    pub fn gather(&self, voters: &Voters, queries: &[Query], evidence: &mut Evidence) {
        let mut own = evidence.zeros(self.profiles.cols());
        for (lane, query) in queries.iter().enumerate() {
            let labels =
                query.other_labels.into_iter().flat_map(|protein| row_entries(&self.profiles, protein));
            labels.for_each(|(term, weight)| own[term].0[lane] = weight);
        }
        let cubed = evidence.product(
            &self.profiles,
            &own,
            #[inline(always)]
            |cosine| cosine * cosine * cosine,
        );
        voters.vote(
            Kind::OtherAspects,
            queries,
            Row([1.0; WIDTH]),
            evidence,
            #[inline(always)]
            |voter| cubed[voter],
        );
        evidence.recycle([own, cubed]);
    }
}
