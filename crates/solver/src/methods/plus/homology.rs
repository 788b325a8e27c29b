//! The votes of a protein's labelled homologues, and what a species' hits say about each term.

use mnet_graph::sparse::{from_rows, row_indices};
use mnet_graph::{Hit, Sparse};
use mnet_learn::larger;

use super::evidence::{Evidence, Kind, Vote};
use crate::kernel::{Row, WIDTH};
use crate::problem::AspectProblem;

pub(super) const VOTES: usize = 3;
pub(super) const MAXIMA: usize = 4;
pub(super) const ABOUT: usize = 5;
/// The columns of [`Homologues::species_profile`].
pub(super) const PLAIN: usize = 5;
/// So many of a protein's best hits carry labels or its place in the networks to others.
const CARRYING_HITS: usize = 20;
/// A species' profile starts as if so many of its proteins had been like the references', so that a few sequences
/// do not set it.
const PSEUDO_PROTEINS: f32 = 100.0;

/// The hits, with one aspect's labels. Sequences are numbered as in [`mnet_graph::Homology`].
pub(super) struct Homologues<'a> {
    problem: &'a AspectProblem,
    /// Where each reference's sequences start, and last the species' own.
    pub starts: &'a [usize],
    hits: &'a mnet_graph::Hits,
    /// For each reference, how many of its proteins have a label, and how many have each term.
    sizes: Vec<(f32, Vec<f32>)>,
}

impl<'a> Homologues<'a> {
    pub fn new(problem: &'a AspectProblem) -> Option<Self> {
        let (starts, hits) = problem.homology.as_ref().map(|it| (&it.starts[..], &*it.hits))?;
        let size = |span: &[usize]| {
            let (mut labelled, mut counts) = (0.0, vec![0.0; problem.terms.len()]);
            for labels in (span[0]..span[1]).map(|sequence| row_indices(&problem.reference_labels, sequence))
            {
                labelled += f32::from(!labels.is_empty());
                labels.iter().for_each(|&term| counts[term as usize] += 1.0);
            }
            (labelled, counts)
        };
        Some(Self { problem, starts, hits, sizes: starts.windows(2).map(size).collect() })
    }

    /// The references that have labels in this aspect.
    pub fn references(&self) -> Vec<usize> {
        (0..self.sizes.len()).filter(|&reference| self.sizes[reference].0 > 0.0).collect()
    }

    /// The reference that a sequence is of, or the number of references for the species' own.
    pub fn species(&self, sequence: usize) -> usize {
        self.starts.partition_point(|&start| start <= sequence) - 1
    }

    pub fn sequence(&self, protein: usize) -> usize {
        self.starts[self.sizes.len()] + protein
    }

    /// `None` for a reference's.
    pub fn protein(&self, sequence: u32) -> Option<usize> {
        (sequence as usize).checked_sub(self.sequence(0))
    }

