//! Studies split into jobs, and merged again.

use std::fs;

use crate::support::{MODULES, Sandbox, table};

/// Plans `name` with these `flags`, runs its jobs into the folder `name`, and gives their number.
fn run_jobs(sandbox: &Sandbox, name: &str, flags: &str) -> usize {
    let jobs = table(&sandbox.ok(&format!("jobs plan {MODULES} {flags} --out {name}.plan")).stdout);
    for job in jobs.iter().map(|row| &row["job"]) {
        sandbox.ok(&format!("jobs run {name}.plan {job} --threads 1 --out {name}/{job}.piece"));
    }
    jobs.len()
}

fn record(sandbox: &Sandbox, folder: &str) -> serde_json::Value {
    serde_json::from_str(&sandbox.read(&format!("{folder}/run.json"))).unwrap()
}

#[test]
fn merged_results_are_those_of_one_process_and_need_no_input_file() {
    let cases = [
        ("evaluate", "--method mnet,omg,lig --folds 2 --repeats 2 --top-k 2 --columns good=1,2,3", 12),
        ("sweep", "--param lambda --values 10,0 --folds-file folds.tsv", 20),
    ];
    for (command, flags, jobs) in cases {
        let sandbox = Sandbox::with_modules();
        sandbox.write("networks/noise.tsv", sandbox.read("networks/noise.tsv") + "P1\tP1\t1\n");
        let printed = sandbox.ok(&format!("{command} {MODULES} {flags} --out whole")).stdout;
        assert_eq!(run_jobs(&sandbox, "study", flags), jobs);
        fs::remove_dir_all(sandbox.path("networks")).unwrap();
        fs::remove_file(sandbox.path("folds.tsv")).unwrap();
        assert_eq!(sandbox.ok("jobs merge study.plan study --out merged").stdout, printed);

        let (whole, merged) = (record(&sandbox, "whole"), record(&sandbox, "merged"));
        assert_eq!(merged["planned_from"], whole["inputs"]);
        assert_eq!((&merged["settings"], &merged["outputs"]), (&whole["settings"], &whole["outputs"]));
        for name in whole["outputs"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
            assert!(
                sandbox.read(&format!("whole/{name}")) == sandbox.read(&format!("merged/{name}")),
                "{name}"
            );
        }
    }
}

#[test]
fn a_missing_damaged_or_foreign_piece_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::with_modules();
    run_jobs(&sandbox, "study", "--param lambda --values 0,1 --folds 2");
    run_jobs(&sandbox, "other", "--folds 2 --labels unweighted");
    let (merge, last) = ("jobs merge study.plan study --out out", sandbox.path("study/4.piece"));
    let missing = "the piece of job 4 (all, mnet lambda=1, repeat 1, fold 2) is missing";
    let whole = fs::read(&last).unwrap();

    fs::remove_file(&last).unwrap();
    sandbox.fails(merge, 1, &[missing]);
    sandbox.fails(&format!("{merge} study/4.piece"), 1, &["cannot read study/4.piece", missing]);
    sandbox.write("study/4.piece", &whole[..whole.len() - 1]);
    sandbox.fails(merge, 1, &["4.piece is damaged", missing]);
    sandbox.write("study/4.piece", "text");
    sandbox.fails(merge, 1, &["4.piece is not a piece", missing]);
    fs::copy(sandbox.path("study/3.piece"), &last).unwrap();
    sandbox.fails(merge, 1, &[missing]);
    fs::copy(sandbox.path("other/2.piece"), &last).unwrap();
    sandbox.fails(merge, 1, &["4.piece is foreign", missing]);

    sandbox.write("study/4.piece", &whole);
    sandbox.fails(&format!("{merge} other/1.piece"), 1, &["other/1.piece is foreign"]);
    assert!(!sandbox.path("out/metrics.tsv").exists());
    sandbox.ok(merge);

    sandbox.write("labels.tsv", sandbox.read("labels.tsv").replacen("P0\tM0", "P0\tM1", 1));
    sandbox.ok(&format!("jobs plan {MODULES} --param lambda --values 0,1 --folds 2 --out study.plan"));
    sandbox.fails(merge, 1, &["1.piece is foreign", "4.piece is foreign", missing]);
}

#[test]
fn slips_in_planning_and_running_are_refused() {
    let sandbox = Sandbox::with_modules();
    sandbox.fails(&format!("jobs plan {MODULES} --values 1 --out a.plan"), 2, &["--param"]);
    sandbox.fails(&format!("jobs plan {MODULES} --out labels.tsv"), 2, &["also an input"]);
    sandbox.ok(&format!("jobs plan {MODULES} --method mnet --out a.plan"));
    for job in [0, 6] {
        sandbox.fails(&format!("jobs run a.plan {job} --out piece"), 2, &["jobs 1 to 5"]);
    }
    sandbox.fails("jobs run a.plan 1 --out a.plan", 2, &["also an input"]);
    sandbox.fails("jobs run labels.tsv 1 --out piece", 1, &["is not a plan"]);
}
