//! The concepts that a user does not want to see. A filter changes no score.

use std::collections::{BTreeSet, HashSet};

use mnet_tabular::read::{Lines, is_number};
use mnet_tabular::{Message, OptionKey, a_few, counted, message, quoted};

use crate::concepts::{Concepts, key};
use crate::error::Error;

/// The descriptors that MEDLINE's indexers consider for every article, whatever its subject.
const CHECK_TAGS: [(&str, &str); 40] = [
    ("D000293", "Adolescent"),
    ("D000328", "Adult"),
    ("D000368", "Aged"),
    ("D000369", "Aged, 80 and over"),
    ("D000818", "Animals"),
    ("D001516", "Bees"),
    ("D002415", "Cats"),
    ("D002417", "Cattle"),
    ("D002522", "Chlorocebus aethiops"),
    ("D002642", "Chick Embryo"),
    ("D002648", "Child"),
    ("D002675", "Child, Preschool"),
    ("D004285", "Dogs"),
    ("D005260", "Female"),
    ("D006168", "Guinea Pigs"),
    ("D006224", "Cricetinae"),
    ("D006666", "History of Medicine"),
    ("D006736", "Horses"),
    ("D006801", "Humans"),
    ("D007223", "Infant"),
    ("D007231", "Infant, Newborn"),
    ("D008297", "Male"),
    ("D008875", "Middle Aged"),
    ("D011247", "Pregnancy"),
    ("D011817", "Rabbits"),
    ("D012756", "Sheep"),
    ("D013552", "Swine"),
    ("D014481", "United States"),
    ("D049668", "History, 15th Century"),
    ("D049669", "History, 16th Century"),
    ("D049670", "History, 17th Century"),
    ("D049671", "History, 18th Century"),
    ("D049672", "History, 19th Century"),
    ("D049673", "History, 20th Century"),
    ("D049674", "History, 21st Century"),
    ("D049690", "History, Ancient"),
    ("D049691", "History, Medieval"),
    ("D051379", "Mice"),
    ("D051381", "Rats"),
    ("D055815", "Young Adult"),
];

/// By default it leaves out MeSH's check tags and nothing else.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Whether to keep the check tags, such as Humans, Male and Rats.
    pub check_tags: bool,
    /// Identifiers or names to leave out, as answers and as linking concepts.
    pub stop_list: Vec<String>,
    /// If there are any, an answer must have one of these types.
    pub types: Vec<String>,
}

/// Why a concept is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exclusion {
    CheckTag,
    StopList,
    /// It may still link others.
    Type,
}

impl Filter {
    /// The lines of a stop list, without comments.
    pub fn read_stop_list(mut lines: Lines) -> Result<Vec<String>, Error> {
        let (mut entries, mut line) = (Vec::new(), String::new());
        while lines.read(&mut line)?.is_some() {
            entries.extend(
                Some(line.trim()).filter(|it| !it.is_empty() && !it.starts_with('#')).map(String::from),
            );
        }
        Ok(entries)
    }

    /// For each of the `concepts`, why it is left out. Entries that stop nothing get a note.
    pub(crate) fn exclusions(
        &self,
        concepts: &Concepts,
        notes: &mut Vec<Message>,
    ) -> Result<Vec<Option<Exclusion>>, Error> {
        let types = self.wanted_types(concepts)?;
        // Older MEDLINE files, and many tables, have the names alone.
        let tags: HashSet<&str> = CHECK_TAGS.iter().flat_map(|&(id, name)| [id, name]).collect();
        let exclusion = |concept: u32| {
            let is_tag = tags.contains(key(concepts.id(concept))) || tags.contains(concepts.name(concept));
            if is_tag && !self.check_tags {
                return Some(Exclusion::CheckTag);
            }
            let is_wanted = types.is_empty() || concepts.types(concept).any(|own| types.contains(own));
            (!is_wanted).then_some(Exclusion::Type)
        };
        let (mut exclusions, mut unknown): (Vec<_>, _) =
            (concepts.numbers().map(exclusion).collect(), Vec::new());
        for entry in &self.stop_list {
            let stopped = stopped_by(entry, concepts);
            unknown.extend(stopped.is_empty().then_some(entry.as_str()));
            stopped.iter().for_each(|&concept| exclusions[concept as usize] = Some(Exclusion::StopList));
        }
        if !unknown.is_empty() {
            let count = counted(unknown.len(), "name");
            notes.push(format!("the input lacks {count} of the stop list: {}", a_few(unknown)).into());
        }
        Ok(exclusions)
    }

