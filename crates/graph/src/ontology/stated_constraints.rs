//! The taxon constraints and the taxonomy that an ontology file states.
//!
//! go-basic has none. go.obo has `property_value: RO:0002161 NCBITaxon:4751` for "never in". go-plus also has
//! `relationship: RO:0002162 ...` for "only in", once under the names `only_in_taxon` and `never_in_taxon`, and
//! stanzas for the taxa and for unions of them.

use foldhash::HashMap;

const TAXON: &str = "NCBITaxon";

#[derive(Clone, Debug, Default)]
pub struct StatedConstraints {
    /// A term and a taxon or a union, by their identifiers.
    pub only_in: Vec<(String, String)>,
    pub never_in: Vec<(String, String)>,
    pub parents: HashMap<u32, u32>,
    pub unions: HashMap<String, Vec<String>>,
}

impl StatedConstraints {
    /// Whether a line's `value` may matter to [`add`](Self::add).
    pub fn may_use(value: &str) -> bool {
        value.contains(TAXON) && !value.contains("gci_relation")
    }

    /// Takes one line of the stanza of `id`.
    pub fn add(&mut self, id: &str, tag: &str, value: &str) {
        let mut words = value.split_whitespace().map(String::from);
        let (first, second) =
            (words.next().unwrap_or_default(), words.next().filter(|it| it.starts_with(TAXON)));
        match (tag, first.as_str(), second) {
            ("is_a", parent, _) => self.parents.extend(taxon_number(id).zip(taxon_number(parent))),
            ("union_of", ..) => self.unions.entry(id.into()).or_default().push(first),
            (_, "only_in_taxon" | "in_taxon" | "RO:0002160" | "RO:0002162", Some(taxon)) => {
                self.only_in.push((id.into(), taxon));
            }
            (_, "never_in_taxon" | "RO:0002161", Some(taxon)) => self.never_in.push((id.into(), taxon)),
            _ => {}
        }
    }
}

pub fn taxon_number(id: &str) -> Option<u32> {
    id.strip_prefix(TAXON)?.strip_prefix(':')?.parse().ok().map(crate::taxa::canonical_taxon)
}
