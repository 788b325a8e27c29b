//! What a file of annotations says beside its labels.

use mnet_tabular::Names;
use mnet_tabular::spelling::{fault, plain_name};

use crate::accessions::go_number;
use crate::limits;

/// In names of its own, so that the rows that are no labels have no say in how labels are matched.
#[derive(Default)]
pub struct SideClaims {
    pub proteins: Names,
    pub terms: Names,
    /// The protein and the term of each NOT row.
    pub denied: Vec<(u32, u32)>,
    /// Those of each IEA row.
    pub electronic: Vec<(u32, u32)>,
    /// A protein, and its database and its kind among the `words`.
    pub products: Vec<(u32, [u32; 2])>,
    pub words: Names,
}

impl SideClaims {
    /// Notes a protein's database and its kind, when it is first met.
    pub fn describe(&mut self, name: &str, database: &str, kind: &str) -> Result<(), String> {
        if self.proteins.find(name).is_none()
            && let Some(protein) = self.protein(name)?
        {
            let mut word = |word: &str| self.words.admit(word, limits::PROTEINS, "databases and kinds");
            let words = [word(database)?, word(kind)?];
            self.products.push((protein, words));
        }
        Ok(())
    }

    /// Takes a NOT row if it `is_denied`, or else an IEA row.
    pub fn add(&mut self, name: &str, id: &str, is_denied: bool) -> Result<(), String> {
        let Some(protein) = self.proteins.find(name).map_or_else(|| self.protein(name), |it| Ok(Some(it)))?
        else {
            return Ok(());
        };
        let term = match self.terms.find(id) {
            Some(known) => known,
            None => self.terms.admit(
                &go_number(id).map_or(id.into(), |number| format!("GO:{number}")),
                limits::TERMS,
                "terms",
            )?,
        };
        if is_denied { &mut self.denied } else { &mut self.electronic }.push((protein, term));
        Ok(())
    }

    fn protein(&mut self, name: &str) -> Result<Option<u32>, String> {
        let name = Some(plain_name(name)).filter(|name| fault(name).is_none());
        name.map(|name| self.proteins.admit(name, limits::PROTEINS, "proteins")).transpose()
    }
}
