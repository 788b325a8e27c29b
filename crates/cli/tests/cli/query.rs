use crate::predict::trained;
use crate::support::{Sandbox, matching, mean, table};

/// Most of the module of the proteins whose number leaves 2 modulo 6.
const MODULE: &str = "P2 P8 P14 P26 P32 P44 P50 P56 P68 P74 P86 P92 P104 P110";

#[test]
fn a_module_finds_its_other_members_through_its_own_network() {
    let sandbox = trained("--method frequency");
    let text = sandbox.ok(&format!("query model.mnet nobody,{MODULE} --top 6 --out out")).stdout;
    assert!(text.starts_with("Unknown names, left out (1): nobody\n"), "{text}");
    let ranking = sandbox.table("out/ranking.tsv");
    assert_eq!(ranking.len(), 122);
    let mut best: Vec<&str> =
        matching(&ranking, &[("role", "candidate")])[..6].iter().map(|row| &*row["protein"]).collect();
    best.sort_unstable();
    assert_eq!(best, ["P116", "P20", "P38", "P62", "P80", "P98"]);
    assert!(mean(&sandbox.table("out/weights.tsv"), &[("network", "good")], "weight") > 0.7);
    assert!(mean(&sandbox.table("out/metrics.tsv"), &[("metric", "auc")], "value") > 0.9);
    assert_eq!(sandbox.read("out/unmatched.tsv"), "name\treason\nnobody\tunknown\n");

    sandbox.write("list.txt", MODULE.split(' ').rev().collect::<Vec<_>>().join("\r\n"));
    sandbox.ok("query model.mnet --genes-file list.txt --top 6 --out again --threads 1");
    for file in ["ranking.tsv", "metrics.tsv", "subnetwork.svg", "subnetwork.graphml"] {
        assert_eq!(sandbox.read(&format!("out/{file}")), sandbox.read(&format!("again/{file}")), "{file}");
    }
}

#[test]
fn a_negative_pushes_its_neighbours_down() {
    let sandbox = trained("");
    let score = |flags: &str| {
        let rows = table(&sandbox.ok(&format!("query model.mnet {MODULE} --format tsv {flags}")).stdout);
        mean(&rows, &[("protein", "P38")], "score")
    };
    assert!(score("--negatives P20 P80") < 0.8 * score(""));
    sandbox.fails("query model.mnet P2 P8 --negatives p8", 2, &["\"p8\" is both"]);
    sandbox.fails("query model.mnet nobody", 1, &["nobody", "no gene of the list"]);
}

#[test]
fn one_gene_gets_equal_weights_and_no_figure() {
    let text = trained("").ok("query model.mnet X1").stdout;
    assert!(text.contains("cannot be cross-validated") && text.contains("all weigh the same"), "{text}");
    assert!(text.ends_with("Best candidates:\n  0.2500  X2\n"), "{text}");
}

/// Only `pair` joins A and B, so weights that saw both rest on it. A fold sees one gene, and gets equal weights.
#[test]
fn a_held_out_gene_does_not_reach_the_weights_of_its_fold() {
    let sandbox = Sandbox::new();
    sandbox.write("networks/pair.tsv", "A\tB\t1\nA\tC\t4\nB\tD\t4\n");
    let bystanders: String = (0..100).map(|gene| format!("G{gene}\tG{}\t1\n", gene + 1)).collect();
    sandbox.write("networks/star.tsv", bystanders + "A\tE\t1\nB\tF\t1\n");
    sandbox.write("labels.tsv", "A\tT1\nC\tT1\nE\tT2\n");
    sandbox.ok("train --network networks --annotations labels.tsv --min-members 1 --out model.mnet");
    sandbox.ok("query model.mnet A B --out out");
    assert_eq!(mean(&sandbox.table("out/weights.tsv"), &[("network", "pair")], "weight"), 1.0);
    // With equal weights the held-out gene comes after the other's two neighbours; by `pair` alone, after one.
    let precision = mean(&sandbox.table("out/metrics.tsv"), &[("metric", "average_precision")], "value");
    assert!((precision - 1.0 / 3.0).abs() < 1e-9, "{precision}");
}

#[test]
fn the_subnetwork_holds_the_edges_and_keeps_markup_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a&b.tsv", "A1\t<b>&2\t0.5\n<b>&2\tC3\t2\nC3\tD4\t1\nD4\tE5\t1\n");
    sandbox.write("labels.tsv", "A1\tT1\nC3\tT1\n");
    sandbox.ok("train --network a&b.tsv --annotations labels.tsv --min-members 1 --out model.mnet");
    sandbox.ok("query model.mnet A1 <b>&2 =cmd --top 1 --out out");
    assert!(sandbox.read("out/unmatched.tsv").contains("\n'=cmd\t"));

    let svg = sandbox.read("out/subnetwork.svg");
    assert!(roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some("<b>&2")));
    let graphml = sandbox.read("out/subnetwork.graphml");
    let graph = roxmltree::Document::parse(&graphml).unwrap();
    let data = |node: roxmltree::Node, key| {
        node.children().find(|it| it.attribute("key") == Some(key)).unwrap().text().unwrap().to_owned()
    };
    let name = |id| data(graph.descendants().find(|node| node.attribute("id") == id).unwrap(), "name");
    let edges = graph.descendants().filter(|node| node.has_tag_name("edge")).map(|edge| {
        [
            name(edge.attribute("source")),
            name(edge.attribute("target")),
            data(edge, "interaction"),
            data(edge, "weight"),
        ]
    });
    assert_eq!(edges.collect::<Vec<_>>(), [["<b>&2", "A1", "a&b", "0.5"], ["<b>&2", "C3", "a&b", "2"]]);
}
