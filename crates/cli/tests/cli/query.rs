use crate::predict::trained;
use crate::support::{MODULES, Sandbox, matching, mean, table};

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

    sandbox.write("list.txt", MODULE.split(' ').rev().chain(["nobody"]).collect::<Vec<_>>().join("\r\n"));
    sandbox.ok("query model.mnet --genes-file list.txt --top 6 --out again --threads 1");
    for file in
        ["ranking.tsv", "metrics.tsv", "enrichment.tsv", "query.html", "subnetwork.svg", "subnetwork.graphml"]
    {
        assert_eq!(sandbox.read(&format!("out/{file}")), sandbox.read(&format!("again/{file}")), "{file}");
    }
}

#[test]
fn a_candidate_has_supporters_and_a_list_without_a_theme_scores_low() {
    let sandbox = trained("--method frequency");
    let text = sandbox.ok(&format!("query model.mnet {MODULE} X1 --top 6 --out out")).stdout;
    assert!(text.contains("contribute nothing") && text.contains("(1): X1\n"), "{text}");
    assert!(text.contains("13 of 18  all     M2") && !text.contains("hardly predict"), "{text}");
    let support = sandbox.table("out/support.tsv");
    assert!(matching(&support, &[("via", "")]).len() >= 12);
    for row in &support {
        let [gene, supporter] = ["protein", "supporter"].map(|it| row[it][1..].parse::<usize>().unwrap());
        let step = gene.abs_diff(supporter).min(120 - gene.abs_diff(supporter));
        match step {
            6 | 18 | 42 => assert_eq!((&*row["via"], &*row["networks"]), ("", "good")),
            1 | 8 | 24 => assert_eq!((&*row["via"], &*row["networks"]), ("", "noise")),
            _ => assert_ne!(row["via"], ""),
        }
    }
    let best = |file| {
        mean(
            &matching(&sandbox.table(file), &[("role", "candidate")])
                .into_iter()
                .take(1)
                .cloned()
                .collect::<Vec<_>>(),
            &[],
            "score",
        )
    };
    assert!(best("out/ranking.tsv") > 0.5);

    let text =
        sandbox.ok("query model.mnet P0 P3 P13 P17 P40 P53 P62 P67 P87 P90 P101 P112 --out mixed").stdout;
    assert!(text.contains("hardly predict") && text.contains("No term is enriched"), "{text}");
    assert!(best("mixed/ranking.tsv") < 0.05);
}

#[test]
fn a_background_replaces_the_labelled_proteins_and_gains_the_list() {
    let sandbox = trained("--method frequency");
    sandbox.write("background.txt", "P2\nP14\nP1\nP3\nP4\nP119\nnobody\n");
    let notes = sandbox.ok("query model.mnet P2 P8 --background background.txt --out out").stderr;
    assert!(notes.contains("nobody") && notes.contains("lacked 1 of the listed"), "{notes}");
    // Of the 21 pairs among the seven genes, three lie within M2.
    let cells = [("term", "M2"), ("overlap", "2"), ("members", "3"), ("background", "7"), ("genes", "P2;P8")];
    assert!((mean(&sandbox.table("out/enrichment.tsv"), &cells, "p") - 3.0 / 21.0).abs() < 1e-12);
    sandbox.write("same.txt", "P2\nP8\n");
    sandbox.fails("query model.mnet P2 P8 --background same.txt", 1, &["no gene that is not on the list"]);
}

#[test]
fn a_term_with_the_same_listed_genes_is_folded() {
    let sandbox = Sandbox::with_modules();
    let copy: String = (2..108).step_by(6).chain([0, 1]).map(|p| format!("P{p}\tWider\n")).collect();
    sandbox.write("labels.tsv", sandbox.read("labels.tsv") + &copy);
    sandbox.ok(&format!("train {MODULES} --method frequency --out model.mnet"));
    let text = sandbox.ok(&format!("query model.mnet {MODULE} --out out")).stdout;
    assert!(text.contains("M2 (and 1 similar)") && !text.contains("Wider"), "{text}");
    assert_eq!(matching(&sandbox.table("out/enrichment.tsv"), &[("folded_into", "M2")])[0]["term"], "Wider");
}

