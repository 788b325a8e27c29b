//! From the data set's sequences and the references to hits, without any that would leak a protein's own labels.

use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_tabular::read::Opener;
use mnet_tabular::{Error, counted, grouped};

use super::interologs;
use super::join::Joined;
use super::proteome::Proteome;
use super::reference::{LoadedReference, renumbering};
use super::twins::Own;
use crate::dataset::Network;
use crate::homology::{Hit, Hits, Homology, Sequences};
use crate::inputs::{Inputs, Purpose};
use crate::reference_config::folder_name;
use crate::search::{MOST_HITS, Search, table};
use crate::summary::Summary;

/// How many of the references' proteins are searched too, for a method to learn how labels carry over.
const SAMPLED: usize = 4_000;
/// With so many labelled proteins, cross-validation learns that from the species itself.
const ENOUGH_LABELLED: usize = 500;

/// What the hits are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Training,
    CrossValidation,
    Forecast,
}

impl Goal {
    pub fn purpose(self) -> Purpose {
        if self == Self::Training { Purpose::Train } else { Purpose::Evaluate }
    }
}

pub struct Transfer<'a> {
    pub inputs: &'a Inputs,
    pub goal: Goal,
    /// `None` to look at the files without a search.
    pub progress: Option<&'a dyn Progress>,
    pub open: Opener<'a>,
    pub proteome: &'a Proteome,
    pub joined: &'a Joined,
}

impl Transfer<'_> {
    /// The homology and the networks of interologs. The `references` are cut to the proteins that it has.
    pub fn run(
        &self,
        references: &mut Vec<LoadedReference>,
        summary: &mut Summary,
    ) -> Result<(Homology, Vec<Network>), Error> {
        let own = Own::new(&self.joined.proteins, self.proteome);
        let mut is_labelled = vec![false; self.proteome.records.len()];
        self.joined.in_annotations.iter().flatten().for_each(|&protein| is_labelled[protein as usize] = true);
        // In a test any protein may be asked about. In training only one with labels could be handed its own.
        let kept = |reference: &LoadedReference, hits: &[Vec<Hit>], first: usize| -> Vec<bool> {
            let twins = own.twins(reference, hits, first);
            let each = twins.proteins.iter().zip(&twins.is_of_species);
            each.map(|(proteins, &is_of_species)| match self.goal {
                Goal::Training => !proteins.iter().any(|&twin| is_labelled[twin as usize]),
                _ => proteins.is_empty() && !is_of_species && !twins.is_same_species,
            })
            .collect()
        };

        let mut verdicts: Vec<Vec<bool>> = references.iter().map(|it| kept(it, &[], 0)).collect();
        // A reference that only the hits show to be the species is left out too, and then leaves no trace in them.
        let (sequences, rows, firsts) = loop {
            self.leave_out_copies(references, &verdicts, summary);
            let sequences: Sequences = references
                .iter()
                .map(|it| &it.proteome)
                .chain([self.proteome])
                .flat_map(Proteome::sequences)
                .collect();
            let firsts: Vec<usize> = (0..=references.len())
                .map(|at| references[..at].iter().map(LoadedReference::len).sum())
                .collect();
            let mut account = Summary::default();
            let samples = self.goal != Goal::CrossValidation
                || is_labelled.iter().filter(|&&is| is).count() < ENOUGH_LABELLED;
            let rows = self.search(&sequences, references, &firsts, samples, &mut account)?;
            let own_rows = &rows[firsts[references.len()]..];
            verdicts = references.iter().zip(&firsts).map(|(it, &first)| kept(it, own_rows, first)).collect();
            if verdicts.iter().all(|is_kept| is_kept.contains(&true)) {
                summary.read.append(&mut account.read);
                summary.notes.append(&mut account.notes);
                break (sequences, rows, firsts);
            }
        };

        let own_rows = &rows[firsts[references.len()]..];
        let networks = references
            .iter()
            .zip(&firsts)
            .filter_map(|(it, &first)| interologs::network(it, own_rows, first))
            .collect();
        for (reference, is_kept) in references.iter_mut().zip(&verdicts) {
            let twins = reference.names.proteins.iter().zip(is_kept).filter(|(_, is_kept)| !**is_kept);
            twins.for_each(|(name, _)| {
                reference.annotations.summary.drop("proteins that the data set has itself", name)
            });
            reference.retain(is_kept);
        }
        let is_kept = [verdicts.concat(), vec![true; is_labelled.len()]].concat();
        let places = renumbering(&is_kept);
        let renumbered = |(row, _): (Vec<Hit>, _)| {
            row.iter()
                .filter_map(|hit| Some(Hit { subject: places[hit.subject as usize]?, ..*hit }))
                .take(MOST_HITS)
                .collect()
        };
        let homology = Homology {
            references: references.iter().map(|reference| reference.names.clone()).collect(),
            sequences: Arc::new(sequences.iter().zip(&is_kept).filter(|it| *it.1).map(|it| it.0).collect()),
            hits: Arc::new(Hits::from_rows(
                rows.into_iter().zip(&is_kept).filter(|it| *it.1).map(renumbered),
            )),
        };
        Ok((homology, networks))
    }

    /// Leaves out the references of which no protein is kept.
    fn leave_out_copies(
        &self,
        references: &mut Vec<LoadedReference>,
        verdicts: &[Vec<bool>],
        summary: &mut Summary,
    ) {
        let mut verdicts = verdicts.iter();
        for copy in
            references.extract_if(.., |_| verdicts.next().is_some_and(|is_kept| !is_kept.contains(&true)))
        {
            let harm = match self.goal {
                Goal::Training => "its proteins have their labels here already",
                _ => "would hand the test proteins their own labels",
            };
            let name = &copy.names.name;
            summary.notes.push(
                format!("the reference {name} is left out: it is the species itself, and {harm}").into(),
            );
        }
    }

    /// A row for each of the `sequences`, of which each reference's start at one of the `firsts`, and then the data set's.
    fn search(
        &self,
        sequences: &Sequences,
        references: &[LoadedReference],
        firsts: &[usize],
        samples: bool,
        summary: &mut Summary,
    ) -> Result<Vec<Vec<Hit>>, Error> {
        let mut rows = vec![Vec::new(); sequences.len()];
        let Some(progress) = self.progress else { return Ok(rows) };
        let first_own = firsts[references.len()];
        let folder = self.inputs.sequences.as_deref().and_then(folder_name).unwrap_or_default();
        let given = (!self.inputs.hits.is_empty()).then(|| {
            let theirs = references
                .iter()
                .zip(firsts)
                .map(|(it, &first)| it.proteome.names_in_hits(&it.names.name, first));
            let species: Vec<_> =
                [self.proteome.names_in_hits(&folder, first_own)].into_iter().chain(theirs).collect();
            table::read(&self.inputs.hits, self.open, &species, sequences, &mut summary.read)
        });
        let mut search = Search::new(sequences, sequences.len(), given.transpose()?, progress);
        let own = self.proteome.records.iter().flatten().count();
        let stage = format!("DIAMOND: {} against {}", counted(own, "sequence"), grouped(first_own + own));
        search.fill(&mut rows, first_own as u32..sequences.len() as u32, &stage)?;
        if samples {
            let sample = sample(sequences, firsts);
            let stage = format!("DIAMOND: {} of the references' sequences", grouped(sample.len()));
            search.fill(&mut rows, sample.into_iter(), &stage)?;
        }
        summary.notes.append(&mut search.notes);
        Ok(rows)
    }
}

