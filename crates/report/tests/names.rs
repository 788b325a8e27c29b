//! Names from users' files stay text in every kind of output. Not all of these could be a file's name.

use std::fs;
use std::path::Path;

use mnet::data::{Inputs, Purpose, Summary};
use mnet::study::{Part, ReproductionPlan, Study};
use mnet::{Config, Dataset, Silent};
use mnet_report::{CaptionedTable, Field, Report, ResultsFolder};

const SCRIPT: &str = "<script>alert(1)</script>";
const SIGNS: &str = "a&b_%";
const CONTROL: &str = "$x$ \u{1}";

/// Three rings of proteins, named as above, and an aspect whose name is both markup and a path.
fn dataset(folder: &Path) -> (Dataset, Summary) {
    let write = |name: &str, line: &dyn Fn(usize) -> String| {
        fs::write(folder.join(name), (0..60).map(line).collect::<String>()).unwrap();
        folder.join(name)
    };
    let ring = |step: usize| write(&format!("{step}.tsv"), &|p| format!("P{p}\tP{}\t1\n", (p + step) % 60));
    let annotations = Some(write("labels.tsv", &|p| format!("P{p}\tT{}\n", p % 3)));
    let inputs = Inputs { networks: [1, 3, 6].map(ring).into(), annotations, ..Inputs::default() };
    let (mut dataset, mut summary) = mnet::data::load(&inputs, Purpose::Evaluate).unwrap();
    for (at, name) in [SCRIPT, SIGNS, CONTROL].into_iter().enumerate() {
        dataset.networks[at].name = name.into();
        summary.networks[at].name = name.into();
    }
    dataset.aspects[0].aspect = format!("../../{SCRIPT}");
    (dataset, summary)
}

#[test]
fn markup_in_names_is_shown_and_not_obeyed() {
    let sandbox = tempfile::tempdir().unwrap();
    let (dataset, summary) = dataset(sandbox.path());
    let (config, out) = (Config::default(), sandbox.path().join("out"));
    let plan = ReproductionPlan::new(&Part::ALL, &config.model).unwrap();
    let found = Study::new(&dataset, &config.folds, 0, &Silent).unwrap().reproduce(&plan).unwrap();
    let mut report = Report::of_reproduction(&config, &summary, &found);
    let proteins = [SCRIPT, SIGNS].map(|name| vec![Field::new("protein", name)]);
    report.add_table("Proteins", CaptionedTable::new("proteins", "Two proteins.", proteins));
    let mut folder =
        ResultsFolder::new(&out, &[Report::FILES, &["tables/proteins.*"]], &Default::default()).unwrap();
    report.write(&mut folder).unwrap();
    folder.commit(&config, &summary).unwrap();
    let read = |name: &str| fs::read_to_string(out.join(name)).unwrap();

    let mut naming_networks = 0;
    for figure in fs::read_dir(out.join("figures")).unwrap() {
        let svg = fs::read_to_string(figure.unwrap().path()).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
        let shows = |name| document.descendants().any(|node| node.text() == Some(name));
        naming_networks += usize::from([SCRIPT, SIGNS, "$x$ \u{fffd}"].into_iter().all(shows));
    }
    assert_eq!(naming_networks, 3, "the figures of weights, of weights against lambda, and of relevance");

    let page = read("report.html");
    assert!(!page.contains("<script") && !page.contains(SIGNS));
    assert!(
        page.contains(">&#60;script&#62;alert(1)&#60;/script&#62;</td>") && page.contains(">a&#38;b_%</td>")
    );
    for table in ["relevance", "weights", "proteins"] {
        let (latex, markdown) = (read(&format!("tables/{table}.tex")), read(&format!("tables/{table}.md")));
        assert!(latex.contains(r"\textless{}script\textgreater{}alert(1)\textless{}/script\textgreater{} "));
        assert!(latex.contains(r"a\&b\_\% ") && !latex.contains("$x$"));
        assert!(markdown.contains(r"| a&amp;b\_% |") && !markdown.contains('<'));
    }
}
