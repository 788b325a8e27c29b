//! What `predict` lists from a model with probabilities and an ontology, and in which formats.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::support::{Record, Sandbox, matching, table};

pub const INPUTS: &str = "--network net.tsv --annotations labels.gaf --ontology go.obo";

/// Each term with its parent. 1 and 2 are the roots of bp and cc. Of the others:
///
/// | Term | Members |
/// |---|---|
/// | 10, cellular process | all that are labelled, and never directly |
/// | 20 to 22 | two modules each |
/// | 30 to 35 | one module each; 130 is an `alt_id` of 30 |
/// | 40, below 30 | P0 alone |
/// | 41, below 30 | none |
/// | 50 to 55, in cc | one module each; 50 is a complex |
fn terms() -> Vec<(usize, usize, String)> {
    let named = |id, parent, name: &str| (id, parent, name.to_string());
    let mut terms = vec![named(1, 0, "biological_process"), named(2, 0, "cellular_component")];
    terms.extend([named(10, 1, "cellular process"), named(40, 30, "rare"), named(41, 30, "unused")]);
    terms.extend((0..3).map(|at| named(20 + at, 10, ["DNA metabolism", "transport", "signalling"][at])));
    terms.extend((0..6).map(|at| named(30 + at, 20 + at / 2, &format!("pathway {at}"))));
    terms.extend((0..6).map(|at| named(50 + at, if at == 0 { 32991 } else { 2 }, &format!("place {at}"))));
    terms.push(named(32991, 2, "protein-containing complex"));
    terms
}

fn go(id: usize) -> String {
    format!("GO:{id:07}")
}

/// P0 to P299 in six modules, by their number modulo 6. Those below P240 have their module's terms, and P240 has
/// its place alone. P246 is denied transport and DNA metabolism, and P252 has its pathway by IEA.
pub fn inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    let stanza = |(id, parent, name): (usize, usize, String)| {
        let aspect = if id == 2 || id >= 50 { "cellular_component" } else { "biological_process" };
        let link = if parent > 0 { format!("is_a: {}\n", go(parent)) } else { String::new() };
        let alias = if id == 30 { "alt_id: GO:0000130\n" } else { "" };
        format!("[Term]\nid: {}\nname: {name}\nnamespace: {aspect}\n{link}{alias}\n", go(id))
    };
    let obsolete = "[Term]\nid: GO:0000099\nname: old\nis_obsolete: true\nreplaced_by: GO:0000031\n";
    sandbox.write("go.obo", terms().into_iter().map(stanza).collect::<String>() + obsolete);
    let edges = |p: usize| [6, 18, 66, 120].map(|step| format!("P{p}\tP{}\t1\n", (p + step) % 300)).concat();
    sandbox.write("net.tsv", (0..300).map(edges).collect::<String>() + "X1\tX2\t1\n");
    let row = |p: usize, not: &str, term: usize, evidence: &str| {
        let (term, aspect) = (go(term), if term < 50 { 'P' } else { 'C' });
        format!(
            "SGD\tS{p}\tGEN{p}\t{not}\t{term}\tPMID:1\t{evidence}\t\t{aspect}\t\tP{p}\tgene\ttaxon:559292\t20140101\tSGD\t\t\n"
        )
    };
    let known: String =
        (0..240).map(|p| row(p, "", 30 + p % 6, "IDA") + &row(p, "", 50 + p % 6, "IDA")).collect();
    let others =
        [row(0, "", 40, "IMP"), row(240, "", 50, "IDA"), row(246, "NOT", 20, "IDA"), row(252, "", 30, "IEA")];
    sandbox.write("labels.gaf", format!("!gaf-version: 2.1\n{known}{}", others.concat()));
    sandbox
}

/// The inputs with `model.mnet`, which is trained once for all tests.
fn trained() -> Sandbox {
    static MODEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let sandbox = inputs();
        sandbox.ok(&format!("train {INPUTS} --out model.mnet"));
        std::fs::read(sandbox.path("model.mnet")).unwrap()
    });
    let sandbox = inputs();
    sandbox.write("model.mnet", &*MODEL);
    sandbox
}