/// As many of each reference as it can give of an even share, drawn by the hashes of their sequences.
fn sample(sequences: &Sequences, firsts: &[usize]) -> Vec<u32> {
    // FNV-1a, which unlike a library's hasher stays the same from release to release.
    let hash = |number: &u32| {
        let residues = sequences.get(*number as usize).iter();
        residues.fold(0xcbf2_9ce4_8422_2325_u64, |hash, &letter| {
            (hash ^ u64::from(letter)).wrapping_mul(0x100_0000_01b3)
        })
    };
    let mut references: Vec<Vec<u32>> =
        firsts.windows(2).map(|pair| (pair[0] as u32..pair[1] as u32).collect()).collect();
    references.sort_by_key(Vec::len);
    let (mut sample, count) = (Vec::new(), references.len());
    for (place, mut proteins) in references.into_iter().enumerate() {
        proteins.sort_by_cached_key(hash);
        proteins.truncate((SAMPLED - sample.len()) / (count - place));
        sample.append(&mut proteins);
    }
    sample
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_references_share_what_a_small_one_leaves_of_the_sample() {
        let texts: Vec<String> = (0..9_100).map(|number| number.to_string()).collect();
        let sample = sample(&texts.iter().map(String::as_bytes).collect(), &[0, 6_000, 6_100, 9_100]);
        let counts = [0..6_000, 6_000..6_100, 6_100..9_100]
            .map(|range| sample.iter().filter(|it| range.contains(*it)).count());
        assert_eq!(counts, [1_950, 100, 1_950]);
    }
}