#[test]
fn each_gene_is_nearest_to_one_of_its_module_among_the_vectors() {
    let sandbox = trained("--method frequency");
    let text = sandbox.ok("embed model.mnet --dimensions 16").stdout;
    assert_eq!(text, sandbox.ok("embed model.mnet --dimensions 16 --threads 1").stdout);
    let rows = table(&text);
    let vector = |p: usize| {
        (1..=16).map(|at| mean(&rows, &[("protein", &format!("P{p}"))], &format!("d{at}"))).collect()
    };
    let vectors: Vec<Vec<f64>> = (0..120).map(vector).collect();
    for (p, own) in vectors.iter().enumerate() {
        let cosine = |&other: &usize| own.iter().zip(&vectors[other]).map(|(a, b)| a * b).sum::<f64>();
        let nearest = (0..120).filter(|&other| other != p).max_by(|a, b| cosine(a).total_cmp(&cosine(b)));
        assert!((cosine(&p) - 1.0).abs() < 1e-5 && nearest.unwrap() % 6 == p % 6, "P{p}");
    }
    sandbox.fails("embed model.mnet --dimensions 0", 2, &["--dimensions must be from 1 to 2000"]);
}

#[test]
fn networks_alone_make_a_model_that_ranks_alike_and_cannot_predict() {
    let sandbox = trained("--method frequency");
    let ranking = |model| sandbox.ok(&format!("query {model} {MODULE} --format tsv")).stdout;
    for method in ["mnet", "mnet-plus"] {
        let notes = sandbox.ok(&format!("train --network networks --method {method} --out bare.mnet")).stderr;
        assert!(notes.contains("cannot predict"), "{notes}");
        assert_eq!(ranking("bare.mnet"), ranking("model.mnet"));
    }
    assert!(sandbox.ok("query bare.mnet P2 P8 --out out").stdout.contains("no annotations to test"));
    assert_eq!(table(&sandbox.ok("embed bare.mnet").stdout).len(), 122);
    sandbox.ok("inspect bare.mnet");
    for line in ["predict bare.mnet", "explain bare.mnet P2 M2"] {
        sandbox.fails(line, 1, &["no terms to predict", "--annotations"]);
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
    assert!(text.ends_with("X2    X1            good\n"), "{text}");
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
    assert!(mean(&sandbox.table("out/weights.tsv"), &[("network", "pair")], "weight") > 0.7);
    // The fold that holds out B sees what a query for A alone sees, and the other mirrors it.
    let place_of_b = |model| {
        let rows = table(&sandbox.ok(&format!("query {model} A --format tsv")).stdout);
        1 + matching(&rows, &[("role", "candidate")]).iter().position(|row| row["protein"] == "B").unwrap()
    };
    let precision = mean(&sandbox.table("out/metrics.tsv"), &[("metric", "average_precision")], "value");
    assert!((precision - 1.0 / place_of_b("model.mnet") as f64).abs() < 1e-9, "{precision}");
    sandbox.ok("train --network networks/pair.tsv --out pair.mnet");
    assert!(place_of_b("pair.mnet") < place_of_b("model.mnet"));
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
    let picture = roxmltree::Document::parse(&svg).unwrap();
    for node in graph.descendants().filter(|node| node.has_tag_name("node")) {
        let label = picture
            .descendants()
            .find(|it| it.has_tag_name("text") && it.text() == Some(&data(node, "name")));
        let dot = label.unwrap().prev_sibling().unwrap();
        assert_eq!([data(node, "x"), data(node, "y")], ["cx", "cy"].map(|it| dot.attribute(it).unwrap()));
    }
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
