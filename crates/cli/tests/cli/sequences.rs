//! Sequences and references, with the real DIAMOND where there is one.

use std::fs;

use crate::support::{Sandbox, has_diamond, matching, table};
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
#[test]
fn a_species_without_labels_is_annotated_and_searched_only_once() {
    if !has_diamond("a species without labels") {
        return;
    }
    let sandbox = two_species();
    assert!(
        sandbox.ok(&format!("{TRAIN} --out new.mnet --threads 2")).stderr.contains("DIAMOND: 120 sequences")
    );
    let predictions = table(&sandbox.ok("predict new.mnet --top-k 1").stdout);
    let is_right = |gene: &usize| {
        matching(&predictions, &[("protein", &format!("g1_{gene}")), ("term", &toy_yeast::term(0, *gene))])
            .len()
            == 1
    };
    assert!((0..120).filter(is_right).count() >= 115);

    // A damaged cache is searched again, here on one thread.
    fs::read_dir(sandbox.path("cache"))
        .unwrap()
        .for_each(|file| fs::write(file.unwrap().path(), "MNETHITS").unwrap());
    sandbox.ok(&format!("{TRAIN} --out again.mnet --threads 1"));
    assert_eq!(fs::read(sandbox.path("new.mnet")).unwrap(), fs::read(sandbox.path("again.mnet")).unwrap());

    let sandbox = sandbox.with_programs_in("nowhere");
    sandbox.write("new.fa", toy_yeast::relative(1).replace(">g1_", ">other_"));
    sandbox.write(
        "own.tsv",
        (0..120).map(|gene| format!("other_{gene}\t{}\n", toy_yeast::term(0, gene))).collect::<String>(),
    );
    sandbox.ok(&format!("{TRAIN} --annotations own.tsv --out labelled.mnet"));
    sandbox.ok(&format!("{} --annotations own.tsv --folds 2 --out cv", TRAIN.replace("train", "evaluate")));
    let groups = sandbox.table("cv/tables/identity.tsv");
    assert_eq!(groups.iter().map(|row| row["proteins"].parse::<f64>().unwrap()).sum::<f64>(), 120.0);
    assert!(sandbox.read("cv/report.html").contains("best identity"));
}

#[test]
fn a_test_proteins_labels_change_none_of_its_scores_even_with_the_species_as_its_own_reference() {
    if !has_diamond("the leak through references") {
        return;
    }
    let sandbox = two_species();
    sandbox.write(
        "folds.tsv",
        (0..120).map(|gene| format!("g1_{gene}\t{}\n", 1 + gene / 60)).collect::<String>(),
    );
    // The species itself, under other names, with a residue more, and in part among others.
    let proteins = toy_yeast::relative(1);
    let part = proteins.lines().take(20).collect::<Vec<_>>().join("\n") + "\n" + &toy_yeast::relative(2);
    let copies = [
        ("same", "g1_", proteins.clone()),
        ("near", "x", proteins.replace(">g1_", ">x").replace("\nM", "\nMA")),
        ("part", "g1_", part),
    ];
    let scores = |changed: usize| {
        let labels = |prefix: &str| -> String {
            let term = |gene| toy_yeast::term(0, if gene == 7 && prefix != "g2_" { changed } else { gene });
            (0..120).map(|gene| format!("{prefix}{gene}\t{}\n", term(gene))).collect()
        };
        for (name, prefix, fasta) in &copies {
            sandbox.write(&format!("{name}.fa"), fasta);
            sandbox.write(&format!("{name}.tsv"), labels(prefix) + &labels("g2_"));
            sandbox.write(
                &format!("{name}.toml"),
                format!("[inputs]\nsequences = '{name}.fa'\nannotations = '{name}.tsv'"),
            );
        }
        let line = "evaluate same.toml --reference same.toml near.toml part.toml yeast --method mnet-plus --aspect bp";
        let outcome = sandbox.ok(&format!("{line} --folds-file folds.tsv --save-scores --out cv"));
        assert_eq!(outcome.stderr.matches("it is the species itself").count(), 2, "{}", outcome.stderr);
        let scores = sandbox.table("cv/scores.tsv.gz");
        ["g1_7", "g1_67"].map(|protein| {
            matching(&scores, &[("protein", protein)]).into_iter().cloned().collect::<Vec<_>>()
        })
    };
    let ([own, other], [own_changed, other_changed]) = (scores(7), scores(8));
    assert!(own.len() == 7 && own == own_changed);
    assert_ne!(other, other_changed, "in the other fold the label is trained on");
}

#[test]
fn a_model_annotates_new_sequences_each_on_its_own() {
    if !has_diamond("new sequences") {
        return;
    }
    let sandbox = two_species();
    sandbox.ok(&format!("{TRAIN} --out new.mnet"));
    let records: Vec<String> = toy_yeast::relative(2).split_inclusive('\n').map(String::from).collect();
    sandbox.write("more.fa", records[..24].concat());
    sandbox.write("one.fa", records[6..8].concat().replace("g2_3", "g1_0"));
    let best =
        |file: &str| table(&sandbox.ok(&format!("predict new.mnet --sequences {file} --top-k 1")).stdout);
    let (all, one) = (best("more.fa"), best("one.fa"));
    let found: Vec<_> = all.iter().map(|row| (row["protein"].clone(), row["term"].clone())).collect();
    assert_eq!(
        found,
        (0..12).map(|gene| (format!("g2_{gene}"), toy_yeast::term(0, gene))).collect::<Vec<_>>()
    );
    // It has the name of another of the model's proteins, and still gets its own answer.
    assert_eq!((one.len(), &*one[0]["protein"], &one[0]["score"]), (1, "g1_0", &all[3]["score"]));
    assert!(sandbox.ok("explain new.mnet --sequences more.fa g2_0 GO:0000010").stdout.contains("yeast"));
    sandbox.fails("predict new.mnet --sequences more.fa --force --out more.fa", 2, &["also an input"]);
}
