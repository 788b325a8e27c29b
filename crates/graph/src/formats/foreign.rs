//! Files that are recognised only to say what they are, or to pass over them.

use super::{Fit, Format, Kind};
use mnet_tabular::read::{TableReader, is_number};

const fn refused(description: &'static str, recognise: fn(&mut TableReader) -> Fit) -> Format {
    Format { name: "", description, serves: &[], recognise, read: |_, _, _| Ok(()) }
}

fn starts_with(table: &TableReader, starts: &[&str]) -> Fit {
    let first = table.top().next().unwrap_or_default().trim_start().to_ascii_lowercase();
    Fit::Certain.when(starts.iter().any(|start| first.starts_with(start)))
}

pub const WEB_PAGE: Format = refused("a web page, XML or JSON", |table| {
    starts_with(table, &["<!doctype", "<html", "<?xml", "<head", "{"])
});

pub const SEQUENCES: Format = refused("sequences in FASTA format", |table| starts_with(table, &[">"]));

/// Read as expression, its rows would be correlated, which is another network than the one meant.
pub const ADJACENCY: Format = refused("an adjacency matrix (list its edges, one a row)", |table| {
    let names_itself = |header: &mnet_tabular::read::Row| {
        table.sample().iter().take(20).all(|row| {
            !is_number(row.get(0)) && is_number(row.get(1)) && header.cells().any(|title| title == row.get(0))
        })
    };
    Fit::Certain.when(table.sample().len() > 1 && table.header().is_some_and(names_itself))
});

/// The `networks.txt` that GeneMANIA ships among its networks.
pub const GENEMANIA_INDEX: Format = Format {
    name: "",
    description: "GeneMANIA's index of networks",
    serves: &[Kind::Network],
    recognise: |table| {
        Fit::Certain.when(table.find_header(&["File_Name", "Network_Group_Name", "Network_Name"]))
    },
    read: |_, _, contents| {
        contents.is_companion = true;
        Ok(())
    },
};
