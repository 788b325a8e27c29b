//! Networks' names, which come from files' names, stay text in every output.
#![cfg(unix)]

use crate::support::{MODULES, Sandbox, matching};

#[test]
fn a_networks_name_stays_text_and_its_export_stays_apart() {
    let sandbox = Sandbox::with_modules();
    for name in ["<script>alert(1)", "_script_alert(1)", "a&b_%", "=1+1"] {
        sandbox.write(&format!("networks/{name}.tsv"), sandbox.read("networks/good.tsv"));
    }
    sandbox.ok(&format!("evaluate {MODULES} --method mnet --out out"));
    let (page, weights) = (sandbox.read("out/report.html"), sandbox.table("out/weights.tsv"));
    assert!(!page.contains("<script>") && page.replace("&#60;", "&lt;").contains("&lt;script"));
    assert!(sandbox.read("out/tables/weights.tex").contains(r"a\&b\_\%"));
    for cell in ["<script>alert(1)", "a&b_%", "'=1+1"] {
        assert_eq!(matching(&weights, &[("network", cell)]).len(), 5, "{cell}");
    }
    sandbox.ok(&format!("inspect {MODULES} --export clean"));
    assert_eq!(std::fs::read_dir(sandbox.path("clean/networks")).unwrap().count(), 6);
}
