//! STRING's `protein.links` files: plain, detailed and full. Each channel is a network.

use super::edge_list::is_fraction;
use super::{Contents, Fit, Format, Kind, Request, canonical_taxon};
use crate::identifiers::Level;
use crate::{Error, Purpose, quoted};
use mnet_tabular::read::TableReader;

pub const FORMAT: Format = Format {
    name: "string",
    description: "a STRING network",
    serves: &[Kind::Network],
    recognise: |table| Fit::Certain.when(table.find_header(&["protein1", "protein2", COMBINED])),
    read,
};

const COMBINED: &str = "combined_score";

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let (a, b, combined) = (table.column("protein1")?, table.column("protein2")?, table.column(COMBINED)?);
    let channels = choose_channels(table, [a, b, combined], request, contents)?;
    // Some exports have divided the scores already.
    let scale = if table.mostly(|row| is_fraction(row.get(combined)) && row.get(combined).starts_with('0')) {
        1.0
    } else {
        1000.0
    };
    let threshold = f32::from(request.inputs.string_threshold) / (1000.0 / scale);
    table.for_each(|row| {
        if row.number(combined, "combined score")? < threshold {
            contents.summary.drop("rows below the STRING threshold", "");
        } else if let Some((a, b)) = contents.pair(row, row.get(a), row.get(b))? {
            for &(column, network) in channels.iter().filter(|&&(column, _)| row.get(column) != "0") {
                match row.number(column, "score")? / scale {
                    weight if weight > 0.0 => contents.networks[network].edges.push((a, b, weight)),
                    _ => contents.summary.drop("edges of zero or negative weight", ""),
                }
            }
        }
        Ok(())
    })?;

    contents.taxa.stated = contents.proteins.iter().next().and_then(split_id).map(|(taxon, _)| taxon);
    for id in contents.proteins.iter() {
        if let Some(((_, plain), record)) =
            split_id(id).and_then(|parts| Some((parts, contents.genes.start(id)?)))
        {
            contents.genes.add(record, plain, Level::Id);
        }
    }
    Ok(())
}

/// The taxon in `4932.YAL001C`, and the identifier that other databases use.
pub fn split_id(id: &str) -> Option<(u32, &str)> {
    let (taxon, plain) = id.split_once('.').filter(|(_, plain)| plain.contains(char::is_alphabetic))?;
    Some((canonical_taxon(taxon.parse().ok()?), plain))
}

/// The column and the network of each channel to read.
fn choose_channels(
    table: &TableReader,
    fixed: [usize; 3],
    request: &Request,
    contents: &mut Contents,
) -> Result<Vec<(usize, usize)>, Error> {
    let Some(header) = table.header() else { return Err(table.error("STRING's header is missing")) };
    let is_channel = |column: &usize| {
        !fixed.contains(column)
            && !header.get(*column).is_empty()
            && table.mostly(|row| mnet_tabular::read::is_number(row.get(*column)))
    };
    let mut columns: Vec<usize> = (0..header.width()).filter(is_channel).collect();
    let titles =
        |columns: &[usize]| columns.iter().map(|&column| header.get(column)).collect::<Vec<_>>().join(", ");
    let wanted = &request.inputs.string_channels;
    let guards_test = request.purpose == Purpose::Evaluate && wanted.is_empty();
    if columns.is_empty() {
        if guards_test {
            let note = "STRING's combined score includes the database and textmining channels, which share sources with GO and inflate test scores; a links.detailed file lets them be left out";
            contents.notes.push(note.into());
        }
        columns.push(fixed[2]);
    } else if guards_test {
        let shares_sources = |column: &mut usize| {
            mnet_tabular::read::has_word(header.get(*column), &["database", "textmining"])
        };
        let left_out: Vec<usize> = columns.extract_if(.., shares_sources).collect();
        if !left_out.is_empty() {
            contents.notes.push(format!(
                "left out STRING's {}: they share sources with GO and inflate test scores (--string-channels all keeps them, as train does)",
                titles(&left_out)
            ));
        }
    } else if !wanted.is_empty() && !wanted.iter().any(|name| name.eq_ignore_ascii_case("all")) {
        let unknown = |name| {
            table.error(format!(
                "there is no channel {}; it has {}, {COMBINED}",
                quoted(name),
                titles(&columns)
            ))
        };
        columns = wanted
            .iter()
            .map(|name| find_channel(table, name).ok_or_else(|| unknown(name)))
            .collect::<Result<_, _>>()?;
    }
    let name = |column: usize| if column == fixed[2] { "combined" } else { header.get(column) };
    columns
        .into_iter()
        .map(|column| Ok((column, contents.channel(header, "string", name(column))?)))
        .collect()
}

/// STRING spells two channels differently from file to file.
fn find_channel(table: &TableReader, name: &str) -> Option<usize> {
    const SPELLINGS: [[&str; 2]; 2] = [["experimental", "experiments"], ["cooccurence", "cooccurrence"]];
    let same = SPELLINGS.iter().find(|spellings| spellings.contains(&name));
    table.position(name).or_else(|| same?.iter().find_map(|name| table.position(name)))
}
