use crate::support::{MODULES, Record, Sandbox, matching, mean};

#[test]
fn each_row_is_that_of_evaluate_at_its_value() {
    let sandbox = Sandbox::with_modules();
    let lambdas = ["0", "0.01", "0.1", "1", "10", "100", "1000", "10000", "100000"];
    for (method, parameter, flags, values) in
        [("mnet", "lambda", "", &lambdas[..]), ("omg", "r", "--values 3,1.5,3", &["1.5", "3"])]
    {
        sandbox.ok(&format!(
            "sweep {MODULES} --method {method} --param {parameter} {flags} --seed 4 --out sweep"
        ));
        let mut expected: [Vec<Record>; 2] = Default::default();
        for value in values {
            sandbox.ok(&format!(
                "evaluate {MODULES} --method {method} --set {parameter}={value} --seed 4 --out one"
            ));
            for (rows, table) in expected.iter_mut().zip(["one/metrics.tsv", "one/weights.tsv"]) {
                rows.extend(sandbox.table(table).into_iter().map(|mut row| {
                    row.insert(parameter.into(), value.to_string());
                    row
                }));
            }
        }
        assert!(expected == ["sweep/metrics.tsv", "sweep/weights.tsv"].map(|table| sandbox.table(table)));

        let (means, last) = (sandbox.table("sweep/tables/sweep.tsv"), (parameter, values[values.len() - 1]));
        assert_eq!(means.len(), values.len());
        let fmax = mean(&expected[0], &[last, ("metric", "fmax")], "value");
        assert!((mean(&means, &[last], "fmax") - fmax).abs() < 1e-12);
        assert_eq!(matching(&means, &[("method", method)]).len(), values.len());
        assert!(sandbox.read(&format!("sweep/figures/weights-by-{parameter}-all.svg")).contains(">noise<"));
    }
    assert!(!sandbox.path("sweep/figures/weights-by-lambda-all.svg").exists(), "it is the earlier sweep's");
}

#[test]
fn weights_that_run_away_give_their_poor_result_and_say_so() {
    let sandbox = Sandbox::with_modules();
    let outcome = sandbox.ok(&format!("sweep {MODULES} --param lambda --values 0,1000,10000 --out out"));
    assert!(
        outcome.stderr.contains("mnet-paper lambda=0: in 5 of 5 folds the weights ran away"),
        "{}",
        outcome.stderr
    );
    assert_eq!(outcome.stderr.matches("ran away").count(), 1, "{}", outcome.stderr);
    let study =
        sandbox.ok(&format!("reproduce comparison,sensitivity {MODULES} --method mnet-paper --out study"));
    assert_eq!(study.stderr.matches("mnet-paper lambda=0: in 5 of 5 folds the weights ran away").count(), 1);
    let means = sandbox.table("out/tables/sweep.tsv");
    let at = |method, lambda, column| mean(&means, &[("method", method), ("lambda", lambda)], column);
    assert!(at("mnet-paper", "0", "weight_sum") > 3.0 && at("mnet", "0", "weight_sum") == 1.0);
    assert!(at("mnet-paper", "0", "fmax") < at("mnet-paper", "1000", "fmax") - 0.1);
    let figure = sandbox.read("out/figures/sweep-all.svg");
    assert!([">MacroF1<", ">pAUC<", ">MNet as published<"].iter().all(|text| figure.contains(text)));
    assert!(
        sandbox.read("out/figures/precision-recall-all.svg").contains(" to 1e4<"),
        "equal curves are drawn once"
    );
}

#[test]
fn a_config_written_for_evaluate_serves_a_sweep_and_a_reproduction() {
    let sandbox = Sandbox::with_modules();
    let config = "[inputs]\nnetworks = ['networks']\nannotations = 'labels.tsv'\nmin-members = 2\n\
                  [model]\nmethods = ['sw', 'mnet', 'omg']\nset = { r = 2 }\n";
    sandbox.write("a.toml", config);
    let methods = |line: &str, table: &str| {
        sandbox.ok(&format!("{line} --out out --force"));
        let rows = sandbox.table(&format!("out/tables/{table}.tsv"));
        rows.iter().map(|row| row["method"].as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(methods("sweep a.toml --param lambda --values 1", "sweep"), "mnet mnet-paper");
    assert_eq!(methods("sweep a.toml --param neighbours --values 1", "sweep"), "msknn");
    assert_eq!(methods("reproduce runtime a.toml", "runtime"), "mnet mnet-paper sw promk omg lig msknn");
    sandbox.write("a.toml", config.replace("r = 2", "rr = 2"));
    sandbox.fails("sweep a.toml --param lambda --out out", 2, &["`rr`"]);
}

#[test]
fn wrong_usage_is_refused_before_anything_is_read() {
    let sandbox = Sandbox::new();
    for (flags, word) in [
        ("--param gamma", "lambda2 (promk)"),
        ("--param r --method mnet", "omg"),
        ("--param lambda --method mnet,sw", "sw"),
        ("--param lambda --values 1,-2", "-2"),
        ("--param lambda --values nan", "NaN"),
        ("--param subgraphs --values 2.5", "2.5"),
    ] {
        sandbox.fails(&format!("sweep {MODULES} {flags} --out out"), 2, &[word]);
    }
}
