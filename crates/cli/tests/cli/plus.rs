//! What `mnet-plus` adds: probabilities, and their calibration.

use crate::support::{MODULES, Sandbox, matching, mean, table};

#[test]
fn it_beats_guessing_and_reports_its_calibration() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("evaluate {MODULES} --method mnet-plus,frequency --out out"));
    let metrics = sandbox.table("out/metrics.tsv");
    let fmax = |method| mean(&metrics, &[("method", method), ("metric", "fmax")], "value");
    assert!(fmax("mnet-plus") > 2.0 * fmax("frequency"));
    assert!(sandbox.read("out/report.html").contains("Calibration"));
}

#[test]
fn predict_explain_and_a_submission_give_the_same_probability() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("train {MODULES} --method mnet-plus --out model.mnet"));
    let rows = table(&sandbox.ok("predict model.mnet").stdout);
    let probability = mean(&rows, &[("protein", "P110"), ("term", "M2")], "score");
    assert!(probability > 0.5 && probability <= 1.0 && matching(&rows, &[("protein", "X1")]).is_empty());
    assert!(
        sandbox.ok("explain model.mnet P110 M2").stdout.contains(&format!("probability {probability:.3}"))
    );
    assert!(
        sandbox
            .ok("predict model.mnet --format cafa")
            .stdout
            .contains(&format!("P110\tM2\t{probability:.3}"))
    );
}
