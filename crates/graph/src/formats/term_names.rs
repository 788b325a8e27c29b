//! Terms and their names, from a table or an ontology.

use super::pairs::go_column;
use super::{Contents, Fit, Format, Kind, Request, TermFacts, picked_columns};
use crate::ontology::{go_aspect, is_obo};
use crate::{Error, Ontology, quoted};
use mnet_tabular::read::{TableReader, has_word};

pub const FORMAT: Format = Format {
    name: "term-names",
    description: "a table of term names",
    serves: &[Kind::TermNames],
    recognise: |_| Fit::Fallback,
    read,
};

pub const OBO: Format = Format {
    name: "obo",
    description: "an ontology in OBO format",
    serves: &[Kind::TermNames],
    recognise: |table| Fit::Certain.when(is_obo(table.top())),
    read: read_obo,
};

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let (id, name) = match picked_columns(table, request, 2..=2, "a term and its name")? {
        Some(columns) => (columns[0], columns[1]),
        None => guess_columns(table)
            .ok_or_else(|| table.error("term names need two columns: the term and its name"))?,
    };
    // Unquoted names fall apart at their own spaces or commas.
    let is_last = id < name && table.header().is_none_or(|header| header.width() == name + 1);
    let joint = table.separator().within_prose().filter(|_| is_last);
    table.for_each(|row| {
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

fn guess_columns(table: &TableReader) -> Option<(usize, usize)> {
    let columns = table.columns();
    let id = go_column(table).or(columns.first().copied())?;
    let mut others = columns
        .into_iter()
        .filter(|&column| column != id && !table.mostly(|row| go_aspect(row.get(column)).is_some()));
    let titled =
        others.clone().find(|&column| has_word(table.title(column), &["name", "label", "term", "text"]));
    Some((id, titled.or_else(|| others.next())?))
}

fn read_obo(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    for term in Ontology::parse(table.lines())?.terms() {
        contents.terms.intern(&term.id);
        contents.term_facts.push(TermFacts { name: term.name.clone(), aspect: None });
    }
    contents.summary.rows = contents.terms.len() as u64;
    Ok(())
}
