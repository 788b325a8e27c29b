//! Annotations to label matrices: resolved, propagated, split by aspect and cut to size.

use std::collections::BTreeMap;

use crate::formats::Contents;
use crate::ontology::ANY_ASPECT;
use crate::{
    AspectSummary, Error, Inputs, Labels, Ontology, OntologyTerm, Summary, Term, aspect_name, quoted,
};
use mnet_tabular::a_few;
use mnet_tabular::{OptionKey, message};

/// What labels are made from, besides the annotations.
pub struct Sources<'a> {
    pub inputs: &'a Inputs,
    pub ontology: Option<&'a Ontology>,
    pub names: Option<&'a Contents>,
}

/// `in_file` gives the protein of each of the file's names.
pub fn build(
    file: &mut Contents,
    in_file: &[Option<u32>],
    proteins: usize,
    sources: &Sources,
    summary: &mut Summary,
) -> Result<Vec<Labels>, Error> {
    let flat;
    let ontology = match sources.ontology {
        Some(ontology) => ontology,
        None => {
            flat = flat_ontology(file, sources.inputs, summary);
            &flat
        }
    };
    let direct = direct_terms(file, in_file, proteins, ontology)?;
    let mut propagator = ontology.propagator();
    let mut sizes = vec![0; ontology.terms().len()];
    for terms in &direct {
        propagator.closure(terms.iter().copied()).iter().for_each(|&term| sizes[term as usize] += 1);
    }

    let aspects = choose_terms(ontology, &sizes, sources.inputs, summary)?;
    let mut places = vec![None; sizes.len()];
    for (aspect, (_, terms)) in aspects.iter().enumerate() {
        (0..).zip(terms).for_each(|(column, &term)| places[term as usize] = Some((aspect, column)));
    }
    let mut entries = vec![Vec::new(); aspects.len()];
    let mut kept = Vec::new();
    for (protein, terms) in (0..).zip(&direct) {
        kept.extend(
            propagator.closure(terms.iter().copied()).iter().filter_map(|&term| places[term as usize]),
        );
        kept.sort_unstable();
        kept.drain(..).for_each(|(aspect, column)| entries[aspect].push((protein, column, 1.0)));
    }

    let mut describe = |&index: &u32| {
        let term = &ontology.terms()[index as usize];
        let implied = propagator.closure([index]).iter().filter(|&&other| other != index);
        let mut ancestors: Vec<u32> = implied.filter_map(|&other| Some(places[other as usize]?.1)).collect();
        ancestors.sort_unstable();
        let given = sources
            .names
            .and_then(|names| Some(&names.term_facts[names.terms.find(&term.id)? as usize].name));
        let name = given.filter(|name| !name.is_empty()).unwrap_or(&term.name).clone();
        Term { id: term.id.clone(), name, ancestors, is_root: term.is_root }
    };
    let mut labels = Vec::new();
    for ((mut counts, terms), entries) in aspects.into_iter().zip(entries) {
        (counts.labels, counts.proteins) = (entries.len(), entries.chunk_by(|a, b| a.0 == b.0).count());
        let members = super::sparse((proteins, terms.len()), entries.into_iter());
        labels.push(Labels {
            aspect: counts.aspect.clone(),
            terms: terms.iter().map(&mut describe).collect(),
            members,
            reference_members: crate::Sparse::zero((0, terms.len())),
        });
        summary.aspects.push(counts);
    }
    if let Some(names) = sources.names.filter(|names| {
        !labels.iter().flat_map(|labels| &labels.terms).any(|term| names.terms.find(&term.id).is_some())
    }) {
        summary.notes.push(
            format!(
                "{} names none of the terms; it has {}",
                names.summary.path.display(),
                a_few(names.terms.iter())
            )
            .into(),
        );
    }
    Ok(labels)
}

/// The file's own terms, with no links between them.
fn flat_ontology(file: &Contents, inputs: &Inputs, summary: &mut Summary) -> Ontology {
    let unplaced = if let [only] = &inputs.aspects[..] { aspect_name(only) } else { ANY_ASPECT };
    if file.taxa.kept().is_some()
        || (file.is_recognised && file.term_facts.iter().all(|facts| facts.name.is_empty()))
    {
        summary.notes.push(message!(
            "no ontology was given, so a protein has only its own terms and none of their ancestors; add ",
            OptionKey::new("ontology")
        ));
    }
    let terms = file.terms.iter().zip(&file.term_facts).map(|(id, facts)| OntologyTerm {
        id: id.into(),
        name: facts.name.clone(),
        aspect: facts.aspect.unwrap_or(unplaced).into(),
        ..OntologyTerm::default()
    });
    terms.collect::<Vec<_>>().into()
}

