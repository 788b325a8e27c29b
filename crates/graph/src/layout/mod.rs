//! Judges what a table is, as a pure function of a sample of it.
//!
//! A table has one of the [`KNOWN`] layouts, or its titles give each column a role. Position decides only in a
//! plain table without a header. What is left unclear is refused, with the option that would settle it.

mod aliases;
mod annotations;
mod known;
mod networks;
mod role;

use mnet_tabular::read::Sample;
use mnet_tabular::{Error, OptionKey, message, quoted};

pub use annotations::go_columns;
pub use known::STRING;
use known::{KNOWN, Known};
pub use networks::{EDGE_LIST, FEWEST_SAMPLES};
pub use role::{Basis, Kind, Layout, Reader, Role};

type Judge = fn(&Sample, &[usize]) -> Result<Layout, Error>;

/// The layouts that any table can be asked to have. Each is given the picked columns, if there are any.
const PLAIN: [(&str, Kind, Judge); 9] = [
    ("edges", Kind::Network, networks::edges),
    ("sif", Kind::Network, networks::sif),
    ("matrix", Kind::Network, networks::matrix),
    ("expression", Kind::Network, networks::expression),
    ("features", Kind::Network, networks::features),
    ("pairs", Kind::Annotations, annotations::pairs),
    ("label-matrix", Kind::Annotations, annotations::matrix),
    ("identifiers", Kind::Aliases, aliases::identifiers),
    ("term-names", Kind::TermNames, annotations::term_names),
];

/// The formats that can be asked for by name.
pub fn format_names() -> Vec<&'static str> {
    let known = KNOWN.iter().map(|known| known.name).filter(|name| !name.is_empty());
    let mut names: Vec<&str> = PLAIN.iter().map(|plain| plain.0).chain(known).collect();
    names.dedup();
    names
}

/// The layout of a table of some `kind`, given the user's choice of a `format` and of `columns`.
pub fn judge(sample: &Sample, kind: Kind, format: Option<&str>, columns: &[String]) -> Result<Layout, Error> {
    let is_asked =
        |name: &str| format.is_some_and(|format| !name.is_empty() && format.eq_ignore_ascii_case(name));
    let plain = PLAIN.iter().find(|plain| is_asked(plain.0));
    let fitting = |is_named: bool| {
        let candidates =
            KNOWN.iter().filter(move |known| format.is_none() || plain.is_some() || is_asked(known.name));
        candidates.filter_map(move |known| Some((known, known.fit(sample, is_named)?)))
    };
    let is_named = format.is_some() && plain.is_none();
    let found = fitting(false).next().or_else(|| fitting(true).next().filter(|_| is_named));
    let found = found.map(|first| {
        // InterProScan's matches are features or labels.
        let mut alike =
            fitting(is_named).filter(|(other, _)| other.name == first.0.name && other.serves.contains(&kind));
        if first.0.serves.contains(&kind) || first.0.name.is_empty() {
            first
        } else {
            alike.next().unwrap_or(first)
        }
    });
    let is_plain = plain.is_some() || (!columns.is_empty() && !is_named);
    let sample = match found {
        // Gene sets are features if the user says so.
        Some((_, sets))
            if sets.reader == Reader::GeneSets
                && is_asked("features")
                && kind == Kind::Network
                && columns.is_empty() =>
        {
            return Ok(Layout { reader: Reader::Features, ..sets }.with(Role::Term, [0]));
        }
        Some((known, layout)) if is_plain && !known.serves.is_empty() => layout.sample,
        _ if is_plain => sample.clone(),
        Some((known, _)) if !known.serves.contains(&kind) => {
            return Err(misplaced(known, sample, kind.description()));
        }
        Some((_, layout)) if layout.reader == Reader::Identifiers && layout.columns.is_empty() => {
            return Ok(Layout { basis: Basis::Known, ..aliases::identifiers(&layout.sample, &[])? });
        }
        Some((_, layout)) => return Ok(layout),
        None if KNOWN.iter().any(|known| is_asked(known.name)) => {
            return Err(
                sample.error(format!("it lacks the header of the format {}", format.unwrap_or_default()))
            );
        }
        None if is_named => {
            let (name, names) = (quoted(format.unwrap_or_default()), format_names().join(", "));
            return Err(Error::setting(format!("there is no format {name}; choose from {names}")));
        }
        None => sample.clone(),
    };
    let picked = sample.pick(columns)?;
    let judge: Judge = match (plain, kind) {
        (Some(&(_, own, judge)), _) if own == kind => judge,
        (Some((name, ..)), _) => {
            return Err(sample.error(format!("the format {name} is not for {}", kind.description())));
        }
        (None, Kind::Network) => networks::judge,
        (None, Kind::Annotations) => annotations::judge,
        (None, Kind::Aliases) => aliases::judge,
        (None, Kind::TermNames) => annotations::term_names,
    };
    if !is_plain && matches!(kind, Kind::Network | Kind::Aliases) && annotations::is_go_pairs(&sample) {
        let expected = message!(kind.description(), "; it goes with ", Kind::Annotations.option());
        return Err(Error::wrong_kind(sample.path(), "protein-term pairs", expected));
    }
    let layout = judge(&sample, &picked)?;
    Ok(if picked.is_empty() { layout } else { Layout { basis: Basis::Picked, ..layout } })
}

/// Refuses a table that has a known layout, where something else is `expected`.
pub fn refuse_known(sample: &Sample, expected: &str) -> Result<(), Error> {
    let known = KNOWN.iter().find(|known| known.fit(sample, false).is_some());
    known.map_or(Ok(()), |known| Err(misplaced(known, sample, expected)))
}

fn misplaced(known: &Known, sample: &Sample, expected: &str) -> Error {
    let option = known
        .serves
        .first()
        .map(|kind| if known.name == "obo" { OptionKey::new("ontology") } else { kind.option() });
    let advice = option.map(|option| message!("; it goes with ", option)).unwrap_or_default();
    Error::wrong_kind(sample.path(), known.description, message!(expected, advice))
}