    pub fn labels(&self, sequence: u32) -> &'a [u32] {
        match self.protein(sequence) {
            Some(protein) => row_indices(&self.problem.labels, protein),
            None => row_indices(&self.problem.reference_labels, sequence as usize),
        }
    }

    pub fn was_searched(&self, sequence: usize) -> bool {
        !self.hits.of(sequence).is_empty()
    }

    /// Best first.
    pub fn labelled_hits(&self, sequence: usize) -> impl Iterator<Item = Hit> {
        self.hits.of(sequence).iter().copied().filter(|hit| !self.labels(hit.subject).is_empty())
    }

    /// The species' own proteins that `protein` is most like, with weights that sum to 1 for close homologues.
    pub fn stand_ins(&self, protein: usize) -> Vec<(usize, f32)> {
        let hits = self.hits.of(self.sequence(protein)).iter();
        let own =
            hits.filter_map(|hit| Some((self.protein(hit.subject)?, hit.bits.powi(2)))).take(CARRYING_HITS);
        let total: f32 = own.clone().map(|(_, weight)| weight).sum();
        own.map(|(other, weight)| (other, weight / total)).collect()
    }

    /// Adds the votes of each lane's `hits`, which are best first. The species' own count as any other, unless `own_apart`.
    pub fn gather(&self, hits: &[Vec<Hit>], own_apart: bool, evidence: &mut Evidence) {
        let terms = self.problem.terms.len();
        let (mut sums, mut totals) = ([(); VOTES].map(|()| evidence.zeros(terms)), [Row::ZERO; VOTES]);
        let (mut maxima, mut about) = ([(); MAXIMA].map(|()| evidence.zeros(terms)), [Row::ZERO; ABOUT]);
        for (lane, hits) in hits.iter().enumerate().take(WIDTH) {
            let Some(top) = hits.first() else { continue };
            (0..)
                .zip([top.bits.ln(), top.identity, top.coverage])
                .for_each(|(at, value)| about[at].0[lane] = value);
            for hit in hits {
                let (relative, similarity) = (hit.bits / top.bits, similarity(hit));
                let is_own = usize::from(own_apart && self.protein(hit.subject).is_some());
                let weights = [relative, relative.powi(4), relative.powi(2) * is_own as f32];
                (0..VOTES).for_each(|at| totals[at].0[lane] += weights[at]);
                about[3 + is_own].0[lane] = larger(about[3 + is_own].0[lane], similarity);
                for term in self.labels(hit.subject).iter().map(|&term| term as usize) {
                    (0..VOTES).for_each(|at| sums[at][term].0[lane] += weights[at]);
                    for (at, value) in [(is_own, similarity), (2, relative)] {
                        maxima[at][term].0[lane] = larger(maxima[at][term].0[lane], value);
                    }
                    // A noisy-or, in which many fair hits add up.
                    let any = &mut maxima[3][term].0[lane];
                    *any += (1.0 - *any) * 0.9 * similarity * similarity;
                }
            }
        }
        let vote = |(sums, total)| Vote::new(Kind::Homologues, sums, total, Row([1.0; WIDTH]));
        evidence.votes.extend(sums.into_iter().zip(totals).map(vote));
        evidence.maxima.extend(maxima.map(|values| (Kind::Homologues, values)));
        evidence.about.extend(about);
    }

    /// Each of `sequences` by terms: the term's share among its best hits in the `references`.
    pub fn transferred(&self, sequences: impl Iterator<Item = usize>, references: &[usize]) -> Sparse {
        let mut shares = vec![0.0; self.problem.terms.len()];
        let row = |sequence| {
            let hits: Vec<Hit> = self.hits_in(sequence, references).take(CARRYING_HITS).collect();
            let (total, mut terms) = (hits.iter().map(|hit| hit.bits.powi(2)).sum::<f32>(), Vec::new());
            for hit in hits {
                for term in self.labels(hit.subject).iter().map(|&term| term as usize) {
                    terms.extend((shares[term] == 0.0).then_some(term));
                    shares[term] += hit.bits.powi(2) / total;
                }
            }
            let all = terms.into_iter().map(|term| (term, std::mem::take(&mut shares[term])));
            let mut row: Vec<_> = all.filter(|&(_, share)| share > 0.05).collect();
            row.sort_unstable_by_key(|&(term, _)| term);
            row
        };
        from_rows(self.problem.terms.len(), sequences.map(row))
    }

    /// Labelled hits in `references`, which ascend.
    pub fn hits_in(&self, sequence: usize, references: &[usize]) -> impl Iterator<Item = Hit> {
        self.labelled_hits(sequence)
            .filter(|hit| references.binary_search(&self.species(hit.subject as usize)).is_ok())
    }

    /// Each term's frequency in the `references`, and columns that say how well it suits the species of `sequences`.
    ///
    /// A term that only distant references have, or whose members the species lacks, stands out in them.
    pub fn species_profile(&self, sequences: &[usize], references: &[usize]) -> (Vec<f32>, Vec<Vec<f32>>) {
        let (terms, sizes) = (self.problem.terms.len(), || references.iter().map(|&at| &self.sizes[at]));
        let labelled: f32 = sizes().map(|(labelled, _)| labelled).sum();
        let mut closeness: Vec<f32> =
            self.sizes.iter().map(|size| PSEUDO_PROTEINS * size.0 / labelled.max(1.0)).collect();
        let mut with_hits = PSEUDO_PROTEINS;
        for best in sequences.iter().filter_map(|&sequence| self.hits_in(sequence, references).next()) {
            closeness[self.species(best.subject as usize)] += 1.0;
            with_hits += 1.0;
        }
        let (transferred, mut reached) =
            (self.transferred(sequences.iter().copied(), references), vec![0.0; terms]);
        transferred.iter().for_each(|(share, (_, term))| reached[term as usize] += share);

        let roots: f32 = sizes().map(|(labelled, _)| labelled.sqrt()).sum();
        let (mut frequencies, mut columns) = (Vec::new(), vec![Vec::new(); PLAIN]);
        for (term, reached) in reached.into_iter().enumerate() {
            let frequency = (sizes().map(|(_, counts)| counts[term]).sum::<f32>() + 0.5) / (labelled + 1.0);
            let (mut in_close, mut evenness, mut close_evenness) = (0.0, 0.0, 0.0);
            for (&reference, (size, counts)) in references.iter().zip(sizes()) {
                let (close, enrichment) = (
                    closeness[reference] / with_hits,
                    ((counts[term] + 0.5) / (frequency * size + 0.5)).ln(),
                );
                in_close += close * counts[term] / size;
                evenness += enrichment * size.sqrt() / roots;
                close_evenness += enrichment * close;
            }
            let against_frequency = |share: f32| ((share + 1e-3) / (frequency + 1e-3)).ln();
            let reached = (reached + PSEUDO_PROTEINS * frequency) / with_hits;
            let values = [
                frequency.ln(),
                against_frequency(reached),
                against_frequency(in_close),
                evenness,
                close_evenness,
            ];
            columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
            frequencies.push(frequency);
        }
        (frequencies, columns)
    }
}

/// Identity, discounted for the part of the longer sequence that is not aligned.
pub(super) fn similarity(hit: &Hit) -> f32 {
    hit.identity * hit.coverage.sqrt()
}
