//! One species' files with their names joined, of which one may hold its sequences.

use mnet_tabular::Error;

use super::files::Files;
use super::join::{self, Joined};
use crate::accessions::stable_id;
use crate::fasta::{Fasta, Organism};
use crate::homology::Sequences;
use crate::search::table::{Record, Species};
use crate::summary::Summary;
use crate::taxa::canonical_taxon;

/// A FASTA file's records as proteins.
pub struct Proteome {
    pub fasta: Fasta,
    /// For each protein, the record with its sequence.
    pub records: Vec<Option<u32>>,
    /// What the inputs say of the species: its taxon, or a strain's too.
    pub taxa: Vec<u32>,
    /// What the headers say of it, and `None` if they name several.
    pub organism: Option<Organism>,
}

impl Proteome {
    /// Joins the `fasta` to the `files` as a last network, which has nodes and no edge.
    pub fn join(
        fasta: Fasta,
        given: &[u32],
        files: &mut Files,
        summary: &mut Summary,
    ) -> Result<(Self, Joined), Error> {
        let stated = files
            .annotations
            .iter()
            .chain(&files.networks)
            .find_map(|file| file.summary.taxon.or(file.taxa.dominant()));
        let mut taxa: Vec<u32> = given.iter().copied().chain(stated).map(canonical_taxon).collect();
        let fasta = fasta.of_taxa(&taxa);
        let organism = fasta.only_organism();
        taxa.extend(organism.as_ref().and_then(|organism| organism.taxon));
        // Among several species, a symbol says nothing of which protein is meant.
        if organism.is_none() && files.networks.is_empty() {
            files.annotations.iter_mut().for_each(|file| file.genes = Default::default());
        }
        files.networks.push(fasta.contents(organism.is_some()));
        let joined = join::join(files, summary)?;

        let mut records = vec![None; joined.proteins.ids.len()];
        if let (Some(file), Some(proteins)) = (files.networks.last_mut(), joined.in_networks.last()) {
            let is_named = |record: usize| {
                proteins[record].is_some_and(|it| {
                    stable_id(&joined.proteins.ids[it as usize]) == stable_id(fasta.names.get(record as u32))
                })
            };
            let mut is_named_gene = vec![false; proteins.len()];
            (0..proteins.len())
                .filter(|&it| is_named(it))
                .for_each(|it| is_named_gene[file.longest_isoforms[it] as usize] = true);
            // The gene that a protein is named after comes before one that only shares a symbol.
            let merit = |record: u32| {
                let gene = file.longest_isoforms[record as usize] as usize;
                (
                    is_named_gene[gene],
                    fasta.sequences.get(record as usize).len(),
                    std::cmp::Reverse(fasta.names.get(record)),
                )
            };
            for (record, protein) in
                (0..).zip(proteins).filter_map(|(record, protein)| Some((record, (*protein)?)))
            {
                let best = &mut records[protein as usize];
                *best = best.iter().copied().chain([record]).max_by_key(|&it| merit(it));
            }
            let mut is_used = vec![false; proteins.len()];
            records.iter().flatten().for_each(|&record| is_used[record as usize] = true);
            for (name, _) in fasta.names.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
                file.summary.drop("shorter sequences of a protein", name);
            }
        }
        Ok((Self { fasta, records, taxa, organism }, joined))
    }

    /// Each protein's sequence, empty if it has none.
    pub fn sequences(&self) -> impl Iterator<Item = &[u8]> {
        let sequences: &Sequences = &self.fasta.sequences;
        self.records.iter().map(|record| record.map_or(&[][..], |record| sequences.get(record as usize)))
    }

    /// Its records' names, for a table of hits. Its proteins' sequences are numbered from `first`.
    pub fn names_in_hits<'a>(&'a self, prefix: &'a str, first: usize) -> Species<'a> {
        let mut meanings = vec![Record::Unused; self.fasta.names.len()];
        for (number, record) in (first as u32..).zip(&self.records) {
            record.inspect(|&record| meanings[record as usize] = Record::Sequence(number));
        }
        Species { prefix, find: Box::new(move |name| Some(meanings[self.fasta.names.find(name)? as usize])) }
    }
}
