//! Every format, and the forms in which people save it, against the same few links.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use mnet_discovery::{Corpus, CorpusFiles, Error, Graph, ReadOptions, Task, read_queries};
use mnet_tabular::read::Lines;

const YEARS: &str = "pmid,year\n11,2001\n12,2002\n13,2003\n";
/// What [`links`] gives for each of the files in the first test.
const LINKS: [&str; 4] = ["D1-D2 2001 11", "D1-D3 2001 11", "D2-D3 2001 12,11", "D3-D4 2003 13"];

fn lines(text: &str) -> Result<Lines, mnet_tabular::Error> {
    Lines::new("in".as_ref(), Cursor::new(text.to_owned()))
}

fn graph(text: &str) -> Result<Arc<Graph>, Error> {
    let sources = CorpusFiles { input: vec!["in".into()], years: Some("years".into()), names: None };
    let open = |path: &Path| lines(if path == "years" { YEARS } else { text });
    Graph::at(&Corpus::read(&sources, ReadOptions::default(), &open)?, None)
}

/// Each link with its first year and its documents.
fn links(graph: &Graph) -> Vec<String> {
    let id = |concept| graph.corpus().concepts.id(concept).trim_start_matches("MESH:");
    let pairs =
        (0..graph.size()).flat_map(|a| (0..a).map(move |b| (b, a))).filter(|&(a, b)| graph.are_linked(a, b));
    let describe = |(a, b)| {
        let link = graph.link(a, b, 9);
        format!("{}-{} {} {}", id(a), id(b), link.first_year, link.documents.join(","))
    };
    pairs.map(describe).collect()
}

fn article(pmid: u32, date: &str, ids: &[u32]) -> String {
    let heading = |id| {
        format!(
            "<MeshHeading><DescriptorName UI=\"D{id}\">Salt &amp; {id}</DescriptorName><QualifierName UI=\"Q1\">q</QualifierName></MeshHeading>"
        )
    };
    format!(
        "<PubmedArticle><MedlineCitation><PMID Version=\"1\">{pmid}</PMID><DateCompleted><Year>2020</Year></DateCompleted>\
         <Article><Journal><JournalIssue><PubDate>{date}</PubDate></JournalIssue></Journal></Article>\
         <CommentsCorrections><PMID>99</PMID></CommentsCorrections><MeshHeadingList>{}</MeshHeadingList></MedlineCitation></PubmedArticle>",
        ids.iter().map(heading).collect::<String>()
    )
}

fn medline() -> String {
    let articles = [
        article(11, "<Year>2001</Year>", &[1, 2, 3]),
        article(12, "<Year>1999</Year>", &[8, 9]),
        article(12, "<MedlineDate>2002 Dec-2003 Jan</MedlineDate>", &[2, 3]),
        article(13, "<Year>2003</Year>", &[3, 4]),
        article(14, "<Year>2003</Year>", &[1, 4]),
    ];
    format!(
        "<?xml version=\"1.0\"?>\n<PubmedArticleSet>{}<DeleteCitation><PMID>14</PMID></DeleteCitation></PubmedArticleSet>",
        articles.concat()
    )
}

