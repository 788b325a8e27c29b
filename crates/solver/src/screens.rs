//! Locations that proteome-wide screens gave out.
//!
//! Proteomics of one fraction, such as exosomes, labels thousands of proteins at once. A protein that is still
//! unlabelled was not found by it, so the screen's rate says nothing of its chance. Files seldom say which labels are
//! a screen's, but the ontology does: curators refine a common location into many terms, and a screen fills just one.

use std::ops::Range;

use mnet_graph::sparse::{indicator_matrix, row_indices};
use mnet_graph::{Ontology, Sparse, Term};

/// A term that is the most specific label of fewer proteins is no screen's.
const FEWEST_FOUND: usize = 1000;
/// A term's share of the labelled proteins stays under this times the root of its branch's share of the ontology.
const CEILING: f64 = 3.0;

/// Proteins by `terms`, with each screen's term cut to its ceiling, in each of the `species` of rows on its own.
/// `None` if there is no screen.
pub(crate) fn thinned(
    labels: &Sparse,
    species: impl Iterator<Item = Range<usize>>,
    terms: &[Term],
    ontology: &Ontology,
) -> Option<Sparse> {
    let mut rows: Vec<Vec<u32>> =
        (0..labels.rows()).map(|row| most_specific(row_indices(labels, row), terms)).collect();
    let mut has_screen = false;
    for rows_of_species in species {
        let rows = &mut rows[rows_of_species];
        let (labelled, mut found) = (rows.iter().filter(|row| !row.is_empty()).count(), vec![0; terms.len()]);
        rows.iter().flatten().for_each(|&term| found[term as usize] += 1);
        for (term, found) in (0..).zip(found).filter(|&(_, found)| found >= FEWEST_FOUND) {
            let kept =
                (CEILING * branch_share(&terms[term as usize], ontology).sqrt() * labelled as f64) as usize;
            has_screen |= kept < found;
            // Those that keep it are spread evenly over the members.
            let members = rows.iter_mut().filter(|row| row.contains(&term)).enumerate();
            for (_, row) in members.filter(|(at, _)| at * kept % found >= kept) {
                row.retain(|&label| label != term);
            }
        }
    }
    let with_ancestors = |row: Vec<u32>| {
        let mut all: Vec<u32> =
            row.iter().flat_map(|&term| &terms[term as usize].ancestors).chain(&row).copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    };
    has_screen.then(|| indicator_matrix(terms.len(), rows.into_iter().map(with_ancestors)))
}

fn most_specific(labels: &[u32], terms: &[Term]) -> Vec<u32> {
    let is_implied =
        |label| labels.iter().any(|&other| terms[other as usize].ancestors.binary_search(label).is_ok());
    labels.iter().filter(|label| !is_implied(label)).copied().collect()
}

/// The share of its aspect's terms that are `term` or below it.
fn branch_share(term: &Term, ontology: &Ontology) -> f64 {
    let Some(&[top]) = ontology.resolve(&term.id) else { return 1.0 };
    let (all, mut propagator) = (ontology.terms(), ontology.propagator());
    let aspect: Vec<u32> =
        (0..).zip(all).filter(|(_, it)| it.aspect == all[top as usize].aspect).map(|(at, _)| at).collect();
    let below = aspect.iter().filter(|&&other| propagator.closure([other]).contains(&top)).count();
    below as f64 / aspect.len() as f64
}

#[cfg(test)]
mod tests {
    use mnet_graph::OntologyTerm;
    use mnet_graph::sparse::column_counts;

    use super::*;

    /// Term 0 is the root, 1 a leaf, and 2 the parent of all the others. Half of 4,000 proteins have 1, and half 2.
    fn members_after_thinning(ontology_terms: usize) -> Option<Vec<usize>> {
        let parents = |at: usize| [vec![], vec![0], vec![0], vec![2]][at.min(3)].clone();
        let known =
            |at: usize| OntologyTerm { id: at.to_string(), parents: parents(at), ..OntologyTerm::default() };
        let ontology = Ontology::new((0..ontology_terms).map(known).collect(), Vec::new(), None).unwrap();
        let term = |at: usize| Term { id: at.to_string(), ancestors: parents(at), ..Term::default() };
        let labels = indicator_matrix(3, (0..4000).map(|protein| [0, 1 + protein % 2]));
        thinned(&labels, std::iter::once(0..4000), &[0, 1, 2].map(term), &ontology)
            .as_ref()
            .map(column_counts)
    }

    #[test]
    fn a_crowded_leaf_is_cut_to_its_ceiling_and_a_large_branch_is_not() {
        // 3 x sqrt(1 / 2304) x 4000
        assert_eq!(members_after_thinning(2304), Some(vec![2250, 250, 2000]));
    }

    #[test]
    fn a_slim_ontology_has_no_screens() {
        assert_eq!(members_after_thinning(30), None);
    }
}
