use std::fs;

use crate::support::{MODULES, Sandbox, matching, mean};

const ALL_METHODS: &str = "--method mnet,mnet-paper,uniform,frequency,sw,promk,omg,lig,msknn,mnet-plus";

#[test]
fn near_copies_are_named_once() {
    let sandbox = Sandbox::with_modules();
    let commands = ["evaluate --method mnet,mnet-paper --out out", "train --method mnet --out a.mnet"];
    let notes =
        || commands.map(|it| sandbox.ok(&format!("{it} {MODULES}")).stderr.matches("near-copies").count());
    assert_eq!(notes(), [0, 0]);
    sandbox.write("networks/twin.tsv", sandbox.read("networks/good.tsv").splitn(9, '\n').last().unwrap());
    assert_eq!(notes(), [1, 1]);
    assert!(sandbox.read("out/report.html").contains("the networks good and twin are near-copies"));
}

#[test]
fn the_network_that_follows_the_labels_gets_the_weight() {
    let sandbox = Sandbox::with_modules();
    let outcome =
        sandbox.ok(&format!("evaluate {MODULES} --method mnet,frequency --folds 4 --repeats 2 --out out"));
    assert!(outcome.stdout.contains("mean ± sd over 8 folds"), "{}", outcome.stdout);
    let metrics = sandbox.table("out/metrics.tsv");
    assert_eq!(metrics.len(), 2 * 8 * 7);
    let fmax = |method| mean(&metrics, &[("method", method), ("metric", "fmax")], "value");
    assert!(fmax("mnet") > 2.0 * fmax("frequency"));
    assert!(mean(&sandbox.table("out/weights.tsv"), &[("network", "good")], "weight") > 0.7);

    let record: serde_json::Value = serde_json::from_str(&sandbox.read("out/run.json")).unwrap();
    assert_eq!(record["settings"]["folds"]["count"], 4);
    assert_eq!(record["inputs"].as_array().unwrap().len(), 3);
}

#[test]
fn tables_follow_the_seed_and_not_the_thread_count() {
    let sandbox = Sandbox::with_modules();
    let tables = |flags: &str| {
        sandbox.ok(&format!("evaluate {MODULES} {ALL_METHODS} --out out {flags}"));
        (sandbox.read("out/metrics.tsv"), sandbox.read("out/weights.tsv"))
    };
    let one = tables("--threads 1 --save-scores");
    let scores = fs::read(sandbox.path("out/scores.tsv.gz")).unwrap();
    assert_eq!(one, tables("--threads 5 --save-scores"));
    assert!(scores == fs::read(sandbox.path("out/scores.tsv.gz")).unwrap());
    assert_eq!(one, tables("--threads 3"));
    assert!(!sandbox.path("out/scores.tsv.gz").exists(), "an earlier run's scores would pass for this one's");
    assert_ne!(one, tables("--seed 1"));
}

#[test]
fn the_test_proteins_labels_change_none_of_their_scores() {
    let sandbox = Sandbox::with_modules();
    let first_fold = || {
        sandbox
            .ok(&format!("evaluate {MODULES} {ALL_METHODS} --folds-file folds.tsv --save-scores --out out")
                .replace("members 2", "members 1"));
        let scores = sandbox.table("out/scores.tsv.gz");
        let kept = matching(&scores, &[("fold", "1")]).into_iter().filter(|row| row["protein"] != "P0");
        (kept.cloned().collect::<Vec<_>>(), sandbox.read("out/metrics.tsv"))
    };
    let before = first_fold();
    // Fold 1 holds the multiples of 5. P0 loses all its labels, and the others pass theirs on.
    let relabel = |line: &str| {
        let (protein, term) = line[1..].split_once('\t').unwrap();
        match protein.parse::<usize>().unwrap() {
            protein if protein % 5 == 0 => format!("P{}\t{term}\n", protein % 105 + 5),
            _ => format!("{line}\n"),
        }
    };
    sandbox.write("labels.tsv", sandbox.read("labels.tsv").lines().map(relabel).collect::<String>());
    let after = first_fold();
    assert!(!before.0.is_empty() && before.0 == after.0);
    assert_ne!(before.1, after.1);
}

#[test]
fn flags_override_a_config_whose_paths_are_its_own() {
    let sandbox = Sandbox::with_modules();
    let inputs = "[inputs]\nnetworks = ['../networks']\nannotations = '../labels.tsv'\nmin-members = 2\n";
    sandbox.write(
        "configs/a.toml",
        format!("{inputs}[model]\nlambda = 0\nlabels = 'unweighted'\n[folds]\nfile = '../folds.tsv'\n"),
    );
    sandbox.ok("evaluate configs/a.toml --lambda 10 --out a");
    sandbox.ok(&format!("evaluate {MODULES} --lambda 10 --labels unweighted --folds-file folds.tsv --out b"));
    assert_eq!(sandbox.read("a/weights.tsv"), sandbox.read("b/weights.tsv"));
    assert_eq!(sandbox.read("a/metrics.tsv"), sandbox.read("b/metrics.tsv"));

    sandbox.write("configs/typo.toml", format!("{inputs}[model]\nlamda = 1\n"));
    sandbox.fails("evaluate configs/typo.toml --out c", 1, &["typo.toml", "line 6", "lamda"]);
}

#[test]
fn a_failed_run_leaves_earlier_results_whole() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("evaluate {MODULES} --out out"));
    let earlier = sandbox.read("out/metrics.tsv");
    sandbox.fails(
        &format!("evaluate {MODULES} --folds 500 --save-scores --out out"),
        1,
        &["108 labelled", "500 folds"],
    );
    sandbox.write("networks/noise.tsv", "P1\tP2\t1\nP2\tP3\t1\nP3\tP4\tNaN\n");
    sandbox.fails(&format!("evaluate {MODULES} --out out"), 1, &["noise.tsv", "3", "NaN"]);
    assert_eq!(sandbox.read("out/metrics.tsv"), earlier);
    assert!(
        fs::read_dir(sandbox.path("out")).unwrap().all(|file| !file
            .unwrap()
            .file_name()
            .to_string_lossy()
            .contains("draft"))
    );
}

#[test]
fn wrong_usage_exits_with_2_and_names_the_value() {
    let sandbox = Sandbox::with_modules();
    for (flags, word) in [
        ("--lambda -1", "-1"),
        ("--lambda nan", "NaN"),
        ("--method best", "best"),
        ("--set r=2", "`r`"),
        ("--folds 1", "not 1"),
        ("--top-k 0", "top-k"),
        ("--folds-file folds.tsv --repeats 2", "repeats"),
    ] {
        sandbox.fails(&format!("evaluate {MODULES} --out out {flags}"), 2, &[word]);
    }
    sandbox.fails("evaluate --out out", 2, &["--network"]);
}
