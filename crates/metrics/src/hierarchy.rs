//! What an ontology adds to the judging of scores: each term's weight, and the terms that it implies.

use std::cmp::Reverse;

use mnet_graph::Labels;
use mnet_graph::sparse::{filled_rows, row_indices};
use rayon::prelude::*;

use crate::accretion::AccretionCounts;
use crate::scores::Scores;

/// The links between an aspect's terms, and their information accretion.
#[derive(Clone, Debug)]
pub struct Hierarchy {
    /// Child and parent, each child after all of its own children.
    links: Vec<(u32, u32)>,
    pub(crate) accretion: Vec<f64>,
}

impl Hierarchy {
    /// A term's parents are its nearest ancestors among the `labels`' terms. One without any is set against all
    /// labelled proteins, so it carries the bits of the ancestors that were cut for their size.
    pub fn new(labels: &Labels) -> Self {
        let ancestors = |term: u32| &labels.terms[term as usize].ancestors;
        let nearest = |term: u32| {
            let is_further =
                |one: &u32| ancestors(term).iter().any(|&it| ancestors(it).binary_search(one).is_ok());
            ancestors(term).iter().copied().filter(|one| !is_further(one)).collect()
        };
        let parents: Vec<Vec<u32>> = (0..labels.terms.len() as u32).into_par_iter().map(nearest).collect();
        let mut counts = AccretionCounts::new(parents.iter().map(Vec::as_slice));
        let labelled = filled_rows(&labels.members);
        labelled.iter().for_each(|&protein| counts.add(row_indices(&labels.members, protein as usize)));
        let links =
            (0..).zip(&parents).flat_map(|(child, own)| own.iter().map(move |&parent| (child, parent)));
        let mut links: Vec<(u32, u32)> = links.collect();
        links.sort_by_key(|&(child, _)| Reverse(ancestors(child).len()));
        Self { links, accretion: counts.bits(|_| labelled.len()) }
    }

    /// Gives each term the highest score among itself and its descendants.
    pub(crate) fn propagate(&self, scores: &Scores) -> Scores {
        let mut values = scores.clone().into_values();
        values.par_chunks_mut(scores.terms()).for_each(|row| {
            for &(child, parent) in &self.links {
                row[parent as usize] = row[parent as usize].max(row[child as usize]);
            }
        });
        Scores::new(scores.terms(), values)
    }
}

#[cfg(test)]
mod tests {
    use mnet_graph::Term;
    use mnet_graph::sparse::indicator_matrix;

    use super::*;

    #[test]
    fn a_diamond_worked_on_paper() {
        let ancestors = [vec![1, 2, 3], vec![3], vec![3], vec![]];
        let terms = ancestors.map(|ancestors| Term { ancestors, ..Term::default() }).into();
        let members = indicator_matrix(4, [vec![0, 1, 2, 3], vec![1, 2, 3], vec![1, 3], vec![3], vec![]]);
        let hierarchy = Hierarchy::new(&Labels::new("bp", terms, members).unwrap());
        assert_eq!(hierarchy.accretion, [3.0 / 2.0, 5.0 / 4.0, 5.0 / 3.0, 1.0].map(f64::log2));
        let scores = hierarchy.propagate(&Scores::new(4, vec![0.5, 0.1, 0.7, 0.2]));
        assert_eq!(scores.into_values(), [0.5, 0.5, 0.7, 0.7]);
    }
}
