//! Model files that an earlier build wrote. `fixtures/README.md` says how.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use mnet_solver::METHODS;

use crate::support::{Record, Sandbox, table};

/// Each row's score under its other cells, but for the rank, which a near tie could change.
fn scores(text: &str) -> BTreeMap<Record, f64> {
    let split = |mut row: Record| {
        row.remove("rank");
        let score = row.remove("score").unwrap().parse().unwrap();
        (row, score)
    };
    table(text).into_iter().map(split).collect()
}

#[test]
fn a_stored_model_of_each_method_opens_and_predicts_as_it_did() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let read = |name: &str| fs::read(fixtures.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
    let sandbox = Sandbox::new();
    sandbox.write("proteins.txt", read("toy/proteins.txt"));
    for method in METHODS.iter().map(|method| method.name) {
        sandbox.write("model.mnet", read(&format!("models-v1/{method}.mnet")));
        let found = sandbox.ok("predict model.mnet --proteins proteins.txt --include-known --top-k 9").stdout;
        let expected = String::from_utf8(read(&format!("models-v1/{method}.tsv"))).unwrap();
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
