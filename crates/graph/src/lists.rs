//! Small files that refer to proteins: lists of names, and folds.

use std::path::Path;

use crate::{Error, Names, Proteins, formats, limits, quoted};
use mnet_tabular::a_few;
use mnet_tabular::read::{Lines, Row, Separator, TableReader, has_word, is_column_name, is_number};

/// The distinct names in a list as people type it: one a line, or parted by commas, semicolons, tabs or
/// spaces. Of a table, with a header or with numbers or prose beside the names, only the names' column.
pub fn read_names(path: &Path) -> Result<Vec<String>, Error> {
    let mut table = TableReader::new_keeping_top(Lines::open(path)?)?;
    if let Some(looks_like) = formats::describe(&mut table) {
        return Err(Error::WrongKind { path: path.into(), looks_like, expected: "a list of proteins" });
    }
    let is_title = |cell: &str| {
        let word = cell.trim_end_matches([':', 's']).to_ascii_lowercase();
        (is_column_name(cell)
            && cell.len() > 1
            && !cell.contains(|letter: char| letter.is_ascii_digit())
            && cell != "to"
            && cell != "TF")
            || ["id", "orf"].contains(&&*word) && cell.len() <= 4
    };
    let first = &table.sample()[0];
    let header = first
        .cells()
        .position(is_title)
        .filter(|_| table.sample().len() > 1)
        .map(|column| (first.line(), column));
    let is_beside = |cell: &str| {
        (cell.contains('.') && is_number(cell))
            || (cell.contains(' ') && table.separator() != Separator::Spaces)
    };
    let is_table = table.sample().len() > 1 && table.mostly(|row| row.cells().skip(1).any(is_beside));
    let has_columns = header.is_some()
        && first.width() > 1
        && table.width() == first.width()
        && !has_word(first.get(first.width() - 1), &[":"]);
    let column = (is_table || has_columns).then(|| header.map_or(0, |(_, column)| column));

    let mut names = Names::default();
    table.for_each(|row| {
        let cells = row.cells().enumerate().filter(|&(index, _)| column.is_none_or(|column| column == index));
        let words = cells
            .flat_map(|(_, cell)| cell.split([' ', '\t', ',', ';', '\u{a0}']))
            .take_while(|word| !word.starts_with('#'));
        for word in words.filter(|_| header.is_none_or(|(line, _)| row.line() != line)) {
            let name = word.trim_matches(['"', '\u{201c}', '\u{201d}']);
            // A prime can end a name, as in the fly's beta'COP, so single quotes go only in pairs.
            let name = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(name);
            if name.contains(char::is_alphanumeric) {
                names.intern(name);
            }
        }
        if names.len() > limits::PROTEINS {
            Err(row.error(format!("past the limit of {} proteins", limits::PROTEINS)))
        } else {
            Ok(())
        }
    })?;
    if names.is_empty() {
        return Err(table.error("the file lists no protein"));
    }
    Ok(names.iter().map(String::from).collect())
}

/// Each protein's fold, from rows of a protein and a whole number. Names outside `proteins` are passed over.
pub fn read_folds(path: &Path, proteins: &Proteins) -> Result<Vec<Option<u32>>, Error> {
    read_folds_from(Lines::open(path)?, proteins)
}

/// Like [`read_folds`], for a table that need not be on disk.
pub fn read_folds_from(lines: Lines, proteins: &Proteins) -> Result<Vec<Option<u32>>, Error> {
    let mut table = TableReader::new(lines)?;
    let mut columns = table.columns();
    let titled = columns.iter().position(|&column| has_word(table.title(column), &["fold"]));
    let numeric = columns.iter().rposition(|&column| table.mostly(|row| is_number(row.get(column))));
    let (Some(place), 2..) = (
        titled.or(numeric.filter(|_| columns.len() == 2)).or((columns.len() == 2).then_some(1)),
        columns.len(),
    ) else {
        return Err(table.error(
            "folds need two columns, a protein and a number, or a header that names the fold's column",
        ));
    };
    let (fold_column, protein_column) = (columns.remove(place), columns[0]);

    let mut folds = vec![None; proteins.ids.len()];
    table.for_each(|row| {
        let (name, fold) = (row.get(protein_column), fold_number(row, fold_column)?);
        match proteins.find(name).and_then(|protein| folds[protein as usize].replace(fold)) {
            Some(earlier) if earlier != fold => {
                Err(row.error(format!("{} is in fold {earlier} and in fold {fold}", quoted(name))))
            }
            _ => Ok(()),
        }
    })?;
    if folds.iter().all(Option::is_none) {
        let (own, known) = (
            table.sample().iter().map(|row| row.get(protein_column)),
            proteins.ids.iter().map(String::as_str),
        );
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
