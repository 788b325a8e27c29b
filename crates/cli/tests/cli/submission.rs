//! `predict --format cafa`.

use crate::predict::trained;
use crate::support::{Sandbox, mean, table};

fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split('\t').collect()).collect()
}

#[test]
fn rows_follow_cafas_rules_and_the_stated_mapping() {
    let sandbox = trained("");
    let predicted = table(&sandbox.ok("predict model.mnet --top-k 100").stdout);
    let outcome = sandbox.ok("predict model.mnet --top-k 100 --format cafa");
    let rows = rows(&outcome.stdout);
    let expected = predicted.iter().filter(|row| row["score"].parse::<f64>().unwrap() > 1.0 / 1999.0).count();
    assert!(rows.len() == expected && expected < predicted.len() && outcome.stderr.contains("are left out"));
    for row in rows.iter().step_by(50) {
        let score = mean(&predicted, &[("protein", row[0]), ("term", row[1])], "score");
        assert!((row[2].parse::<f64>().unwrap() - score / (1.0 + score)).abs() < 0.000_501, "{row:?}");
    }
    assert!(
        rows.iter().all(|row| row.len() == 3 && row[2].len() == 5 && row[2] > "0.000" && row[2] <= "1.000")
    );
}

#[test]
fn targets_keep_the_lists_names_and_a_team_gets_the_older_form() {
    let sandbox = trained("");
    sandbox.write("list.txt", "p110\nP110\n");
    let text =
        sandbox.ok("predict model.mnet --proteins list.txt --top-k 1 --format cafa --team our_lab").stdout;
    let rows = rows(&text);
    assert_eq!(
        rows.iter().map(|row| row[0]).collect::<Vec<_>>(),
        ["AUTHOR our_lab", "MODEL 1", "p110", "P110", "END"]
    );
    assert!(rows[2][1..] == rows[3][1..] && rows[2][2].len() == 4, "{text}");
    sandbox.fails("predict model.mnet --team ours", 2, &["--format cafa"]);
    sandbox.fails("predict model.mnet --format cafa --team a-b", 2, &["a-b"]);
}

#[test]
fn no_target_has_more_than_1500_terms_and_no_name_a_space() {
    let sandbox = Sandbox::new();
    sandbox.write("network.tsv", "P1\tP2\t1\n");
    let train =
        "train --network network.tsv --annotations labels.tsv --min-members 1 --method mnet --out model.mnet";
    sandbox.write("labels.tsv", (0..1600).map(|term| format!("P1\tGO:{term:07}\n")).collect::<String>());
    sandbox.ok(train);
    assert_eq!(sandbox.ok("predict model.mnet --format cafa").stdout.lines().count(), 1500);
    sandbox.write("labels.tsv", "P1\tcell cycle\nP2\tcell cycle\n");
    sandbox.ok(train);
    sandbox.fails("predict model.mnet --format cafa", 1, &["\"cell cycle\" holds a space"]);
}
