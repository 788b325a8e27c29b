//! What the header of a FASTA record says, as the databases write it.

use crate::accessions::split_string_id;
use crate::identifiers::Level;
use crate::taxa::canonical_taxon;

/// Keys whose value identifies the gene, of which the record is one isoform: Ensembl's, NCBI's, FlyBase's and
/// Phytozome's. `[gene=` is NCBI's symbol, and WormBase's identifiers have a key of their own below.
const GENE_KEYS: [&str; 7] =
    [" gene:", "[GeneID=", "[db_xref=GeneID:", "[locus_tag=", " parent=", " gene_id=", " gene="];
const SYMBOL_KEYS: [&str; 4] = [" GN=", " gene_symbol:", "[gene=", " locus="];
const ID_KEYS: [&str; 3] = [" transcript:", "[protein_id=", " uniprot="];

#[derive(Debug, Default, PartialEq)]
pub struct Header<'a> {
    /// The first word, or the accession in it.
    pub name: &'a str,
    pub gene: Option<&'a str>,
    pub symbol: Option<&'a str>,
    pub other_names: Vec<(&'a str, Level)>,
    pub taxon: Option<u32>,
    /// UniProt's name for the species.
    pub organism: Option<&'a str>,
}

impl<'a> Header<'a> {
    pub fn parse(text: &'a str) -> Self {
        let word = text.split_whitespace().next().unwrap_or_default();
        let field = |key: &&str| {
            let value = text.split_once(key)?.1.split([' ', '\t', ']', ',', ';']).next()?;
            (!value.is_empty()).then_some(value)
        };
        let name = accession(word);
        let mut header = Self {
            name,
            gene: GENE_KEYS.iter().find_map(field).or_else(|| gene_in_name(name)),
            symbol: SYMBOL_KEYS.iter().find_map(field),
            other_names: ID_KEYS.iter().filter_map(field).map(|id| (id, Level::Id)).collect(),
            taxon: field(&" OX=").and_then(|taxon| taxon.parse().ok()),
            organism: organism(text),
        };
        match word.split('|').collect::<Vec<_>>()[..] {
            ["sp" | "tr", _, entry] => header.other_names.push((entry, Level::Id)),
            // GENCODE
            [_, transcript, gene, _, _, _, symbol, _] if gene.starts_with("ENS") => {
                (header.gene, header.symbol) = (Some(gene), Some(symbol));
                header.other_names.push((transcript, Level::Id));
            }
            _ if name != word => header.other_names.push((word, Level::Id)),
            _ => {}
        }
        if let [_, symbol, id, ..] = text.split([' ', ',']).collect::<Vec<_>>()[..]
            && let Some(id) = id.strip_prefix("SGDID:")
        {
            header.symbol = Some(symbol);
            header.other_names.push((id, Level::Id));
        }
        // Smaller numbers before a dot are contigs, not taxa.
        if let Some((taxon @ 1000.., plain)) = split_string_id(name) {
            header.taxon.get_or_insert(taxon);
            header.other_names.push((plain, Level::Id));
        }
        header.taxon = header.taxon.map(canonical_taxon);
        header
    }
}

/// The accession in a word with bars, such as `sp|P04637|P53_HUMAN`; else the word.
pub fn accession(word: &str) -> &str {
    const DATABASES: [&str; 7] = ["sp", "tr", "ref", "gb", "emb", "dbj", "lcl"];
    match word.split('|').collect::<Vec<_>>()[..] {
        [database, id, ..] | ["gi", _, database, id, ..]
            if DATABASES.contains(&database) && !id.is_empty() =>
        {
            id
        }
        [protein, _, gene, ..] if protein.starts_with("ENS") && gene.starts_with("ENS") => protein,
        _ => word,
    }
}

/// TAIR's `AT1G01010.2` and AUGUSTUS's `g12.t2` are isoforms. Other suffixes number genes as often.
fn gene_in_name(name: &str) -> Option<&str> {
    let (gene, isoform) = name.rsplit_once('.')?;
    let is_tair = matches!(gene.as_bytes(), [b'A', b'T', _, b'G', number @ ..] if number.len() == 5);
    let number = if is_tair { isoform } else { isoform.strip_prefix('t')? };
    mnet_tabular::spelling::is_digits(number).then_some(gene)
}

/// What follows `OS=`, up to the next key.
fn organism(text: &str) -> Option<&str> {
    let rest = text.split_once(" OS=")?.1;
    Some(
        rest.split_once('=')
            .and_then(|(value, _)| value.rsplit_once(' '))
            .map_or(rest, |(value, _)| value)
            .trim(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_database_s_header_gives_its_names() {
        let uniprot = "sp|P04637|P53_HUMAN Cellular tumor antigen p53 OS=Homo sapiens OX=9606 GN=TP53 PE=1";
        let cases = [
            (uniprot, "P04637", None, Some("TP53")),
            (
                "ENSP01.4 pep gene:ENSG02.1 transcript:ENST03 gene_symbol:TP53",
                "ENSP01.4",
                Some("ENSG02.1"),
                Some("TP53"),
            ),
            ("ENSP01|ENST03|ENSG02|-|-|TP53-201|TP53|393", "ENSP01", Some("ENSG02"), Some("TP53")),
            ("lcl|NC_1_prot_1 [gene=thrL] [locus_tag=b0001]", "NC_1_prot_1", Some("b0001"), Some("thrL")),
            ("gi|120407068|ref|NP_000537.3| p53 [Homo sapiens]", "NP_000537.3", None, None),
            ("YAL001C TFC3 SGDID:S000000001, Chr I", "YAL001C", None, Some("TFC3")),
            ("FBpp01 type=polypeptide; parent=FBgn02,FBtr03;", "FBpp01", Some("FBgn02"), None),
            ("AT1G01010.2 | NAC domain", "AT1G01010.2", Some("AT1G01010"), None),
            ("g12.t2", "g12.t2", Some("g12"), None),
            ("F52C9.8", "F52C9.8", None, None),
        ];
        for (text, name, gene, symbol) in cases {
            let header = Header::parse(text);
            assert_eq!((header.name, header.gene, header.symbol), (name, gene, symbol));
        }
        let (uniprot, string) = (Header::parse(uniprot), Header::parse("4932.YAL001C"));
        assert_eq!((uniprot.taxon, uniprot.organism), (Some(9606), Some("Homo sapiens")));
        assert_eq!((string.taxon, string.other_names), (Some(4932), vec![("YAL001C", Level::Id)]));
    }
}
