//! Sizes that no one file shows to be too large.

use mnet_graph::limits::CONFIG_BYTES;

use crate::support::Sandbox;

#[test]
fn too_many_scores_or_label_columns_are_refused_before_they_are_held() {
    const PROTEINS: usize = 64_000;
    let sandbox = Sandbox::new();
    sandbox.write("ring.tsv", (0..PROTEINS).map(|p| format!("P{p}\tP{}\n", p + 1)).collect::<String>());
    sandbox.write("pair.tsv", "P0\tP2\n");
    sandbox.write("labels.tsv", (0..PROTEINS).map(|p| format!("P{p}\tT{p}\n")).collect::<String>());
    let inputs = "--network ring.tsv pair.tsv --annotations labels.tsv --min-members 1";
    let scores = ["32000 test proteins by 64000 terms", "limit", "more folds"];
    sandbox.fails(&format!("evaluate {inputs} --method mnet --folds 2 --out out"), 1, &scores);
    sandbox.fails(&format!("jobs plan {inputs} --method mnet --folds 2 --out plan"), 1, &scores);
    sandbox.fails(&format!("train {inputs} --exact --out model"), 1, &["64000 label columns", "limit"]);
}

#[test]
fn a_huge_config_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.toml", "#".repeat(CONFIG_BYTES + 1));
    sandbox.fails("inspect huge.toml", 1, &["huge.toml", "limit"]);
}
