//! Files of the wrong kind, damaged, or too large.

use mnet_graph::limits;

use crate::ontology::OBO;
use crate::support::{Files, gaf, gzip, network};

#[test]
fn a_file_of_another_kind_is_told_what_it_looks_like() {
    let (string, rows) = ("protein1 protein2 combined_score\nA B 900\n", gaf("1", "A", "", "GO:1"));
    let as_networks = [
        (&*rows, "GAF annotations"),
        (OBO, "an ontology"),
        ("A\tGO:0000001\n", "protein-term pairs"),
        ("<!DOCTYPE html>\n<html><body>Not found</body></html>\n", "a web page"),
        (">P1\nMKV\n", "FASTA"),
        ("PK\u{3}\u{4}", "Excel"),
        ("MATLAB 5.0 MAT-file", "convert_mat.py"),
        ("A\0\t\0B\0", "binary"),
        ("TP53\nMDM2\n", "list of names"),
        ("#GeneID\tSymbol\tSynonyms\n1\tA1BG\tABG\n", "a table of identifiers"),
    ];
    for (content, looks_like) in as_networks {
        network(content).refuses(&["net1.txt", looks_like]);
    }
    let as_annotations = [
        (string, "STRING"),
        ("A B 0.5\n", "a weighted network"),
        ("A B\nB C\n", "a network"),
        ("A GO:1 0.25\n", "predictions"),
    ];
    for (content, looks_like) in as_annotations {
        network("A B\n").annotations(content).refuses(&["annotations.txt", looks_like]);
    }
    network("A B\n").ontology(&rows).refuses(&["looks like GAF annotations, not an ontology"]);
    network("A B\n").aliases(string).refuses(&["looks like a STRING network, not a table of identifiers"]);
}

#[test]
fn a_cut_off_or_damaged_gzip_file_gives_no_partial_result() {
    let whole = gzip((0..20_000).map(|n| format!("A{n}\tB{n}\n")).collect::<String>().as_bytes());
    for length in [2, 9, 40, whole.len() / 2, whole.len() - 1] {
        network(&whole[..length]).refuses(&["net1.txt", "cut off"]);
    }
    let mut flipped = whole.clone();
    flipped[whole.len() - 6] ^= 1;
    network(flipped).refuses(&["damaged"]);
}

#[test]
fn an_empty_or_missing_file_is_an_error() {
    network("").refuses(&["net1.txt", "empty"]);
    network(gzip(b"")).refuses(&["empty"]);
    network("# only a comment\n").refuses(&["no rows"]);
    network("gene1\tgene2\tweight\n").refuses(&["no rows"]);
    network("A A\n").refuses(&["no edge", "1 self-loops"]);
    network("A B\n").annotations("\n").refuses(&["annotations.txt", "empty"]);
    network("A B\n").ontology("").refuses(&["ontology.obo", "empty"]);
    Files::new()
        .with(|inputs| inputs.networks.push("nowhere.tsv".into()))
        .refuses(&["cannot read nowhere.tsv"]);
    network(b"caf\xe9 B\n").refuses(&["line 1", "UTF-8"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    network(format!("A B\n{}", "x".repeat(limits::LINE_BYTES + 1))).refuses(&["line 2", "limit"]);
    network(format!("A {}\n", "x".repeat(limits::NAME_BYTES + 1))).refuses(&["line 1", "limit"]);
    let rows = |count: usize, row: fn(usize) -> String| (0..=count).map(row).collect::<String>();
    network(rows(limits::PROTEINS / 2, |n| format!("a{n} b{n}\n"))).refuses(&["limit of 1000000 proteins"]);
    network("A B\n")
        .annotations(rows(limits::TERMS, |n| format!("A T{n}\n")))
        .refuses(&["limit of 1000000 terms"]);
}

#[test]
fn networks_that_are_too_large_only_together_are_refused() {
    let file = |own: char| {
        (0..=limits::NETWORK_NAMES / 6).map(|n| format!("{own}a{n} {own}b{n}\n")).collect::<String>()
    };
    network(file('x')).network(file('y')).network(file('z')).refuses(&["limit of 2000000 distinct names"]);
}

#[test]
fn a_setting_that_can_only_be_a_mistake_is_refused() {
    network("A B\n").with(|inputs| inputs.min_members = Some(400)).refuses(&["--min-members"]);
    network("A B\n")
        .with(|inputs| inputs.formats = [("other.txt".into(), "sif".into())].into())
        .refuses(&["other.txt"]);
    network("A B\n")
        .with(|inputs| inputs.formats = [("net1.txt".into(), "xls".into())].into())
        .refuses(&["\"xls\"", "sif"]);
}
