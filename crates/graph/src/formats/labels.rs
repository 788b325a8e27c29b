//! Annotations: a protein and its terms in each row, or a matrix of yes and no.

use mnet_tabular::read::{Lines, Row, is_missing};
use mnet_tabular::spelling::{is_digits, without_decimal_zero};
use mnet_tabular::{Error, quoted};

use super::contents::{Contents, Request};
use super::protein_columns::ProteinColumns;
use crate::accessions::{go_ids, go_number, has_go_id};
use crate::evidence::is_electronic;
use crate::layout::{Basis, Layout, Role};
use crate::ontology::go_aspect;
use crate::taxa::EVERY_TAXON;

/// The first words of GO's and TAIR's relations, which `not` can come before.
const RELATIONS: [&str; 11] = [
    "involved",
    "located",
    "enables",
    "part",
    "acts",
    "contributes",
    "colocalizes",
    "is",
    "has",
    "functions",
    "expressed",
];

pub fn read(
    lines: &mut Lines,
    layout: &Layout,
    request: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let (sample, protein, width) = (&layout.sample, ProteinColumns::new(layout, 0), layout.row_width());
    let is_term = |column: &&(usize, Role, usize)| {
        matches!(column.1, Role::Term | Role::Terms | Role::GoTerms | Role::GoNumber)
    };
    let terms: Vec<_> = layout.columns.iter().filter(is_term).collect();
    let [qualifiers, negations, truths, evidence] =
        [Role::Qualifier, Role::Negation, Role::Truth, Role::Evidence].map(|role| layout.all(role));
    let [aspect, term_name, kind] =
        [Role::Aspect, Role::TermName, Role::ProductKind].map(|role| layout.first(role));
    // In a plain table NOT may be in any column but those of names, where `not` is one of the fly's genes.
    let is_plain = layout.basis != Basis::Known;
    let is_name = |column: usize| {
        sample.title(column).is_name()
            || layout.columns.iter().any(|it| it.0 == column && it.1 != Role::Evidence)
    };
    let names: Vec<bool> = (0..sample.width().max(8)).map(is_name).collect();
    let spills = is_plain && sample.header().is_none();
    let each_term = |row: &Row, visit: &mut dyn FnMut(&str) -> Result<(), Error>| {
        terms.iter().try_for_each(|&&(column, role, _)| for_each_term(row.get(column), role, &mut *visit))?;
        // Without a header, a row may go on with more terms.
        let more = (terms[0].0 + 1..if spills { row.width() } else { 0 }).map(|column| row.get(column));
        more.take_while(|cell| cell.is_empty() || has_go_id(cell)).flat_map(go_ids).try_for_each(visit)
    };
    // A file of all species has too many electronic rows to keep.
    let keeps_side_claims = request.taxa != [EVERY_TAXON];
    // A table with a row for each term lists its proteins in one cell.
    const LIST_MARKS: [char; 3] = [',', ';', '/'];
    let lists = sample.cells(layout.columns[0].0).filter(|cell| cell.contains(LIST_MARKS)).count();
    let has_lists = is_plain && 4 * lists > sample.rows().len();
    let mut ids = Vec::new();
    lines.for_each_row(sample, |row| {
        row.require(width.least)?;
        if !contents.admits_taxon(protein.taxon(row)) {
            return Ok(());
        }
        let name = protein.name(row, &mut contents.genes);
        if let (database, _) = protein.id(row)
            && keeps_side_claims
            && !database.is_empty()
        {
            let kind = kind.map_or("", |column| row.get(column));
            contents.side_claims.describe(name, database, kind).map_err(|problem| row.error(problem))?;
        }
        if truths.iter().any(|&column| is_true(row, column) == Some(false)) {
            contents.summary.drop("rows that deny the term", "");
            return Ok(());
        }
        let is_remark =
            |&column: &usize| names.get(column) != Some(&true) && row.stored_number(column).is_none();
        let is_negated = qualifiers.iter().any(|&column| has_not(row.get(column)))
            || negations.iter().any(|&column| is_true(row, column) == Some(true))
            || (is_plain && (0..row.width()).filter(is_remark).any(|column| is_negation(row.get(column))));
        let code = evidence
            .iter()
            .map(|&column| row.get(column))
            .filter(|code| !code.is_empty())
            .min_by_key(|code| code.contains(':'));
        let is_wanted =
            is_negated || qualifiers.iter().all(|&column| contents.admits_qualifier(row.get(column)));
        if keeps_side_claims && is_wanted && (is_negated || code.is_some_and(is_electronic)) {
            each_term(row, &mut |id| {
                contents.side_claims.add(name, id, is_negated).map_err(|problem| row.error(problem))
            })?;
        }
        if is_negated {
            contents.summary.drop("NOT annotations", "");
        }
        if is_negated || !is_wanted || !contents.admits_evidence(code.unwrap_or_default()) {
            return Ok(());
        }

        ids.clear();
        each_term(row, &mut |id| contents.label_term(row, id).map(|term| ids.extend(term)))?;
        if ids.is_empty() {
            contents.summary.drop("rows without a term", row.get(terms[0].0));
            return Ok(());
        }
        for name in name.splitn(if has_lists { usize::MAX } else { 1 }, LIST_MARKS) {
            let Some(protein) = contents.protein(row, name.trim())? else { continue };
            for &term in &ids {
                contents.annotations.push((protein, term));
                let facts = &mut contents.term_facts[term as usize];
                facts.aspect = facts.aspect.or_else(|| go_aspect(row.get(aspect?)));
                facts.call(term_name.filter(|_| ids.len() == 1).map_or("", |column| row.get(column)));
            }
        }
        Ok(())
    })
}

