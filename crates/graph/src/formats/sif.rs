//! Cytoscape's SIF: a protein, a relation, and one or more partners. All relations make one network.

use std::collections::BTreeSet;

use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use mnet_tabular::read::{TableReader, is_missing, is_number};

pub const FORMAT: Format =
    Format { name: "sif", description: "a SIF network", serves: &[Kind::Network], recognise, read };

const RELATIONS: [&str; 12] =
    ["pp", "pd", "pr", "rc", "cr", "gl", "gi", "pm", "mp", "ppi", "interacts", "interacts-with"];

/// The middle column never names a protein, while the outer ones share some.
fn recognise(table: &mut TableReader) -> Fit {
    let rows = || table.sample().iter().filter(|row| row.width() > 2);
    let [sources, relations, targets] =
        [0, 1, 2].map(|column| rows().map(|row| row.get(column)).collect::<BTreeSet<_>>());
    let numeric =
        |names: &BTreeSet<&str>| 2 * names.iter().filter(|name| is_number(name)).count() > names.len();
    let has_weights = targets.iter().any(|name| is_number(name) || is_missing(name)) && !numeric(&sources);
    let is_apart = relations.is_disjoint(&sources)
        && relations.is_disjoint(&targets)
        && !relations.iter().any(|name| is_number(name));
    let is_named =
        table.path().to_string_lossy().to_ascii_lowercase().trim_end_matches(".gz").ends_with(".sif");
    let is_likely = is_named
        || relations.iter().all(|name| RELATIONS.contains(name))
        || (!has_weights && sources.intersection(&targets).count() > usize::from(numeric(&sources)));
    Fit::Likely.when(!relations.is_empty() && is_apart && is_likely)
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    // Its rows differ in length, so a short or long first one is no title.
    if table.header().is_none_or(|header| !header.cells().any(mnet_tabular::read::is_column_name)) {
        table.start_at(|_| true);
    }
    let network = contents.only_network();
    table.for_each(|row| {
        if row.width() == 1 {
            contents.summary.drop("proteins without a partner", row.get(0));
            return Ok(());
        }
        row.require(3)?;
        row.cells()
            .skip(2)
            .filter(|target| !target.is_empty())
            .try_for_each(|target| contents.link(row, network, [row.get(0), target], 1.0))
    })
}
