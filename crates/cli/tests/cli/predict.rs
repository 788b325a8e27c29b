use std::fs;
use std::process::{Command, Stdio};

use crate::support::{MODULES, Sandbox, matching, table};

/// With MNet, unless the `flags` name a method.
pub fn trained(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with_modules();
    let method = if flags.contains("--method") { "" } else { "--method mnet" };
    sandbox.ok(&format!("train {MODULES} {method} {flags} --out model.mnet"));
    sandbox
}

#[test]
fn a_model_alone_gives_unlabelled_proteins_their_modules_term() {
    let sandbox = trained("");
    fs::remove_dir_all(sandbox.path("networks")).unwrap();
    fs::remove_file(sandbox.path("labels.tsv")).unwrap();
    let rows = table(&sandbox.ok("predict model.mnet --top-k 4").stdout);
    assert_eq!(rows.len(), 120 * 4);
    for protein in 108..120 {
        assert_eq!(
            matching(&rows, &[("protein", &format!("P{protein}")), ("term", &format!("M{}", protein % 6))])
                .len(),
            1
        );
    }
    assert!(matching(&rows, &[("protein", "P7"), ("term", "M1")]).is_empty(), "P7 already has M1");
    let known = table(&sandbox.ok("predict model.mnet --top-k 4 --include-known").stdout);
    assert_eq!(matching(&known, &[("protein", "P7"), ("term", "M1")]).len(), 1);
}

#[test]
fn no_method_invents_labels_for_an_unlinked_protein() {
    for method in ["mnet", "uniform", "frequency", "sw", "promk", "omg", "lig", "msknn", "mnet-plus"] {
        let sandbox = trained(&format!("--method {method}"));
        sandbox.write("list.txt", "X1\nP110\nnobody\nP110\n");
        let outcome = sandbox.ok("predict model.mnet --proteins list.txt --top-k 2 --out out.tsv");
        let listed: Vec<_> = sandbox
            .table("out.tsv")
            .iter()
            .map(|row| format!("{} {}", row["protein"], row["rank"]))
            .collect();
        assert_eq!(listed, ["P110 1", "P110 2"], "{method}");
        assert!(outcome.stderr.contains("X1") && outcome.stderr.contains("nobody"), "{}", outcome.stderr);
    }
}

#[test]
fn a_damaged_cut_off_or_foreign_model_is_refused() {
    let sandbox = trained("");
    sandbox.ok("predict model.mnet --out out.tsv");
    let earlier = sandbox.read("out.tsv");
    let mut bytes = fs::read(sandbox.path("model.mnet")).unwrap();
    sandbox.write("cut.mnet", &bytes[..bytes.len() / 2]);
    bytes[500] ^= 4;
    sandbox.write("flipped.mnet", bytes);
    sandbox.fails("predict cut.mnet --out out.tsv", 1, &["cut.mnet", "cut off"]);
    sandbox.fails("predict flipped.mnet --out out.tsv", 1, &["flipped.mnet", "checksum"]);
    sandbox.fails("predict labels.tsv --out out.tsv", 1, &["labels.tsv", "not an mnet model"]);
    assert_eq!(sandbox.read("out.tsv"), earlier);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = trained("");
    sandbox.fails("predict model.mnet --out ./model.mnet", 2, &["also an input"]);
    sandbox.fails(&format!("train {MODULES} --out labels.tsv"), 2, &["also an input"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = trained("");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_mnet"));
    let output = command
        .args(["predict", "-q"])
        .arg(sandbox.path("model.mnet"))
        .stdout(writer)
        .stderr(Stdio::piped())
        .output();
    let output = output.unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
