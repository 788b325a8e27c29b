//! The layouts that databases and tools write. A new one is an entry in [`KNOWN`].

use mnet_tabular::read::{Row, Sample, is_number};
use mnet_tabular::spelling::is_digits;

use super::role::Role::{self, *};
use super::role::{Basis, Kind, Layout, Reader};
use crate::accessions::{go_number, has_go_id, is_accession, is_feature};
use crate::identifiers::Level::{Id, Reference, Symbol, Synonym};
use crate::ontology::is_obo;
use crate::taxa::parse_taxon;

pub struct Known {
    /// What the `formats` option calls it, if anything.
    pub name: &'static str,
    /// For messages, with its article.
    pub description: &'static str,
    /// The kinds of input that it can be, the usual one first.
    pub serves: &'static [Kind],
    reader: Reader,
    sign: Sign,
    /// Titles between bars, or numbers from 1. A `*` is A and B, or 1 and 2, for the two ends of an edge.
    columns: &'static [(&'static str, Role)],
}

/// How a layout is recognised.
enum Sign {
    /// Its header has all the titles in one of these lists.
    Titles(&'static [&'static str]),
    /// Most of its rows pass this test.
    Rows(fn(&Row) -> bool),
    /// This test passes, and the data start at the first row that passes the other.
    Content(fn(&Sample) -> bool, fn(&Row) -> bool),
}

pub const STRING: &str = "a STRING network";

const NETWORK: &[Kind] = &[Kind::Network];
const ANNOTATIONS: &[Kind] = &[Kind::Annotations];
const ALIASES: &[Kind] = &[Kind::Aliases];

const fn known(
    name: &'static str,
    description: &'static str,
    serves: &'static [Kind],
    reader: Reader,
    sign: Sign,
) -> Known {
    Known { name, description, serves, reader, sign, columns: &[] }
}

