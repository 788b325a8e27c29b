//! A record's text as amino acids.

use mnet_tabular::quoted;

/// From this length, a sequence of nothing but A, C, G, T, U and N is no protein.
const SHORTEST_NUCLEOTIDES: usize = 50;
pub const NUCLEOTIDES: &str =
    "holds nucleotides, not amino acids; give the proteins, or translate the genes first";

/// Whether nine letters in ten are those of nucleotides, which in proteins are a quarter.
pub fn are_nucleotides(letters: &[u8]) -> bool {
    10 * letters.iter().filter(|letter| b"ACGTUN".contains(letter)).count() > 9 * letters.len()
}

/// Puts a record's capital letters in `residues`, without gaps, numbering or a last stop. Tells whether a stop
/// is inside.
pub fn clean(raw: &[u8], residues: &mut Vec<u8>) -> Result<bool, String> {
    for (place, &byte) in raw.iter().enumerate() {
        match byte {
            b'A'..=b'Z' | b'a'..=b'z' => residues.push(byte.to_ascii_uppercase()),
            b'*' | b'.' => residues.push(b'*'),
            b'-' | b'0'..=b'9' | b' ' | b'\t' | b'\n' => {}
            b'>' => return Err("has a > in its sequence; start each record on a new line".into()),
            _ => {
                let letter: String = String::from_utf8_lossy(&raw[place..]).chars().take(1).collect();
                return Err(format!("has {}, which is no amino acid", quoted(&letter)));
            }
        }
    }
    residues.truncate(residues.iter().rposition(|&letter| letter != b'*').map_or(0, |last| last + 1));
    // The second is what BioMart writes for a gene without a protein.
    if residues.is_empty() || residues == b"SEQUENCEUNAVAILABLE" {
        return Err("is empty; remove it, or add its sequence".into());
    }
    // Runs of glycine and alanine, or of threonine, do occur in proteins.
    let has_each_base =
        || [&b"A"[..], b"C", b"G", b"TU"].iter().all(|base| residues.iter().any(|it| base.contains(it)));
    if residues.len() >= SHORTEST_NUCLEOTIDES
        && residues.iter().all(|it| b"ACGTUN".contains(it))
        && has_each_base()
    {
        return Err(NUCLEOTIDES.into());
    }
    let has_stop = residues.contains(&b'*');
    residues.iter_mut().filter(|letter| **letter == b'*').for_each(|letter| *letter = b'X');
    Ok(has_stop)
}