#[test]
fn the_same_records_give_the_same_links_in_any_form() {
    let biogrid = "#Entrez Gene Interactor A\tEntrez Gene Interactor B\tExperimental System\tAuthor\tPublication Source\n".to_string()
        + &[("D1\tD2", 1), ("D1\tD3", 1), ("D3\tD2", 1), ("D2\tD3", 2), ("D3\tD4", 3), ("D4\tD4", 3)]
            .map(|(pair, at)| format!("{pair}\tPCA\tLi X (200{at})\tPUBMED:1{at}\n"))
            .concat();
    let forms = [
        "11\t2001\tD1|D2|D3\n12\t2002\tD2|D3\n13\t2003\tD3|D4\n",
        "PMID,Year,MeSH\r\n13,2003,D4; D3\r\n12,2002,D2;MESH:D3\r\n11,2001,D1;D2;D3;D1\r\n14,NA,D1;D4\r\n",
        "11,2001,\"D1, D2, D3\"\n12,2002,\"D2, D3\"\n13,2003,\"D3, D4\"\n",
        "document,year,concepts\n11,2001,D1,D2,D3\n12,2002,D2,D3\n13,2003,D3,D4\n",
        "pmid, year, concepts\n11, 2001, D1|D2|D3\n12, 2002, D2|D3\n13, 2003, D3|D4\n",
        ",mesh,journal,id,year\n7,D3|D4,Cell,13,2003\n2,D1|D2|D3,Gut,11,2001\n5,D2|D3,Cell,12,2002\n",
        "11 2001 D1 D2 D3\n12 2002 D2 D3\n13 2003 D3 D4\n",
        "11\t2001\tD1 D2 D3\n12\t2002\tD2 D3\n13\t2003\tD3 D4\n",
        "id\tdate\tconcept\n11\t2001-05-01\tD1\n12\t2002-01-09\tD2\n11\t2001-05-01\tD2\n11\t2001-05-01\tD3\n\
         12\t2002-01-09\tD3\n13\t2003-12-31\tD3\n13\t2003-12-31\tD4\n",
        ",title,year,pmid,keywords\n0,On salt,2001.0,11.0,\"['D1', 'D2', 'D3']\"\n1,More,2002.0,12.0,\"['D2', 'D3']\"\n\
         2,Last,2003.0,13.0,\"['D3', 'D4']\"\n",
        "11|t|A title\n11|a|Its text, \"quoted\n11\t0\t1\ta\tChemical\tD1\n11\t2\t3\tb\tDisease\tD2|MESH:D3\tb|c\n11\t4\t5\tx\tChemical\t-1\n\
         11\tCID\tD1\tD9\n\n12|t|T\n12\t0\t1\tb\tDisease\tD2\n12\t0\t1\tc\tDisease\tD3\n12\t0\t1\ty\tChemical\n\n\
         13|t|T\n13\t0\t1\tc\tDisease\tD3\n13\t0\t1\td\tDisease\tD4\n\n77|t|Undated\n77\t0\t1\ta\tDisease\tD1|D4\n",
        "11\tChemical\tMESH:D1\ta|A\tTaggerOne\n13\tDisease\tMESH:D3;MESH:D4\tc\tMESH\n11\tDisease\tMESH:D2\tb\tMESH\n\
         12\tDisease\tMESH:D2\tb\tMESH\n11\tDisease\tMESH:D3\tc\tMESH\n12\tDisease\tMESH:D3\tc\tMESH\n",
        &medline(),
        &biogrid,
    ];
    for form in forms {
        assert_eq!(links(&graph(form).unwrap_or_else(|error| panic!("{form}\n{error}"))), LINKS, "{form}");
    }
}

#[test]
fn a_variant_is_one_concept_and_a_relation_none() {
    let mention = |document, id: &str| {
        format!("{document}\t0\t1\tx\tProteinMutation\t{id}\n{document}\t0\t1\ty\tDisease\tD1\n")
    };
    let text = [
        mention(11, "tmVar:p|SUB|L|858|R;HGVS:p.L858R;VariantGroup:0;CorrespondingGene:1956;RS#:12"),
        "11\tAssociation\tD1\tD9\tNovel\n".into(),
        mention(12, "rs12"),
        mention(12, "tmVar:p|SUB|T|7|M;HGVS:p.T7M;VariantGroup:0;CorrespondingGene:1956"),
        mention(13, "tmVar:p|SUB|T|7|M;HGVS:p.T7M;VariantGroup:3;CorrespondingGene:1956"),
    ];
    let mut found = links(&graph(&text.concat()).unwrap());
    found.sort();
    assert_eq!(
        found,
        ["D1-Gene:1956:p.T7M 2002 13,12", "D1-rs12 2001 12,11", "rs12-Gene:1956:p.T7M 2002 12"]
    );
}

#[test]
fn numbers_can_be_concepts() {
    assert_eq!(links(&graph("11\t2001\t672\n11\t2001\t7157\n").unwrap()), ["672-7157 2001 11"]);
}

