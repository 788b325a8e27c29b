//! Gene sets, one a row: a name, a description and the members.

use super::pairs::go_ids;
use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use mnet_tabular::read::{Row, TableReader, is_number};

pub const FORMAT: Format = Format {
    name: "gmt",
    description: "gene sets in GMT format",
    serves: &[Kind::Annotations],
    recognise,
    read,
};

fn recognise(table: &mut TableReader) -> Fit {
    let path = table.path().to_string_lossy().to_ascii_lowercase();
    let rows: Vec<Row> = table.top_rows().collect();
    let is_set = |row: &Row| {
        let is_described = row.get(1).is_empty()
            || row.get(1).eq_ignore_ascii_case("na")
            || row.get(1).contains("://")
            || go_ids(row.get(0)).next().is_some();
        is_described
            && row.width() > 2
            && !row.cells().skip(2).any(|cell| {
                cell.contains([' ', ':']) && !cell.starts_with("MGI:")
                    || (cell.contains('.') && is_number(cell))
            })
    };
    let is_ragged = rows.iter().any(|row| row.width() != rows[0].width());
    let is_wide = rows.iter().any(|row| row.width() > 4);
    let has_distinct_names = rows.windows(2).all(|pair| pair[0].get(0) != pair[1].get(0));
    let fits = path.trim_end_matches(".gz").ends_with(".gmt")
        || (is_ragged
            && is_wide
            && has_distinct_names
            && 2 * rows.iter().filter(|row| is_set(row)).count() > rows.len());
    if fits {
        table.start_at(|row| row.width() > 2);
    }
    Fit::Certain.when(fits)
}

fn read(table: &mut TableReader, _: &Request, contents: &mut Contents) -> Result<(), Error> {
    table.for_each(|row| {
        // Enrichr writes "name (GO:0051084)", others "GO:0051084" and then the name.
        let (title, description) = (row.get(0), row.get(1));
        let id = go_ids(title).chain(go_ids(description)).next().unwrap_or(title);
        let rest = title.replace(id, "").replace("()", "");
        let rest = rest.trim_matches([' ', '%', '~']);
        let is_prose = description.contains(' ')
            || (id != title || mnet_tabular::spelling::go_number(id).is_some()) && description.len() > 2;
        let name =
            if rest.is_empty() && is_prose && !description.contains("://") { description } else { rest };
        for member in row.cells().skip(2).filter(|member| !member.is_empty()) {
            // Older Enrichr libraries write TP53,1.0.
            let member = member
                .split_once(',')
                .filter(|(_, weight)| is_number(weight))
                .map_or(member, |(gene, _)| gene);
            if let Some(facts) = contents.annotate(row, member, id)? {
                facts.call(name);
            }
        }
        Ok(())
    })
}
