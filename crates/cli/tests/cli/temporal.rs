use std::collections::BTreeSet;

use crate::support::{Record, Sandbox, mean};

const TEMPORAL: &str = "temporal --network networks --annotations earlier.gaf --ontology earlier.obo --min-members 2 \
    --max-members 30 --later-annotations later.gaf --out out";

fn gaf_row(protein: usize, term: usize, evidence: &str) -> String {
    format!(
        "DB\tP{protein}\tP{protein}\t\tGO:{term}\tREF:1\t{evidence}\t\tP\t\t\tprotein\ttaxon:1\t20140101\tDB\n"
    )
}

fn module(protein: usize) -> usize {
    10 + protein % 6
}

/// P0 to P99 have their module's term by experiment, and the root is too large to keep. Of the others:
///
/// | Protein | Earlier | Later | Tested |
/// |---|---|---|---|
/// | P100 | nothing | experiment | yes |
/// | P101 | electronic | experiment | yes |
/// | P102 | a wrong term by similarity | experiment | yes |
/// | P103 | the root by experiment | experiment | no |
/// | P104 | nothing | similarity | no |
/// | P105 | nothing | a new term below its module's, by experiment | with the later ontology |
fn releases(later_term: fn(usize) -> usize) -> Sandbox {
    let sandbox = Sandbox::with_modules();
    let term = |id, parent: usize| {
        format!("[Term]\nid: GO:{id}\nnamespace: biological_process\nis_a: GO:{parent}\n\n")
    };
    let ontology: String = (10..16).map(|id| term(id, 1)).collect::<String>()
        + "[Term]\nid: GO:1\nnamespace: biological_process\n\n";
    sandbox.write("later.obo", ontology.clone() + &term(99, later_term(105)));
    sandbox.write("earlier.obo", ontology);
    let known: String = (0..100).map(|protein| gaf_row(protein, module(protein), "IDA")).collect();
    let earlier =
        [gaf_row(101, module(101), "IEA"), gaf_row(102, module(103), "ISS"), gaf_row(103, 1, "IMP")];
    sandbox.write("earlier.gaf", known.clone() + &earlier.concat());
    let gained: String = (100..104).map(|protein| gaf_row(protein, later_term(protein), "HDA")).collect();
    let others =
        [gaf_row(104, module(104), "ISS"), gaf_row(105, 99, "EXP"), gaf_row(0, later_term(1), "IDA")];
    sandbox.write("later.gaf", known + &gained + &others.concat());
    sandbox
}

fn tested(sandbox: &Sandbox) -> String {
    let proteins: BTreeSet<String> =
        sandbox.table("out/scores.tsv.gz").iter().map(|row| row["protein"].clone()).collect();
    Vec::from_iter(proteins).join(" ")
}

#[test]
fn only_proteins_that_first_gain_experimental_labels_are_tested() {
    let sandbox = releases(module);
    let notes = sandbox.ok(&format!("{TEMPORAL} --save-scores")).stderr;
    assert_eq!(tested(&sandbox), "P100 P101 P102");
    assert!(notes.contains("trained on 100 proteins and tested on 3, of which 1 had"), "{notes}");
    assert!(notes.contains("1 annotations with no place in the earlier ontology"), "{notes}");
    sandbox.ok(&format!("{TEMPORAL} --save-scores --later-ontology later.obo"));
    assert_eq!(tested(&sandbox), "P100 P101 P102 P105");
    assert_eq!(mean(&sandbox.table("out/metrics.tsv"), &[("metric", "pauc")], "value"), 1.0);
}

#[test]
fn protein_binding_alone_makes_no_test_protein() {
    let sandbox = releases(module);
    sandbox.write("later.gaf", sandbox.read("later.gaf") + &gaf_row(101, module(100), "IPI"));
    for file in ["earlier.obo", "earlier.gaf", "later.gaf"] {
        sandbox.write(file, sandbox.read(file).replace(&format!("GO:{}", module(100)), "GO:0005515"));
    }
    sandbox.ok(&format!("{TEMPORAL} --save-scores"));
    assert_eq!(tested(&sandbox), "P101 P102");
}

#[test]
fn other_later_labels_change_the_metrics_but_no_score() {
    let [right, wrong] = [releases(module), releases(|protein| module(protein + 3))];
    for sandbox in [&right, &wrong] {
        sandbox.ok(&format!("{TEMPORAL} --save-scores --later-ontology later.obo"));
    }
    for file in ["out/scores.tsv.gz", "out/weights.tsv"] {
        assert_eq!(right.read(file), wrong.read(file));
    }
    assert_eq!(mean(&wrong.table("out/metrics.tsv"), &[("metric", "micro_f1")], "value"), 0.0);
}

#[test]
fn a_curated_label_without_an_experiment_confirms_a_probability() {
    let confirmed = |evidence: &str| {
        let sandbox = releases(module);
        sandbox.write("later.gaf", sandbox.read("later.gaf") + &gaf_row(100, module(101), evidence));
        sandbox.ok(&format!("{TEMPORAL} --method mnet-plus"));
        let number = |row: &Record, column: &str| row[column].parse::<f64>().unwrap();
        let bins = sandbox.table("out/tables/calibration.tsv");
        let right: f64 = bins.iter().map(|bin| number(bin, "predictions") * number(bin, "share_right")).sum();
        (right.round(), sandbox.read("out/metrics.tsv"))
    };
    let [electronic, curated] = ["IEA", "ISS"].map(confirmed);
    assert_eq!((electronic.0, curated.0), (3.0, 4.0));
    assert!(electronic.1 == curated.1 && curated.1.contains("weighted_fmax"));
}

#[test]
fn the_caution_goes_with_the_result() {
    let sandbox = releases(module);
    let printed = sandbox.ok(&format!("{TEMPORAL} --quiet")).stdout;
    for text in [printed, sandbox.read("out/run.json"), sandbox.read("out/report.html")] {
        assert!(text.contains("Networks newer than the training release leak the answer"), "{text}");
    }
    assert!(sandbox.read("out/run.json").contains("\"path\": \"later.gaf\""));
}

#[test]
fn the_report_speaks_of_no_spread_over_folds() {
    let sandbox = releases(module);
    sandbox.ok(TEMPORAL);
    let page = sandbox.read("out/report.html");
    assert!(page.contains("as the threshold falls."));
    for words in ["over the folds", "whiskers", " folds."] {
        assert!(!page.contains(words), "{words}");
    }
}

#[test]
fn a_release_that_adds_nothing_is_refused() {
    let sandbox = releases(module);
    sandbox.fails(
        &TEMPORAL.replace("later.gaf", "earlier.gaf"),
        1,
        &["nothing to test", "the earlier release"],
    );
}
