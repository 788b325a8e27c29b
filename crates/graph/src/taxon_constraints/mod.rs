//! Which terms a species cannot have, so that a reference does not give a bacterium a nucleus.
//!
//! The species' taxon and its hits place it in the tree of life (`lineage`, `hallmarks`). The constraints are the
//! ontology's own, and a few broad ones of our own (`rules`).

mod hallmarks;
mod lineage;
mod rules;

use hallmarks::Census;
use lineage::{ANIMALS, EUKARYOTES, FUNGI, GREEN_PLANTS, Lineage, OPISTHOKONTS};
use rules::Rule;

use crate::homology::Homology;
use crate::ontology::{Ontology, Propagator};

/// With homologues of this share of a hallmark's proteins, a species has it.
const PRESENT: f32 = 0.5;

/// Terms named so mean something else without their impossible descendant: a cell's envelope is not a plastid's.
const NOT_IMPLIED: [&str; 3] = ["organelle", "envelope", "reproductive"];

/// The terms that a species cannot have.
pub struct Impossible {
    /// For each term of the ontology.
    pub is_impossible: Vec<bool>,
    /// Why, such as `the species is no eukaryote`.
    pub reason: String,
}

impl Impossible {
    /// Puts what an impossible one of a protein's `terms` still implies in its place. Mitochondrial translation is
    /// translation in a bacterium too, but a mitochondrion's protein is there in no organelle.
    pub fn generalise(&self, terms: &mut Vec<u32>, ontology: &Ontology, propagator: &mut Propagator) {
        let impossible: Vec<u32> = terms.extract_if(.., |term| self.is_impossible[*term as usize]).collect();
        let holds = |&&term: &&u32| {
            let name = &ontology.terms()[term as usize].name;
            !self.is_impossible[term as usize] && !NOT_IMPLIED.iter().any(|word| name.contains(word))
        };
        terms.extend(propagator.closure(impossible).iter().filter(holds));
    }
}

/// `taxa` are the species' own. `terms` has the direct terms of each of the references' proteins.
pub fn impossible_terms(
    ontology: &Ontology,
    taxa: &[u32],
    homology: &Homology,
    terms: &[Vec<u32>],
) -> Impossible {
    let stated = &ontology.taxon_constraints;
    let mut lineage = Lineage::new(stated);
    taxa.iter().for_each(|&taxon| lineage.learn(taxon, true));
    let census = Census::new(homology, ontology, terms);
    let share = |hallmark| census.as_ref()?.share(hallmark);
    for (clade, hallmark) in [(EUKARYOTES, &hallmarks::EUKARYOTE), (ANIMALS, &hallmarks::ANIMAL)] {
        let share = share(hallmark).filter(|share| !(hallmark.absent_below..PRESENT).contains(share));
        share.into_iter().for_each(|share| lineage.learn(clade, share >= PRESENT));
    }
    let is_prokaryote = lineage.is_in(EUKARYOTES) == Some(false);
    let thylakoid = if is_prokaryote { &hallmarks::THYLAKOID_IN_PROKARYOTES } else { &hallmarks::THYLAKOID };
    let lacks_thylakoids = lineage.is_in(OPISTHOKONTS) == Some(true)
        || (lineage.is_in(GREEN_PLANTS) != Some(true)
            && share(thylakoid).is_some_and(|share| share < thylakoid.absent_below));
    if lacks_thylakoids {
        lineage.learn(GREEN_PLANTS, false);
    }

    let is_not = |clade| lineage.is_in(clade) == Some(false);
    let rules: Vec<&Rule> = [
        (&rules::NO_EUKARYOTE, is_prokaryote),
        (&rules::NO_PROKARYOTE, lineage.is_in(EUKARYOTES) == Some(true)),
        (&rules::NO_ANIMAL, is_not(ANIMALS)),
        (&rules::NO_PLANT, is_not(GREEN_PLANTS)),
        (&rules::NO_FUNGUS, is_not(FUNGI)),
        (&rules::NO_THYLAKOID, lacks_thylakoids),
        (&rules::NO_PLASTID, lacks_thylakoids && !is_prokaryote),
    ]
    .into_iter()
    .filter_map(|(rule, applies)| applies.then_some(rule))
    .collect();
    let by_name = ontology.terms().iter().map(|term| term.name.as_str()).zip(0..).collect();
    let ours = rules.iter().flat_map(|rule| rule.terms(ontology));
    let ours = rules::with_descendants(ontology, ours, |name| rules::regulated(name, &by_name));

    let mut verdicts = foldhash::HashMap::default();
    let constraints =
        stated.only_in.iter().map(|it| (it, false)).chain(stated.never_in.iter().map(|it| (it, true)));
    let broken = constraints.filter(|((_, taxon), is_in)| {
        *verdicts.entry(taxon).or_insert_with(|| lineage.is_in_named(taxon)) == Some(*is_in)
    });
    let broken: Vec<u32> = broken
        .filter(|((id, _), _)| !ontology.is_obsolete(id))
        .filter_map(|((id, _), _)| ontology.resolve(id))
        .flatten()
        .copied()
        .collect();

    let mut reasons = Vec::new();
    if !rules.is_empty() {
        reasons.push(format!(
            "the species is {}",
            rules.iter().map(|rule| rule.who).collect::<Vec<_>>().join(", ")
        ));
    }
    reasons.extend((!broken.is_empty()).then(|| "the ontology's taxon constraints exclude it".into()));
    let theirs = rules::with_descendants(ontology, broken, |_| None);
    Impossible {
        is_impossible: ours.iter().zip(theirs).map(|(&ours, theirs)| ours || theirs).collect(),
        reason: reasons.join("; "),
    }
}
