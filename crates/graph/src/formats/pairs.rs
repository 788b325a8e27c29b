//! A protein and a term in each row, as in CAFA's `train_terms.tsv`, perhaps with more about the pair.

use std::collections::BTreeSet;

use super::edge_list::is_fraction;
use super::evidence::is_evidence;
use super::taxa::parse_taxon;
use super::{Contents, Fit, Format, Kind, Request, how_to_pick, picked_columns};
use crate::Error;
use crate::ontology::go_aspect;
use mnet_tabular::read::{Row, TableReader, has_word};
use mnet_tabular::spelling::go_number;

pub const FORMAT: Format = Format {
    name: "pairs",
    description: "protein-term pairs",
    serves: &[Kind::Annotations],
    recognise,
    read,
};

/// The GO identifiers anywhere in `cell`.
pub fn go_ids(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|letter: char| !(letter.is_ascii_alphanumeric() || matches!(letter, ':' | '_')))
        .filter(|word| go_number(word).is_some())
}

/// The column with the most GO identifiers, if one has any to speak of.
pub fn go_column(table: &TableReader) -> Option<usize> {
    let count =
        |column: usize| table.sample().iter().filter(|row| go_ids(row.get(column)).next().is_some()).count();
    let counts = (0..table.width().clamp(2, 32)).rev().map(|column| (column, count(column)));
    counts
        .max_by_key(|&(_, count)| count)
        .filter(|&(_, count)| 4 * count > table.sample().len())
        .map(|(column, _)| column)
}

fn recognise(table: &mut TableReader) -> Fit {
    if table.width() <= 3 && go_column(table).is_some() { Fit::Certain } else { Fit::Fallback }
}

/// Where a row's parts are.
struct Layout {
    protein: usize,
    term: usize,
    evidence: Option<usize>,
    aspect: Option<usize>,
    taxon: Option<usize>,
    /// A column of 0 and 1, or true and false.
    truth: Option<usize>,
    /// The column in which NOT counts in any phrase. In the others it must stand alone or in capitals.
    qualifier: Option<usize>,
    /// The columns in which `not` may be the fly's gene.
    names: Vec<usize>,
}

