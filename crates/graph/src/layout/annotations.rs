//! Tables of labels, and of terms' names.

use mnet_tabular::read::title::REMARKS;
use mnet_tabular::read::{Sample, is_missing, name_column};
use mnet_tabular::spelling::is_digits;
use mnet_tabular::{Error, message};

use super::role::{Layout, Reader, Role, wrong_count};
use crate::accessions::{go_number, has_go_id};
use crate::evidence::is_evidence;
use crate::ontology::go_aspect;

const TERMS: &str = "term pathway function category class label annotation set geneset gs module complex cluster \
    group phenotype disease hpo kegg reactome ko ec";
/// Columns whose GO identifiers are not the row's labels.
const OTHER_GO: &str = "with from extension parent ancestor reference isoform comment note";
/// Only the first columns are searched for qualifiers and evidence.
const MOST_SEARCHED: usize = 64;

pub fn judge(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let is_matrix = || {
        let marks = mark_columns(sample);
        let has_terms =
            sample.columns().into_iter().any(|it| sample.title(it).has(TERMS) && sample.is_text(it));
        let varied = marks.iter().filter(|&&column| !sample.is_constant(column)).count();
        let has_go_titles = marks.iter().any(|&column| has_go_id(sample.heading(column)));
        let is_transposed = matches!(go_columns(sample)[..], [_])
            && !sample.columns().into_iter().any(|it| sample.is_text(it) && !sample.holds(it, has_go_id));
        let is_alone = |&[only]: &[usize; 1]| {
            sample.columns().len() == 2 && !sample.title(only).has(TERMS) && sample.cells(only).all(is_mark)
        };
        has_go_titles
            || ((marks.len() > 1 || marks[..].try_into().is_ok_and(is_alone))
                && varied > 0
                && (is_transposed || (!has_terms && go_columns(sample).is_empty())))
    };
    if picked.len() > 2 || (picked.is_empty() && is_matrix()) {
        matrix(sample, picked)
    } else {
        pairs(sample, picked)
    }
}

/// The columns that hold GO identifiers, or that are titled so and have nothing else.
pub fn go_columns(sample: &Sample) -> Vec<usize> {
    let holds_go = |&column: &usize| {
        let (title, mut cells) = (sample.title(column), sample.cells(column));
        let is_titled = (title.has("go") || (title.has("gene") && title.has("ontology")))
            && !has_go_id(sample.heading(column));
        let is_bare = is_titled
            && title.is(&[
                "go gene ontology id term accession biological process molecular function cellular component",
            ]);
        let are_numbers = title.has("id accession term") && sample.cells(column).all(is_digits);
        let count = cells.clone().filter(|cell| has_go_id(cell)).count();
        !title.has(OTHER_GO)
            && ((is_titled && count > 0)
                || 4 * count > cells.clone().count()
                || (is_bare && (are_numbers || cells.next().is_none())))
    };
    sample.columns().into_iter().take(MOST_SEARCHED).filter(holds_go).collect()
}

/// Whether it is no network and no table of names, but a plain one of GO labels.
pub fn is_go_pairs(sample: &Sample) -> bool {
    sample.columns().len() <= 3 && go_columns(sample).len() == 1
}

fn is_mark(cell: &str) -> bool {
    ["0", "1", "-1", "0.0", "1.0", "-1.0", "true", "false", "yes", "no"]
        .iter()
        .any(|it| cell.eq_ignore_ascii_case(it))
}

/// The titled columns that say only yes or no. If some are titled with GO identifiers, only those.
fn mark_columns(sample: &Sample) -> Vec<usize> {
    let mut columns = sample.columns();
    columns.retain(|&column| !sample.title(column).is_empty() && !sample.is_index(column));
    if columns.iter().any(|&column| has_go_id(sample.heading(column))) {
        columns.retain(|&column| has_go_id(sample.heading(column)));
    } else {
        columns.retain(|&it| {
            (sample.holds(it, is_mark) || sample.cells(it).next().is_none())
                && !sample.title(it).is(&[REMARKS])
                && !sample.title(it).is_name()
        });
    }
    columns
}