/// Each protein's terms as the file gives them, in today's identifiers.
fn direct_terms(
    file: &mut Contents,
    in_file: &[Option<u32>],
    proteins: usize,
    ontology: &Ontology,
) -> Result<Vec<Vec<u32>>, Error> {
    let meanings: Vec<Option<&[u32]>> = file.terms.iter().map(|id| ontology.resolve(id)).collect();
    if 20 * meanings.iter().flatten().count() < meanings.len() {
        let (path, known) =
            (file.summary.path.display(), ontology.terms().iter().map(|term| term.id.as_str()));
        let unknown = file.terms.iter().filter(|id| ontology.resolve(id).is_none());
        return Err(Error::mismatch(format!(
            "the ontology lacks nearly all terms of {path}: it has {}, the annotations {}; give their own ontology, or none",
            a_few(known),
            a_few(unknown)
        )));
    }
    let is_renamed = |(id, meaning): (&str, &Option<&[u32]>)| {
        meaning.is_some_and(|terms| terms.iter().any(|&term| ontology.terms()[term as usize].id != id))
    };
    let is_renamed: Vec<bool> = file.terms.iter().zip(&meanings).map(is_renamed).collect();
    let mut direct = vec![Vec::new(); proteins];
    for &(name, term) in &file.annotations {
        let Some(protein) = in_file[name as usize] else { continue };
        match meanings[term as usize] {
            None => file.summary.drop("annotations to a term that the ontology lacks", file.terms.get(term)),
            Some([]) => file.summary.drop("annotations to an obsolete term", file.terms.get(term)),
            Some(terms) => direct[protein as usize].extend(terms),
        }
        if is_renamed[term as usize] {
            file.summary.change("annotations under a term's main id or replacement", file.terms.get(term));
        }
    }
    Ok(direct)
}

/// The wanted aspects, GO's first, each with its kept terms in order of identifier.
fn choose_terms(
    ontology: &Ontology,
    sizes: &[usize],
    inputs: &Inputs,
    summary: &mut Summary,
) -> Result<Vec<(AspectSummary, Vec<u32>)>, Error> {
    let mut used: BTreeMap<(usize, &str), Vec<u32>> = BTreeMap::new();
    for (index, term) in (0..).zip(ontology.terms()).filter(|&(index, _)| sizes[index as usize] > 0) {
        let rank = ["bp", "mf", "cc"].iter().position(|&aspect| aspect == term.aspect).unwrap_or(3);
        used.entry((rank, &term.aspect)).or_default().push(index);
    }
    let wanted: Vec<&str> = inputs.aspects.iter().map(|aspect| aspect_name(aspect)).collect();
    let present: Vec<&str> = used.keys().map(|&(_, aspect)| aspect).collect();
    if present == [ANY_ASPECT] && wanted.len() > 1 {
        summary.notes.push(message!(
            "nothing says which term is in which aspect, so all are taken together; ",
            OptionKey::new("ontology"),
            " would separate them"
        ));
    } else if !wanted.is_empty() && wanted != [ANY_ASPECT] {
        if let Some(missing) = wanted.iter().find(|aspect| !present.contains(aspect)) {
            return Err(Error::mismatch(format!(
                "no annotation is in the aspect {}; they are in {}",
                quoted(missing),
                a_few(present)
            )));
        }
        used.retain(|(_, aspect), _| wanted.contains(aspect));
    }

    let (least, most) = (inputs.min_members, inputs.max_members);
    let (mut aspects, mut empty) = (Vec::new(), Vec::new());
    for ((_, aspect), mut terms) in used {
        let count =
            |test: &dyn Fn(usize) -> bool| terms.iter().filter(|&&term| test(sizes[term as usize])).count();
        let (terms_too_small, terms_too_large) = (count(&|size| size < least), count(&|size| size > most));
        terms.retain(|&term| (least..=most).contains(&sizes[term as usize]));
        terms.sort_unstable_by_key(|&term| &ontology.terms()[term as usize].id);
        if terms.is_empty() {
            empty.push(format!(
                "{aspect} has {terms_too_small} terms with fewer and {terms_too_large} with more"
            ));
            continue;
        }
        let counts = AspectSummary {
            aspect: aspect.into(),
            terms: terms.len(),
            proteins: 0,
            labels: 0,
            terms_too_small,
            terms_too_large,
        };
        aspects.push((counts, terms));
    }
    let problem = message!(
        format!("no term has {least} to {most} members: {}; change ", empty.join("; ")),
        OptionKey::new("min-members"),
        " or ",
        OptionKey::new("max-members")
    );
    if aspects.is_empty() && empty.is_empty() {
        return Err(Error::mismatch(
            "no annotation of the networks' proteins is to a live term of the ontology",
        ));
    } else if aspects.is_empty() || !(empty.is_empty() || wanted.is_empty()) {
        return Err(Error::mismatch(problem));
    } else if !empty.is_empty() {
        summary.notes.push(message!("an aspect is left out, as ", problem));
    }
    Ok(aspects)
}
