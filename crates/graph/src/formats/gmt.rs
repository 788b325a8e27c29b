//! Gene sets, one a row: a name, a description and the members.

use mnet_tabular::Error;
use mnet_tabular::read::{Lines, is_number};

use super::contents::{Contents, Request};
use crate::accessions::{go_ids, go_number};
use crate::layout::Layout;

pub fn read(lines: &mut Lines, layout: &Layout, _: &Request, contents: &mut Contents) -> Result<u64, Error> {
    lines.for_each_row(&layout.sample, |row| {
        // Enrichr writes "name (GO:0051084)", others "GO:0051084" and then the name.
        let (title, description) = (row.get(0), row.get(1));
        let id = go_ids(title).chain(go_ids(description)).next().unwrap_or(title);
        let rest = title.replace(id, "").replace("()", "");
        let rest = rest.trim_matches([' ', '%', '~']);
        let is_prose =
            description.contains(' ') || (id != title || go_number(id).is_some()) && description.len() > 2;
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