pub fn matrix(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let (marks, mut others) = (mark_columns(sample), sample.columns());
    others.retain(|column| marks.binary_search(column).is_err());
    let (name, marks) = match picked.split_first() {
        Some((&name, marks)) => (Some(name), marks.into()),
        None => (
            others
                .iter()
                .copied()
                .find(|&it| sample.holds(it, |cell| go_number(cell).is_some()))
                .or(name_column(sample, &others)),
            marks,
        ),
    };
    let Some(name) = name.filter(|_| !marks.is_empty() && sample.header().is_some()) else {
        return Err(sample.error(
            "a matrix of labels needs a column of proteins, and columns of 0 and 1 titled with terms",
        ));
    };
    let role = if sample.holds(name, has_go_id) { Role::Term } else { Role::Protein };
    Ok(Layout::new("a matrix of labels", Reader::LabelMatrix, sample)
        .with(role, [name])
        .with(Role::Value, marks))
}

pub fn pairs(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let (protein, terms) = match *picked {
        [] => protein_and_terms(sample)?,
        [protein, term] => (protein, vec![term]),
        _ => return Err(wrong_count(sample, "a protein and a term")),
    };
    let is_go = sample.is_titled()
        && go_columns(sample).contains(&terms[0])
        && (terms.len() > 1 || sample.title(terms[0]).has("go ontology"));
    let go_role =
        if terms.iter().all(|&it| sample.holds_integers(it)) { Role::GoNumber } else { Role::GoTerms };
    let mut layout = Layout::new("protein-term pairs", Reader::Labels, sample)
        .with(Role::Protein, [protein])
        .with(if is_go { go_role } else { Role::Terms }, terms.clone());
    let others: Vec<usize> =
        layout.unused().into_iter().filter(|&it| !sample.is_index(it)).take(MOST_SEARCHED).collect();
    for &column in &others {
        let (title, is_plain) = (sample.title(column), !sample.is_titled());
        let is_score = if is_plain {
            others.len() == 1
        } else {
            title.is_weight() || title.has("label annotated member positive present truth")
        };
        let has_marks = sample.holds(column, is_mark);
        let role = match () {
            () if sample.has_fractions(column)
                && !sample.cells(column).all(is_mark)
                && (is_plain || is_score) =>
            {
                if picked.is_empty() {
                    return Err(refusal(
                        sample,
                        "it looks like scores, such as predictions, a weighted network or a matrix, not annotations",
                        [protein, terms[0]],
                    ));
                }
                continue;
            }
            () if title.has("not negation negated negative") && has_marks => Role::Negation,
            () if title.has("qualifier relation relationship negation") => Role::Qualifier,
            () if sample.holds(column, is_evidence) && !title.is_name() => Role::Evidence,
            () if title.has("evidence") && sample.cells(column).any(is_evidence) => Role::Evidence,
            () if sample.holds(column, |cell| go_aspect(cell).is_some())
                && (is_plain
                    || !sample.is_constant(column)
                    || title.has("aspect ontology namespace category domain go")) =>
            {
                Role::Aspect
            }
            () if title.has("taxon tax taxid") && !title.has("name interacting") => Role::Taxon,
            () if is_score
                && (has_marks
                    || (!is_plain && sample.is_numeric(column) && !sample.has_fractions(column))) =>
            {
                Role::Truth
            }
            () if terms.len() == 1
                && sample.is_text(column)
                && title.is(&[TERMS, "go name description"])
                && title.has("term name go")
                && !title.is(&["name"])
                && !sample.is_constant(column) =>
            {
                Role::TermName
            }
            () => continue,
        };
        layout = layout.with(role, [column]);
    }
    Ok(if picked.is_empty() { layout.with_aliases() } else { layout })
}

