//! Sequences and references, with the real DIAMOND where there is one.

use std::fs;

use crate::support::Sandbox;
use crate::toy_yeast;

const TRAIN: &str = "train --method mnet-plus --sequences new.fa --reference yeast --aspect bp";

/// The toy yeast as a reference, and the proteins of a relative.
fn two_species() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("yeast/proteins.fa", toy_yeast::sequences());
    sandbox.write("yeast/labels.gaf", toy_yeast::annotations());
    sandbox.write("yeast/go.obo", toy_yeast::ontology());
    sandbox.write(
        "yeast/mnet.toml",
        "[inputs]\nsequences = 'proteins.fa'\nannotations = 'labels.gaf'\nontology = 'go.obo'",
    );
    sandbox.write("new.fa", toy_yeast::relative(1));
    sandbox
}

fn files_in(sandbox: &Sandbox, folder: &str) -> usize {
    fs::read_dir(sandbox.path(folder)).map_or(0, Iterator::count)
}

#[test]
fn a_missing_diamond_and_missing_inputs_are_explained() {
    let sandbox = two_species().with_programs_in("nowhere");
    sandbox.fails(&format!("{TRAIN} --out new.mnet"), 1, &["apt install diamond-aligner", "--hits"]);
    assert!(!sandbox.path("new.mnet").exists());
    sandbox.fails("train --reference yeast --out new.mnet", 2, &["--sequences"]);
    sandbox.fails("train --sequences new.fa --out new.mnet", 2, &["--annotations", "--reference"]);
    sandbox.fails(
        "evaluate --method mnet-plus --sequences new.fa --reference yeast --out cv",
        2,
        &["--annotations"],
    );
    sandbox.fails(
        "train yeast/mnet.toml --method mnet --out new.mnet",
        2,
        &["needs a network", "--method mnet-plus"],
    );
    for input in ["new.fa", "yeast/labels.gaf", "yeast/mnet.toml"] {
        sandbox.fails(&format!("{TRAIN} --force --out {input}"), 2, &["also an input"]);
    }
    assert!(
        sandbox
            .ok("inspect --sequences new.fa --reference yeast")
            .stdout
            .contains("reference yeast: 108 labelled")
    );
    sandbox.write("screen.tsv", toy_yeast::screen());
    let plain = sandbox.ok("train yeast/mnet.toml --network screen.tsv --method mnet --out plain.mnet");
    assert!(plain.stderr.contains("the sequences are left out"));
}

#[cfg(unix)]
fn with_mock_diamond(script: &str) -> Sandbox {
    let sandbox = two_species().with_programs_in("bin");
    // Written by another process: a test that forks meanwhile would hold the file open, and it could not run.
    sandbox.write("script", format!("#!/bin/sh\n{script}\n"));
    fs::create_dir(sandbox.path("bin")).unwrap();
    assert!(
        std::process::Command::new("install")
            .args([sandbox.path("script"), sandbox.path("bin/diamond")])
            .status()
            .unwrap()
            .success()
    );
    sandbox
}

#[cfg(unix)]
#[test]
fn a_diamond_that_fails_or_is_killed_loses_nothing() {
    let half = "while [ $1 != --out ]; do shift; done; printf '0\\t1\\t50' > $2";
    for (end, problem) in
        [("echo 'Error: disk full' >&2; exit 1", "disk full"), ("kill -9 $$", "signal: 9"), ("", "is no hit")]
    {
        let sandbox = with_mock_diamond(&format!("{half}; {end}"));
        sandbox.write("new.mnet", "MNETMODL earlier");
        sandbox.fails(&format!("{TRAIN} --out new.mnet"), 1, &["DIAMOND", problem]);
        assert_eq!(sandbox.read("new.mnet"), "MNETMODL earlier");
        assert_eq!((files_in(&sandbox, "cache"), files_in(&sandbox, "bin")), (0, 1));
    }
}
