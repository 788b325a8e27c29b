//! The file formats. A new one is a file here and a line in [`FORMATS`].

mod alias_sources;
mod biogrid;
mod contents;
mod edge_list;
mod evidence;
mod expression;
mod features;
mod foreign;
mod gaf;
mod gene2go;
mod gmt;
mod gpad;
mod hits;
mod id_table;
mod mitab;
mod pairs;
mod scored;
mod sgd_features;
mod sif;
mod string_links;
mod taxa;
mod term_names;

pub use contents::{Contents, Request, TermFacts};
pub use evidence::check_codes;
pub use scored::{read_accretion, read_predictions};
pub use taxa::{EVERY_TAXON, canonical_taxon};

use crate::ontology::is_obo;
use crate::{Error, Ontology, quoted};
use mnet_tabular::read::{Lines, TableReader};

/// How a summary describes a plain edge list.
pub const EDGE_LIST: &str = edge_list::FORMAT.description;

/// In order of trial. The last one of each kind takes any table.
const FORMATS: &[Format] = &[
    foreign::WEB_PAGE,
    foreign::SEQUENCES,
    term_names::OBO,
    string_links::FORMAT,
    alias_sources::STRING,
    alias_sources::GENEMANIA,
    foreign::GENEMANIA_INDEX,
    biogrid::FORMAT,
    mitab::FORMAT,
    gaf::FORMAT,
    gpad::FORMAT,
    gene2go::FORMAT,
    sgd_features::FORMAT,
    id_table::KNOWN,
    hits::FORMAT,
    gmt::FORMAT,
    term_names::FORMAT,
    pairs::FORMAT,
    foreign::ADJACENCY,
    sif::FORMAT,
    expression::FORMAT,
    features::FORMAT,
    edge_list::FORMAT,
    id_table::FORMAT,
];

/// What an option expects of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Network,
    Annotations,
    Aliases,
    TermNames,
}

impl Kind {
    fn description(self) -> &'static str {
        match self {
            Self::Network => "a network",
            Self::Annotations => "annotations",
            Self::Aliases => "a table of identifiers",
            Self::TermNames => "a table of term names",
        }
    }
}

/// How well a file's first rows fit a format.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    No,
    /// Enough if the option asks for this kind of file, and no columns were picked.
    Likely,
    /// Any table could be read this way.
    Fallback,
    /// Enough to refuse the file where another kind is wanted.
    Certain,
}

impl Fit {
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::No }
    }
}

struct Format {
    /// What `--input-format` calls it.
    name: &'static str,
    /// For messages, with its article.
    description: &'static str,
    serves: &'static [Kind],
    /// May settle the table's header.
    recognise: fn(&mut TableReader) -> Fit,
    read: fn(&mut TableReader, &Request, &mut Contents) -> Result<(), Error>,
}

/// The formats that can be asked for by name.
pub fn format_names() -> Vec<&'static str> {
    FORMATS.iter().map(|format| format.name).filter(|name| !name.is_empty()).collect()
}

/// Recognises a file and reads it.
pub fn read(lines: Lines, request: &Request) -> Result<Contents, Error> {
    let mut table = TableReader::new(lines)?;
    let (format, fit) = choose(&mut table, request)?;
    let mut contents = Contents::new(table.path(), request);
    (format.read)(&mut table, request, &mut contents)?;
    contents.is_recognised = fit == Fit::Certain;
    contents.summary.format = format.description.into();
    contents.summary.header_end = table.preamble_end();
    contents.summary.rows = contents.summary.rows.max(table.rows_read());
    Ok(contents)
}

fn choose(table: &mut TableReader, request: &Request) -> Result<(&'static Format, Fit), Error> {
    let serves = |format: &Format| format.serves.contains(&request.kind);
    let chosen = match request.format {
        Some(name) => {
            let named =
                FORMATS.iter().find(|format| !name.is_empty() && format.name.eq_ignore_ascii_case(name));
            named.map(|format| (format, (format.recognise)(table)))
        }
        // Picked columns mean a plain table, whatever else it is.
        None => {
            FORMATS.iter().map(|format| (format, (format.recognise)(table))).find(
                |&(format, fit)| match fit {
                    Fit::No => false,
                    Fit::Likely => {
                        serves(format) && (request.columns.is_empty() || format.takes_columns(request))
                    }
                    Fit::Fallback => serves(format),
                    Fit::Certain => {
                        request.columns.is_empty() || (serves(format) && format.takes_columns(request))
                    }
                },
            )
        }
    };
    let Some((format, fit)) = chosen else {
        let (name, names) = (quoted(request.format.unwrap_or_default()), format_names().join(", "));
        return Err(Error::Setting(format!("there is no format {name}; choose from {names}")));
    };
    if serves(format) {
        return Ok((format, fit));
    }
    Err(format.misplaced(table, request.kind.description()))
}

impl Format {
    /// The error for a `table` of this format where something else is `expected`.
    fn misplaced(&self, table: &TableReader, expected: &'static str) -> Error {
        let (path, looks_like) = (table.path().into(), self.description);
        let flag = match self.serves.first() {
            None => return Error::WrongKind { path, looks_like, expected },
            Some(_) if self.name == term_names::OBO.name => "--ontology",
            Some(Kind::Network) => "--network",
            Some(Kind::Annotations) => "--annotations",
            Some(Kind::Aliases) => "--aliases",
            Some(Kind::TermNames) => "--term-names",
        };
        Error::WrongFlag { path, looks_like, expected, flag }
    }

    /// Whether the picked columns are meant for this format's reader.
    fn takes_columns(&self, request: &Request) -> bool {
        match self.name {
            "edges" | "pairs" => true,
            "expression" => request.columns.len() > 3,
            _ => false,
        }
    }
}

/// Reads an OBO file, or says what the file is instead.
pub fn read_ontology(mut lines: Lines) -> Result<Ontology, Error> {
    let top = lines.peek_first(200)?;
    if is_obo(top.iter().map(|(_, line)| line.as_str())) {
        return Ontology::parse(&mut lines);
    }
    let mut table = TableReader::new(lines)?;
    let expected = term_names::OBO.description;
    Err(match certain_format(&mut table) {
        Some(format) => format.misplaced(&table, expected),
        None => Error::WrongKind { path: table.path().into(), looks_like: "a table", expected },
    })
}

/// What the table certainly is, if its content tells.
pub fn describe(table: &mut TableReader) -> Option<&'static str> {
    certain_format(table).map(|format| format.description)
}

fn certain_format(table: &mut TableReader) -> Option<&'static Format> {
    FORMATS.iter().find(|format| (format.recognise)(table) == Fit::Certain)
}

/// The picked columns, which must number from `least` to `most`, as `meaning` tells the user.
fn picked_columns(
    table: &TableReader,
    request: &Request,
    counts: std::ops::RangeInclusive<usize>,
    meaning: &str,
) -> Result<Option<Vec<usize>>, Error> {
    if request.columns.is_empty() {
        return Ok(None);
    }
    if !counts.contains(&request.columns.len()) {
        return Err(table.error(format!("--columns takes {meaning} for this file")));
    }
    request.columns.iter().map(|name| table.column(name)).collect::<Result<_, _>>().map(Some)
}

/// How to pick `columns` from this table, for a message.
fn how_to_pick(table: &TableReader, columns: &str) -> String {
    format!("--columns {}={columns}", table.path().file_name().unwrap_or_default().display())
}
