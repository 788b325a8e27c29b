//! CAFA's tables of numbers: predictions, and the information accretion of terms.

use std::path::Path;

use mnet_tabular::read::{Lines, Row, Sample, is_number, name_column};
use mnet_tabular::spelling::{fault, is_digits, plain_name};
use mnet_tabular::{Error, Names, quoted};

use crate::accessions::go_number;
use crate::layout::go_columns;
use crate::limits;

/// What opens and closes a submission to CAFA 2 to 4.
const RECORDS: [&str; 4] = ["AUTHOR", "MODEL", "KEYWORDS", "ACCURACY"];
/// A probability that was computed in single precision may end just above 1.
const HIGHEST_SCORE: f64 = 1.0 + 1e-6;

/// Streams each row's protein, term and score from 0 to 1 through `visit`. Terms are given by their numbers among
/// the names that are returned.
pub fn read_predictions(path: &Path, mut visit: impl FnMut(&str, u32, f64)) -> Result<Names, Error> {
    let mut lines = Lines::open(path)?;
    let mut table = lines.sample()?;
    if table.above().iter().chain(table.rows()).any(is_record) {
        table = table.starting_at(|row| !is_record(row));
    }
    let [protein, term, score] = prediction_columns(&table)?;
    let mut terms = Names::default();
    lines.for_each_row(&table, |row| {
        // CAFA 6 takes free text beside the terms.
        if is_record(row) || row.get(term) == "Text" {
            return Ok(());
        }
        row.require(protein.max(term) + 1)?;
        let value = row.precise_number(score, "score")?;
        if !(0.0..=HIGHEST_SCORE).contains(&value) {
            return Err(row.error(format!(
                "the score {} is not from 0 to 1; rescale the scores",
                quoted(row.get(score))
            )));
        }
        visit(plain_name(row.get(protein)), term_number(&mut terms, row, term)?, value);
        Ok(())
    })?;
    Ok(terms)
}

/// The terms of a table of information accretion, and the value of each.
pub fn read_accretion(path: &Path) -> Result<(Names, Vec<f64>), Error> {
    let mut lines = Lines::open(path)?;
    let mut table = lines.sample()?;
    // A first row with a bad value would pass for a title, and its term would weigh 0.
    let has_term = |row: &Row| row.get(0).split_once(':').is_some_and(|(_, number)| is_digits(number));
    if table.above().iter().any(has_term) {
        table = table.starting_at(has_term);
    }
    let (term, value) = match columns(&table)[..] {
        [value, term] if go_columns(&table) == [term] || table.is_text(term) => (term, value),
        [term, value] => (term, value),
        _ => return Err(table.error("information accretion needs two columns: a term and its value")),
    };
    let (mut terms, mut values) = (Names::default(), Vec::new());
    lines.for_each_row(&table, |row| {
        let bits = row.precise_number(value, "information accretion")?;
        let number = term_number(&mut terms, row, term)? as usize;
        values.extend((number == values.len()).then_some(bits));
        let name = || quoted(row.get(term));
        if bits < 0.0 {
            Err(row.error(format!("the information accretion of {} is negative", name())))
        } else if values[number] != bits {
            Err(row.error(format!("{} has both {} and {bits}", name(), values[number])))
        } else {
            Ok(())
        }
    })?;
    Ok((terms, values))
}

fn is_record(row: &Row) -> bool {
    let first = row.get(0);
    let opens = |record: &&str| {
        first
            .strip_prefix(record)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
    };
    RECORDS.iter().any(opens) || (first == "END" && row.width() == 1)
}

fn columns(table: &Sample) -> Vec<usize> {
    table.columns().into_iter().filter(|&column| !table.is_index(column)).collect()
}

