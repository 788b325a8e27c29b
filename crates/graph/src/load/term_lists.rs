//! A file's annotations as lists of an ontology's terms.

use mnet_tabular::{Error, a_few};

use crate::formats::Contents;
use crate::ontology::Ontology;

/// Each protein's terms as the file gives them, in today's identifiers.
pub fn direct_terms(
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

/// How many of the proteins with these `direct` terms have each term.
pub fn term_sizes(direct: &[Vec<u32>], ontology: &Ontology) -> Vec<usize> {
    let (mut propagator, mut sizes) = (ontology.propagator(), vec![0; ontology.terms().len()]);
    for terms in direct {
        propagator.closure(terms.iter().copied()).iter().for_each(|&term| sizes[term as usize] += 1);
    }
    sizes
}
