//! Reads a reference on its own, so that its names never mix with another species'.

use std::path::PathBuf;

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use super::memory::Memory;
use super::proteome::Proteome;
use super::{files, networks};
use crate::fasta::Fasta;
use crate::formats::Contents;
use crate::homology::{Homology, Reference};
use crate::inputs::{Inputs, Purpose};
use crate::reference_config::ReferenceConfig;
use crate::similarity::Edge;
use crate::summary::{ReferenceSummary, Summary};
use crate::taxa::EVERY_TAXON;

/// A reference, cut to its proteins that have both a label and a sequence.
pub struct LoadedReference {
    pub names: Reference,
    pub config: PathBuf,
    pub proteome: Proteome,
    pub annotations: Contents,
    /// The protein that each name of the annotations means.
    pub in_annotations: Vec<Option<u32>>,
    /// Those of all its networks, each network's weights scaled to at most 1.
    pub edges: Vec<Edge>,
    /// Of all its files but the annotations.
    pub summary: Summary,
}

impl LoadedReference {
    pub fn read(config: &ReferenceConfig, purpose: Purpose) -> Result<Self, Error> {
        Self::read_files(config, purpose).map_err(|error| in_reference(&config.path, error))
    }

    fn read_files(config: &ReferenceConfig, purpose: Purpose) -> Result<Self, Error> {
        let mut inputs = Inputs { ontology: None, ..config.inputs.clone() };
        crate::evidence::check_codes(&inputs)?;
        let fasta = Fasta::read(Lines::open(&inputs.sequences.clone().unwrap_or_default())?)?;
        if inputs.taxon.is_empty() && inputs.networks.is_empty() && fasta.only_organism().is_none() {
            inputs.taxon = vec![EVERY_TAXON];
        }
        let (mut files, mut summary) =
            (files::read(&inputs, purpose, &Memory::default())?, Summary::default());
        let (proteome, joined) = Proteome::join(fasta, &inputs.taxon, &mut files, &mut summary)?;
        let count = joined.proteins.ids.len();
        let networks = networks::build(&mut files.networks, &joined.in_networks, count, &mut summary)?;
        let scaled = networks.iter().flat_map(|network| {
            let heaviest = network.edges.data().iter().copied().fold(0.0, f32::max);
            network.edges.iter().map(move |(weight, (a, b))| (a, b, weight / heaviest))
        });
        let annotations = files.annotations.take().unwrap_or_default();
        files.account(&mut summary);

        let mut is_kept = vec![false; count];
        let labelled =
            annotations.annotations.iter().filter_map(|&(name, _)| joined.in_annotations[name as usize]);
        labelled.for_each(|protein| is_kept[protein as usize] = proteome.records[protein as usize].is_some());
        if !is_kept.contains(&true) {
            return Err(Error::mismatch("none of its labelled proteins has a sequence"));
        }
        let mut reference = Self {
            names: Reference {
                name: config.name.clone(),
                proteins: joined.proteins.ids,
                symbols: joined.proteins.symbols,
            },
            config: config.path.clone(),
            proteome,
            annotations,
            in_annotations: joined.in_annotations,
            edges: scaled.collect(),
            summary,
        };
        reference.retain(&is_kept);
        Ok(reference)
    }

    pub fn len(&self) -> usize {
        self.names.proteins.len()
    }

    /// Leaves out the other proteins, and renumbers these.
    pub fn retain(&mut self, is_kept: &[bool]) {
        fn retain<T>(items: &mut Vec<T>, is_kept: &[bool]) {
            let mut verdicts = is_kept.iter();
            items.retain(|_| verdicts.next() == Some(&true));
        }
        retain(&mut self.names.proteins, is_kept);
        retain(&mut self.names.symbols, is_kept);
        retain(&mut self.proteome.records, is_kept);
        let places = renumbering(is_kept);
        self.in_annotations
            .iter_mut()
            .for_each(|protein| *protein = protein.and_then(|it| places[it as usize]));
        let edges = self
            .edges
            .iter()
            .filter_map(|&(a, b, weight)| Some((places[a as usize]?, places[b as usize]?, weight)));
        self.edges = edges.collect();
    }
}

/// Adds the counts of sequences and `references` to the `summary`. Those of hits need a search.
pub fn account(
    homology: &Homology,
    references: Vec<LoadedReference>,
    has_searched: bool,
    summary: &mut Summary,
) {
    let first = homology.reference_proteins();
    summary.sequences = homology.sequences.iter().skip(first).filter(|sequence| !sequence.is_empty()).count();
    for (reference, range) in references.into_iter().zip(homology.reference_ranges()) {
        let reached = homology
            .hits
            .rows()
            .skip(first)
            .filter(|row| row.iter().any(|hit| range.contains(&(hit.subject as usize))));
        let LoadedReference { names: Reference { name, .. }, config, annotations, summary: theirs, .. } =
            reference;
        let notes = annotations.notes.iter();
        summary.notes.extend(notes.map(|note| format!("in the reference {name}, {note}").into()));
        let read = [annotations.summary].into_iter().chain(theirs.read).collect();
        summary.references.push(ReferenceSummary {
            name,
            config,
            proteins: range.len(),
            reached: has_searched.then(|| reached.count()),
            read,
        });
    }
}

/// Each item's number among those that are kept.
pub fn renumbering(is_kept: &[bool]) -> Vec<Option<u32>> {
    let mut numbers = 0..;
    is_kept.iter().map(|&is_kept| if is_kept { numbers.next() } else { None }).collect()
}

/// The options that an error suggests belong in the reference's own config, so they are spelled as there.
pub fn in_reference(config: &std::path::Path, error: Error) -> Error {
    Error::mismatch(format!("in the reference {}: {error}", config.display()))
}
