use crate::support::{MODULES, Sandbox, matching};

#[test]
fn the_page_holds_its_figures_and_links_only_to_its_own_files() {
    let sandbox = Sandbox::with_modules();
    sandbox.write("labels.tsv", sandbox.read("labels.tsv") + "<script>alert(1)</script>\tM0\n");
    sandbox.ok(&format!("evaluate {MODULES} --method mnet,msknn --out out"));
    let page = sandbox.read("out/report.html");
    for figure in ["scores", "weights", "precision-recall", "term-size", "convergence"] {
        let svg = sandbox.read(&format!("out/figures/{figure}-all.svg"));
        assert!(
            svg.contains(">MNet, scaled") && !svg.contains("NaN") && page.contains(svg.trim_end()),
            "{figure}"
        );
    }
    assert!(
        ["MacroF1", "Fmax", "pAUC", "Pooled"].iter().all(|name| page.contains(&format!("<dt>{name}</dt>")))
    );
    let links: Vec<&str> = page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(links.contains(&"tables/scores.tex"));
    for link in links {
        assert!(link.starts_with('#') || sandbox.path("out").join(link).is_file(), "{link}");
    }
    assert!(["src=", "url(", "@import", "<script"].iter().all(|fetch| !page.contains(fetch)));
    assert!(page.contains("&#60;script&#62;alert(1)"), "the protein that no network has is named");
}

#[test]
fn values_chosen_on_the_training_proteins_are_shown() {
    let sandbox = Sandbox::with_modules();
    let outcome = sandbox.ok(&format!("evaluate {MODULES} --method mnet,omg --out out"));
    let chosen = sandbox.table("out/parameters.tsv");
    assert_eq!((chosen.len(), matching(&chosen, &[("method", "omg"), ("parameter", "r")]).len()), (5, 5));
    let r = &chosen[0]["value"];
    let tally = format!("{r} ({})", matching(&chosen, &[("value", r)]).len());
    assert!(outcome.stdout.contains(&tally) && sandbox.read("out/report.html").contains(&tally));

    let first_fold = |folder: &str| {
        let metrics = sandbox.table(&format!("{folder}/metrics.tsv"));
        matching(&metrics, &[("method", "omg"), ("fold", "1")]).into_iter().cloned().collect::<Vec<_>>()
    };
    sandbox.ok(&format!("evaluate {MODULES} --method omg --set r={r} --out fixed"));
    assert_eq!(first_fold("out"), first_fold("fixed"));
    assert!(!sandbox.path("fixed/parameters.tsv").exists());
}

#[test]
fn results_never_replace_an_input() {
    let sandbox = Sandbox::with_modules();
    let network = sandbox.read("networks/good.tsv");
    sandbox.write("weights.tsv", &network);
    sandbox.fails(&format!("evaluate {MODULES} --network weights.tsv --out ."), 2, &["weights.tsv"]);
    assert_eq!(sandbox.read("weights.tsv"), network);

    // Nor is an input cleared away because an earlier run wrote a file of that name.
    sandbox.ok(&format!("evaluate {MODULES} --method omg --out out"));
    sandbox.write("out/parameters.tsv", &network);
    sandbox.ok(&format!("evaluate {MODULES} --network out/parameters.tsv --out out"));
    assert_eq!(sandbox.read("out/parameters.tsv"), network);
}
