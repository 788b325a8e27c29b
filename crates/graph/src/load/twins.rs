//! Finds the references' proteins that are the data set's own, and would hand a protein its own labels.

use foldhash::HashMap;

use super::proteome::Proteome;
use super::reference::LoadedReference;
use crate::accessions::{is_global_accession, stable_id};
use crate::fasta::Organism;
use crate::homology::Hit;
use crate::proteins::Proteins;
use crate::taxa::EVERY_TAXON;

/// Two releases of one protein are at least so alike. Mouse and rat are too, in two proteins of five.
const NEAR_IDENTITY: f32 = 0.97;
const NEAR_COVERAGE: f32 = 0.5;
/// The share of proteins with a near twin from which two sets are of one species.
const MOST: f32 = 2.0 / 3.0;
/// The share with an identical twin from which two sets overlap. Mouse and rat reach a third of it.
const OVERLAP: f32 = 0.2;

/// The data set's side of the comparison.
pub struct Own<'a> {
    proteins: &'a Proteins,
    proteome: &'a Proteome,
    by_sequence: HashMap<&'a [u8], Vec<u32>>,
    by_accession: HashMap<&'a str, u32>,
}

/// Which of one reference's proteins are the data set's.
pub struct Twins {
    /// Whether the reference as a whole is of the data set's species.
    pub is_same_species: bool,
    /// For each of its proteins, whether its header or its file names the data set's species.
    pub is_of_species: Vec<bool>,
    /// For each of its proteins, the data set's that are the same one.
    pub proteins: Vec<Vec<u32>>,
}

impl<'a> Own<'a> {
    pub fn new(proteins: &'a Proteins, proteome: &'a Proteome) -> Self {
        let (mut by_sequence, mut by_accession) = (HashMap::<_, Vec<u32>>::default(), HashMap::default());
        for (protein, sequence) in (0..).zip(proteome.sequences()).filter(|(_, it)| !it.is_empty()) {
            by_sequence.entry(sequence).or_default().push(protein);
        }
        for (protein, record) in (0..).zip(&proteome.records) {
            by_accession.extend(record.map(|record| (stable_id(proteome.fasta.names.get(record)), protein)));
        }
        Self { proteins, proteome, by_sequence, by_accession }
    }

    /// `hits` has the rows of the data set's proteins, in which the reference's are numbered from `first`. Before
    /// the search it has none.
    pub fn twins(&self, reference: &LoadedReference, hits: &[Vec<Hit>], first: usize) -> Twins {
        let (theirs, count) = (&reference.proteome, reference.len());
        let identical: Vec<Vec<u32>> =
            theirs.sequences().map(|it| self.by_sequence.get(it).cloned().unwrap_or_default()).collect();
        let mut near = identical.clone();
        for (protein, row) in (0..).zip(hits) {
            for hit in row.iter().filter(|hit| hit.identity >= NEAR_IDENTITY && hit.coverage >= NEAR_COVERAGE)
            {
                let place = (hit.subject as usize).checked_sub(first);
                place.and_then(|place| near.get_mut(place)).into_iter().for_each(|it| it.push(protein));
            }
        }
        let has_taxon =
            theirs.taxa.iter().any(|taxon| *taxon != EVERY_TAXON && self.proteome.taxa.contains(taxon));
        let is_own_record = |record: &u32| has_taxon || self.is_own(&theirs.fasta.organism(*record as usize));
        let is_of_species: Vec<bool> = theirs.records.iter().flatten().map(is_own_record).collect();
        let ([identical_theirs, identical_own], [near_theirs, near_own]) =
            (self.shares(&identical), self.shares(&near));
        let named = is_of_species.iter().filter(|&&is| is).count() as f32 / count as f32;
        let is_same_species = near_theirs.max(named) > MOST || identical_theirs > 0.5;
        let overlaps = is_same_species || near_own > MOST || identical_theirs.max(identical_own) > OVERLAP;

        let twins = |(protein, record): (usize, &u32)| {
            let is_own_species = is_same_species || is_of_species[protein];
            let mut twins =
                if overlaps || is_own_species { &near[protein] } else { &identical[protein] }.clone();
            for name in [&reference.names.proteins[protein], theirs.fasta.names.get(*record)] {
                // Only an accession means the same in every species.
                if is_own_species || is_global_accession(stable_id(name)) {
                    twins.extend(
                        self.proteins
                            .find(name)
                            .into_iter()
                            .chain(self.by_accession.get(stable_id(name)).copied()),
                    );
                }
            }
            twins
        };
        let proteins = theirs.records.iter().flatten().enumerate().map(twins).collect();
        Twins { is_same_species, is_of_species, proteins }
    }

    fn is_own(&self, Organism { taxon, name }: &Organism) -> bool {
        let own_name = self.proteome.organism.as_ref().and_then(|own| own.name.as_ref());
        taxon.is_some_and(|taxon| self.proteome.taxa.contains(&taxon))
            || (name.is_some() && name.as_ref() == own_name)
    }

    /// The shares of the reference's proteins and of the data set's sequences that have one of the `twins`.
    fn shares(&self, twins: &[Vec<u32>]) -> [f32; 2] {
        let own: foldhash::HashSet<&u32> = twins.iter().flatten().collect();
        let theirs = twins.iter().filter(|twins| !twins.is_empty()).count();
        [
            theirs as f32 / twins.len() as f32,
            own.len() as f32 / self.proteome.records.iter().flatten().count() as f32,
        ]
    }
}
