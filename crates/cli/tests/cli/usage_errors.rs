//! The usage errors of a first command line, and what mnet makes of them.

use crate::predict::trained;
use crate::support::{MODULES, Sandbox, table};

#[test]
fn a_config_after_a_list_of_files_is_still_the_config() {
    let sandbox = Sandbox::with_modules();
    sandbox.write("run/mnet.toml", "[inputs]\nannotations = '../labels.tsv'\nmin-members = 2\n");
    let expected =
        sandbox.ok(&format!("inspect {MODULES}")).stdout.replace("labels.tsv", "run/../labels.tsv");
    assert_eq!(sandbox.ok("inspect --network networks run/mnet.toml").stdout, expected);
    sandbox.fails("inspect a.toml --network networks run/mnet.toml", 2, &["one config"]);
    sandbox.fails("inspect run", 2, &["Did you mean", "mnet.toml"]);
}

#[test]
fn a_missing_or_misplaced_argument_is_named() {
    let sandbox = Sandbox::with_modules();
    sandbox.write("go.obo", "[Term]\nid: GO:1\n");
    sandbox.write("go.tsv", "P1\tGO:0000001\n");
    sandbox.fails("inspect networks/good.tsv", 2, &["taken for the config", "--network"]);
    sandbox.fails(
        &format!("evaluate {MODULES} --method mnet sw --out out"),
        2,
        &["sw belongs to no flag", "commas"],
    );
    sandbox.fails("inspect --network networks/good.tsv,networks/noise.tsv", 2, &["spaces, not commas"]);
    sandbox.fails("evaluate --network networks --out out", 2, &["known labels with --annotations"]);
    sandbox.fails("train --annotations labels.tsv --out m", 2, &["give --network, or"]);
    sandbox.fails(&format!("train {MODULES} --out networks"), 2, &["where a file is to be written"]);
    sandbox.fails(&format!("train {MODULES} --out new/"), 2, &["where a file is to be written"]);
    sandbox.fails(&format!("evaluate {MODULES} --out go.obo"), 2, &["not a folder"]);
    sandbox.fails("inspect --network networks --annotations go.obo", 1, &["goes with --ontology"]);
    sandbox.fails("inspect --network go.tsv", 1, &["goes with --annotations"]);
}

#[test]
fn proteins_are_named_in_a_file_or_on_the_command_line() {
    let sandbox = trained("");
    sandbox.write("list.txt", "P110\nP8\nP9\n");
    let listed = sandbox.ok("predict model.mnet --proteins list.txt").stdout;
    assert_eq!(table(&listed)[0]["protein"], "P110");
    assert_eq!(sandbox.ok("predict model.mnet p110,P8 P9").stdout, listed);
    sandbox.fails("predict model.mnet --proteins P8", 2, &["a file of names"]);
    sandbox.fails("predict model.mnet list.txt", 1, &["--proteins list.txt"]);
}

#[test]
fn predictions_under_other_names_than_the_truth_are_told_how_to_match() {
    let sandbox = Sandbox::new();
    sandbox.write("go.obo", "[Term]\nid: GO:1\n");
    sandbox.write("truth.tsv", "S1\tGO:1\n");
    sandbox.write("mine.tsv", "Y1\tGO:1\t0.5\n");
    sandbox.fails(
        "score --predictions mine.tsv --truth truth.tsv --ontology go.obo --out out",
        1,
        &["spell proteins alike"],
    );
}
