//! What kind of organism a whole proteome is, by the references' proteins that it has homologues of.

use crate::homology::Homology;
use crate::ontology::Ontology;

/// The smallest free-living genomes have more.
const SMALLEST_PROTEOME: usize = 400;
/// A shorter alignment is a shared domain.
const LEAST_COVERAGE: f32 = 0.3;

/// Terms whose proteins mark a kind of organism.
pub struct Hallmark {
    terms: &'static [&'static str],
    /// How many of them a reference needs for its share to count.
    least: usize,
    /// Below this share of them with a homologue, a species lacks it.
    pub absent_below: f32,
}

/// Aminoacyl-tRNA ligases, which every cell has.
const UNIVERSAL: Hallmark = Hallmark { terms: &["GO:0004812"], least: 10, absent_below: 0.6 };
/// The nuclear pore and vesicle coats. Bacteria reach 1%, and Plasmodium 29%.
pub const EUKARYOTE: Hallmark =
    Hallmark { terms: &["GO:0005643", "GO:0030120"], least: 10, absent_below: 0.1 };
/// Nuclear receptors and the ligands of Frizzled, which sponges have already. Fungi and protists reach 8%.
pub const ANIMAL: Hallmark = Hallmark { terms: &["GO:0004879", "GO:0005109"], least: 10, absent_below: 0.2 };
/// The thylakoid membrane. Humans reach 37%, through proteins of mitochondria and the cytosol.
pub const THYLAKOID: Hallmark = Hallmark { terms: &["GO:0042651"], least: 50, absent_below: 0.45 };
/// The same for prokaryotes: E. coli reaches 26%, and cyanobacteria 46%.
pub const THYLAKOID_IN_PROKARYOTES: Hallmark = Hallmark { absent_below: 0.35, ..THYLAKOID };

pub struct Census<'a> {
    homology: &'a Homology,
    ontology: &'a Ontology,
    /// For each of the references' proteins, its direct terms and whether the data set has a homologue.
    terms: &'a [Vec<u32>],
    is_hit: Vec<bool>,
}

impl<'a> Census<'a> {
    /// `None` unless the sequences are a whole proteome: in a part of one, a missing homologue says nothing.
    pub fn new(homology: &'a Homology, ontology: &'a Ontology, terms: &'a [Vec<u32>]) -> Option<Self> {
        let mut is_hit = vec![false; terms.len()];
        for hit in
            homology.hits.rows().skip(terms.len()).flatten().filter(|hit| hit.coverage >= LEAST_COVERAGE)
        {
            is_hit.get_mut(hit.subject as usize).into_iter().for_each(|is_hit| *is_hit = true);
        }
        let sequences = homology.sequences.iter().skip(terms.len()).filter(|it| !it.is_empty()).count();
        let census = Self { homology, ontology, terms, is_hit };
        (sequences >= SMALLEST_PROTEOME && census.share(&UNIVERSAL) >= Some(UNIVERSAL.absent_below))
            .then_some(census)
    }

    /// The share of a reference's hallmark proteins that have a homologue, in the reference where it is highest.
    pub fn share(&self, hallmark: &Hallmark) -> Option<f32> {
        let marks = hallmark.terms.iter().filter_map(|id| self.ontology.resolve(id)).flatten().copied();
        let is_mark = super::rules::with_descendants(self.ontology, marks, |_| None);
        let share = |range: std::ops::Range<usize>| {
            let marked =
                range.filter(|&protein| self.terms[protein].iter().any(|&term| is_mark[term as usize]));
            let are_hit: Vec<bool> = marked.map(|protein| self.is_hit[protein]).collect();
            (are_hit.len() >= hallmark.least)
                .then(|| are_hit.iter().filter(|&&is| is).count() as f32 / are_hit.len() as f32)
        };
        self.homology.reference_ranges().filter_map(share).reduce(f32::max)
    }
}
