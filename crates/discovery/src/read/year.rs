//! Years in cells, and tables that date documents.

use std::collections::HashMap;

use mnet_tabular::read::{Lines, Row, Sample, is_missing};
use mnet_tabular::{Error, quoted};

use crate::corpus::{Documents, Year};

pub const CONCEPT_TITLES: &str = "concept mesh term keyword entity entities descriptor heading gene protein";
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

/// A table with a document and its year in each row.
pub struct Dated {
    /// With the header settled.
    pub sample: Sample,
    pub document: usize,
    pub year: usize,
    pub others: Vec<usize>,
}

impl Dated {
    /// By the titles, or without any by position.
    pub fn judge(sample: &Sample) -> Option<Self> {
        let first = sample.rows().first().filter(|row| row.cells().all(|cell| year_in(cell).is_none()));
        let title =
            ["year", "date"].into_iter().find(|title| first.is_some_and(|row| row.position(title).is_some()));
        let mut sample = title.and_then(|title| sample.with_header(&[title])).unwrap_or(sample.clone());
        let mut others = sample.columns();
        let is_dated = |&column: &usize| sample.holds(column, |cell| year_in(cell).is_some());
        let titled = |among: &[usize], words| {
            let found = among.iter().copied().filter(|&column| sample.title(column).has(words));
            found.min_by_key(|&column| (sample.title(column).words().count(), sample.title(column)))
        };
        // Identifiers may look like years too, so the usual place comes first.
        let usual = others.iter().skip(1).chain(others.first()).copied().find(is_dated);
        let year =
            titled(&others, "year yr py").or(titled(&others, "date pubdate").filter(is_dated)).or(usual)?;
        others.retain(|&column| column != year);
        let document = if sample.is_titled() {
            let could_be =
                |&&column: &&usize| !sample.title(column).has(CONCEPT_TITLES) && !sample.is_constant(column);
            let candidates: Vec<usize> = others.iter().filter(could_be).copied().collect();
            let named: Vec<usize> = candidates.iter().copied().filter(|&it| !sample.is_index(it)).collect();
            let only = |columns: &[usize]| (columns.len() == 1).then(|| columns[0]);
            let by_title = ["pmid pubmed", "doc document docid doi pmc pmcid article paper record"]
                .iter()
                .find_map(|words| titled(&others, words));
            by_title.or(titled(&named, "id identifier eid ut")).or(only(&named)).or(only(&candidates))?
        } else {
            *others.first()?
        };
        others.retain(|&column| column != document && !sample.is_index(column));
        let first = sample.rows()[0].get(year);
        if sample.header().is_none() && !is_missing(first) && !first.contains(char::is_numeric) {
            sample = sample.starting_at(|row| year_in(row.get(year)).is_some());
        }
        Some(Self { sample, document, year, others })
    }
}

/// The year of each document.
pub struct Years {
    documents: Documents,
    years: HashMap<u32, Year>,
}

impl Years {
    pub fn read(mut lines: Lines) -> Result<Self, Error> {
        let table = lines.sample()?;
        let Dated { sample, document, year, .. } = Dated::judge(&table)
            .ok_or_else(|| table.error("a table of years needs two columns: the document and its year"))?;
        let (mut documents, mut years) = (Documents::default(), HashMap::new());
        lines.for_each_row(&sample, |row| {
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
