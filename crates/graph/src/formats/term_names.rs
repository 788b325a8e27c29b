//! Terms and their names, from a table or an ontology.

use mnet_tabular::read::Lines;
use mnet_tabular::{Error, quoted};

use super::contents::{Contents, Request, TermFacts};
use crate::layout::Layout;
use crate::ontology::parse_obo;

pub fn read(lines: &mut Lines, layout: &Layout, _: &Request, contents: &mut Contents) -> Result<u64, Error> {
    let (sample, id, name) = (&layout.sample, layout.columns[0].0, layout.columns[1].0);
    // Unquoted names fall apart at their own spaces or commas.
    let is_last = id < name && sample.header().is_none_or(|header| header.width() == name + 1);
    let joint = sample.separator().within_prose().filter(|_| is_last);
    lines.for_each_row(sample, |row| {
        let text = joint.map_or_else(
            || row.get(name).into(),
            |joint| row.cells().skip(name).collect::<Vec<_>>().join(joint),
        );
        let term = contents.term(row, row.get(id))?;
        let facts = &mut contents.term_facts[term as usize];
        if !facts.name.is_empty() && facts.name != text {
            return Err(row.error(format!(
                "{} is called both {} and {}; a term has one name",
                quoted(row.get(id)),
                quoted(&facts.name),
                quoted(&text)
            )));
        }
        facts.call(&text);
        Ok(())
    })
}

pub fn read_obo(lines: &mut Lines, _: &Layout, _: &Request, contents: &mut Contents) -> Result<u64, Error> {
    for term in parse_obo(lines)?.terms() {
        contents.terms.intern(&term.id);
        contents.term_facts.push(TermFacts { name: term.name.clone(), aspect: None });
    }
    Ok(contents.terms.len() as u64)
}