/// Visits the terms in a `cell` of this `role`.
pub fn for_each_term(
    cell: &str,
    role: Role,
    mut visit: impl FnMut(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    let number = without_decimal_zero(cell);
    if role == Role::Term || go_number(cell).is_some() {
        visit(cell)
    } else if is_digits(number) && (role == Role::GoNumber || (role == Role::GoTerms && number.len() == 7)) {
        visit(&format!("GO:{number:0>7}"))
    } else if role != Role::Terms || has_go_id(cell) {
        go_ids(cell).try_for_each(visit)
    } else {
        // Names hold commas, but accessions do not.
        let are_accessions = cell.split([';', '|', ',']).all(|part| {
            part.is_empty()
                || (part.contains(char::is_numeric)
                    && part.contains(char::is_alphabetic)
                    && !part.trim().contains(' '))
        });
        let parts = cell.split(|letter| matches!(letter, ';' | '|') || (letter == ',' && are_accessions));
        parts.map(str::trim).try_for_each(visit)
    }
}

/// Yes or no, true or false, or whether a number is positive.
fn is_true(row: &Row, column: usize) -> Option<bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| row.get(column).eq_ignore_ascii_case(word));
    match row.optional_number(column, "") {
        Ok(number) => number.map(|number| number > 0.0),
        Err(_) => is(["true", "yes"]).then_some(true).or(is(["false", "no"]).then_some(false)),
    }
}

fn has_not(qualifier: &str) -> bool {
    qualifier.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| word.eq_ignore_ascii_case("not"))
}

/// In a cell that may be prose, `not` must stand alone, in capitals, or before a relation.
fn is_negation(cell: &str) -> bool {
    cell.split(['|', ',']).any(|phrase| {
        let mut words = phrase.trim().split([' ', '_']);
        words.clone().any(|word| word == "NOT")
            || (words.next().is_some_and(|first| first.eq_ignore_ascii_case("not"))
                && words
                    .next()
                    .is_none_or(|second| RELATIONS.iter().any(|it| second.eq_ignore_ascii_case(it))))
    })
}

pub fn read_matrix(
    lines: &mut Lines,
    layout: &Layout,
    _: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let (sample, values, name) = (&layout.sample, layout.all(Role::Value), layout.columns[0].0);
    let has_terms_in_rows = layout.columns[0].1 == Role::Term;
    let width = layout.row_width();
    lines.for_each_row(sample, |row| {
        width.check(row)?;
        for &column in &values {
            let is_whole =
                row.optional_number(column, "").ok().flatten().is_none_or(|number| number.fract() == 0.0);
            match is_true(row, column).filter(|_| is_whole) {
                Some(true) => {
                    let (own, heading) = (row.get(name), sample.heading(column));
                    let (protein, term) = if has_terms_in_rows { (heading, own) } else { (own, heading) };
                    contents.annotate(row, protein, go_ids(term).next().unwrap_or(term))?;
                }
                None if !row.stored_number(column).is_some_and(f64::is_nan)
                    && !is_missing(row.get(column)) =>
                {
                    let cell = quoted(row.get(column));
                    return Err(row.error(format!(
                        "a matrix of labels holds 1 for a label and 0 or -1 for none, not {cell}"
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    })
}
