//! The references' labels in the run's ontology, and the terms that they bring to the data set.

use mnet_tabular::{Error, Message, OptionKey, counted, message};

use super::reference::{LoadedReference, in_reference};
use super::term_lists::{direct_terms, term_sizes};
use crate::homology::Homology;
use crate::ontology::Ontology;
use crate::taxon_constraints::impossible_terms;

/// The references, and what decides which of their terms the data set gets.
pub struct ReferenceLabels<'a> {
    pub references: &'a mut [LoadedReference],
    pub homology: &'a Homology,
    /// Whether their members count towards a term's least size.
    pub adds_terms: bool,
    /// The species' taxa, or `None` to apply no taxon constraint.
    pub taxa: Option<&'a [u32]>,
}

impl ReferenceLabels<'_> {
    /// Each of their proteins' terms as its file gives them.
    pub fn direct_terms(&mut self, ontology: &Ontology) -> Result<Vec<Vec<u32>>, Error> {
        let mut all = Vec::new();
        for reference in &mut *self.references {
            let proteins = reference.len();
            let direct =
                direct_terms(&mut reference.annotations, &reference.in_annotations, proteins, ontology);
            all.append(&mut direct.map_err(|error| in_reference(&reference.config, error))?);
        }
        Ok(all)
    }

    /// Each term's `own` members with theirs. Their `direct` terms lose those that the species cannot have, and has not.
    pub fn pooled_sizes(
        &self,
        ontology: &Ontology,
        direct: &mut [Vec<u32>],
        own: &[usize],
        least: usize,
        notes: &mut Vec<Message>,
    ) -> Vec<usize> {
        if !self.adds_terms || direct.is_empty() {
            return own.into();
        }
        let pooled = |direct: &[Vec<u32>]| -> Vec<usize> {
            term_sizes(direct, ontology).iter().zip(own).map(|(theirs, own)| theirs + own).collect()
        };
        let Some(taxa) = self.taxa else { return pooled(direct) };
        let mut impossible = impossible_terms(ontology, taxa, self.homology, direct);
        impossible
            .is_impossible
            .iter_mut()
            .zip(own)
            .for_each(|(is_impossible, &own)| *is_impossible &= own == 0);
        let sizes = pooled(direct).into_iter().zip(&impossible.is_impossible);
        let left_out = sizes.filter(|&(size, &is_impossible)| is_impossible && size >= least.max(1)).count();
        if left_out > 0 {
            let note = format!(
                "left out {} of the references, since {}; keep them with ",
                counted(left_out, "term"),
                impossible.reason
            );
            notes.push(message!(note, OptionKey::new("no-taxon-constraints").on()));
        }
        let mut propagator = ontology.propagator();
        direct.iter_mut().for_each(|terms| impossible.generalise(terms, ontology, &mut propagator));
        pooled(direct)
    }
}
