//! The terms that whole kinds of organism cannot have, for ontologies that do not say.

use foldhash::HashMap;

use crate::ontology::Ontology;

/// Terms by their identifiers, and by the starts of words in their names, which holds across GO's releases.
pub struct Rule {
    /// Who lacks them, for a note.
    pub who: &'static str,
    ids: &'static str,
    words: &'static str,
}

pub const NO_EUKARYOTE: Rule = Rule {
    who: "no eukaryote",
    // The nucleus, membrane-bounded organelles with their envelopes and lumens, the endomembrane system, vesicle transport,
    // the microtubule and actin cytoskeletons, cilia, multicellular organisms' processes and development, sexual
    // reproduction, nuclear division, the spliceosome's work, RNA polymerases I, II and III, immunity, and the
    // response to a body's own signals.
    ids: "GO:0005634 GO:0043231 GO:0012505 GO:0016192 GO:0015630 GO:0015629 GO:0005929 GO:0048731 GO:0048513 \
        GO:0009888 GO:0009790 GO:0009791 GO:0007275 GO:0003008 GO:0003006 GO:0048609 GO:0007276 GO:0000280 GO:0000398 \
        GO:0006366 GO:0006360 GO:0006383 GO:0006914 GO:0006915 GO:0030054 GO:0016023 GO:0031410 GO:0043227 GO:0031967 GO:0031974 \
        GO:0002376 GO:0009719",
    words: "nucleus,nuclear,nucleol,nucleoplasm,nucleocytoplasm,mitochondri,chloroplast,plastid,endoplasmic reticulum,\
        ER ,ER-,Golgi,endosom,lysosom,vacuol,peroxisom,glyoxysom,mitotic,mitosis,meiotic,meiosis,spliceosom,\
        kinetochore,centrosom,spindle,microtubule,actin ,myosin,histone,eukaryotic,RNA polymerase I,\
        ubiquitin,multicellular organism,apoptotic,plasmodesma,apoplast,symplast,organellar,hormone",
};

pub const NO_ANIMAL: Rule = Rule {
    who: "no animal",
    // The nervous system, the work of organ systems, synapses, neurons, muscle, the adaptive immune response,
    // inflammation, leukocytes, the basement membrane, collagen, and animals' cell junctions.
    // Not epithelia or neurotransmitters, below which GO puts stomata and the metabolism of glycine.
    ids: "GO:0007399 GO:0050877 GO:0003008 GO:0045202 GO:0097458 GO:0043005 GO:0007268 GO:0061061 \
        GO:0043292 GO:0002250 GO:0006954 GO:0045321 GO:0002520 GO:0005604 GO:0005581 GO:0001501 GO:0007423 \
        GO:0007369 GO:0002164 GO:0007626 GO:0007611 GO:0005925 GO:0043296 GO:0005921 GO:0016055 \
        GO:0007219 GO:0007596 GO:0072562",
    words: "neuron,neural,nervous,axon ,axonal,axonogenesis,dendrite,dendritic,synapse,synaptic transmission,\
        synaptic vesicle,postsynap,presynap,brain,myelination,myelin sheath,muscle,sarcomer,cardiac,heart,blood,\
        leukocyte,lymphocyte,T cell,B cell,macrophage,interleukin,interferon,cytokine ,cytokine-,insulin,kidney,renal,liver,\
        imaginal,larval,oocyte,melanosome,acrosom",
};

pub const NO_PLANT: Rule = Rule {
    who: "no plant",
    // Flowers, seeds, fruit, pollen, roots, shoots, meristems, plant organs, and the signalling of plant hormones.
    ids: "GO:0009908 GO:0048316 GO:0010154 GO:0009555 GO:0009856 GO:0022622 GO:0048367 GO:0048507 GO:0099402 \
        GO:0009845 GO:0048229 GO:0009734 GO:0009738 GO:0009736 GO:0009740 GO:0009742 GO:0009506 GO:0010118",
    words: "plant-type cell wall organization,plant-type vacuole,flower,floral,pollen,meristem,stomatal,root hair,\
        leaf ,seedling,seed ,xylem,phloem,trichome,photomorphogenesis,vernalization,embryo sac",
};

pub const NO_FUNGUS: Rule = Rule {
    who: "no fungus",
    ids: "GO:0005933",
    words: "fungal-type,ascospore,cellular bud,spindle pole body,prospore",
};

pub const NO_THYLAKOID: Rule =
    Rule { who: "without thylakoids", ids: "GO:0009579", words: "thylakoid,photosystem" };

/// Some bacteria photosynthesise without thylakoids, but no eukaryote does.
pub const NO_PLASTID: Rule = Rule {
    who: "without plastids",
    ids: "GO:0009536 GO:0015979",
    words: "plastid,chloroplast,chlorophyll,photosynth",
};

pub const NO_PROKARYOTE: Rule = Rule {
    who: "no prokaryote",
    ids: "",
    words: "bacterial-type flagell,archaeal,peptidoglycan-based cell wall",
};

impl Rule {
    pub fn terms<'a>(&'a self, ontology: &'a Ontology) -> impl Iterator<Item = u32> {
        // An obsolete term's replacement may be broader.
        let live = self.ids.split_whitespace().filter(|id| !ontology.is_obsolete(id));
        let named = (0..)
            .zip(ontology.terms())
            .filter(|(_, term)| term.id.starts_with("GO:") && self.names(&term.name));
        live.filter_map(|id| ontology.resolve(id)).flatten().copied().chain(named.map(|(index, _)| index))
    }

    fn names(&self, name: &str) -> bool {
        let starts_word = |at: usize| !name[..at].ends_with(char::is_alphanumeric);
        // A parasite acts on its host's organelles.
        !name.contains("host")
            && self.words.split(',').any(|word| name.match_indices(word).any(|(at, _)| starts_word(at)))
    }
}

/// The term that a term of this `name` regulates, if it is named so.
pub fn regulated(name: &str, by_name: &HashMap<&str, u32>) -> Option<u32> {
    let plain = name.strip_prefix("positive ").or(name.strip_prefix("negative ")).unwrap_or(name);
    by_name.get(plain.strip_prefix("regulation of ")?).copied()
}

/// For each term, whether it is one of the `roots` or lies below one, where `also_below` may give one more parent.
pub fn with_descendants(
    ontology: &Ontology,
    roots: impl IntoIterator<Item = u32>,
    also_below: impl Fn(&str) -> Option<u32>,
) -> Vec<bool> {
    let mut children = vec![Vec::new(); ontology.terms().len()];
    for (index, term) in (0..).zip(ontology.terms()) {
        term.parents
            .iter()
            .copied()
            .chain(also_below(&term.name))
            .for_each(|parent| children[parent as usize].push(index));
    }
    let (mut is_below, mut waiting) = (vec![false; children.len()], Vec::from_iter(roots));
    while let Some(term) = waiting.pop() {
        if !std::mem::replace(&mut is_below[term as usize], true) {
            waiting.extend(&children[term as usize]);
        }
    }
    is_below
}