    /// The types as the input spells them.
    fn wanted_types<'a>(&self, concepts: &'a Concepts) -> Result<HashSet<&'a str>, Error> {
        let mut wanted = HashSet::new();
        if self.types.is_empty() {
            return Ok(wanted);
        }
        let known: BTreeSet<&str> = concepts.numbers().flat_map(|concept| concepts.types(concept)).collect();
        for name in &self.types {
            let mut same = known.iter().filter(|own| own.eq_ignore_ascii_case(name.trim())).peekable();
            if same.peek().is_none() {
                let listed = known.iter().copied().take(30).collect::<Vec<_>>().join(", ");
                return Err(Error::Unanswerable(match known.len() {
                    0 => message!(
                        "the input has no types; a column \"type\" in ",
                        OptionKey::new("names"),
                        " gives them"
                    ),
                    _ => format!("no concept has the type {}; the input has {listed}", quoted(name)).into(),
                }));
            }
            wanted.extend(same);
        }
        Ok(wanted)
    }
}

/// All concepts that a line of a stop list names: as a whole, as a list, or as a row of a table.
fn stopped_by(line: &str, concepts: &Concepts) -> Vec<u32> {
    let line = line.replace('\u{a0}', " ");
    let named = |text: &str| concepts.all_matching(text.trim_matches([' ', ',', ';', '"']));
    // "Calcium, Dietary" must not stop Calcium, so in a list all parts must be concepts.
    let listed = |parts: Vec<&str>| {
        let found: Vec<_> = parts.into_iter().map(named).collect();
        if found.iter().any(Vec::is_empty) { Vec::new() } else { found.concat() }
    };
    let are_identifiers = line.split(' ').all(|it| it.contains(|letter: char| letter.is_ascii_digit()));
    // In a row, a comma before a space is part of a name, and a number may be a count and not a gene.
    let row = line.replace(", ", "\n").replace([',', ';', '|'], "\t").replace('\n', ", ");
    let readings: [&dyn Fn() -> Vec<u32>; 5] = [
        &|| named(&line),
        &|| row.split('\t').filter(|cell| !is_number(cell)).flat_map(named).collect(),
        &|| listed(line.split_terminator([',', ';', '|']).collect()),
        &|| if are_identifiers { listed(line.split(' ').collect()) } else { Vec::new() },
        &|| row.split('\t').take(1).filter(|cell| cell.len() > 2).flat_map(named).collect(),
    ];
    readings.iter().map(|read| read()).find(|found| !found.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concepts::Concept;

    #[test]
    fn a_line_stops_what_it_names_and_nothing_beside_it() {
        let all =
            [("D1", "Calcium"), ("D2", "Fish Oils"), ("D3", "Child, Preschool"), ("2", "A2M"), ("4087", "")];
        let concept =
            |(id, name): (&str, &str)| Concept { id: id.into(), name: name.into(), ..Concept::default() };
        let concepts = Concepts::new(all.map(concept).into());
        for (line, expected) in [
            ("fish\u{a0}oils", &[1][..]),
            ("Calcium, Dietary", &[]),
            ("Calcium Channels", &[]),
            ("2,4-Dinitrophenol", &[]),
            ("Calcium, Fish Oils", &[0, 1]),
            ("D1 MESH:D3", &[0, 2]),
            ("2,\"Child, Preschool\",dull", &[2]),
            ("4087\tdull\t2", &[4]),
            ("2;4087", &[3, 4]),
        ] {
            assert_eq!(stopped_by(line, &concepts), expected, "{line}");
        }
    }
}
