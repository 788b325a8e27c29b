//! Years in cells, and tables that date documents.

use std::collections::HashMap;

use mnet_tabular::read::{Lines, Row, TableReader, has_word, is_missing};
use mnet_tabular::{Error, quoted};

use crate::Year;
use crate::corpus::Documents;

const PLAUSIBLE: std::ops::Range<Year> = 1500..2200;

/// The first number of four digits in a year, a date or a citation, or else the start of one such as 20010304.
pub fn year_in(text: &str) -> Option<Year> {
    let is_day = |digits: &str| {
        digits.len() == 8 && ("01"..="12").contains(&&digits[4..6]) && ("01"..="31").contains(&&digits[6..])
    };
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    let years = numbers
        .filter(|digits| digits.len() == 4 || is_day(digits))
        .filter_map(|digits| digits[..4].parse().ok());
    years.into_iter().find(|year| PLAUSIBLE.contains(year))
}

/// The year in a `column`, or `None` if the cell marks a missing one.
pub fn year_at(row: &Row, column: usize) -> Result<Option<Year>, Error> {
    let cell = row.get(column);
    match year_in(cell) {
        None if !is_missing(cell) => Err(row.error(format!("{} has no year of four digits", quoted(cell)))),
        year => Ok(year),
    }
}

/// The columns of the document and of the year, and the others. Settles where the data start.
pub fn dated_columns(table: &mut TableReader) -> Option<(usize, usize, Vec<usize>)> {
    let has_year = |row: &Row, column| year_in(row.get(column)).is_some();
    let first = table.sample().first()?;
    let title = ["year", "date"].into_iter().find(|title| first.position(title).is_some());
    if let Some(title) =
        title.filter(|_| table.header().is_none() && first.cells().all(|cell| year_in(cell).is_none()))
    {
        table.find_header(&[title]);
    }
    // Lists that spill past the header make rising documents look like R's row numbers, which have no title.
    if table.title(0).is_empty()
        && has_word(table.title(2), &["year", "date"])
        && table.mostly(|row| has_year(row, 1) && !has_year(row, 2))
    {
        table.start_at(|row| has_year(row, 1));
    }
    let mut columns = table.columns();
    let titled = |words: &[&str]| columns.iter().position(|&column| has_word(table.title(column), words));
    // Identifiers may look like years too, so the usual place comes first.
    let dated = |at: &usize| {
        let known = || table.sample().iter().filter(|row| !is_missing(row.get(columns[*at])));
        2 * known().filter(|row| has_year(row, columns[*at])).count() > known().count()
    };
    let usual = (1..columns.len()).chain(0..columns.len().min(1)).find(dated);
    let year = columns.remove(titled(&["year"]).or(titled(&["date"]).filter(dated)).or(usual)?);
    let titled =
        columns.iter().position(|&column| has_word(table.title(column), &["pmid", "pubmed", "doc", "doi"]));
    let document = (!columns.is_empty()).then(|| columns.remove(titled.unwrap_or(0)))?;
    let is_title = |cell: &str| !is_missing(cell) && !cell.contains(|letter: char| letter.is_ascii_digit());
    if table.header().is_none() && table.sample().first().is_some_and(|row| is_title(row.get(year))) {
        table.start_at(|row| has_year(row, year));
    }
    Some((document, year, columns))
}

/// The year of each document.
pub struct Years {
    documents: Documents,
    years: HashMap<u32, Year>,
}

impl Years {
    pub fn read(lines: Lines) -> Result<Self, Error> {
        let mut table = TableReader::new(lines)?;
        let (document, year, _) = dated_columns(&mut table)
            .ok_or_else(|| table.error("a table of years needs two columns: the document and its year"))?;
        let (mut documents, mut years) = (Documents::default(), HashMap::new());
        table.for_each(|row| {
            let Some(year) = year_at(row, year)? else { return Ok(()) };
            let name = row.get(document);
            match years.insert(documents.admit(name).map_err(|problem| row.error(problem))?, year) {
                Some(other) if other != year => {
                    Err(row.error(format!("{} is dated {other} and {year}", quoted(name))))
                }
                _ => Ok(()),
            }
        })?;
        Ok(Self { documents, years })
    }

    pub fn of(&self, document: &str) -> Option<Year> {
        self.years.get(&self.documents.find(document)?).copied()
    }
}
