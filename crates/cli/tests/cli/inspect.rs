//! `mnet inspect`, and the input flags that all commands share.

use crate::support::{MODULES, Sandbox, matching, table, test_data};

fn line<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let line =
        text.lines().find(|line| line.starts_with(start)).unwrap_or_else(|| panic!("no {start} in {text}"));
    line.split_whitespace().collect()
}

#[test]
fn inspect_shows_counts_coverage_overlap_and_what_was_dropped() {
    let sandbox = Sandbox::new();
    sandbox.write("one.tsv", "A B\nB C\nC C\n");
    sandbox.write("two.csv", "from,to\nB,A\n");
    sandbox.write("labels.tsv", "A GO:1\nC GO:1\nZ GO:1\n");
    let report =
        sandbox.ok("inspect --network one.tsv two.csv --annotations labels.tsv --min-members 2").stdout;
    assert_eq!(line(&report, "one "), ["one", "3", "2", "100.0%", "50.0%", "two", "(50.0%)"]);
    assert_eq!(line(&report, "two "), ["two", "2", "1", "50.0%", "100.0%", "one", "(100.0%)"]);
    assert_eq!(line(&report, "all "), ["all", "1", "2", "2", "0", "0"]);
    assert!(
        report.contains("dropped 1 self-loops")
            && report.contains("1 annotated genes in no network, such as \"Z\"")
    );
    assert!(sandbox.ok("inspect --network one.tsv").stdout.starts_with("3 proteins"));
    sandbox.fails("inspect --annotations labels.tsv", 2, &["--network"]);
}

#[test]
fn an_export_evaluates_to_the_same_tables_and_overwrites_no_input() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("inspect {MODULES} --export clean"));
    sandbox.ok(&format!("inspect {MODULES} --export clean"));
    sandbox.ok(&format!("evaluate {MODULES} --out first"));
    sandbox.ok("evaluate clean/mnet.toml --out again");
    for name in ["metrics.tsv", "weights.tsv"] {
        assert_eq!(sandbox.read(&format!("first/{name}")), sandbox.read(&format!("again/{name}")));
    }
    let before = sandbox.read("networks/good.tsv");
    sandbox.fails(&format!("inspect {MODULES} --export ."), 2, &["good.tsv", "overwritten"]);
    sandbox.fails("inspect clean/mnet.toml --min-members 5 --export clean", 2, &["overwritten"]);
    assert_eq!(sandbox.read("networks/good.tsv"), before);
}

#[test]
fn formats_and_columns_are_picked_by_flag_or_config() {
    let sandbox = Sandbox::new();
    sandbox.write("data/wide.csv", "bait,prey,x,y\nA,B,1,0\nA,C,1,2\n");
    sandbox.write("data/sets.tsv", "A\tk\nB\tk\nC\tm\n");
    sandbox.write("data/run.toml", "[inputs]\nnetworks = ['wide.csv', 'sets.tsv']\ncolumns = { 'wide.csv' = [1, 2, 'y'] }\nformats = { 'sets.tsv' = 'features' }\n");
    sandbox.fails("inspect --network data/wide.csv", 1, &["--columns wide.csv=1,2,4"]);
    let flags = "--network data/wide.csv data/sets.tsv --columns data/wide.csv=bait,2,y --input-format sets.tsv=features";
    let report = sandbox.ok(&format!("inspect {flags}")).stdout;
    assert_eq!(
        (&line(&report, "wide ")[1..3], &line(&report, "sets ")[1..3]),
        (&["2", "1"][..], &["2", "1"][..])
    );
    assert_eq!(sandbox.ok("inspect data/run.toml").stdout, report);
    sandbox.fails("inspect --network data/wide.csv --columns 1,2", 2, &["name the file"]);
    sandbox.fails("inspect data/run.toml --input-format sets.tsv=xls", 2, &["\"xls\""]);
}

#[test]
fn a_cut_off_input_overwrites_no_earlier_result() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("evaluate {MODULES} --method frequency --out out"));
    let earlier = sandbox.read("out/metrics.tsv");
    sandbox.write("networks/half.tsv.gz", b"\x1f\x8b\x08\x00\x00");
    sandbox.fails(&format!("evaluate {MODULES} --out out"), 1, &["half.tsv.gz", "cut off"]);
    assert_eq!(sandbox.read("out/metrics.tsv"), earlier);
}

#[test]
fn raw_yeast_files_give_named_predictions() {
    let Some(data) = test_data("raw yeast files") else { return };
    let sandbox = Sandbox::new();
    let config = "[inputs]\nnetworks = ['RAW/yeast/Krogan-2006.txt']\nannotations = 'RAW/yeast/sgd_2011-12.gaf.gz'\nontology = 'RAW/go/go-2012-01.obo.gz'\naspects = ['cc']\n";
    sandbox.write("yeast.toml", config.replace("RAW", data.join("raw").to_str().unwrap()));
    sandbox.write("genes.txt", "rpn1\n");
    sandbox.ok("train yeast.toml --out yeast.mnet");
    let rows = table(&sandbox.ok("predict yeast.mnet --proteins genes.txt --include-known --top-k 8").stdout);
    let rows = matching(&rows, &[("protein", "YHR027C"), ("symbol", "RPN1")]);
    assert!(rows.iter().any(|row| row["term_name"].starts_with("proteasome")), "{rows:?}");
}

#[test]
fn one_input_may_come_from_standard_input() {
    let inspect = |more: &[&str]| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_mnet"));
        command.args(["inspect", "--network", "-"]).args(more).write_stdin("A B\nB C\n").output().unwrap()
    };
    assert_eq!(line(&String::from_utf8(inspect(&[]).stdout).unwrap(), "stdin ")[1..3], ["3", "2"]);
    assert!(String::from_utf8(inspect(&["--annotations", "-"]).stderr).unwrap().contains("read only once"));
}
