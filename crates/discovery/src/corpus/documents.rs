//! Documents by name. Most names are numbers, such as PubMed's, which need no table.

use mnet_graph::{Names, spelling};

use crate::limits;

/// From here on a document's number is its place among the other names.
const NAMED: u32 = 1 << 31;

#[derive(Debug, Default)]
pub(crate) struct Documents(Names);

impl Documents {
    /// The number of the document `name`, which is added if it is new.
    pub fn admit(&mut self, name: &str) -> Result<u32, String> {
        let name = spelling::without_decimal_zero(name);
        own_number(name).map_or_else(|| Ok(NAMED + self.0.admit(name, limits::MENTIONS, "documents")?), Ok)
    }

    /// `None` only for a name that is no number and was never added.
    pub fn find(&self, name: &str) -> Option<u32> {
        own_number(name).or_else(|| Some(NAMED + self.0.find(name)?))
    }

    pub fn name(&self, document: u32) -> String {
        document.checked_sub(NAMED).map_or_else(|| document.to_string(), |place| self.0.get(place).into())
    }

    /// A key that orders numbers by value and then other names by spelling, whatever their order of arrival.
    pub fn order(&self) -> impl Fn(u32) -> u32 {
        let (_, ranks) = self.0.ranking();
        move |document| document.checked_sub(NAMED).map_or(document, |place| NAMED + ranks[place as usize])
    }
}

fn own_number(name: &str) -> Option<u32> {
    name.parse().ok().filter(|&number| number < NAMED && !name.starts_with(['0', '+']))
}
