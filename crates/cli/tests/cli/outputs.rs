//! What a command may write over, and what it must leave alone.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use crate::predict::trained;
use crate::support::{MODULES, Sandbox};

const MINE: &str = "my own notes\n";
const RECORDS: &str = "--input papers.tsv --dimensions 2 --samples 100";

/// A model, a plan with its pieces, and the inputs of `score` and `discover`.
fn workshop() -> Sandbox {
    let sandbox = trained("");
    sandbox.ok(&format!("jobs plan {MODULES} --method mnet --folds 2 --out study.plan"));
    (1..=2).for_each(|job| drop(sandbox.ok(&format!("jobs run study.plan {job} --out done/{job}.piece"))));
    sandbox.write("go.obo", "data-version: releases/2031-02-03\n\n[Term]\nid: GO:1\n");
    sandbox.write("truth.tsv", "A\tGO:1\n");
    sandbox.write("guesses.tsv", "A\tGO:1\t0.5\n");
    sandbox.write(
        "papers.tsv",
        "document\tyear\tconcepts\n1\t1980\ta|b\n2\t1982\tb|c\n3\t1986\ta|c\n4\t1986\tc|d\n",
    );
    sandbox
}

/// Checks a `line` that writes `file`: it may repeat itself, but replaces the user's file only by force.
#[track_caller]
fn check_guard(sandbox: &Sandbox, line: &str, file: &str) {
    sandbox.write(file, MINE);
    let refused = sandbox.run_with(line.split_whitespace());
    assert!(refused.code == 2 && refused.stderr.contains("--force"), "{line}: {refused:?}");
    assert_eq!(refused.stderr.lines().count(), 1, "{line} started its work: {}", refused.stderr);
    assert_eq!(sandbox.read(file), MINE);
    sandbox.ok(&format!("{line} --force"));
    assert_ne!(fs::read(sandbox.path(file)).unwrap(), MINE.as_bytes());
    sandbox.ok(line);
}

#[test]
fn a_file_is_replaced_only_by_the_command_that_wrote_it_or_by_force() {
    let sandbox = workshop();
    for line in [
        &format!("train {MODULES} --out"),
        "predict model.mnet --out",
        "predict model.mnet --format cafa --out",
        "explain model.mnet P1 M1 --out",
        "explain model.mnet X1 M1 --out",
        "explain model.mnet P1 M1 --format tsv --out",
        "embed model.mnet --dimensions 2 --out",
        &format!("jobs plan {MODULES} --out"),
        "jobs run study.plan 1 --out",
        &format!("discover embed {RECORDS} --out"),
        &format!("discover open a {RECORDS} --cutoff 1985 --save-ranker"),
    ] {
        check_guard(&sandbox, &format!("{line} target"), "target");
    }
    sandbox.ok("predict model.mnet --format cafa --out submission");
    sandbox.fails("explain model.mnet P1 M1 --out submission", 2, &["--force"]);
    // Other tools write this format too.
    sandbox.fails("predict model.mnet --format cafa --out guesses.tsv", 2, &["--force"]);
    sandbox.write("empty", "");
    sandbox.ok("predict model.mnet --out empty");
}

#[test]
fn a_folder_keeps_the_users_files_and_other_commands_results() {
    let sandbox = workshop();
    let lines = [
        (&*format!("evaluate {MODULES} --out"), "tables/scores.tex"),
        (&format!("sweep {MODULES} --param lambda --values 1 --out"), "report.html"),
        (&format!("reproduce label-weighting {MODULES} --out"), "weights.tsv"),
        ("jobs merge study.plan done --out", "metrics.tsv"),
        ("query model.mnet P0 P6 --out", "subnetwork.svg"),
        ("score --predictions guesses.tsv --truth truth.tsv --ontology go.obo --out", "run.json"),
        (&format!("inspect {MODULES} --export"), "labels.tsv"),
        (&format!("discover open a {RECORDS} --cutoff 1985 --out"), "answers.tsv"),
        (&format!("discover benchmark {RECORDS} --cutoff 1985 --method popularity --out"), "metrics.tsv"),
    ];
    for (at, (line, file)) in lines.iter().enumerate() {
        sandbox.write(&format!("{at}/figures/mine.svg"), MINE);
        check_guard(&sandbox, &format!("{line} {at}"), &format!("{at}/{file}"));
        assert_eq!(sandbox.read(&format!("{at}/figures/mine.svg")), MINE);
    }
    assert!(sandbox.read("5/run.json").contains("releases/2031-02-03"));

    let (page, query) = (sandbox.read("0/report.html"), "query model.mnet P0 P6 --out 0");
    sandbox.fails(query, 2, &["results of mnet evaluate"]);
    sandbox.ok(&format!("{query} --force"));
    assert_eq!(
        sandbox.read("0/report.html"),
        page,
        "force overwrites, but deletes nothing of another command's"
    );
}

