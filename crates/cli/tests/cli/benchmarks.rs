//! Real networks and labels, against the five-fold means of the NumPy baseline.

use std::ffi::OsString;
use std::fs;

use crate::support::{Record, Sandbox, matching, mean, table, test_data};

const METRICS: [&str; 7] = ["micro_f1", "micro_f1_paper", "macro_f1", "fmax", "fauc", "pauc", "macro_ap"];

/// Checks every expected row that has the `wanted` cells.
fn check(wanted: &[(&str, &str)], exact: bool) {
    let Some(data) = test_data(&format!("the benchmark {wanted:?}")) else { return };
    let read = |name: &str| table(&fs::read_to_string(data.join("benchmarks").join(name)).unwrap());
    let (expected, expected_weights) = (read("expected.tsv"), read("expected_weights.tsv"));
    assert!(!matching(&expected, wanted).is_empty());
    for row in matching(&expected, wanted) {
        let task = ["benchmark", "aspect", "method", "setting"].map(|column| (column, row[column].as_str()));
        let [species, aspect, method, setting] = task.map(|(_, cell)| cell);
        let folder = data.join("benchmarks").join(species);
        let mut arguments: Vec<OsString> =
            ["evaluate", "--out", "out", "--method", method].map(Into::into).into();
        let labels = format!("{aspect}.tsv.gz");
        for (flag, file) in
            [("--network", "networks"), ("--annotations", &labels), ("--folds-file", "folds.tsv")]
        {
            arguments.extend([flag.into(), folder.join(file).into()]);
        }
        arguments.extend((setting != "default").then(|| format!("--{setting}").into()));
        arguments.extend(exact.then(|| "--exact".into()));
        let sandbox = Sandbox::new();
        let outcome = sandbox.run_with(arguments);
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);

        let (metrics, weights) = (sandbox.table("out/metrics.tsv"), sandbox.table("out/weights.tsv"));
        for metric in METRICS {
            let gap = mean(&metrics, &[("metric", metric)], "value") - row[metric].parse::<f64>().unwrap();
            let allowed = if metric == "micro_f1_paper" { 0.01 } else { 0.003 };
            assert!(gap.abs() <= allowed, "{task:?}: {metric} is off by {gap}");
        }
        let gap = |row: &&Record| {
            mean(&weights, &[("network", &row["network"])], "weight") - row["weight"].parse::<f64>().unwrap()
        };
        let gaps: Vec<f64> = matching(&expected_weights, &task).iter().map(gap).map(f64::abs).collect();
        assert_eq!(gaps.len() * 5, weights.len());
        assert!(
            gaps.iter().sum::<f64>() <= if exact { 0.01 } else { 0.1 },
            "{task:?}: weights are off by {gaps:?}"
        );
    }
}

#[test]
fn yeast() {
    check(&[("benchmark", "yeast")], false);
}

#[test]
fn fly() {
    check(&[("benchmark", "fly")], false);
}

#[test]
fn human() {
    check(&[("benchmark", "human")], false);
}

#[test]
fn mouse() {
    check(&[("benchmark", "mouse")], false);
}

/// The baseline's five-fold means.
#[test]
fn mnet_as_published() {
    let Some(data) = test_data("mnet-paper on yeast CC") else { return };
    let files = [("network", "networks"), ("annotations", "cc.tsv.gz"), ("folds-file", "folds.tsv")];
    let files =
        files.map(|(flag, file)| format!("--{flag}={}", data.join("benchmarks/yeast").join(file).display()));
    let (sandbox, command) =
        (Sandbox::new(), ["evaluate", "--method", "mnet-paper", "--out", "out"].map(String::from));
    let outcome = sandbox.run_with(command.into_iter().chain(files));
    assert!(outcome.code == 0 && !outcome.stderr.contains("the weights"), "{}", outcome.stderr);
    let metrics = sandbox.table("out/metrics.tsv");
    for (metric, expected) in
        METRICS.into_iter().zip([0.5136, 0.5985, 0.4715, 0.6378, 0.9264, 0.8993, 0.6887])
    {
        let gap = mean(&metrics, &[("metric", metric)], "value") - expected;
        assert!(gap.abs() <= 0.005, "{metric} is off by {gap}");
    }
}

#[test]
fn exact_weights() {
    for species in ["yeast", "fly"] {
        check(&[("benchmark", species), ("aspect", "cc"), ("method", "mnet")], true);
    }
}