fn predict(sandbox: &Sandbox, flags: &str) -> Vec<Record> {
    table(&sandbox.ok(&format!("predict model.mnet {flags}")).stdout)
}

fn column(rows: &[Record], name: &str) -> Vec<String> {
    rows.iter().map(|row| row[name].clone()).collect()
}

fn pairs(rows: &[Record]) -> BTreeSet<(String, String)> {
    column(rows, "protein").into_iter().zip(column(rows, "term")).collect()
}

fn score(row: &Record) -> f64 {
    row["score"].parse().unwrap()
}

#[test]
fn the_default_list_has_only_the_most_specific_new_and_likely_terms() {
    let sandbox = trained();
    let outcome = sandbox.ok("predict model.mnet");
    assert!(
        outcome.stdout.starts_with("protein\tterm\tscore\taspect\trank\tsymbol\tterm_name\tevidence\tiea\n")
    );
    assert!(table(&outcome.stdout).iter().all(|row| row["evidence"].contains("neighbour")));
    let own = |p: usize| [30, 50].map(|first| (format!("P{p}"), go(first + p % 6)));
    let mut expected: BTreeSet<_> = (240..300).flat_map(own).collect();
    // The first is known, and the second denied. Nor does P246 get "cellular process" in its place.
    assert!(expected.remove(&own(240)[1]) && expected.remove(&own(246)[0]));
    assert_eq!(pairs(&table(&outcome.stdout)), expected);
    assert!(outcome.stderr.contains("242 of 302 proteins have no new term"), "{}", outcome.stderr);
}

#[test]
fn ancestors_known_terms_and_aspects_come_on_demand() {
    let sandbox = trained();
    let terms = |flags| BTreeSet::from_iter(column(&predict(&sandbox, flags), "term"));
    assert_eq!(terms("P247 --aspect bp --with-ancestors"), [10, 20, 31].map(go).into());
    assert_eq!(terms("P1 --aspect C,process --include-known"), [31, 51].map(go).into());
    assert_eq!(terms("P1 P240 --unannotated --include-known"), [go(30)].into());
    sandbox.fails("predict model.mnet --aspect mf", 1, &["no aspect \"mf\"", "bp, cc"]);
}

#[test]
fn min_score_moves_the_threshold() {
    let sandbox = trained();
    let all = predict(&sandbox, "--min-score 0 --with-ancestors");
    let mut scores: Vec<f64> = predict(&sandbox, "").iter().map(score).collect();
    scores.sort_by(f64::total_cmp);
    let least = scores[scores.len() / 2];
    let likely: Vec<Record> = all.iter().filter(|row| score(row) >= least).cloned().collect();
    assert_eq!(pairs(&predict(&sandbox, &format!("--min-score {least} --with-ancestors"))), pairs(&likely));
    let specific = pairs(&predict(&sandbox, &format!("--min-score {least}")));
    assert!(!specific.is_empty() && specific.is_subset(&pairs(&likely)) && specific.len() < likely.len());
    sandbox.fails("predict model.mnet --min-score 50", 2, &["--min-score", "0 to 1"]);
    sandbox.fails("predict model.mnet --min-score nan", 2, &["--min-score"]);
}

#[test]
fn top_k_starts_with_the_default_list_and_gives_k_rows() {
    let sandbox = trained();
    let rows = predict(&sandbox, "P247 --aspect bp --top-k 3");
    assert_eq!((column(&rows, "rank").concat(), &rows[0]["term"]), ("123".into(), &go(31)));
    assert_eq!(pairs(&rows).len(), 3);
    assert_eq!(predict(&sandbox, "P247 --aspect bp --top-k 3 --min-score 0.3").len(), 1);
}

#[test]
fn a_term_that_the_annotations_have_as_iea_is_marked() {
    let rows = predict(&trained(), "");
    let marked: Vec<Record> = matching(&rows, &[("iea", "true")]).into_iter().cloned().collect();
    assert_eq!(pairs(&marked), [("P252".into(), go(30))].into());
}