/// In order of trial.
#[rustfmt::skip]
pub const KNOWN: &[Known] = &[
    known("", "a web page, XML or JSON", &[], Reader::Skip,
        Sign::Content(|sample| starts_with(sample, &["<!doctype", "<html", "<?xml", "<head", "{"]), |_| true)),
    known("", "sequences in FASTA format", &[], Reader::Skip, Sign::Content(|sample| starts_with(sample, &[">"]), |_| true)),
    known("obo", "an ontology in OBO format", &[Kind::TermNames], Reader::Obo,
        Sign::Content(|sample| is_obo(sample.lines()), |_| true)),

    known("string", STRING, NETWORK, Reader::String, Sign::Titles(&[
        "protein1|protein2|combined_score", "node1|node2|combined_score|coexpression", "stringId_A|stringId_B|score",
    ])).with(&[
        ("protein*|node*|stringId_*", Protein), ("node*_string_id|node*_external_id", Alias(Id)),
        ("preferredName_*", Alias(Symbol)), ("combined_score|score", Channel("combined")),
        ("neighborhood|neighborhood_on_chromosome|nscore", Channel("neighborhood")),
        ("fusion|gene_fusion|fscore", Channel("fusion")),
        ("cooccurence|phylogenetic_cooccurrence|pscore", Channel("cooccurence")),
        ("cooccurrence", Channel("cooccurrence")), ("homology", Channel("homology")),
        ("coexpression|ascore", Channel("coexpression")),
        ("experimental|experimentally_determined_interaction|escore", Channel("experimental")),
        ("experiments", Channel("experiments")),
        ("database|database_annotated|dscore", Channel("database")),
        ("textmining|automated_textmining|tscore", Channel("textmining")),
        ("neighborhood_transferred", Channel("neighborhood_transferred")),
        ("coexpression_transferred", Channel("coexpression_transferred")),
        ("experiments_transferred", Channel("experiments_transferred")),
        ("database_transferred", Channel("database_transferred")),
        ("textmining_transferred", Channel("textmining_transferred")),
    ]),
    known("biogrid", "a BioGRID network", &[Kind::Network, Kind::Aliases], Reader::Edges, Sign::Titles(&[
        "Experimental System|Entrez Gene Interactor A", "Experimental System|INTERACTOR_A",
        "Experimental System|Systematic Name Interactor A", "Experimental System|Official Symbol Interactor A",
    ])).with(&[
        ("Entrez Gene Interactor *|INTERACTOR_*|Systematic Name Interactor *", Protein),
        ("Official Symbol Interactor *|OFFICIAL_SYMBOL_*", Protein),
        ("Systematic Name Interactor *|SWISS-PROT Accessions Interactor *", Alias(Id)),
        ("Official Symbol Interactor *|OFFICIAL_SYMBOL_*", Alias(Symbol)),
        ("Synonyms Interactor *|ALIASES_FOR_*", Alias(Synonym)),
        ("TREMBL Accessions Interactor *|REFSEQ Accessions Interactor *", Alias(Reference)),
        ("Organism ID Interactor *|Organism Interactor *|ORGANISM_*_ID", Taxon), ("Experimental System", Network),
    ]),
    known("mitab", "a PSI-MITAB network", &[Kind::Network, Kind::Aliases], Reader::Mitab, Sign::Rows(|row| {
        row.get(0).contains(':') && (row.get(9).starts_with("taxid:") || row.get(6).contains("MI:"))
    })),
    known("hits", "BLAST or DIAMOND hits", NETWORK, Reader::Hits, Sign::Content(
        |sample| sample.mostly(is_hit) && sample.rows().iter().filter(|row| !is_hit(row)).count() < 3,
        |row| is_digits(row.get(3)),
    )),
    known("", "GeneMANIA's index of networks", NETWORK, Reader::Skip,
        Sign::Titles(&["File_Name|Network_Group_Name|Network_Name"])),
    known("", "GeneMANIA's weights of networks", NETWORK, Reader::Skip,
        Sign::Content(|sample| starts_with(sample, &["group\tnetwork\tweight"]), |_| true)),
    known("", "GeneMANIA's attributes, a gene in each row", NETWORK, Reader::Features, Sign::Content(
        |sample| sample.file_name().ends_with(".gmt")
            && (sample.file_name().starts_with("attributes.") || sample.holds(2, is_feature)),
        |_| true,
    )),
    known("interproscan", "InterProScan's matches", NETWORK, Reader::Features, Sign::Rows(is_interproscan))
        .with(&[("1", Protein), ("5", Term)]),

    known("interproscan", "InterProScan's matches", ANNOTATIONS, Reader::Labels, Sign::Rows(is_interproscan))
        .with(&[("1", Protein), ("14", GoTerms)]),
    known("gaf", "GAF annotations", &[Kind::Annotations, Kind::Aliases], Reader::Labels, Sign::Content(
        |sample| sample.lines().any(|line| line.starts_with("!gaf-version")) || sample.mostly(|row| {
            row.get(4).contains(':') && row.get(8).len() == 1 && parse_taxon(row.get(12)).is_some()
        }),
        |row| row.get(4).contains(':'),
    )).with(&[
        ("1", Database), ("2", Protein), ("3", Alias(Symbol)), ("4", Qualifier), ("5", Term), ("7", Evidence),
        ("9", Aspect), ("11", Alias(Synonym)), ("12", ProductKind), ("13", Taxon),
    ]),
    known("gpad", "GPAD annotations", ANNOTATIONS, Reader::Labels, Sign::Rows(|row| is_gpad(row) && !row.get(0).contains(':')))
        .with(&[("1", Database), ("2", Protein), ("3", Qualifier), ("4", Term), ("6", Evidence)]),
    known("gpad", "GPAD annotations", ANNOTATIONS, Reader::Labels, Sign::Rows(is_gpad))
        .with(&[("1", Database), ("1", Protein), ("2|3", Qualifier), ("4", Term), ("6", Evidence)]),
    known("gene2go", "NCBI's gene2go annotations", ANNOTATIONS, Reader::Labels,
        Sign::Titles(&["tax_id|GeneID|GO_ID|Evidence|Qualifier|GO_term|Category"])).with(&[
        ("tax_id", Taxon), ("GeneID", Protein), ("GO_ID", Term), ("Evidence", Evidence), ("Qualifier", Qualifier),
        ("GO_term", TermName), ("Category", Aspect),
    ]),
    known("", "eggNOG-mapper's annotations", ANNOTATIONS, Reader::Labels, Sign::Titles(&[
        "query|seed_ortholog|GOs", "query_name|seed_eggNOG_ortholog|GOs", "query_name|seed_eggNOG_ortholog|GO_terms",
    ])).with(&[("query|query_name", Protein), ("GOs|GO_terms", GoTerms)]),
    known("", "PANNZER's annotations", ANNOTATIONS, Reader::Labels, Sign::Titles(&["qpid|goid"]))
        .with(&[("qpid", Protein), ("goid", GoNumber), ("ontology", Aspect), ("desc", TermName)]),
    known("", "PANNZER's annotations", ANNOTATIONS, Reader::Labels, Sign::Titles(&["qpid|type|id|desc"]))
        .with(&[("qpid", Protein), ("id", GoTerms)]),
    known("", "TAIR's annotations", ANNOTATIONS, Reader::Labels, Sign::Rows(|row| {
        go_number(row.get(5)).is_some() && is_number(row.get(6)) && row.get(7).len() == 1 && row.width() > 12
    })).with(&[("1", Protein), ("4", Qualifier), ("5", TermName), ("6", Term), ("8", Aspect), ("10", Evidence)]),
    known("gmt", "gene sets in GMT format", ANNOTATIONS, Reader::GeneSets, Sign::Content(is_gmt, |row| row.width() > 2)),
    known("literal-pairs", "protein-term pairs", ANNOTATIONS, Reader::Labels, Sign::Content(|_| false, |_| true))
        .with(&[("1", Protein), ("2", Term), ("3", Aspect)]),

    known("string-aliases", "STRING's aliases", ALIASES, Reader::AliasSources, Sign::Titles(&["string_protein_id|alias|source"]))
        .with(&[("string_protein_id", Protein), ("alias", Alias(Reference)), ("source", Source)]),
    known("string-aliases", "STRING's aliases", ALIASES, Reader::AliasSources,
        Sign::Content(|sample| starts_with(sample, &["## string_protein_id ## alias"]), |_| true))
        .with(&[("1", Protein), ("2", Alias(Reference)), ("3", Source)]),
    known("", "UniProt's idmapping.dat", ALIASES, Reader::AliasSources, Sign::Content(
        |sample| sample.width() == 3 && sample.cells(1).any(|source| ["UniProtKB-ID", "Gene_Name"].contains(&source))
            && sample.header().is_none(),
        |_| true,
    )).with(&[("1", Protein), ("3", Alias(Reference)), ("2", Source)]),
    // GeneMANIA ships this among its networks.
    known("genemania-identifiers", "GeneMANIA's identifiers", &[Kind::Aliases, Kind::Network], Reader::AliasSources,
        Sign::Titles(&["Preferred_Name|Name|Source"]))
        .with(&[("Preferred_Name", Protein), ("Name", Alias(Reference)), ("Source", Source)]),
    // A gene's parts name it as their parent, in column 7, but are not the gene.
    known("sgd-features", "SGD's table of features", ALIASES, Reader::Identifiers, Sign::Content(
        |sample| sample.mostly(is_sgd_feature) && sample.cells(1).any(|kind| kind == "ORF"),
        is_sgd_feature,
    )).with(&[("1|4", Alias(Id)), ("5", Alias(Symbol)), ("6", Alias(Synonym)), ("8", Alias(Reference))]),
    known("", "a table of identifiers", ALIASES, Reader::Identifiers, Sign::Titles(&[
        "GeneID|Symbol|Synonyms", "string_protein_id|preferred_name", "string_protein_id|symbol",
        "protein_external_id|preferred_name",
    ])),
];