/// By their titles, or without any in CAFA's order.
fn prediction_columns(table: &Sample) -> Result<[usize; 3], Error> {
    let (mut left, is_plain) = (columns(table), !table.is_titled());
    let titled =
        |among: &[usize], words| among.iter().copied().find(|&column| table.title(column).has(words));
    let term = go_columns(table)
        .first()
        .copied()
        .or(titled(&left, "term"))
        .or(left.get(1).copied().filter(|_| is_plain));
    left.retain(|&column| Some(column) != term);
    let protein =
        if is_plain { left.first().copied() } else { name_column(table, &left).or(titled(&left, "target")) };
    left.retain(|&column| {
        Some(column) != protein && table.cells(column).any(is_number) && !table.title(column).falls()
    });
    let score = titled(&left, "probability prob").or(titled(&left, "score confidence ppv"));
    match (protein, term, score.or(left.first().copied().filter(|_| is_plain || left.len() == 1))) {
        (Some(protein), Some(term), Some(score)) => Ok([protein, term, score]),
        _ => Err(table.error("predictions need three columns: a protein, a term and a score from 0 to 1")),
    }
}

fn term_number(terms: &mut Names, row: &Row, column: usize) -> Result<u32, Error> {
    let id = row.get(column);
    if let Some(known) = terms.find(id) {
        Ok(known)
    } else if fault(id).is_some() || id.len() > limits::NAME_BYTES {
        Err(row.error(format!("{} in column {} is no term", quoted(id), column + 1)))
    } else if terms.len() >= limits::TERMS {
        Err(row.error(format!("past the limit of {} terms", limits::TERMS)))
    } else {
        Ok(terms.intern(&go_number(id).map_or(id.to_owned(), |number| format!("GO:{number}"))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_file<T>(text: &str, read: impl FnOnce(&Path) -> Result<T, Error>) -> Result<T, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        read(file.path()).map_err(|error| error.to_string())
    }

    fn predictions(text: &str) -> Result<Vec<String>, String> {
        let mut rows = Vec::new();
        let visit = |protein: &str, term, score| rows.push((protein.to_owned(), term, score));
        let terms = in_file(text, |path| read_predictions(path, visit))?;
        Ok(rows
            .iter()
            .map(|(protein, term, score)| format!("{protein} {} {score}", terms.get(*term)))
            .collect())
    }

    #[test]
    fn every_form_of_submission_gives_the_same_rows() {
        for text in [
            "P1\tGO:0000001\t0.06\nP2\tGO:0000002\t1\n",
            "AUTHOR a\nMODEL 1\nKEYWORDS other functional information.\nP1 GO:0000001 0.06\nP2 GO:0000002 1.00\nEND\n",
            "AUTHOR a\nMODEL 1\nP1\tGO:0000001\t0.06\nP2\tGO:0000002\t1.00\nEND\n",
            "P1\tGO:0000001\t.06\nP1\tText\t0.5\tBinds zinc\nP2\tGO:0000002\t1.000\n",
            "rank;score;term;protein\r\n1;0,06;go:0000001;P1\r\n1;1;GO_0000002;P2\r\n",
        ] {
            assert_eq!(predictions(text).unwrap(), ["P1 GO:0000001 0.06", "P2 GO:0000002 1"], "{text}");
        }
    }

    #[test]
    fn faults_are_named_with_their_line() {
        let fault = |last: &str| predictions(&format!("P1\tGO:1\t0.5\nP1\tGO:2\t0.5\n{last}\n")).unwrap_err();
        assert!(fault("P2\tGO:1\t7.5").contains("line 3: the score \"7.5\" is not from 0 to 1"));
        assert!(fault("P2\tGO:1").contains("line 3: the score in column 3 is missing"));
        assert!(predictions("P1\tGO:1\nP2\tGO:1\n").unwrap_err().contains("three columns"));
        assert!(in_file("GO:1\t2\nGO:2\t0\nGO:1\t3\n", read_accretion).unwrap_err().contains("both 2 and 3"));
        assert!(in_file("GO:1\t2\nGO:2\t-1\n", read_accretion).unwrap_err().contains("negative"));
        assert!(in_file("GO:1\t\nGO:2\t1\nGO:3\t2\n", read_accretion).unwrap_err().contains("line 1"));
    }
}