fn protein_and_terms(sample: &Sample) -> Result<(usize, Vec<usize>), Error> {
    let (mut columns, mut terms) = (sample.columns(), go_columns(sample));
    if columns.len() < 2 {
        return Err(sample.error(
            "it has one column, like a list of names; annotations need a protein and a term in each row",
        ));
    }
    let is_go = !terms.is_empty();
    let protein = if sample.is_titled() {
        let is_term = |&column: &usize| {
            let title = sample.title(column);
            title.has(TERMS)
                && !title.has(REMARKS)
                && !sample.has_fractions(column)
                && !sample.holds(column, |cell| go_aspect(cell).is_some())
        };
        if terms.is_empty() {
            terms = columns.iter().copied().filter(is_term).collect();
            let is_id = |column: usize| sample.title(column).has("id accession");
            let (has_id, has_text) =
                (terms.iter().any(|&it| is_id(it)), terms.iter().any(|&it| sample.is_text(it)));
            terms.retain(|&column| if has_id { is_id(column) } else { sample.is_text(column) || !has_text });
        }
        let mut others: Vec<usize> =
            columns.iter().copied().filter(|column| !terms.contains(column)).collect();
        let protein = name_column(sample, &others).or((others.len() == 1).then(|| others[0]));
        others.retain(|&it| {
            Some(it) != protein
                && !sample.is_index(it)
                && !sample.title(it).is_remark()
                && (columns.len() == 2 || !sample.is_constant(it))
        });
        if terms.is_empty() && protein.is_some_and(|it| sample.title(it).is_name()) {
            terms = others;
        }
        protein
    } else {
        // Further terms may follow the first, which the reader finds row by row.
        terms.truncate(1);
        let is_index = sample.holds_integers(columns[0])
            && terms.first().is_some_and(|&term| term > 1)
            && sample.is_text(columns[1]);
        if is_index && sample.counts_rows(columns[0]) {
            columns.remove(0);
        }
        let is_described = |&column: &usize| {
            sample.is_constant(column) && terms.first().is_some_and(|&term| term > column + 2)
        };
        let protein = columns.iter().find(|column| !terms.contains(column) && !is_described(column)).copied();
        terms.extend(columns.get(1).filter(|_| !is_go && columns.len() <= 4));
        protein
    };
    let guess = protein
        .or(columns.iter().copied().find(|it| !terms.contains(it) && sample.is_text(*it)))
        .unwrap_or(columns[0]);
    let term = terms
        .iter()
        .chain(&columns)
        .copied()
        .find(|&it| it != guess && (terms.contains(&it) || !sample.is_index(it)))
        .unwrap_or(columns[1]);
    if protein.is_none() || terms.is_empty() || (terms.len() > 1 && !is_go) {
        Err(refusal(sample, "it is unclear which columns hold the proteins and the terms", [guess, term]))
    } else if !is_go && sample.rows().len() > 2 && sample.cells(term).all(is_mark) {
        let problem = "its terms would be 0 and 1; a matrix of labels needs the terms as its titles";
        Err(refusal(sample, problem, [guess, term]))
    } else if !is_go && sample.share_names(guess, term) {
        Err(refusal(
            sample,
            "it looks like a network, with the same names in both columns, not annotations",
            [guess, term],
        ))
    } else if !is_go
        && sample.has_fractions(term)
        && !sample.title(term).has(TERMS)
        && sample.cells(term).all(|cell| cell.starts_with(['0', '-']) || is_missing(cell))
    {
        Err(refusal(sample, "it looks like scores, not annotations", [guess, term]))
    } else {
        Ok((guess, terms))
    }
}

fn refusal(sample: &Sample, problem: &str, columns: [usize; 2]) -> Error {
    let [protein, term] = columns.map(|column| sample.label(column));
    sample.error(message!(
        format!("{problem}. For proteins in {protein} and terms in {term}, give "),
        sample.option_to_pick(&columns)
    ))
}

pub fn term_names(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let mut columns = sample.columns();
    columns.retain(|&column| {
        !sample.is_index(column) && !sample.holds(column, |cell| go_aspect(cell).is_some())
    });
    let titled = |among: &[usize], words: &[&str]| {
        words.iter().find_map(|words| among.iter().copied().find(|&column| sample.title(column).has(words)))
    };
    let id = go_columns(sample)
        .first()
        .copied()
        .or(titled(&columns, &["id accession", TERMS]))
        .or(columns.first().copied());
    columns.retain(|&column| Some(column) != id);
    let name = titled(&columns, &["name", "label", "term", "text description"]).or(columns.first().copied());
    let (id, name) = match *picked {
        [] => {
            id.zip(name).ok_or_else(|| sample.error("term names need two columns: the term and its name"))?
        }
        [id, name] => (id, name),
        _ => return Err(wrong_count(sample, "a term and its name")),
    };
    Ok(Layout::new("a table of term names", Reader::TermNames, sample)
        .with(Role::Term, [id])
        .with(Role::TermName, [name]))
}
