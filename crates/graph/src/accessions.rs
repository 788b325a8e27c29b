//! How databases spell their identifiers.

use mnet_tabular::spelling::is_digits;

/// Whether `cell` is `prefix` and then digits.
pub fn is_accession(cell: &str, prefix: &str) -> bool {
    cell.strip_prefix(prefix).is_some_and(is_digits)
}

/// The GO term that `cell` means, however its prefix is typed.
pub fn go_number(cell: &str) -> Option<&str> {
    let (prefix, number) = cell.split_at_checked(3)?;
    ((prefix.eq_ignore_ascii_case("GO:") || prefix == "GO_") && is_digits(number)).then_some(number)
}

/// The GO identifiers anywhere in `cell`, as in `nucleus [GO:0005634]` or `C:GO:0005634`.
pub fn go_ids(cell: &str) -> impl Iterator<Item = &str> {
    cell.match_indices([':', '_']).filter_map(|(mark, _)| {
        let (before, id) = cell.split_at_checked(mark.checked_sub(2)?)?;
        let end = 3 + id[3..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        go_number(&id[..end]).filter(|_| !before.ends_with(char::is_alphanumeric)).map(|_| &id[..end])
    })
}

pub fn has_go_id(cell: &str) -> bool {
    go_ids(cell).next().is_some()
}

/// Whether `cell` starts with the accession of a protein domain or a phenotype.
pub fn is_feature(cell: &str) -> bool {
    let first = cell.split([';', '|', ',']).next().unwrap_or_default().trim();
    let prefixes = ["PF", "IPR", "PS", "SSF", "SM", "PTHR", "TIGR", "MP:", "HP:"];
    prefixes.iter().any(|prefix| first.len() >= prefix.len() + 5 && is_accession(first, prefix))
}

pub fn is_uniprot(id: &str) -> bool {
    let bytes = id.as_bytes();
    (matches!(bytes, [b'O'..=b'Q', _, _, _, _, _])
        || matches!(bytes.len(), 6 | 10) && bytes[2].is_ascii_uppercase())
        && bytes[0].is_ascii_uppercase()
        && [1, 5, bytes.len() - 1].iter().all(|&at| bytes[at].is_ascii_digit())
        && bytes.iter().all(u8::is_ascii_alphanumeric)
}

/// Whether `id` is from a database of all species, so that no two proteins have it.
pub fn is_global_accession(id: &str) -> bool {
    let prefix = id.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_ensembl = prefix.starts_with("ENS") && id.len() == prefix.len() + 11;
    is_ensembl || ["NP_", "XP_", "WP_", "YP_"].contains(&prefix) || is_uniprot(id)
}

/// Whether `id` names a probe of an expression array or a transcript, of which a gene has several.
pub fn is_probe(id: &str) -> bool {
    let is_transcript =
        id.starts_with("ENS") && id.trim_end_matches(|last: char| !last.is_alphabetic()).ends_with('T');
    let is_agilent = id.starts_with("A_") && id.contains("_P");
    is_transcript
        || is_agilent
        || id.ends_with("_at")
        || id.ends_with("_st")
        || ["ILMN_", "NM_", "XM_"].iter().any(|it| id.starts_with(it))
}

/// The accession of a UniProt isoform or chain, such as `P04637-2` or `Q00987-PRO_0000157332`; else `id`.
pub fn without_isoform(id: &str) -> &str {
    let is_part = |part: &str| is_digits(part) || is_accession(part, "PRO_");
    let split = id.rsplit_once(['-', ':']).filter(|(_, part)| is_part(part)).map(|(whole, _)| whole);
    split.filter(|whole| whole.rsplit(':').next().is_some_and(is_uniprot)).unwrap_or(id)
}

/// What identifies the same gene in every file: `id` without an isoform, Ensembl's or RefSeq's version, or the
/// rest of a UniProt FASTA header.
pub fn stable_id(id: &str) -> &str {
    if !id.contains(['.', '-', ':', '|']) {
        return id;
    }
    let in_header = id.strip_prefix("sp|").or(id.strip_prefix("tr|")).and_then(|rest| rest.split('|').next());
    let id = without_isoform(in_header.unwrap_or(id));
    let has_versions = |stable: &str| {
        let prefix = stable.trim_end_matches(|last: char| last.is_ascii_digit());
        (prefix.starts_with("ENS") && stable.len() == prefix.len() + 11)
            || ["NM_", "NP_", "NR_", "XM_", "XP_", "WP_", "YP_"].contains(&prefix)
    };
    let split = id
        .split_once('.')
        .filter(|(stable, version)| is_digits(version.trim_end_matches("_PAR_Y")) && has_versions(stable));
    split.map_or(id, |(stable, _)| stable)
}

/// The taxon in STRING's `4932.YAL001C`, and the identifier that other databases use.
pub fn split_string_id(id: &str) -> Option<(u32, &str)> {
    let (taxon, plain) = id.split_once('.').filter(|(_, plain)| plain.contains(char::is_alphabetic))?;
    Some((taxon.parse().ok()?, plain))
}
