//! A table of concepts with their names, their types or both.

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use crate::corpus::Builder;

pub fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), Error> {
    let sample = lines.sample()?;
    let table = sample.with_header(&["type"]).unwrap_or(sample);
    let mut columns = table.columns();
    let types = columns.iter().position(|&column| table.title(column).has("type category"));
    let types = types.map(|place| columns.remove(place));
    let mut take = |vocabularies: &[&str]| {
        let titled = |words: &&str| columns.iter().position(|&column| table.title(column).has(words));
        let place =
            vocabularies.iter().find_map(titled).or(columns.iter().position(|&it| !table.is_index(it)));
        place
            .map(|place| columns.remove(place))
            .ok_or_else(|| table.error("it needs two columns: a concept and its name"))
    };
    let id = take(&["id identifier ui cui"])?;
    let name = take(&["name", "label", "term", "text"]);
    let name = if types.is_some() { name.ok() } else { Some(name?) };
    // Unquoted names fall apart at their own spaces or commas.
    let is_last = name.is_some_and(|name| table.heading(name + 1).is_empty() && id < name);
    let (joint, mut renamed) = (table.separator().within_prose().filter(|_| is_last), false);
    lines.for_each_row(&table, |row| {
        if let Some(name) = name {
            let cells: Vec<&str> = row.cells().skip(name).take(joint.map_or(1, |_| usize::MAX)).collect();
            let text = cells.join(joint.unwrap_or_default());
            renamed |= !text.is_empty() && builder.rename(row.get(id), text);
        }
        if let Some((column, concept)) = types.zip(builder.find(row.get(id))) {
            row.get(column).split(['|', ';']).for_each(|name| builder.classify(concept, name.trim()));
            renamed = true;
        }
        Ok(())
    })?;
    renamed.then_some(()).ok_or_else(|| table.error("it has no identifier of the input's concepts"))
}
