//! Interaction files row by row, with the publication behind each, for graphs that change with time.

use super::{Fit, biogrid, mitab};
use crate::Error;
use crate::text::{Row, Table};

/// One row of an interaction file.
#[derive(Debug)]
pub struct Interaction<'a> {
    pub pair: [Interactor<'a>; 2],
    /// Such as `Miller JP (2005)`.
    pub citation: &'a str,
    pub publication: &'a str,
}

#[derive(Debug)]
pub struct Interactor<'a> {
    pub id: &'a str,
    pub symbol: &'a str,
    pub synonyms: Vec<&'a str>,
}

/// Visits the rows of a BioGRID or PSI-MITAB table and gives the format's description, or `None` for another.
pub fn read_interactions(
    table: &mut Table,
    visit: impl FnMut(&Row, Interaction) -> Result<(), Error>,
) -> Result<Option<&'static str>, Error> {
    if (biogrid::FORMAT.recognise)(table) == Fit::Certain {
        biogrid::interactions(table, visit).map(|()| Some(biogrid::FORMAT.description))
    } else if (mitab::FORMAT.recognise)(table) == Fit::Certain {
        mitab::interactions(table, visit).map(|()| Some(mitab::FORMAT.description))
    } else {
        Ok(None)
    }
}