#[test]
fn concepts_answer_to_identifiers_names_and_their_case() {
    let medline = graph(&medline()).unwrap();
    assert_eq!(["D2", "mesh:d2", "salt & 2"].map(|name| medline.find(name).unwrap()), [1; 3]);
    let pubtator = graph("11|t|T\n11\t0\t1\tSMAD2\tGene\t9606(Tax:9606)\n11\t0\t1\tSmad2\tGene\t7\n11\t0\t1\tmen\tSpecies\t9606\n").unwrap();
    let id = |name| {
        pubtator
            .find(name)
            .map_or_else(|error| error.to_string(), |it| pubtator.corpus().concepts.id(it).into())
    };
    assert_eq!(["SMAD2", "Smad2", "MEN", "7"].map(id), ["Gene:9606", "Gene:7", "Species:9606", "Gene:7"]);
    assert_eq!(id("smad2"), "\"smad2\" fits Smad2 (Gene:7) or SMAD2 (Gene:9606); give an identifier");
}

#[test]
fn names_keep_their_commas_in_records_and_in_queries() {
    let graph =
        graph("1\t2001\tAbdomen, Acute\n1\t2001\tfish oil\n2\t2002\tfish oil\n2\t2002\tzinc\n").unwrap();
    assert_eq!(links(&graph), ["Abdomen, Acute-fish oil 2001 1", "fish oil-zinc 2002 2"]);
    let queries = |task| {
        read_queries(lines("query\n\"Abdomen, Acute\"\nfish oil,zinc\nlead\n").unwrap(), &graph, task)
            .unwrap()
    };
    assert_eq!(queries(Task::Open).0, [[0], [1], [2]]);
    assert_eq!(queries(Task::Closed).0, [vec![0], vec![1, 2]]);
    assert!(queries(Task::Open).1[1].contains("\"lead\""));
}

#[test]
fn files_that_cannot_be_read_say_why() {
    let mut crowded = b"1\t2001\t".to_vec();
    (0..5001).for_each(|concept| write!(crowded, "C{concept}|").unwrap());
    let whole = medline();
    let cases = [
        ("1\t2001\ta|b\n2\t2002\ta|c\n3\t03\ta|d\n", "line 3: \"03\" has no year"),
        ("a\tb\t0.5\nb\tc\t0.1\n", "expected rows with the columns document"),
        ("a\tb\tx\nb\tc\ty\n", "expected rows with the columns document, year and concepts"),
        ("2.7E+07\t2001\ta\n2.7E+07\t2001\tb\n", "formatted as a number"),
        (">P1\nMKV\n", "expected rows with the columns document"),
        ("1\t2001\ta\n2\t2002\tb\n", "no record of the input links two concepts"),
        ("pmid\tyear\tjournal\ttags\n1\t2001\tCell\ta|b\n", "which of journal, tags holds the concepts"),
        ("77|t|T\n77\t0\t1\ta\tGene\t1\n", "none of its annotated documents is in the table of years"),
        ("<!DOCTYPE html>\n<html><body>Not found</body></html>", "not MEDLINE XML"),
        (&whole[..whole.find("</PubmedArticle>").unwrap()], "at PMID 11: the file is cut off"),
        (":START_ID,:END_ID,year:int\na,b,\n", "line 2: the year is missing"),
        (std::str::from_utf8(&crowded).unwrap(), "limit of 5000 concepts"),
    ];
    for (text, expected) in cases {
        let message = graph(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn real_medline_xml_has_the_links_of_its_table() {
    let Some(data) = std::env::var_os("MNET_TEST_DATA") else {
        let _ = writeln!(std::io::stderr(), "skipped real literature files: MNET_TEST_DATA is not set");
        return;
    };
    let folder = Path::new(&data).join("raw/literature");
    let sources =
        CorpusFiles { input: vec![folder.join("pubmed20n0014.first1000.xml.gz")], ..CorpusFiles::default() };
    let xml =
        Graph::at(&Corpus::read(&sources, ReadOptions::default(), &Lines::open).unwrap(), None).unwrap();
    let rows = Lines::open(&folder.join("medline_mesh.tsv.gz")).unwrap().peek_first(1000).unwrap();
    let table = graph(&rows.iter().map(|(_, row)| format!("{row}\n")).collect::<String>()).unwrap();
    assert!(xml.links() > 30_000 && links(&xml) == links(&table));
}
