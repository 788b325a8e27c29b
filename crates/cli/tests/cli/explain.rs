use crate::predict::trained;
use crate::support::{Record, matching, mean, table};

fn sum(rows: Vec<&Record>) -> f64 {
    rows.iter().map(|row| row["contribution"].parse::<f64>().unwrap()).sum()
}

#[test]
fn the_table_sums_to_the_predicted_score_and_names_only_annotated_proteins() {
    for method in ["mnet", "uniform"] {
        let sandbox = trained(&format!("--method {method}"));
        sandbox.write("list.txt", "P110\nP8\n");
        let predicted = table(&sandbox.ok("predict model.mnet --proteins list.txt --include-known").stdout);
        for (protein, own_labels) in [("P110", 0), ("P8", 1)] {
            let rows = table(&sandbox.ok(&format!("explain model.mnet {protein} M2 --format tsv")).stdout);
            let score = mean(&predicted, &[("protein", protein), ("term", "M2")], "score");
            assert!((sum(matching(&rows, &[])) - score).abs() < 1e-5, "{method}, {protein}");
            assert_eq!(matching(&rows, &[("network", "(own label)")]).len(), own_labels);
            let mut sources = rows.iter().map(|row| row["protein"][1..].parse::<u32>().unwrap());
            assert!(sources.all(|source| source % 6 == 2 && source < 108));
        }
    }
}

#[test]
fn the_text_leads_with_the_network_and_the_neighbours_that_carry_the_term() {
    let text = trained("").ok("explain model.mnet p110 m2 --top 3").stdout;
    let after = |title: &str| text.lines().skip_while(|line| *line != title).nth(1).unwrap();
    assert!(text.starts_with("P110 scores "), "{text}");
    assert!(after("By network:").ends_with("good"), "{text}");
    assert!(after("By annotated protein:").contains("a neighbour in good"), "{text}");
    assert!(text.trim_end().ends_with("15 more"), "{text}");
}

#[test]
fn what_cannot_be_explained_is_said() {
    let sandbox = trained("");
    assert!(
        sandbox.ok("explain model.mnet X1 M2").stdout.contains("No protein with this term can be reached")
    );
    sandbox.fails("explain model.mnet nobody M2", 1, &["\"nobody\" is no protein"]);
    sandbox.fails("explain model.mnet P1 M9", 1, &["\"M9\" is no term"]);
    sandbox.fails("explain model.mnet P1 m", 1, &["did you mean M0, or M1"]);
    sandbox.fails("explain model.mnet M2 P1", 1, &["name the protein first"]);
    sandbox.fails("explain model.mnet P1 M1 --out model.mnet", 2, &["also an input"]);
    trained("--method sw").fails("explain model.mnet P1 M1", 1, &["sw", "--method mnet"]);
}
