//! The methods and terms that each command takes when none is named.

use std::collections::BTreeSet;

use crate::lists::{INPUTS, inputs};
use crate::support::{MODULES, Sandbox};

fn methods(sandbox: &Sandbox, folder: &str) -> String {
    let rows = sandbox.table(&format!("{folder}/metrics.tsv"));
    Vec::from_iter(rows.iter().map(|row| &*row["method"]).collect::<BTreeSet<_>>()).join(" ")
}

#[test]
fn train_fits_mnet_plus_on_terms_from_3_members_up_unless_a_setting_asks_for_mnet() {
    let sandbox = inputs();
    let extra = |p| {
        format!(
            "SGD\tS{p}\tGEN{p}\t\tGO:0000041\tPMID:1\tIDA\t\tP\t\tP{p}\tgene\ttaxon:559292\t20140101\tSGD\t\t\n"
        )
    };
    sandbox.write("labels.gaf", sandbox.read("labels.gaf") + &[6, 12, 18].map(extra).concat());
    let train = |flags: &str| {
        let notes = sandbox.ok(&format!("train {INPUTS} --aspect bp {flags} --out model.mnet")).stderr;
        let model = mnet::Model::open(sandbox.path("model.mnet")).unwrap();
        let kept = model.dataset().members.unwrap().to_string();
        (format!("{} on {kept}", model.settings()[0].method()), model.term("GO:0000041").is_ok(), notes)
    };
    assert!(matches!(train(""), (fitted, true, _) if fitted == "mnet-plus on 3 or more"));
    assert!(matches!(train("--method mnet"), (fitted, false, _) if fitted == "mnet on 10 to 300"));
    let (fitted, _, notes) = train("--lambda 10");
    assert!(fitted == "mnet on 10 to 300" && notes.contains("--lambda is a setting of mnet"), "{notes}");
    sandbox.fails(
        &format!("train {INPUTS} --method mnet-plus --lambda 10 --out model.mnet"),
        2,
        &["--lambda"],
    );
}

#[test]
fn evaluate_adds_the_default_method_and_a_sweep_the_published_one() {
    let sandbox = Sandbox::with_modules();
    sandbox.ok(&format!("evaluate {MODULES} --folds 2 --lambda 10 --out both"));
    sandbox.ok(&format!("sweep {MODULES} --folds 2 --param lambda --values 1,10 --out swept"));
    sandbox.ok(&format!("sweep {MODULES} --folds 2 --param lambda --values 1,10 --method mnet --out one"));
    let found = ["both", "swept", "one"].map(|folder| methods(&sandbox, folder));
    assert_eq!(found, ["mnet mnet-plus", "mnet mnet-paper", "mnet"]);
    assert!(sandbox.read("both/report.html").contains("mnet, lambda 10"));
}
