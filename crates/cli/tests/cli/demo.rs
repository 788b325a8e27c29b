use crate::support::{Sandbox, mean};

#[test]
fn the_demo_beats_guessing_and_names_its_predictions() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.ok("demo --out out");
    assert!(
        outcome.stdout.contains("network weights") && outcome.stdout.contains("GO:"),
        "{}",
        outcome.stdout
    );
    let metrics = sandbox.table("out/metrics.tsv");
    let fmax = |method| mean(&metrics, &[("method", method), ("metric", "fmax")], "value");
    assert!(fmax("mnet") > 2.0 * fmax("frequency") && fmax("mnet-plus") > fmax("mnet"));
    let predictions = sandbox.table("out/predictions.tsv");
    assert!(predictions.len() > 1000 && predictions.iter().all(|row| !row["term_name"].is_empty()));
}