impl Known {
    const fn with(self, columns: &'static [(&'static str, Role)]) -> Self {
        Self { columns, ..self }
    }

    /// This layout, if the `sample` shows its sign. One that the user named needs only its titles.
    pub fn fit(&self, sample: &Sample, is_named: bool) -> Option<Layout> {
        // A table with other titles is no file of a format that goes by position.
        let titles = || (0..3).filter(|&column| sample.title(column).is_known()).count();
        let is_reordered = || {
            sample.is_titled()
                && titles() > 0
                && !sample.title(0).has("db database")
                && self.serves.first() == Some(&Kind::Annotations)
        };
        let sample = match self.sign {
            Sign::Titles(lists) => {
                lists.iter().find_map(|list| sample.with_header(&list.split('|').collect::<Vec<_>>()))?
            }
            _ if !is_named && !self.columns.is_empty() && is_reordered() => return None,
            Sign::Rows(is_data) => {
                (is_named || sample.mostly(is_data)).then(|| sample.starting_at(is_data))?
            }
            Sign::Content(fits, is_data) => {
                (is_named || fits(sample)).then(|| sample.starting_at(is_data))?
            }
        };
        let mut layout =
            Layout { basis: Basis::Known, ..Layout::new(self.description, self.reader, &sample) };
        for (titles, role) in self.columns {
            for title in titles.split('|') {
                for (end, marks) in
                    [["A", "1"], ["B", "2"]].iter().enumerate().take(1 + usize::from(title.contains('*')))
                {
                    let titled = || marks.iter().find_map(|mark| sample.position(&title.replace('*', mark)));
                    let column = title.parse::<usize>().map(|number| number - 1).ok().or_else(titled);
                    layout.columns.extend(column.map(|column| (column, *role, end)));
                }
            }
        }
        Some(layout)
    }
}