#[test]
fn an_edited_result_is_the_users_and_one_without_hashes_is_still_the_commands() {
    let sandbox = Sandbox::with_modules();
    let line = format!("evaluate {MODULES} --out out");
    sandbox.ok(&format!("{line} --method omg"));
    sandbox.write("out/parameters.tsv", MINE);
    sandbox.fails(&format!("{line} --method omg"), 2, &["parameters.tsv"]);
    sandbox.ok(&line);
    assert!(sandbox.read("out/parameters.tsv") == MINE && !sandbox.path("out/tables/chosen.tsv").exists());

    // As version 0.1.0 wrote it.
    sandbox
        .write("old/run.json", r#"{"version": "0.1.0", "command": "evaluate", "outputs": ["metrics.tsv"]}"#);
    sandbox.write("old/metrics.tsv", "method\n");
    sandbox.ok(&format!("evaluate {MODULES} --out old"));
}

#[test]
fn not_even_force_overwrites_an_input_or_a_config() {
    let sandbox = workshop();
    let config = "[inputs]\nnetworks = ['../networks']\nannotations = '../labels.tsv'\nmin-members = 2\n";
    sandbox.write("a/mnet.toml", config);
    sandbox.write("b/weights.tsv", sandbox.read("networks/good.tsv"));
    for line in [
        "train a/mnet.toml --out a/../a/mnet.toml",
        "train a/mnet.toml --out networks/good.tsv",
        "jobs plan a/mnet.toml --out a/mnet.toml",
        "inspect a/mnet.toml --export a",
        "evaluate a/mnet.toml --network b --out b",
        "predict model.mnet --out model.mnet",
        "jobs run study.plan 1 --out study.plan",
        "discover embed --input papers.tsv --out papers.tsv",
    ] {
        sandbox.fails(&format!("{line} --force"), 2, &["also an input"]);
    }
    assert_eq!(sandbox.read("a/mnet.toml"), config);
}

#[test]
fn a_folder_in_use_is_refused_and_a_killed_runs_drafts_are_cleared() {
    let sandbox = Sandbox::with_modules();
    let (stale, live) =
        (["out/.mnet-draft-a1", "out/tables/.mnet-draft-b2", ".mnet-draft-m.mnet-c3"], "out/.mnet-draft-d4");
    stale.iter().chain([&live]).for_each(|draft| sandbox.write(draft, "half"));
    let locks = [live, "out/.mnet-lock"].map(|name| File::create(sandbox.path(name)).unwrap());
    locks.iter().for_each(|file| file.lock().unwrap());
    let line = format!("evaluate {MODULES} --out out");
    sandbox.fails(&format!("{line} --force"), 1, &["another mnet is writing to out"]);
    locks[1].unlock().unwrap();
    sandbox.ok(&line);
    sandbox.ok(&format!("train {MODULES} --out m.mnet"));
    assert!(stale.iter().chain(&["out/.mnet-lock"]).all(|name| !sandbox.path(name).exists()));
    assert!(sandbox.path(live).exists());
}

#[test]
fn a_dash_is_standard_output_and_input() {
    let sandbox = trained("");
    let expected = sandbox.ok("predict model.mnet").stdout;
    let mnet = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mnet"));
        command
            .current_dir(sandbox.path(""))
            .args(line.split_whitespace())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        command
    };
    let mut train = mnet(&format!("train {MODULES} --method mnet --out -")).spawn().unwrap();
    let piped = mnet("predict - --out -").stdin(train.stdout.take().unwrap()).output().unwrap();
    assert!(train.wait().unwrap().success());
    assert_eq!(String::from_utf8(piped.stdout).unwrap(), expected);
    sandbox.fails(&format!("evaluate {MODULES} --out -"), 2, &["not a folder"]);
    assert!(!sandbox.path("-").exists());
}

#[test]
fn a_setting_that_no_chosen_method_uses_is_an_error() {
    let sandbox = Sandbox::with_modules();
    for (flags, named) in [
        ("--method mnet-plus --lambda 1", "--lambda"),
        ("--method sw,omg --labels weighted", "--labels"),
        ("--method uniform --exact", "--exact"),
    ] {
        sandbox.fails(&format!("evaluate {MODULES} {flags} --out out"), 2, &[named, "is not used by"]);
    }
    sandbox.fails(&format!("sweep {MODULES} --param lambda --lambda 2 --out out"), 2, &["is swept"]);
    sandbox.ok(&format!("evaluate {MODULES} --method sw,mnet --lambda 2 --exact --out out"));
    // A config that spells out a default asks for nothing.
    for (lambda, code) in [(1, 0), (2, 2)] {
        sandbox.write("mnet.toml", format!("[model]\nlambda = {lambda}\n"));
        let line = format!("train mnet.toml {MODULES} --method sw --out sw.mnet");
        assert_eq!(sandbox.run_with(line.split_whitespace()).code, code);
    }
}
