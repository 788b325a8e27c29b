//! Documents by name. Most names are numbers, such as PubMed's, which need no table.

use mnet_tabular::read::is_missing;
use mnet_tabular::{Names, quoted, spelling};

use crate::limits;

/// From here on a document's number is its place among the other names.
const NAMED: u32 = 1 << 31;

#[derive(Debug, Default)]
pub(crate) struct Documents(Names);

impl Documents {
    /// The number of the document `name`, which is added if it is new.
    pub fn admit(&mut self, name: &str) -> Result<u32, String> {
        let name = spelling::without_decimal_zero(name);
        if let Some(number) = own_number(name) {
            return Ok(number);
        }
        // Different documents would become one, and their concepts linked.
        if is_missing(name) || spelling::starts_with_spreadsheet_error(name) {
            return Err(format!("the document is missing: it is {}", quoted(name)));
        }
        if spelling::is_formatted_number(name) {
            return Err(format!(
                "the document {} is formatted as a number; save its column as text",
                quoted(name)
            ));
        }
        Ok(NAMED + self.0.admit(name, limits::MENTIONS, "documents")?)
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
