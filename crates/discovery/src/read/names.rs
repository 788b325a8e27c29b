//! A table of concepts and their names.

use mnet_tabular::Error;
use mnet_tabular::read::{Lines, TableReader, has_word};

use crate::corpus::Builder;

pub fn read(lines: Lines, builder: &mut Builder) -> Result<(), Error> {
    let mut table = TableReader::new(lines)?;
    let [id, ref others @ ..] = table.columns()[..] else { return Err(table.error("it has no columns")) };
    let titled =
        others.iter().find(|&&column| has_word(table.title(column), &["name", "label", "term", "text"]));
    let &name = titled.or(others.first()).ok_or_else(|| table.error("names need two columns"))?;
    let joint = table.separator().within_prose().filter(|_| table.title(name + 1).is_empty());
    let mut renamed = false;
    table.for_each(|row| {
        let cells: Vec<&str> = row.cells().skip(name).take(joint.map_or(1, |_| usize::MAX)).collect();
        let text = cells.join(joint.unwrap_or_default());
        renamed |= !text.is_empty() && builder.rename(row.get(id), text);
        Ok(())
    })?;
    renamed
        .then_some(())
        .ok_or_else(|| table.error("its first column has no identifier of the input's concepts"))
}
