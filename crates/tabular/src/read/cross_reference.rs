//! Cells that list references, as PSI-MITAB writes them.

/// `database:value(remark)`.
#[derive(Clone, Copy, Debug)]
pub struct CrossReference<'a> {
    pub database: &'a str,
    pub value: &'a str,
    pub remark: &'a str,
}

/// The references between the bars of `cell`.
pub fn cross_references(cell: &str) -> impl Iterator<Item = CrossReference<'_>> {
    cell.split('|').filter_map(|field| {
        let (database, rest) = field.split_once(':')?;
        // BioGRID's own numbers would pass for Entrez genes.
        if ["grid", "biogrid"].iter().any(|name| database.eq_ignore_ascii_case(name)) {
            return Some(CrossReference { database, value: field, remark: "" });
        }
        let (value, remark) = match rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            Some(parts) => parts,
            // Brackets may be part of a name, as in the fly's l(2)gl and Su(H).
            None => match rest
                .rfind('(')
                .filter(|&open| rest.ends_with(')') && (rest.len() - open > 6 || rest.starts_with("MI:")))
            {
                Some(open) => rest.split_at(open),
                None => (rest, ""),
            },
        };
        Some(CrossReference { database, value, remark: remark.trim_matches(['(', ')', '"']) })
    })
}