fn is_false(cell: &str) -> bool {
    ["0", "0.0", "-1", "false", "no"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

impl Layout {
    fn new(table: &TableReader, request: &Request) -> Result<Self, Error> {
        let picked = picked_columns(table, request, 2..=2, "a protein and a term")?;
        let (protein, term) = match &picked {
            Some(columns) => (columns[0], columns[1]),
            None => Self::guess_pair(table)?,
        };
        let others: Vec<usize> =
            table.columns().into_iter().filter(|column| ![protein, term].contains(column)).take(32).collect();
        let holds = |column: usize, test: &dyn Fn(&str) -> bool| {
            let cells = table.sample().iter().map(|row| row.get(column)).filter(|cell| !cell.is_empty());
            2 * cells.clone().filter(|cell| test(cell)).count() > cells.count()
        };
        let holding =
            |test: &dyn Fn(&str) -> bool| others.iter().copied().find(|&column| holds(column, test));
        let is_name = |&column: &usize| has_word(table.title(column), &["gene", "symbol", "name"]);
        let titled =
            |words: &[&str]| others.iter().copied().find(|&column| has_word(table.title(column), words));
        let is_truth = |cell: &str| {
            is_false(cell) || ["1", "1.0", "true", "yes"].iter().any(|word| cell.eq_ignore_ascii_case(word))
        };
        if picked.is_none() && holding(&|cell| is_fraction(cell) && !is_truth(cell)).is_some() {
            return Err(wrong_kind(table, "scores, such as predictions, a weighted network or a matrix"));
        }
        Ok(Self {
            protein,
            term,
            evidence: holding(&is_evidence).or_else(|| {
                titled(&["evidence"])
                    .filter(|&column| table.sample().iter().any(|row| is_evidence(row.get(column))))
            }),
            aspect: holding(&|cell| go_aspect(cell).is_some()),
            taxon: titled(&["taxon", "tax_id", "taxid"]),
            truth: holding(&is_truth).filter(|&column| {
                others.len() == 1
                    && (table.header().is_none()
                        || has_word(
                            table.title(column),
                            &["label", "value", "annotated", "member", "positive"],
                        ))
            }),
            qualifier: titled(&["qualifier", "relation", "negation"]),
            names: others.iter().copied().filter(is_name).chain([protein, term]).collect(),
        })
    }

    fn guess_pair(table: &TableReader) -> Result<(usize, usize), Error> {
        let columns = table.columns();
        let titled = |words: &[&str]| {
            columns.iter().copied().filter(|&column| has_word(table.title(column), words)).collect::<Vec<_>>()
        };
        let (terms, proteins) = (
            titled(&["term", "pathway", "function"]),
            titled(&["gene", "protein", "entry", "symbol", "uniprot", "accession"]),
        );
        let go = go_column(table);
        let term = go.or(terms.first().copied()).or(columns.get(1).copied());
        let protein = table
            .position("id")
            .iter()
            .chain(&proteins)
            .chain(&columns)
            .copied()
            .find(|&column| Some(column) != term && !terms.contains(&column));
        let Some((protein, term)) =
            protein.or(columns.first().copied()).zip(term).filter(|(protein, term)| protein != term)
        else {
            return Err(table.error(
                "it has one column, like a list of names; annotations need a protein and a term in each row",
            ));
        };
        let [proteins, terms] = [protein, term].map(|column| {
            table
                .sample()
                .iter()
                .map(|row| row.get(column))
                .filter(|cell| !cell.is_empty())
                .collect::<BTreeSet<_>>()
        });
        if go.is_none() && proteins.intersection(&terms).any(|name| !mnet_tabular::read::is_number(name)) {
            return Err(wrong_kind(table, "a network, with the same names in both columns"));
        }
        Ok((protein, term))
    }

    fn qualifier<'a>(&self, row: &'a Row) -> &'a str {
        let is_negation = |cell: &&str| {
            cell.split(['|', ',']).any(|word| word.trim().eq_ignore_ascii_case("not"))
                || cell.split([' ', '_']).any(|word| word == "NOT")
        };
        let others = row.cells().enumerate().filter(|(column, _)| !self.names.contains(column));
        let unnamed = others.map(|(_, cell)| cell).find(is_negation);
        unnamed.or(self.qualifier.map(|column| row.get(column))).unwrap_or_default()
    }
}

fn wrong_kind(table: &TableReader, looks_like: &str) -> Error {
    table.error(format!(
        "it looks like {looks_like}, not annotations; if it is, pick the protein and the term, as in {}",
        how_to_pick(table, "1,2")
    ))
}

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let layout = Layout::new(table, request)?;
    let has_header = table.header().is_some();
    table.for_each(|row| {
        let optional = |column: Option<usize>| column.map_or("", |column| row.get(column));
        if is_false(optional(layout.truth)) {
            contents.summary.drop("rows that deny the term", "");
            return Ok(());
        }
        if !contents.admits_taxon(parse_taxon(optional(layout.taxon)))
            || !contents.admits_claim(layout.qualifier(row), optional(layout.evidence))
        {
            return Ok(());
        }
        let mut annotate = |id: &str| {
            if let Some(facts) = contents.annotate(row, row.get(layout.protein), id)? {
                facts.aspect = facts.aspect.or_else(|| go_aspect(optional(layout.aspect)));
            }
            Ok(())
        };
        // One cell may list several terms, or a row go on with one in each cell.
        let cell = row.get(layout.term);
        if go_number(cell).is_some() || go_ids(cell).next().is_none() {
            annotate(cell)?;
        } else {
            go_ids(cell).try_for_each(&mut annotate)?;
        }
        let more = row.cells().skip(layout.term + 1).map(|cell| cell.trim_end_matches([',', ';']));
        more.take_while(|cell| !has_header && go_number(cell).is_some()).try_for_each(annotate)
    })
}
