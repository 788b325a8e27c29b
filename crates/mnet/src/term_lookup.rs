//! From what users type to one of a model's terms, or to the reason why it has no such term.

use mnet_graph::{Ontology, Term, TermId};
use mnet_tabular::{Message, OptionKey, message, quoted};

use crate::error::Error;
use crate::lookup::examples;
use crate::model::Model;

const SUGGESTIONS: usize = 3;
/// A name is taken for a typo of another if no more than this share of its letters differ.
const TYPO_SHARE: f64 = 0.25;

impl Model {
    /// The one term that `name` means: its identifier, an `alt_id`, or its name. An exact identifier wins.
    pub fn term(&self, name: &str) -> Result<TermId, Error> {
        let name = &name.split_whitespace().collect::<Vec<_>>().join(" ");
        let id = &usual_identifier(name);
        let search = |fits: &dyn Fn(&Term) -> bool| {
            self.terms().filter(|(_, term)| fits(term)).map(|(id, _)| id).collect::<Vec<_>>()
        };
        let mut found = search(&|term| term.id == *name);
        if found.is_empty() && !name.is_empty() {
            let main = self.main_identifier(id).unwrap_or(id);
            found = search(&|term| is_called(&term.id, &term.name, name) || term.id == main);
        }
        let problem = match found[..] {
            [only] => return Ok(only),
            [] => {
                let reason = self.dataset.ontology.as_ref().and_then(|it| self.why_absent(it, id, name));
                reason.unwrap_or_else(|| self.no_such_term(name))
            }
            _ => {
                let ids = found.iter().map(|it| &*self.dataset.aspects[it.aspect].terms[it.term].id);
                format!("fits several terms; give an identifier: {}", examples(ids)).into()
            }
        };
        Err(Error::unanswerable(message!(quoted(name), " ", problem)))
    }

    /// The term that `id` is, or is an `alt_id` of.
    fn main_identifier(&self, id: &str) -> Option<&str> {
        let ontology = self.dataset.ontology.as_ref().filter(|ontology| !ontology.is_obsolete(id))?;
        Some(&ontology.terms()[*ontology.resolve(id)?.first()? as usize].id)
    }

    /// `None` if the ontology does not know the term either.
    fn why_absent(&self, ontology: &Ontology, id: &str, name: &str) -> Option<Message> {
        let (terms, dataset) = (ontology.terms(), &self.dataset);
        let titles = |places: &[u32]| {
            let titles = places.iter().map(|&at| title(&terms[at as usize].id, &terms[at as usize].name));
            titles.take(SUGGESTIONS).collect::<Vec<_>>().join(", or ")
        };
        let main = self.main_identifier(id).unwrap_or(id);
        let Some(place) =
            terms.iter().position(|term| term.id == main || is_called(&term.id, &term.name, name))
        else {
            let retired =
                ontology.retired().iter().find(|it| it.id == id || is_called(&it.id, &it.name, name))?;
            let advice = if retired.successors.is_empty() { "" } else { "; it is replaced by " };
            return Some(format!("is obsolete{advice}{}", titles(&retired.successors)).into());
        };
        let (term, size) = (&terms[place], dataset.term_sizes[place] as usize);
        let start =
            format!("({}) is not in the model: ", if term.id == name { &term.name } else { &term.id });
        let (min, max) = dataset.members.map_or((0, None), |it| (it.min, it.max));
        let count = format!("{size} of its proteins have the term, and it was trained with ");
        if let Some(max) = max.filter(|&max| size > max) {
            return Some(message!(start, count, OptionKey::new("max-members").set_to(max)));
        }
        if dataset.aspects.iter().all(|labels| labels.aspect != term.aspect) {
            return Some(
                format!("{start}it is a term of {}, which the model was not trained on", term.aspect).into(),
            );
        }
        let reason = match size {
            0 => "none of its proteins has the term".into(),
            _ => message!(count, OptionKey::new("min-members").set_to(min)),
        };
        let is_kept =
            |&at: &u32| dataset.term(&terms[at as usize].id).is_some() && !terms[at as usize].is_root;
        let mut above: Vec<u32> =
            ontology.propagator().closure([place as u32]).iter().copied().filter(is_kept).collect();
        above.sort_by_key(|&at| dataset.term_sizes[at as usize]);
        let advice = if above.is_empty() { "" } else { "; the nearest that it has above is " };
        Some(message!(start, reason, advice, titles(&above[..above.len().min(1)])))
    }

    /// Offers the nearest names, and says which terms the model has unless its ontology would have known the others.
    fn no_such_term(&self, name: &str) -> Message {
        let typed = name.to_lowercase();
        let distance = |term: &Term| {
            let (id, name) = (term.id.to_lowercase(), term.name.to_lowercase());
            let typos = 1.0 - strsim::normalized_damerau_levenshtein(&typed, &name);
            // Every identifier of an ontology is nearly every other, so only one slip is forgiven.
            let slip = (strsim::damerau_levenshtein(&typed, &id) == 1).then_some(TYPO_SHARE);
            let holds_words = typed.split(' ').all(|word| name.contains(word) || id.contains(word));
            slip.or((typos <= TYPO_SHARE || holds_words).then_some(typos))
        };
        let mut near: Vec<(f64, &Term)> =
            self.terms().filter_map(|(_, it)| Some((distance(it)?, it))).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let near: Vec<String> =
            near.iter().take(SUGGESTIONS).map(|(_, it)| title(&it.id, &it.name)).collect();
        let advice =
            if near.is_empty() { String::new() } else { format!("; did you mean {}?", near.join(", or ")) };
        if self.dataset.ontology.is_some() {
            return format!("is no term of the model or of its ontology{advice}").into();
        }
        let kept = examples(self.dataset.aspects.iter().map(|labels| labels.aspect.as_str()));
        message!(
            format!("is no term of the model, which has only those of {kept} within "),
            OptionKey::new("min-members"),
            " and ",
            OptionKey::new("max-members"),
            advice
        )
    }
}

/// Whether `typed` is a term's identifier, its name, or both as a suggestion gives them.
fn is_called(id: &str, name: &str, typed: &str) -> bool {
    let is_both =
        |(first, rest): (&str, &str)| id.eq_ignore_ascii_case(first) && name.eq_ignore_ascii_case(rest);
    id.eq_ignore_ascii_case(typed)
        || (!name.is_empty() && name.eq_ignore_ascii_case(typed))
        || typed.split_once(' ').is_some_and(is_both)
}

/// `GO:0006281` for `go_0006281` or `GO:6281`. Other text stays as it is.
fn usual_identifier(typed: &str) -> String {
    let number = typed.split_once([':', '_']).filter(|(prefix, _)| prefix.eq_ignore_ascii_case("GO"));
    match number.and_then(|(_, digits)| digits.trim().parse::<u32>().ok()) {
        Some(number) => format!("GO:{number:07}"),
        None => typed.into(),
    }
}

fn title(id: &str, name: &str) -> String {
    format!("{id} {name}").trim_end().into()
}
