//! Studies that were cut short, and folders that hold another study's pieces.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{MODULES, Sandbox};

fn pieces(sandbox: &Sandbox) -> Vec<PathBuf> {
    let files =
        fs::read_dir(sandbox.path("out/pieces")).into_iter().flatten().map(|file| file.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "piece")).collect()
}

/// Runs `line` into `out`, and gives the numbers of pieces reused and computed.
fn reuse(sandbox: &Sandbox, line: &str) -> [usize; 2] {
    sandbox.ok(&format!("{line} --out out"));
    let record: serde_json::Value = serde_json::from_str(&sandbox.read("out/run.json")).unwrap();
    ["reused", "computed"].map(|count| record["pieces"][count].as_u64().unwrap() as usize)
}

fn results(sandbox: &Sandbox, folder: &str) -> [String; 3] {
    ["metrics.tsv", "weights.tsv", "report.html"].map(|name| sandbox.read(&format!("{folder}/{name}")))
}

#[test]
fn a_killed_run_goes_on_where_it_stopped() {
    let sandbox = Sandbox::with_modules();
    let line = format!("evaluate {MODULES} --method mnet,promk --repeats 20");
    let mut child = Command::new(env!("CARGO_BIN_EXE_mnet"))
        .current_dir(sandbox.path(""))
        .args(format!("{line} --threads 1 --out out").split_whitespace())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while pieces(&sandbox).len() < 3 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let finished = pieces(&sandbox).len();
    assert!(finished >= 3 && !sandbox.path("out/metrics.tsv").exists());

    assert_eq!(reuse(&sandbox, &line), [finished, 200 - finished]);
    assert!(pieces(&sandbox).is_empty(), "evaluate clears up after itself");
    sandbox.ok(&format!("{line} --out whole"));
    assert!(results(&sandbox, "out") == results(&sandbox, "whole"));
}

#[test]
fn missing_damaged_and_renamed_pieces_are_redone() {
    let sandbox = Sandbox::with_modules();
    let line = format!("sweep {MODULES} --method mnet --param lambda --values 0,1");
    assert_eq!(reuse(&sandbox, &line), [0, 10]);
    let (whole, files) = (results(&sandbox, "out"), pieces(&sandbox));
    fs::remove_file(&files[0]).unwrap();
    let mut bytes = fs::read(&files[1]).unwrap();
    bytes[200] ^= 1;
    fs::write(&files[1], bytes).unwrap();
    fs::copy(&files[3], &files[2]).unwrap();
    assert_eq!(reuse(&sandbox, &format!("{line} --threads 3")), [7, 3]);
    assert!(results(&sandbox, "out") == whole);
    assert_eq!(reuse(&sandbox, &format!("{line},10")), [10, 5]);
}

#[test]
fn no_piece_of_other_inputs_or_settings_is_used() {
    let sandbox = Sandbox::with_modules();
    let line = format!("sweep {MODULES} --method mnet --param lambda --values 1 --folds-file folds.tsv");
    for flags in ["", "--seed 1", "--exact", "--labels unweighted", "--top-k 1", "--max-members 10"] {
        assert_eq!(reuse(&sandbox, &format!("{line} {flags}")), [0, 5], "{flags}");
    }
    let edit =
        |name: &str, old: &str, new: &str| sandbox.write(name, sandbox.read(name).replacen(old, new, 1));
    edit("networks/noise.tsv", "P0\tP1\t1", "P0\tP1\t2");
    assert_eq!(reuse(&sandbox, &line), [0, 5]);
    edit("labels.tsv", "P0\tM0", "P0\tM1");
    assert_eq!(reuse(&sandbox, &line), [0, 5]);
    // Three folds keep their test proteins, and so their training proteins too.
    edit("folds.tsv", "P0\t1", "P0\t2");
    assert_eq!(reuse(&sandbox, &line), [3, 2]);
}

#[test]
fn parts_share_runs_but_a_time_is_never_that_of_reused_work() {
    let sandbox = Sandbox::with_modules();
    let part = |name: &str, threads: u8| {
        reuse(&sandbox, &format!("reproduce {name} {MODULES} --method sw --threads {threads}"))
    };
    assert_eq!(part("comparison", 2), [0, 15]);
    assert_eq!(part("label-weighting", 2), [5, 5]);
    // Each method's five folds, and its time.
    assert_eq!(part("runtime", 2), [0, 12]);
    let times = sandbox.read("out/tables/runtime.tsv");
    assert_eq!(part("runtime", 2), [2, 0]);
    assert_eq!(sandbox.read("out/tables/runtime.tsv"), times);
    assert_eq!(part("runtime", 1), [0, 12]);
}