#[test]
fn no_method_or_format_predicts_a_denied_term_or_its_descendants() {
    let sandbox = inputs();
    for method in ["mnet-plus", "mnet", "frequency", "msknn"] {
        sandbox.ok(&format!("train {INPUTS} --method {method} --min-members 3 --out model.mnet"));
        for format in ["tsv", "cafa", "gaf", "gmt"] {
            let has_any = |protein: &str, flags: &str| {
                let text =
                    sandbox.ok(&format!("predict model.mnet {protein} --format {format} {flags}")).stdout;
                [20, 30, 31].iter().any(|&term| text.contains(&go(term)))
            };
            for flags in ["--top-k 50 --include-known --with-ancestors", "--term GO:0000030 --top-k 9"] {
                assert!(has_any("P258", flags) && !has_any("P246", flags), "{method} {format} {flags}");
            }
        }
    }
}

#[test]
fn a_term_ranks_the_proteins_that_lack_it() {
    let sandbox = trained();
    let rows = predict(&sandbox, "--term GO:0000031 --top-k 10");
    let expected: BTreeSet<_> = (241..300).step_by(6).map(|p| (format!("P{p}"), go(31))).collect();
    assert_eq!((pairs(&rows), &*rows[9]["rank"]), (expected, "10"));
    assert!(rows.is_sorted_by(|a, b| score(a) >= score(b)));
    let by = |name: &str| sandbox.run_with(["predict", "model.mnet", "--term", name]).stdout;
    for name in ["Pathway 0", "GO:0000130", "go_30", "GO:0000030 pathway 0"] {
        assert!(by(name).contains("P258") && by(name) == by("GO:0000030"), "{name}");
    }
}

#[test]
fn a_term_that_the_model_lacks_gets_the_reason() {
    let sandbox = trained();
    let fails = |flags: &str, words| sandbox.fails(&format!("predict model.mnet --term {flags}"), 1, words);
    fails("signaling", &["did you mean GO:0000022 signalling?"]);
    fails("metabolism", &["did you mean GO:0000020 DNA metabolism?"]);
    fails("rare", &["GO:0000040", "1 of its proteins", "--min-members 3", "GO:0000030 pathway 0"]);
    fails("GO:0000041", &["unused", "none of its proteins"]);
    fails("GO:0000099", &["obsolete", "GO:0000031 pathway 1"]);
    fails("biological_process", &["root"]);
    sandbox.fails("predict model.mnet --term transport --aspect cc", 2, &["a term of bp"]);
    sandbox.ok(&format!("train {INPUTS} --method mnet --aspect bp --max-members 50 --out model.mnet"));
    fails("transport", &["80 of its proteins", "--max-members 50"]);
    fails("GO:0000051", &["a term of cc"]);
}

#[test]
fn all_unmatched_names_go_to_a_file() {
    let sandbox = trained();
    let names: Vec<String> = (0..20).map(|at| format!("nobody{at}")).collect();
    sandbox.write("list.txt", names.join("\n") + "\nP250\n");
    for (flags, file) in [("--out new.tsv", "new.unmatched.tsv"), ("", "predict.unmatched.tsv")] {
        assert!(sandbox.ok(&format!("predict model.mnet --proteins list.txt {flags}")).stderr.contains(file));
        assert_eq!(column(&sandbox.table(file), "name"), names);
    }
    sandbox.ok("predict model.mnet P250 --out new.tsv");
    assert!(!sandbox.path("new.unmatched.tsv").exists());
    sandbox.write("new.unmatched.tsv", "my own notes");
    sandbox.ok("predict model.mnet --proteins list.txt --out new.tsv");
    assert_eq!(sandbox.read("new.unmatched.tsv"), "my own notes");
}

