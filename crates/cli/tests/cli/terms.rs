//! Each term's results, and the metrics with the folds pooled.

use crate::support::{MODULES, Sandbox, matching, mean};

#[test]
fn a_terms_average_precision_is_that_of_all_its_held_out_scores() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("evaluate {MODULES} --method mnet --folds 10 --save-scores --out out"));
    let (terms, scores, labels) =
        (sandbox.table("out/terms.tsv"), sandbox.table("out/scores.tsv.gz"), sandbox.read("labels.tsv"));
    assert_eq!(terms.len(), 86);
    for term in &terms {
        let scored = matching(&scores, &[("term", &term["term"])]).into_iter();
        let is_member =
            |protein: &str| labels.lines().any(|line| line == format!("{protein}\t{}", term["term"]));
        let scored: Vec<(f32, bool)> =
            scored.map(|row| (row["score"].parse().unwrap(), is_member(&row["protein"]))).collect();
        let precision = |score: f32| {
            let above: Vec<_> = scored.iter().filter(|other| other.0 >= score).collect();
            above.iter().filter(|other| other.1).count() as f64 / above.len() as f64
        };
        let each: Vec<f64> = scored.iter().filter(|it| it.1).map(|it| precision(it.0)).collect();
        assert_eq!(term["members"], each.len().to_string());
        assert!(
            (term["ap"].parse::<f64>().unwrap() - each.iter().sum::<f64>() / each.len() as f64).abs() < 1e-9
        );
    }
    let pooled = sandbox.table("out/pooled.tsv");
    for (metric, column) in [("macro_ap", "ap"), ("fauc", "auc")] {
        assert!((mean(&pooled, &[("metric", metric)], "value") - mean(&terms, &[], column)).abs() < 1e-9);
    }
}

#[test]
fn pooled_values_come_first_when_most_terms_lack_a_test_member() {
    let sandbox = Sandbox::with_modules();
    let [few, many] = [2, 36].map(|folds| {
        let outcome = sandbox.ok(&format!("evaluate {MODULES} --method mnet --folds {folds} --out {folds}"));
        let page = sandbox.read(&format!("{folds}/report.html"));
        let is_first = |text: &str, pooled, other| text.find(pooled).unwrap() < text.find(other).unwrap();
        let signs = [
            is_first(&outcome.stdout, "pooled macro_f1", "fmax"),
            is_first(&page, "scores-pooled.tsv", "scores.tsv"),
            outcome.stderr.contains("read the pooled values"),
        ];
        assert_eq!(signs, [folds == 36; 3]);
        ["metrics", "pooled"].map(|file| {
            mean(&sandbox.table(&format!("{folds}/{file}.tsv")), &[("metric", "macro_f1")], "value")
        })
    });
    assert!(many[0] < few[0] / 2.0 && many[1] > few[1] / 1.2, "{few:?} {many:?}");
}
