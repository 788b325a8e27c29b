//! Model files that an earlier build wrote. `crates/mnet/tests/fixtures/README.md` says how.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mnet::Method;

use crate::support::{MODULES, Record, Sandbox, table};

/// Each row's score under its other cells, but for the rank, which a near tie could change.
fn scores(text: &str) -> BTreeMap<Record, f64> {
    let split = |mut row: Record| {
        row.remove("rank");
        let score = row.remove("score").unwrap().parse().unwrap();
        (row, score)
    };
    table(text).into_iter().map(split).collect()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../mnet/tests/fixtures").join(name)
}

fn read(name: &str) -> Vec<u8> {
    fs::read(fixture(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
fn a_stored_model_of_each_method_opens_and_predicts_as_it_did() {
    let sandbox = Sandbox::new();
    sandbox.write("proteins.txt", read("toy/proteins.txt"));
    let stored = |folder| Method::ALL.iter().map(move |method| format!("{folder}/{method}"));
    // mnet-paper came with format 2, and a format 1 mnet-plus has a test of its own.
    let released = stored("models-v1").filter(|name| !name.ends_with("paper") && !name.ends_with("plus"));
    for method in released.chain(stored("models-v2")) {
        sandbox.write("model.mnet", read(&format!("{method}.mnet")));
        let found = sandbox.ok("predict model.mnet --proteins proteins.txt --include-known --top-k 9").stdout;
        let expected = String::from_utf8(read(&format!("{method}.tsv"))).unwrap();
        let (found, expected) = (scores(&found), scores(&expected));
        assert!(!expected.is_empty() && found.keys().eq(expected.keys()), "{method}: {found:?}");
        for (row, expected) in &expected {
            assert!(
                (found[row] - expected).abs() < 1e-3,
                "{method}: {row:?} has {}, not {expected}",
                found[row]
            );
        }
    }
}

#[test]
fn a_format_1_mnet_plus_is_refitted_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("old.mnet", read("models-v1/mnet-plus.mnet"));
    sandbox.ok("inspect old.mnet --export stored");
    sandbox.ok("train stored/mnet.toml --method mnet-plus --out new.mnet");
    let [old, new] = ["old", "new"].map(|name| sandbox.ok(&format!("predict {name}.mnet --min-score 0.01")));
    assert!(old.stderr.contains("refitted") && !new.stderr.contains("refitted"));
    assert!(!scores(&old.stdout).is_empty() && old.stdout == new.stdout);
    let plain = sandbox.ok("predict old.mnet").stdout;
    assert!(plain.starts_with("protein\tterm\tscore\taspect\trank\tsymbol\tterm_name\n"), "{plain}");
}

#[test]
fn inspect_tells_what_a_model_was_made_from() {
    let sandbox = Sandbox::with_modules();
    let terms: String = (0..80).map(|term| format!("\n[Term]\nid: R{term}\n")).collect();
    sandbox.write("go/my.obo", format!("data-version: releases/2031-02-03\n{terms}"));
    sandbox.ok(&format!("train {MODULES} --ontology go/my.obo --lambda 0.5 --seed 7 --out model"));
    let (text, hash) =
        (sandbox.ok("inspect model").stdout, mnet_store::hash_file(&sandbox.path("go/my.obo")).unwrap());
    let input = format!("Input: my.obo, SHA-256 {hash}");
    for fact in [
        env!("CARGO_PKG_VERSION"),
        "releases/2031-02-03",
        "min-members = 2",
        "seed = 7",
        "lambda 0.5",
        &input,
    ] {
        assert!(text.contains(fact), "{fact} is not in:\n{text}");
    }
    assert!(!text.contains("go/"), "a model names no folder:\n{text}");
    sandbox.write("old.mnet", read("models-v1/omg.mnet"));
    assert!(sandbox.ok("inspect old.mnet").stdout.contains("not recorded"));
}
