use crate::support::{Sandbox, matching, mean, test_data};

const SCORE: &str = "score --predictions mine.tsv --truth truth.tsv --ontology go.obo --out out";

/// The root 1 has the children 2 and 3; 4 is below both, and 5 below 2. 40 is another name of 4, and 9 is obsolete.
fn example() -> Sandbox {
    let sandbox = Sandbox::new();
    let links = [
        (1, ""),
        (2, "is_a: GO:1"),
        (3, "is_a: GO:1"),
        (4, "is_a: GO:2\nrelationship: part_of GO:3\nalt_id: GO:40"),
        (5, "is_a: GO:2"),
        (9, "is_obsolete: true\nreplaced_by: GO:5"),
    ];
    let terms =
        links.map(|(id, links)| format!("[Term]\nid: GO:{id}\nnamespace: biological_process\n{links}\n\n"));
    sandbox.write("go.obo", terms.concat());
    sandbox.write("truth.tsv", "P1\tGO:4\nP2\tGO:3\nP3\tGO:5\n");
    sandbox
        .write("mine.tsv", "P1\tGO:40\t0.805\nP1\tGO:2\t0.205\nP2\tGO:5\t0.505\nP3\tGO:9\t1\nP9\tGO:1\t1\n");
    sandbox.write("ia.tsv", "GO:1\t0\nGO:2\t1\nGO:3\t2\nGO:4\t3\nGO:5\t4\n");
    sandbox
}

#[track_caller]
fn assert_metrics(sandbox: &Sandbox, expected: &[(&str, f64)]) {
    let rows = sandbox.table("out/metrics.tsv");
    for &(metric, value) in expected {
        let found = mean(&rows, &[("metric", metric)], "value");
        assert!((found - value).abs() < 1e-9, "{metric}: {found} against {value}");
    }
}

fn f(precision: f64, recall: f64) -> f64 {
    2.0 * precision * recall / (precision + recall)
}

/// Up to 0.80, P1 gets just its four true terms. Up to 0.50, P2 gets 1, 2 and 5, of which only the root is true.
#[test]
fn three_proteins_worked_on_paper() {
    let sandbox = example();
    let notes = sandbox.ok(&format!("{SCORE} --ia ia.tsv")).stderr;
    assert!(notes.contains("1 of its 5 rows") && notes.contains("GO:9"), "{notes}");
    let low = f(2.0 / 3.0, 0.5);
    // In bits, P2 misses 2 and P3 misses 5.
    let weighted = [("weighted_fmax", f(1.0, 1.0 / 3.0)), ("smin", 7.0 / 3.0)];
    assert_metrics(
        &sandbox,
        &[("fmax", low), ("unweighted_smin", 20f64.sqrt() / 3.0), weighted[0], weighted[1]],
    );
    assert_eq!(matching(&sandbox.table("out/metrics.tsv"), &[("metric", "smin")])[0]["threshold"], "0.51");

    for (flags, fmax) in [
        ("--no-roots", f(1.0, 1.0 / 3.0)),
        ("--norm pred", 1.0),
        ("--norm gt", f(4.0 / 9.0, 0.5)),
        // From 0.25 on, P1 loses term 2, which keeps its own low score.
        ("--propagate fill --step 0.25", f(2.0 / 3.0, 1.25 / 3.0)),
        // P1's second row is passed over, so nothing holds term 2 down.
        ("--propagate fill --step 0.25 --max-terms 0", low),
    ] {
        sandbox.ok(&format!("{SCORE} {flags}"));
        assert_metrics(&sandbox, &[("fmax", fmax)]);
    }
}

/// P1 was known to have 2, and so the root. Up to 0.80 it gets just its new 3 and 4. P2 has nothing new.
#[test]
fn known_terms_count_neither_as_true_nor_as_predicted() {
    let sandbox = example();
    sandbox.write("known.tsv", "P1\tGO:2\nP2\tGO:3\nP8\tGO:5\n");
    let notes = sandbox.ok(&format!("{SCORE} --ia ia.tsv --known known.tsv")).stderr;
    assert!(notes.contains("2 of the 3 true proteins have known terms"), "{notes}");
    // P3 misses 5 bits, and the means are over P1 and P3.
    assert_metrics(&sandbox, &[("fmax", f(1.0, 0.5)), ("weighted_fmax", f(1.0, 0.5)), ("smin", 2.5)]);
}

#[test]
fn accretion_from_training_labels_worked_on_paper() {
    let sandbox = example();
    sandbox.write("train.tsv", "A1\tGO:4\nA2\tGO:2\nA2\tGO:3\nA3\tGO:2\nA4\tGO:1\n");
    sandbox.ok(&format!("{SCORE} --training-labels train.tsv"));
    let ratios = [1.0, 5.0 / 4.0, 5.0 / 3.0, 3.0 / 2.0, 4.0f64];
    let expected: String =
        (1..).zip(ratios).map(|(id, ratio)| format!("GO:{id}\t{}\n", ratio.log2())).collect();
    assert_eq!(sandbox.read("out/ia.tsv"), expected);
    let metrics = sandbox.read("out/metrics.tsv");
    sandbox.write("ia.tsv", expected);
    sandbox.ok(&format!("{SCORE} --ia ia.tsv --threads 1"));
    assert_eq!(sandbox.read("out/metrics.tsv"), metrics);
}

#[test]
fn a_truth_of_several_species_is_used_whole() {
    let sandbox = example();
    sandbox.write("truth.tsv", "protein\tterm\ttaxon\nP1\tGO:4\t9606\nP2\tGO:3\t10090\nP3\tGO:5\t7227\n");
    sandbox.ok(SCORE);
    assert_metrics(&sandbox, &[("fmax", f(2.0 / 3.0, 0.5))]);
}

#[test]
fn files_that_do_not_fit_are_refused() {
    let sandbox = example();
    sandbox.fails(&format!("{SCORE} --step 0"), 2, &["0.0001 to 0.5"]);
    sandbox.write("ia.tsv", "HP:1\t1\n");
    sandbox.fails(&format!("{SCORE} --ia ia.tsv"), 1, &["ia.tsv", "none of the true terms"]);
    sandbox.write("mine.tsv", "Q1\tGO:4\t0.5\n");
    sandbox.fails(SCORE, 1, &["mine.tsv", "\"Q1\"", "\"P1\""]);
    sandbox.write("truth.tsv", "P1\tHP:4\n");
    sandbox.fails(SCORE, 1, &["truth.tsv", "none of its terms"]);
    assert!(!sandbox.path("out/metrics.tsv").exists());
}

/// The expected values are those of cafaeval 1.3.0.
#[test]
fn agrees_with_cafaeval_on_its_example() {
    let Some(data) = test_data("cafaeval's example") else { return };
    let sandbox = Sandbox::new();
    let files = [
        ("pred_1.tsv", "mine.tsv"),
        ("ground_truth.tsv", "truth.tsv"),
        ("IDPO_disorder_function.obo", "go.obo"),
    ];
    for (theirs, ours) in files {
        sandbox.write(ours, std::fs::read(data.join("raw/formats/cafaeval").join(theirs)).unwrap());
    }
    for (flags, fmax, smin) in [
        ("", 0.517120011512553, 2.0337988761135466),
        ("--no-roots --propagate fill --norm pred --max-terms 2", 0.5, 2.4973857720795904),
        ("--norm gt --step 0.001", 0.5136901925546735, 2.0337988761135466),
    ] {
        sandbox.ok(&format!("{SCORE} {flags}"));
        assert_metrics(&sandbox, &[("fmax", fmax), ("unweighted_smin", smin)]);
    }
}
