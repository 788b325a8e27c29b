//! A table of concepts and their names.

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use crate::corpus::Builder;

pub fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), Error> {
    let table = lines.sample()?;
    let mut columns = table.columns();
    let mut take = |vocabularies: &[&str]| {
        let titled = |words: &&str| columns.iter().position(|&column| table.title(column).has(words));
        let place =
            vocabularies.iter().find_map(titled).or(columns.iter().position(|&it| !table.is_index(it)));
        place
            .map(|place| columns.remove(place))
            .ok_or_else(|| table.error("it needs two columns: a concept and its name"))
    };
    let (id, name) = (take(&["id identifier ui cui"])?, take(&["name", "label", "term", "text"])?);
    // Unquoted names fall apart at their own spaces or commas.
    let joint = table.separator().within_prose().filter(|_| table.heading(name + 1).is_empty() && id < name);
    let mut renamed = false;
    lines.for_each_row(&table, |row| {
        let cells: Vec<&str> = row.cells().skip(name).take(joint.map_or(1, |_| usize::MAX)).collect();
        let text = cells.join(joint.unwrap_or_default());
        renamed |= !text.is_empty() && builder.rename(row.get(id), text);
        Ok(())
    })?;
    renamed.then_some(()).ok_or_else(|| table.error("it has no identifier of the input's concepts"))
}
