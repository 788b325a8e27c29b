//! Annotations to label matrices: resolved, propagated, split by aspect and cut to size.

use std::collections::BTreeMap;

use mnet_tabular::{Error, OptionKey, a_few, message, quoted};

use super::join::Joined;
use super::reference_labels::ReferenceLabels;
use super::term_lists::{direct_terms, term_sizes};
use crate::dataset::{Labels, Term};
use crate::formats::Contents;
use crate::inputs::Inputs;
use crate::members::Members;
use crate::ontology::{ANY_ASPECT, Ontology, OntologyTerm, aspect_name};
use crate::sparse::{filled_rows, from_entries};
use crate::summary::{AspectSummary, Summary};

/// What labels are made from, besides the annotations.
pub struct Options<'a> {
    pub inputs: &'a Inputs,
    pub members: Members,
    pub ontology: Option<&'a Ontology>,
    pub names: Option<&'a Contents>,
}

/// Each aspect's labels, and the members of every term of the ontology.
pub fn build(
    file: &mut Contents,
    joined: &Joined,
    mut references: Option<ReferenceLabels>,
    options: &Options,
    summary: &mut Summary,
) -> Result<(Vec<Labels>, Vec<u32>), Error> {
    let ontology = match options.ontology {
        Some(ontology) => ontology,
        None => {
            let theirs = references.iter().flat_map(|it| &*it.references).map(|it| &it.annotations);
            &flat_ontology(&[&*file].into_iter().chain(theirs).collect::<Vec<_>>(), options.inputs, summary)?
        }
    };
    let proteins = joined.proteins.ids.len();
    let direct = direct_terms(file, &joined.in_annotations, proteins, ontology)?;
    let (mut propagator, sizes) = (ontology.propagator(), term_sizes(&direct, ontology));
    let mut theirs = references.as_mut().map(|it| it.direct_terms(ontology)).transpose()?.unwrap_or_default();
    let pooled = references
        .map(|it| it.pooled_sizes(ontology, &mut theirs, &sizes, options.members.min, &mut summary.notes));

    let aspects = choose_terms(ontology, &sizes, pooled.as_deref().unwrap_or(&sizes), options, summary)?;
    let mut places = vec![None; sizes.len()];
    for (aspect, (_, terms)) in aspects.iter().enumerate() {
        (0..).zip(terms).for_each(|(column, &term)| places[term as usize] = Some((aspect, column)));
    }
    let side_terms: Vec<&[u32]> =
        file.side_claims.terms.iter().map(|id| ontology.resolve(id).unwrap_or_default()).collect();
    let by_protein = |claims: &[(u32, u32)]| {
        let mut direct = vec![Vec::new(); proteins];
        for &(name, term) in claims {
            joined.in_side_claims[name as usize]
                .inspect(|&at| direct[at as usize].extend(side_terms[term as usize]));
        }
        direct
    };
    let (electronic, denials) =
        (by_protein(&file.side_claims.electronic), by_protein(&file.side_claims.denied));
    // For each denied term, the kept terms that imply it.
    let mut below: BTreeMap<u32, Vec<u32>> =
        denials.iter().flatten().map(|&term| (term, Vec::new())).collect();
    for &kept in aspects.iter().flat_map(|(_, terms)| terms).filter(|_| !file.side_claims.denied.is_empty()) {
        for term in propagator.closure([kept]) {
            below.entry(*term).and_modify(|below| below.push(kept));
        }
    }
    let matrices = |proteins: usize, terms_of: &mut dyn FnMut(usize) -> Vec<u32>| {
        let mut entries = vec![Vec::new(); aspects.len()];
        for protein in 0..proteins {
            let mut kept: Vec<_> =
                terms_of(protein).into_iter().filter_map(|term| places[term as usize]).collect();
            kept.sort_unstable();
            kept.dedup();
            kept.into_iter().for_each(|(aspect, column)| entries[aspect].push((protein as u32, column, 1.0)));
        }
        let matrix =
            |(entries, (_, terms)): (_, &(_, Vec<u32>))| from_entries((proteins, terms.len()), entries);
        entries.into_iter().zip(&aspects).map(matrix).collect::<Vec<_>>()
    };
    let reference_members =
        matrices(theirs.len(), &mut |protein| propagator.closure(theirs[protein].iter().copied()).into());
    let members =
        matrices(proteins, &mut |protein| propagator.closure(direct[protein].iter().copied()).into());
    let electronic =
        matrices(proteins, &mut |protein| propagator.closure(electronic[protein].iter().copied()).into());
    let denied = matrices(proteins, &mut |protein| {
        let is_label = |term: u32| {
            places[term as usize]
                .is_some_and(|(aspect, column)| members[aspect].get(protein, column as usize).is_some())
        };
        denials[protein]
            .iter()
            .flat_map(|term| &below[term])
            .copied()
            .filter(|&term| !is_label(term))
            .collect()
    });

    let mut describe = |&index: &u32| {
        let term = &ontology.terms()[index as usize];
        let implied = propagator.closure([index]).iter().filter(|&&other| other != index);
        let mut ancestors: Vec<u32> = implied.filter_map(|&other| Some(places[other as usize]?.1)).collect();
        ancestors.sort_unstable();
        let given = options
            .names
            .and_then(|names| Some(&names.term_facts[names.terms.find(&term.id)? as usize].name));
        let name = given.filter(|name| !name.is_empty()).unwrap_or(&term.name).clone();
        Term { id: term.id.clone(), name, ancestors, is_root: term.is_root }
    };
    let mut labels = Vec::new();
    for ((mut counts, terms), (((members, denied), electronic), reference_members)) in
        aspects.into_iter().zip(members.into_iter().zip(denied).zip(electronic).zip(reference_members))
    {
        (counts.labels, counts.proteins) = (members.nnz(), filled_rows(&members).len());
        let terms = terms.iter().map(&mut describe).collect();
        labels.push(Labels {
            aspect: counts.aspect.clone(),
            terms,
            members,
            denied,
            electronic,
            reference_members,
        });
        summary.aspects.push(counts);
    }
    if let Some(names) = options.names.filter(|names| {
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
    Ok((labels, sizes.into_iter().map(|size| size as u32).collect()))
}

/// The files' own terms, with no links between them.
fn flat_ontology(files: &[&Contents], inputs: &Inputs, summary: &mut Summary) -> Result<Ontology, Error> {
    let unplaced = if let [only] = &inputs.aspects[..] { aspect_name(only) } else { ANY_ASPECT };
    if files.iter().any(|file| file.needs_ontology) {
        summary.notes.push(message!(
            "no ontology was given, so a protein has only its own terms and none of their ancestors; add ",
            OptionKey::new("ontology")
        ));
    }
    let mut seen = foldhash::HashSet::default();
    let listed = files.iter().flat_map(|file| file.terms.iter().zip(&file.term_facts));
    let terms = listed.filter(|(id, _)| seen.insert(*id)).map(|(id, facts)| OntologyTerm {
        id: id.into(),
        name: facts.name.clone(),
        aspect: facts.aspect.unwrap_or(unplaced).into(),
        ..OntologyTerm::default()
    });
    Ontology::new(terms.collect(), Vec::new(), None)
}

/// The wanted aspects, GO's first, each with its kept terms in order of identifier. A term's `pooled` size has its
/// members in the references too, which can make it large enough but not too large.
fn choose_terms(
    ontology: &Ontology,
    sizes: &[usize],
    pooled: &[usize],
    Options { inputs, members, .. }: &Options,
    summary: &mut Summary,
) -> Result<Vec<(AspectSummary, Vec<u32>)>, Error> {
    let mut used: BTreeMap<(usize, &str), Vec<u32>> = BTreeMap::new();
    for (index, term) in (0..).zip(ontology.terms()).filter(|&(index, _)| pooled[index as usize] > 0) {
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

    let (mut aspects, mut empty) = (Vec::new(), Vec::new());
    for ((_, aspect), mut terms) in used {
        let terms_too_small = terms.extract_if(.., |term| pooled[*term as usize] < members.min).count();
        let terms_too_large =
            terms.extract_if(.., |term| members.max.is_some_and(|max| sizes[*term as usize] > max)).count();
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
        format!("no term has {members} members: {}; change ", empty.join("; ")),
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
