use std::fs;

use crate::support::{MODULES, Record, Sandbox, matching, mean, table, test_data};

const FOLDS: &str = "--folds-file folds.tsv";

fn values(rows: &[Record], cells: &[(&str, &str)]) -> Vec<f64> {
    matching(rows, cells).iter().map(|row| row["value"].parse().unwrap()).collect()
}

/// Each fold's MacroF1 from `evaluate`.
fn evaluated(sandbox: &Sandbox, flags: &str) -> Vec<f64> {
    let method = if flags.contains("--method") { "" } else { "--method mnet" };
    sandbox.ok(&format!("evaluate {flags} {method} {FOLDS} --out single"));
    values(&sandbox.table("single/metrics.tsv"), &[("metric", "macro_f1")])
}

fn mean_and_sd(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / 5.0;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 4.0).sqrt())
}

#[test]
fn every_part_agrees_with_single_evaluations() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("reproduce all {MODULES} {FOLDS} --out out"));
    let cell = |table: &str, cells: &[(&str, &str)], column: &str| {
        mean(&sandbox.table(&format!("out/tables/{table}.tsv")), cells, column)
    };
    let assert_cell = |table: &str, cells: &[(&str, &str)], column: &str, expected: f64| {
        let found = cell(table, cells, column);
        assert!((found - expected).abs() < 1e-5, "{table} {cells:?} {column}: {found}, not {expected}");
    };
    let with = |flags: &str| evaluated(&sandbox, &format!("{MODULES} {flags}"));
    let mnet = with("");

    for (method, labels) in
        ["mnet", "mnet-paper"].into_iter().flat_map(|it| [(it, "weighted"), (it, "unweighted")])
    {
        let (mean, sd) = mean_and_sd(&with(&format!("--method {method} --labels {labels}")));
        assert_cell("label-weighting", &[("method", method), ("labels", labels)], "macro_f1", mean);
        assert!(sandbox.read("out/tables/label-weighting.md").contains(&format!("| {mean:.4} ± {sd:.4} |")));
        assert!(
            sandbox.read("out/tables/label-weighting.tex").contains(&format!("& ${mean:.4} \\pm {sd:.4}$ &"))
        );
    }

    assert_cell("published", &[("aspect", "cc"), ("labels", "unweighted")], "macro_f1", 0.1437);
    assert!(sandbox.read("out/report.html").contains("From other data"));

    let rivals =
        ["mnet-paper", "sw", "promk", "omg", "lig", "msknn"].map(|name| (name, format!("--method {name}")));
    for (name, flags) in [("mnet lambda=0", "--lambda 0".into())].into_iter().chain(rivals) {
        let folds = with(&flags);
        assert_cell("comparison", &[("method", name)], "macro_f1", mean_and_sd(&folds).0);
        let (lead, sd) = mean_and_sd(&mnet.iter().zip(folds).map(|(a, b)| a - b).collect::<Vec<_>>());
        // Student's t at 4 degrees of freedom, with five folds that each test a quarter of what they train on.
        let high = lead + 2.776445 * sd * (1.0 / 5.0 + 1.0 / 4.0f64).sqrt();
        assert_cell("comparison-differences", &[("method", name)], "macro_f1_high", high);
    }

    for (network, other) in [("good", "noise"), ("noise", "good")] {
        let inputs = MODULES.replace("networks", &format!("networks/{network}.tsv"));
        let alone = mean_and_sd(&evaluated(&sandbox, &inputs)).0;
        assert_cell("relevance", &[("network", network)], "macro_f1_alone", alone);
        assert_cell("relevance", &[("network", other)], "macro_f1_lost", mean_and_sd(&mnet).0 - alone);
    }
    assert_cell("relevance-agreement", &[("method", "mnet")], "spearman", 1.0);
    with("--method sw");
    let weight = mean(&sandbox.table("single/weights.tsv"), &[("network", "good")], "weight");
    assert_cell("relevance", &[("network", "good")], "sw_weight", weight);

    let at_five = mean_and_sd(&with("--method msknn --set neighbours=5")).0;
    assert_cell("sensitivity", &[("parameter", "neighbours"), ("value", "5")], "macro_f1", at_five);
    assert_eq!(sandbox.table("out/tables/sensitivity.tsv").len(), 2 * 9 + 8 + 7 + 5 + 6);

    let runtime = sandbox.table("out/tables/runtime.tsv");
    let timed: Vec<(&str, &str)> = runtime.iter().map(|row| (&*row["method"], &*row["tunes"])).collect();
    assert_eq!(
        timed,
        [
            ("mnet", ""),
            ("mnet-paper", ""),
            ("sw", ""),
            ("promk", "lambda2"),
            ("omg", "r"),
            ("lig", ""),
            ("msknn", "")
        ]
    );
}