#[test]
fn a_submission_has_every_term_from_a_hundredth_up() {
    let sandbox = trained();
    let submitted =
        table(&format!("protein\tterm\tscore\n{}", sandbox.ok("predict model.mnet --format cafa").stdout));
    assert_eq!(pairs(&submitted), pairs(&predict(&sandbox, "--min-score 0.01 --with-ancestors")));
    assert!(pairs(&submitted).contains(&("P247".into(), go(10))));
}

#[test]
fn a_gaf_has_the_required_columns_and_is_read_back() {
    let sandbox = trained();
    sandbox.ok("predict model.mnet --format gaf --out new.gaf");
    let text = sandbox.read("new.gaf");
    assert!(text.starts_with("!gaf-version: 2.2\n!generated-by: mnet\n!date-generated: 2"), "{text}");
    let rows: Vec<Vec<&str>> =
        text.lines().filter(|it| !it.starts_with('!')).map(|it| it.split('\t').collect()).collect();
    let required = [0, 1, 2, 3, 4, 5, 6, 8, 11, 12, 13, 14];
    assert!(rows.iter().all(|row| row.len() == 17 && required.iter().all(|&at| !row[at].is_empty())));
    let described = |protein: &str, term: usize| {
        let row = rows.iter().find(|row| row[10] == protein && row[4] == go(term)).unwrap();
        [0, 1, 2, 3, 6, 8, 11, 12].map(|at| row[at]).join(" ")
    };
    assert_eq!(described("P252", 30), "SGD S252 GEN252 involved_in IEA P gene taxon:559292");
    assert_eq!(described("P252", 50), "SGD S252 GEN252 part_of IEA C gene taxon:559292");
    assert_eq!(described("P253", 51), "mnet P253 P253 located_in IEA C gene_product taxon:559292");

    let listed = pairs(&predict(&sandbox, ""));
    sandbox.ok("train --network net.tsv --annotations new.gaf --evidence IEA --min-members 1 --method frequency --out model.mnet");
    let labels = mnet::Model::open(sandbox.path("model.mnet")).unwrap().labels_table();
    let mut read_back = Vec::new();
    labels.write_tsv(&mut read_back).unwrap();
    assert_eq!(pairs(&table(&String::from_utf8(read_back).unwrap())), listed);
}

#[test]
fn a_gaf_is_refused_for_terms_that_are_not_gos() {
    crate::predict::trained("--method mnet").fails(
        "predict model.mnet --format gaf",
        1,
        &["only GO terms", "\"M0\""],
    );
}

#[test]
fn gene_sets_are_propagated_and_hold_known_and_predicted_members() {
    let sandbox = trained();
    let set = |flags: &str, term: usize| {
        let text = sandbox.ok(&format!("predict model.mnet --format gmt {flags}")).stdout;
        let line = text.lines().find(|line| line.starts_with(&go(term)));
        line.map(|line| line.split('\t').skip(1).map(String::from).collect::<Vec<_>>())
    };
    let transport = set("", 21).unwrap();
    assert_eq!((&*transport[0], transport.len()), ("transport", 1 + 100));
    assert!(["GEN2", "P248"].iter().all(|name| transport.contains(&name.to_string())));
    assert_eq!(set("P2 p248 P1", 21).unwrap(), ["transport", "P2", "p248"]);
    assert_eq!(set("--unannotated", 21).unwrap().len(), 1 + 20);
    assert_eq!((set("", 1), set("--term GO:0000032", 21)), (None, None));
}

#[test]
fn studies_report_weighted_fmax_only_with_an_ontology() {
    let sandbox = inputs();
    for (inputs, rows) in [(INPUTS, 2 * 5), ("--network net.tsv --annotations labels.gaf", 0)] {
        let printed = sandbox.ok(&format!("evaluate {inputs} --method mnet --out out")).stdout;
        let metrics = sandbox.table("out/metrics.tsv");
        let weighted = matching(&metrics, &[("metric", "weighted_fmax")]);
        assert!(
            weighted.len() == rows && weighted.iter().all(|row| row["value"].parse::<f64>().unwrap() > 0.9)
        );
        assert_eq!(printed.contains("weighted_fmax"), rows > 0);
    }
}
