//! Small files that refer to proteins: lists of names, and folds.

use std::path::Path;

use mnet_tabular::read::{Lines, Row, Sample, Separator, Title, is_number, name_column};
use mnet_tabular::spelling::{is_date, plain_name};
use mnet_tabular::{Error, FileSummary, Names, a_few, quoted};

use crate::proteins::Proteins;
use crate::{layout, limits};

/// The distinct names in a file.
#[derive(Clone, Debug)]
pub struct NameList {
    /// In the file's order.
    pub names: Vec<String>,
    /// Which rows and columns were not read as names, if any.
    pub note: Option<String>,
}

/// Reads a list as people type it: a name a line, or separated by commas, semicolons, tabs or spaces. Of a table,
/// it reads only the column of names.
pub fn read_names(path: &Path) -> Result<NameList, Error> {
    let mut lines = Lines::open(path)?;
    let (sample, column) = judge_list(&lines.sample()?)?;
    let mut names = Names::default();
    lines.for_each_row(&sample, |row| {
        let cells = row.cells().enumerate().filter(|&(index, _)| column.is_none_or(|column| column == index));
        let words = cells.flat_map(|(_, cell)| cell.split([' ', '\t', ',', ';', '\u{a0}']));
        for word in words.take_while(|word| !word.starts_with('#')) {
            let name = word.trim_matches(['"', '\u{201c}', '\u{201d}', '[', ']']);
            // A prime can end a name, as in the fly's beta'COP, so single quotes go only in pairs.
            let name = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(name);
            let is_bullet = name.strip_suffix(['.', ')']).is_some_and(is_number);
            if name.contains(char::is_alphanumeric) && !name.ends_with(':') && !is_bullet {
                names
                    .admit(plain_name(name), limits::PROTEINS, "proteins")
                    .map_err(|problem| row.error(problem))?;
            }
        }
        Ok(())
    })?;
    if names.is_empty() {
        return Err(sample.error("the file lists no protein"));
    }
    let mut summary = FileSummary { path: path.into(), ..FileSummary::default() };
    sample.account(column.map_or(sample.columns(), |column| vec![column]), &mut summary);
    Ok(NameList {
        names: names.iter().map(String::from).collect(),
        note: FileSummary::notes(&[summary]).pop(),
    })
}

/// Settles the header, and gives the column of names if the list is a table.
fn judge_list(sample: &Sample) -> Result<(Sample, Option<usize>), Error> {
    const EXPECTED: &str = "a list of proteins";
    layout::refuse_known(sample, EXPECTED)?;
    // A typed list has rows of any length, so none is a preamble. One word is a header if no gene is called so.
    let whole = sample.starting_at(|_| true);
    let (first, rest) = (whole.rows()[0].get(0), &whole.rows()[1..]);
    let is_title = (Title::new(first).is_name() && !first.contains(char::is_numeric))
        || ["x", "V1"].contains(&first)
        || (first == "0" && !rest.iter().any(|row| is_number(row.get(0))));
    let sample = match sample.header() {
        Some(header) if !header.cells().any(|cell| cell.ends_with(':')) => sample.clone(),
        _ if is_title && whole.rows()[0].width() == 1 && !rest.is_empty() => {
            whole.with_header(&[first]).unwrap_or(whole)
        }
        _ => whole,
    };
    let (columns, rows) = (sample.columns(), sample.rows().len());
    let is_table = sample.header().is_some_and(|header| header.width() > 1)
        || (rows > 1 && sample.mostly(|row| row.width() == sample.width()));
    let is_name = |&column: &usize| {
        let is_prose =
            sample.separator() != Separator::Spaces && sample.holds(column, |cell| cell.contains(' '));
        let is_category = rows > 2 && sample.distinct(column).len() < rows.min(4) && column > 0;
        sample.holds(column, |cell| (!is_number(cell) && cell.contains(char::is_alphabetic)) || is_date(cell))
            && !is_prose
            && !is_category
    };
    let names: Vec<usize> = columns.iter().copied().filter(is_name).collect();
    let numbers: Vec<usize> =
        columns.iter().copied().filter(|&it| sample.holds_integers(it) && !sample.counts_rows(it)).collect();
    let column = match (&names[..], &numbers[..]) {
        _ if !is_table || columns.len() < 2 => {
            return Ok((
                sample.clone(),
                columns.first().copied().filter(|_| sample.header().is_some_and(|it| it.width() > 1)),
            ));
        }
        _ if sample.is_titled() => name_column(&sample, &columns),
        _ if names.len() == columns.len() => return Ok((sample, None)),
        (&[a, b], _) if sample.share_names(a, b) => {
            return Err(Error::wrong_kind(sample.path(), layout::EDGE_LIST, EXPECTED));
        }
        (&[column, ..], _) | ([], &[column]) => Some(column),
        _ => None,
    };
    let unclear = || {
        sample.error("it is unclear which column holds the names; title that one `gene`, or keep it alone")
    };
    let column = column.ok_or_else(unclear)?;
    Ok((sample, Some(column)))
}

/// Each protein's fold, from rows of a protein and a whole number. Names outside `proteins` are passed over.
pub fn read_folds(path: &Path, proteins: &Proteins) -> Result<Vec<Option<u32>>, Error> {
    read_folds_from(Lines::open(path)?, proteins)
}

/// Like [`read_folds`], for a table that need not be on disk.
pub fn read_folds_from(mut lines: Lines, proteins: &Proteins) -> Result<Vec<Option<u32>>, Error> {
    let table = lines.sample()?;
    let mut columns = table.columns();
    let titled = columns.iter().position(|&column| table.title(column).has("fold"));
    let numeric =
        columns.iter().rposition(|&column| table.is_numeric(column) && !table.title(column).is_name());
    let fold =
        titled.or((columns.len() == 2).then_some(numeric.unwrap_or(1))).map(|place| columns.remove(place));
    let protein = if let [only] = columns[..] { Some(only) } else { name_column(&table, &columns) };
    let (fold_column, protein_column) = fold.zip(protein).ok_or_else(|| {
        table
            .error("folds need two columns, a protein and a number, or a header that names the fold's column")
    })?;

    let mut folds = vec![None; proteins.ids.len()];
    lines.for_each_row(&table, |row| {
        let (name, fold) = (row.get(protein_column), fold_number(row, fold_column)?);
        match proteins.find(name).and_then(|protein| folds[protein as usize].replace(fold)) {
            Some(earlier) if earlier != fold => {
                Err(row.error(format!("{} is in fold {earlier} and in fold {fold}", quoted(name))))
            }
            _ => Ok(()),
        }
    })?;
    if folds.iter().all(Option::is_none) {
        let (own, known) =
            (table.rows().iter().map(|row| row.get(protein_column)), proteins.ids.iter().map(String::as_str));
        return Err(table.error(format!(
            "it names no protein of the networks: it has {}, they have {}",
            a_few(own),
            a_few(known)
        )));
    }
    Ok(folds)
}

fn fold_number(row: &Row, column: usize) -> Result<u32, Error> {
    // Below 2^24 every whole number is exact in single precision.
    let number = row.number(column, "fold")?;
    if number.fract() == 0.0 && (0.0..16e6).contains(&number) {
        return Ok(number as u32);
    }
    Err(row.error(format!("the fold {} is not a whole number from 0", quoted(row.get(column)))))
}