#[test]
fn the_terms_that_a_network_helps_are_those_that_fall_without_it() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("reproduce relevance {MODULES} {FOLDS} --method mnet --out out"));
    let precision = |inputs: &str| {
        sandbox.ok(&format!("evaluate {inputs} {FOLDS} --method mnet --out single"));
        sandbox.table("single/terms.tsv")
    };
    let (with, without) = (precision(MODULES), precision(&MODULES.replace("networks", "networks/noise.tsv")));
    let listed = sandbox.table("out/tables/relevance-terms.tsv");
    let helped = matching(&listed, &[("network", "good")]);
    assert!(helped.len() == 10, "{helped:?}");
    let gain = |row: &Record| row["gain"].parse::<f64>().unwrap();
    let falls = with.iter().map(|row| {
        mean(&with, &[("term", &row["term"])], "ap") - mean(&without, &[("term", &row["term"])], "ap")
    });
    assert_eq!(
        falls.filter(|&fall| fall > gain(helped[9]) + 1e-3).count(),
        helped.iter().filter(|row| gain(row) > gain(helped[9]) + 1e-3).count()
    );
    for row in helped {
        let [with, without] = [&with, &without].map(|terms| mean(terms, &[("term", &row["term"])], "ap"));
        assert!((gain(row) - (with - without)).abs() < 1e-3, "{row:?}");
    }
}

#[test]
fn a_lone_network_cannot_be_left_out() {
    let sandbox = Sandbox::with_modules();
    let inputs = MODULES.replace("networks", "networks/good.tsv");
    sandbox.ok(&format!("reproduce relevance,runtime {inputs} --method sw --out out"));
    let [row] = &sandbox.table("out/tables/relevance.tsv")[..] else { panic!("one network, one row") };
    assert_eq!([&row["mnet_weight"], &row["macro_f1_lost"]], ["1", "NaN"]);
    assert!(
        sandbox.path("out/tables/runtime.tsv").exists()
            && !sandbox.path("out/tables/comparison.tsv").exists()
    );
}

#[test]
fn a_network_with_clusters_that_hang_by_a_thread_is_solved_alone() {
    let sandbox = Sandbox::with_modules();
    // Tight unlabelled pairs that hang by a thread take scores too large for single precision to settle.
    let pair = |p: usize| format!("P{p}\tA{p}\t1\nA{p}\tB{p}\t1e{}\nP{p}\tP{}\t1\n", 4 + p % 6, p + 1);
    sandbox.write("networks/pairs.tsv", (0..108).map(pair).collect::<String>());
    let outcome = sandbox.ok(&format!("reproduce relevance {MODULES} {FOLDS} --method mnet --out out"));
    assert!(!outcome.stderr.contains("No result"), "{}", outcome.stderr);
    let relevance = sandbox.table("out/tables/relevance.tsv");
    let alone = |network| mean(&relevance, &[("network", network)], "macro_f1_alone");
    assert!(alone("good") > alone("pairs") && alone("pairs") > 0.0);
}

#[test]
fn label_weighting_on_yeast_matches_the_baseline() {
    let Some(data) = test_data("the label-weighting table on yeast") else { return };
    let (sandbox, yeast) = (Sandbox::new(), data.join("benchmarks/yeast"));
    let expected = table(&fs::read_to_string(data.join("benchmarks/expected.tsv")).unwrap());
    for aspect in ["bp", "cc", "mf"] {
        let files = [
            ("network", "networks"),
            ("annotations", &format!("{aspect}.tsv.gz")),
            ("folds-file", "folds.tsv"),
        ];
        let files = files.map(|(flag, file)| format!("--{flag}={}", yeast.join(file).display()));
        let command = ["reproduce", "label-weighting", "--method", "mnet", "--out", "out"].map(String::from);
        let outcome = sandbox.run_with(command.into_iter().chain(files));
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
        let found = sandbox.table("out/tables/label-weighting.tsv");
        for (labels, setting) in [("weighted", "default"), ("unweighted", "labels=unweighted")] {
            let task = [("benchmark", "yeast"), ("aspect", aspect), ("method", "mnet"), ("setting", setting)];
            for metric in ["micro_f1", "micro_f1_paper", "macro_f1", "fmax", "fauc", "pauc"] {
                let gap = mean(&found, &[("labels", labels)], metric) - mean(&expected, &task, metric);
                let allowed = if metric == "micro_f1_paper" { 0.01 } else { 0.003 };
                assert!(gap.abs() <= allowed, "{task:?}: {metric} is off by {gap}");
            }
        }
    }
}