fn starts_with(sample: &Sample, starts: &[&str]) -> bool {
    let first = sample.lines().next().unwrap_or_default().trim_start().to_ascii_lowercase();
    starts.iter().any(|start| first.starts_with(start))
}

fn is_gpad(row: &Row) -> bool {
    row.get(3).contains(':') && row.get(5).starts_with("ECO:")
}

/// A protein, its sequence's MD5 and length, an analysis, a signature, and where that matches.
fn is_interproscan(row: &Row) -> bool {
    row.get(1).len() == 32 && [2, 6, 7].iter().all(|&column| is_number(row.get(column))) && row.width() > 9
}

fn is_sgd_feature(row: &Row) -> bool {
    row.get(0).len() == 10 && is_accession(row.get(0), "S") && row.width() >= 12
}

/// Query, subject, percent identity, seven counts and positions, e-value and bit score.
fn is_hit(row: &Row) -> bool {
    let at_most =
        |column, most| row.get(column).replace(',', ".").parse::<f64>().is_ok_and(|value| value <= most);
    at_most(2, 100.0)
        && (3..10).all(|column| is_digits(row.get(column)))
        && at_most(10, 10.0)
        && !is_digits(row.get(10).trim_start_matches('0'))
        && (6..10).all(|column| row.get(column) != "0")
        && is_number(row.get(11))
}

/// A set's name, a description and its members, in rows of many lengths.
fn is_gmt(sample: &Sample) -> bool {
    let is_set = |row: &Row| {
        let is_described =
            ["", "na", "NA"].contains(&row.get(1)) || row.get(1).contains("://") || has_go_id(row.get(0));
        let is_member = |cell: &str| {
            (!cell.contains([' ', ':']) || cell.starts_with("MGI:"))
                && !(cell.contains('.') && is_number(cell))
        };
        is_described && row.width() > 2 && row.cells().skip(2).all(is_member)
    };
    let all = sample.starting_at(|_| true);
    let rows = all.rows();
    sample.file_name().ends_with(".gmt")
        || (rows.iter().any(|row| row.width() != rows[0].width())
            && rows.iter().any(|row| row.width() > 4)
            && rows.windows(2).all(|pair| pair[0].get(0) != pair[1].get(0))
            && !sample.header().is_some_and(|_| sample.title(0).is_known())
            && all.mostly(is_set))
}
