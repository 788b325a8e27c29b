//! What is known of a species' place in the tree of life.

use foldhash::HashMap;

use crate::ontology::{StatedConstraints, taxon_number};

pub const EUKARYOTES: u32 = 2759;
pub const OPISTHOKONTS: u32 = 33154;
pub const ANIMALS: u32 = 33208;
pub const FUNGI: u32 = 4751;
pub const GREEN_PLANTS: u32 = 33090;
const BACTERIA: u32 = 2;

/// Lines of descent in NCBI's taxonomy, for an ontology that has none: the broad clades, and the model organisms.
/// Each leaves out ranks, but none that another line has.
const LINES: [&[u32]; 17] = [
    &[131_567, 2157],
    &[131_567, BACTERIA, 1117],
    &[BACTERIA, 562, 83333, 511_145],       // Escherichia coli K-12
    &[BACTERIA, 1423, 224_308],             // Bacillus subtilis
    &[131_567, EUKARYOTES, 554_915, 44689], // Dictyostelium discoideum
    &[EUKARYOTES, 5794, 5833, 36329],       // Plasmodium falciparum
    &[EUKARYOTES, GREEN_PLANTS, 3193, 58023, 58024, 3398, 3702], // Arabidopsis thaliana
    &[3398, 4530, 39947],                   // rice
    &[EUKARYOTES, OPISTHOKONTS, FUNGI, 451_864, 4890, 4932], // budding yeast
    &[4890, 4895, 4896, 284_812],           // fission yeast
    &[OPISTHOKONTS, ANIMALS, 6072, 33213, 33317, 6656, 50557, 7227], // fly
    &[33317, 6231, 6239],                   // worm
    &[33213, 33511, 7711, 7742, 117_571, 7898, 7955], // zebrafish
    &[117_571, 32523, 32524, 8782, 9031],   // chicken
    &[32524, 40674, 9347, 9443, 9606],      // human
    &[9347, 9989, 10090],                   // mouse
    &[9989, 10116],                         // rat
];

/// Clades that the species is in, and clades that it is not in. Of most, neither is known.
pub struct Lineage<'a> {
    stated: &'a StatedConstraints,
    built_in: HashMap<u32, u32>,
    within: Vec<u32>,
    outside: Vec<u32>,
}

impl<'a> Lineage<'a> {
    pub fn new(stated: &'a StatedConstraints) -> Self {
        let built_in = LINES.iter().flat_map(|line| line.windows(2)).map(|pair| (pair[1], pair[0])).collect();
        Self { stated, built_in, within: Vec::new(), outside: Vec::new() }
    }

    /// Takes it that the species is or is not in a `clade`, unless the opposite is known.
    pub fn learn(&mut self, clade: u32, is_in: bool) {
        match (self.is_in(clade), is_in) {
            (None, true) => self.within.extend(self.with_ancestors(clade)),
            (None, false) => self.outside.push(clade),
            _ => {}
        }
    }

    pub fn is_in(&self, clade: u32) -> Option<bool> {
        if self.within.contains(&clade) {
            return Some(true);
        }
        // A tree may lack any taxon, so only two of its own can be known to lie on different branches.
        let is_apart = |taxon: u32, tree: &HashMap<u32, u32>| {
            let theirs: Vec<u32> = ancestry(tree, taxon).collect();
            self.within.iter().any(|&own| {
                let ours: Vec<u32> = ancestry(tree, own).collect();
                ours.last() == theirs.last() && !ours.contains(&taxon) && !theirs.contains(&own)
            })
        };
        let is_out = |&taxon: &u32| {
            self.outside.contains(&taxon) || self.trees().iter().any(|tree| is_apart(taxon, tree))
        };
        self.with_ancestors(clade).iter().any(is_out).then_some(false)
    }

    /// Likewise for a taxon or a union of taxa, by its identifier.
    pub fn is_in_named(&self, id: &str) -> Option<bool> {
        let is_in = |id: &str| self.is_in(taxon_number(id)?);
        let Some(members) = self.stated.unions.get(id) else { return is_in(id) };
        let verdicts: Vec<Option<bool>> = members.iter().map(|member| is_in(member)).collect();
        if verdicts.contains(&Some(true)) { Some(true) } else { (!verdicts.contains(&None)).then_some(false) }
    }

    fn trees(&self) -> [&HashMap<u32, u32>; 2] {
        [&self.stated.parents, &self.built_in]
    }

    fn with_ancestors(&self, taxon: u32) -> Vec<u32> {
        let mut found = vec![taxon];
        for place in 0.. {
            let Some(&taxon) = found.get(place) else { break };
            for parent in self.trees().iter().filter_map(|tree| tree.get(&taxon)) {
                found.extend((!found.contains(parent)).then_some(*parent));
            }
        }
        found
    }
}

/// `taxon` and its ancestors. A file's taxonomy may have a cycle.
fn ancestry(tree: &HashMap<u32, u32>, taxon: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(taxon), |taxon| tree.get(taxon).copied()).take(200)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clade_is_ruled_out_only_where_a_tree_shows_it() {
        let mut stated = StatedConstraints::default();
        stated.add("NCBITaxon:9526", "is_a", "NCBITaxon:9443 ! Primates");
        stated.add("NCBITaxon:147537", "is_a", "NCBITaxon:4890");
        let mut human = Lineage::new(&stated);
        human.learn(9606, true);
        assert_eq!(
            [ANIMALS, 10090, 147_537].map(|it| human.is_in(it)),
            [Some(true), Some(false), Some(false)]
        );
        // Humans are Old World primates, but neither tree says so.
        assert_eq!(human.is_in(9526), None);

        let mut prokaryote = Lineage::new(&stated);
        prokaryote.learn(EUKARYOTES, false);
        assert_eq!([147_537, BACTERIA].map(|it| prokaryote.is_in(it)), [Some(false), None]);
    }
}
