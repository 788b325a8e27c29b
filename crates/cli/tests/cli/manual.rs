//! The commands that the manual shows, run in the order of their page.

use std::path::Path;

use crate::fetch::serve;
use crate::support::{Sandbox, has_diamond, matching, mean, table};
use crate::toy_yeast;

const PAPERS: &str = "document\tyear\tconcepts\n\
    1\t1980\tFish Oils|Blood Viscosity\n2\t1982\tBlood Viscosity|Raynaud Disease\n3\t1986\tFish Oils|Raynaud Disease\n";

/// Someone who types what the pages show.
struct Reader {
    sandbox: Sandbox,
    mirror: String,
    /// Whether DIAMOND is there.
    searches: bool,
    /// Each command line so far, with its standard output.
    seen: Vec<(String, String)>,
}

impl Reader {
    fn new() -> Self {
        // A download without sequences needs no search.
        let searches = has_diamond("the manual's sequences");
        let mirror = serve(move |_, request| {
            let file = toy_yeast::download(request).filter(|_| searches || !request.contains("sequences"));
            file.map_or((404, Vec::new()), |file| (200, file))
        });
        Self { sandbox: Sandbox::new(), mirror, searches, seen: Vec::new() }
    }

    /// Runs each `mnet` line of the page's code blocks, and saves each config whose first line names its file.
    fn follow(&mut self, page: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(page);
        let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n").replace("\\\n", " ");
        for block in text.split("```").skip(1).step_by(2) {
            if let Some((name, config)) =
                block.strip_prefix("toml\n# ").and_then(|rest| rest.split_once('\n'))
            {
                self.sandbox.write(name, config);
            }
            block
                .lines()
                .filter(|line| line.trim_start().starts_with("mnet "))
                .for_each(|line| self.run(line));
        }
    }

    fn run(&mut self, line: &str) {
        if !self.searches && line.contains("genome.") {
            return;
        }
        let mut words = shlex::split(line).unwrap();
        if words.iter().any(|word| word == "fetch") {
            assert!(!line.contains("--gaf"), "{line}: the mirror would not replace this address");
            words.extend(["--mirror".into(), self.mirror.clone()]);
        }
        let outcome = self.sandbox.run_with(&words[1..]);
        assert_eq!(outcome.code, 0, "{line}\n{}", outcome.stderr);
        self.seen.push((line.into(), outcome.stdout));
    }

    /// What the first command that starts so has printed.
    #[track_caller]
    fn output(&self, start: &str) -> &str {
        &self.seen.iter().find(|(line, _)| line.starts_with(start)).expect(start).1
    }
}

#[test]
fn the_readme_runs() {
    let mut reader = Reader::new();
    reader.sandbox.write("networks/screen.tsv", toy_yeast::screen());
    reader.sandbox.write("sgd.gaf.gz", toy_yeast::gzip(&toy_yeast::annotations()));
    reader.sandbox.write("go-basic.obo", toy_yeast::ontology());
    reader.sandbox.write("papers.tsv", PAPERS);
    reader.follow("README.md");

    let predictions = reader.sandbox.table("predictions.tsv");
    let best = matching(&predictions, &[("symbol", "TOY114"), ("aspect", "bp"), ("rank", "1")]);
    assert_eq!(best[0]["term_name"], "DNA repair");
    assert!(reader.output("mnet explain").contains("RAD52"));
    assert!(reader.output("mnet discover open").contains("Fish Oils"));
}

#[test]
fn the_tutorial_runs() {
    let mut reader = Reader::new();
    reader.sandbox.write("screen.tsv", toy_yeast::screen());
    reader.sandbox.write("targets.txt", toy_yeast::targets());
    reader.sandbox.write("truth.tsv", toy_yeast::truth());
    reader.sandbox.write("genome.faa", toy_yeast::relative(1));
    reader.sandbox.write("more.faa", toy_yeast::relative(2));
    reader.follow("docs/tutorial.md");

    if reader.searches {
        let new = table(reader.output("mnet predict genome.mnet --sequences"));
        for (rows, protein) in [(reader.sandbox.table("genome.tsv"), "g1_0"), (new, "g2_0")] {
            assert_eq!(
                matching(&rows, &[("protein", protein), ("aspect", "bp")])[0]["term_name"],
                "DNA repair"
            );
        }
    }

    assert!(reader.output("mnet inspect").starts_with("120 proteins, 108 of them labelled"));
    assert_eq!(table(reader.output("mnet predict yeast.mnet RAD51"))[0]["symbol"], "RAD51");
    assert!(reader.output("mnet predict yeast.mnet --term").contains("TOY114"));
    let mean_of = |file, cells: &[_], column| mean(&reader.sandbox.table(file), cells, column);
    let fmax = |method| mean_of("results/metrics.tsv", &[("method", method), ("metric", "fmax")], "value");
    assert!(fmax("mnet") > fmax("frequency"));
    assert!(mean_of("with-screen/tables/relevance.tsv", &[("network", "screen")], "macro_f1_alone") > 0.0);
    assert!(mean_of("scored/metrics.tsv", &[("metric", "fmax")], "value") > 0.9);
}
