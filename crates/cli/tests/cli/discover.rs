//! `mnet discover`, on small generated records and on the real ones.

use crate::support::{Sandbox, matching, mean, table, test_data};

/// Swanson's case in six records: fish oil reaches Raynaud's through two concepts, and 1986 says so.
const SWANSON: &str = "pmid\tyear\tconcepts\n\
    1\t1980\tfish oil|viscosity\n2\t1981\tfish oil|viscosity|platelets\n3\t1982\tviscosity|Raynaud\n\
    4\t1983\tplatelets|Raynaud\n5\t1984\tplatelets|aspirin\n6\t1984\tzinc|copper\n\
    7\t1986\tfish oil|Raynaud|viscosity|sardines\n";
const SMALL_NETS: &str = "--dimensions 8 --samples 200000 --examples 4000 --epochs 12";

/// Records from 2000 to 2009 on 240 concepts, of which those alike modulo 8 tend to meet.
pub fn topical(last_year: u32) -> String {
    let mut state = 1u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % bound
    };
    let row = |document: u32| {
        let (year, topic, stray) = (2000 + below(10) as u32, below(8), below(2000));
        let mut concepts: Vec<String> =
            (0..2 + document % 2).map(|_| format!("C{}", topic + 8 * below(30))).collect();
        concepts.extend((stray < 240).then(|| format!("C{stray}")));
        (year <= last_year).then(|| format!("{document}\t{year}\t{}\n", concepts.join("|")))
    };
    (1..1000).filter_map(row).collect()
}

/// The MAP of chance in the notes of a benchmark with matched negatives.
fn chance(notes: &str) -> f64 {
    notes.split_once("and a MAP of ").unwrap().1[..6].parse().unwrap()
}

#[test]
fn answers_come_with_their_paths_and_documents() {
    let sandbox = Sandbox::new();
    sandbox.write("in.tsv", SWANSON);
    let open = sandbox.ok(
        "discover open RAYNAUD --input in.tsv --cutoff 1985 --method count/max/sum --format tsv --out out",
    );
    let expected = "rank\tconcept\tname\tscore\tpaths\tvia\tvia_names\tdocuments\n\
        1\tfish oil\t\t3.0\t2\tviscosity|platelets\tviscosity|platelets\t3|2|1|4\n\
        2\taspirin\t\t1.0\t1\tplatelets\tplatelets\t4|5\n";
    assert_eq!(open.stdout, expected);
    assert_eq!(sandbox.read("out/answers.tsv"), expected);
    let links = sandbox.table("out/links.tsv");
    let link = matching(&links, &[("from", "viscosity"), ("to", "fish oil")])[0];
    assert_eq!([&link["first_year"], &link["document_count"], &link["documents"]], ["1980", "2", "2|1"]);

    let closed = sandbox
        .run_with(["discover", "closed", "fish oil", "Raynaud", "--input", "in.tsv", "--cutoff", "1985"]);
    assert!(closed.stdout.contains("fish oil -[2, 1]- viscosity -[3]- Raynaud"), "{closed:?}");
    assert!(closed.stderr.contains("fixed rule"));
}

#[test]
fn questions_that_have_no_answer_say_why() {
    let sandbox = Sandbox::new();
    sandbox.write("in.tsv", SWANSON);
    let fails = |line: &str, code, words: &[&str]| {
        sandbox.fails(&format!("discover {line} --input in.tsv"), code, words)
    };
    fails("open Reynaud", 1, &["\"Reynaud\" is no concept", "did you mean Raynaud?"]);
    fails("open sardines --cutoff 1985", 1, &["first appears in 1986"]);
    fails("open zinc", 1, &["no concept is exactly two steps from zinc"]);
    fails("open Raynaud --cutoff 1979", 1, &["cut-off 1979 is outside the data", "1980 to 1986"]);
    fails("open Raynaud --cutoff 1987", 1, &["cut-off 1987 is outside the data"]);
    fails("closed zinc Raynaud", 1, &["zinc and Raynaud have no common neighbour"]);
    fails("closed zinc zinc", 1, &["two concepts"]);
    fails("benchmark --cutoff 1986", 1, &["nothing after that cut-off"]);
    fails("open Raynaud --method cd-2", 2, &["cd-2 is for closed discovery"]);
    fails("open Raynaud --method cosine", 2, &["no method \"cosine\"", "jaccard"]);
    fails("open Raynaud --save-ranker in.tsv", 2, &["also an input"]);
}

#[test]
fn check_tags_stop_lists_and_types_choose_the_answers_and_change_no_score() {
    let sandbox = Sandbox::new();
    let more = "8\t1983\tRaynaud|MESH:D006801\n9\t1983\tMESH:D006801|tea\n10\t1984\tplatelets|Rats\n";
    sandbox.write("in.tsv", format!("{SWANSON}{more}"));
    sandbox.write("types.csv", "concept,type\nfish oil,Food\naspirin,Drug\ntea,Food|Drug\n");
    let line = "discover open Raynaud --input in.tsv --cutoff 1985 --format tsv";
    let all = table(&sandbox.ok(&format!("{line} --check-tags")).stdout);
    let answers = |flags: &str| {
        let rows = table(&sandbox.ok(&format!("{line} {flags}")).stdout);
        assert!(
            rows.iter()
                .all(|row| row["score"] == matching(&all, &[("concept", &row["concept"])])[0]["score"])
        );
        let mut found: Vec<_> =
            rows.iter().map(|row| format!("{} by {}", row["concept"], row["via"])).collect();
        found.sort();
        found.join(", ")
    };
    assert_eq!(all.len(), 4);
    assert_eq!(answers("--top 9"), "aspirin by platelets, fish oil by viscosity|platelets");
    assert!(sandbox.ok(line).stderr.contains("2 MeSH check tags left out; --check-tags keeps them"));
    assert_eq!(
        answers("--names types.csv --type drug --check-tags"),
        "aspirin by platelets, tea by MESH:D006801"
    );
    for list in [
        "Platelets\n",
        "# mine\r\n\"platelets\",\r\nviscosity, blood\r\n",
        "id\tnote\nplatelets\tdull",
        "zinc, platelets",
    ] {
        sandbox.write("stop", list);
        assert_eq!(answers("--stop-list stop"), "fish oil by viscosity", "{list}");
    }
    sandbox.fails(&format!("{line} --type Drug"), 1, &["the input has MESH"]);
    sandbox.fails(
        &format!("{line} --names types.csv --type Gene"),
        1,
        &["no concept has the type", "Drug, Food"],
    );
    sandbox.fails(
        "discover closed Raynaud tea --input in.tsv",
        1,
        &["leave none of 1 candidate", "--check-tags"],
    );
}

#[test]
fn types_come_from_pubtator_and_from_a_column_of_the_records() {
    let sandbox = Sandbox::new();
    let mentions = [
        (1, "Disease", "D1"),
        (1, "Gene", "G2"),
        (2, "Gene", "G2"),
        (2, "Chemical", "C3"),
        (2, "Gene", "G4"),
    ];
    sandbox.write("years.tsv", "1\t2000\n2\t2000\n");
    sandbox.write(
        "pubtator",
        mentions.map(|(pmid, kind, id)| format!("{pmid}\t0\t2\t{id}\t{kind}\t{id}\n")).concat(),
    );
    let rows = mentions.map(|(pmid, kind, id)| format!("{pmid},2000,{kind},{id}\n"));
    sandbox.write("records", format!("pmid,year,type,concept\n{}", rows.concat()));
    for input in ["pubtator --years years.tsv", "records"] {
        let found = table(
            &sandbox.ok(&format!("discover open D1 --input {input} --type Chemical --format tsv")).stdout,
        );
        assert_eq!(
            found.iter().map(|row| [&row["concept"], &row["via"]]).collect::<Vec<_>>(),
            [["C3", "G2"]]
        );
    }
}

#[test]
fn the_default_puts_the_topic_above_a_concept_that_goes_with_everything() {
    let sandbox = Sandbox::new();
    let with_hub = |(at, line): (usize, &str)| {
        let is_apart = at % 2 == 0 || line.split(['\t', '|']).any(|cell| cell == "C3");
        format!("{line}{}\n", if is_apart { "" } else { "|hub" })
    };
    sandbox.write("in.tsv", topical(2009).lines().enumerate().map(with_hub).collect::<String>());
    let rank = |method: &str| {
        let rows = table(
            &sandbox.ok(&format!("discover open C3 --input in.tsv --format tsv --method {method}")).stdout,
        );
        rows.iter().position(|row| row["concept"] == "hub").unwrap()
    };
    assert!(rank("forecast") < 3 && rank("default") >= 10, "{:?}", ["forecast", "default"].map(rank));
}

#[test]
fn an_edge_list_gives_the_same_vectors_however_it_is_saved() {
    let sandbox = Sandbox::new();
    let embed = |text: &str| {
        sandbox.write("edges", text);
        sandbox.ok("discover embed --input edges --dimensions 4 --samples 5000").stdout
    };
    let plain = embed("1 2 1800\n2 1999 0.5\n1999 1 2\n");
    assert_eq!(plain.lines().next(), Some("3 8"));
    assert_eq!(plain, embed("source,target,weight\n1999,1,2\n2,1,1800\n1,2,1800\n2,1999,0.5\n2,2,7\n"));
    assert_ne!(plain, embed("1\t2\n2\t1999\n1999\t1\n"));
    assert_eq!(embed("a\tb\nb\tc\n"), embed("a\tb\t1\nb\tc\t1\n"));
    sandbox.fails("discover embed --input edges --cutoff 2000", 1, &["no years"]);
    sandbox.write("edges", "a b 0.5\nb c -1\n");
    sandbox.fails("discover embed --input edges", 1, &["line 2", "negative"]);
}

#[test]
fn later_records_the_order_of_rows_and_the_threads_change_no_score() {
    let sandbox = Sandbox::new();
    sandbox.write("all.tsv", topical(2009));
    sandbox
        .write("early.tsv", topical(2006).lines().rev().map(|line| format!("{line}\n")).collect::<String>());
    let open = ["default", "popularity", "llr/avg/max", "od-1", "od-2"].map(|method| ("open C3", method));
    for (question, method) in
        open.into_iter().chain(["default", "cd-1", "cd-2"].map(|method| ("closed C3 C11", method)))
    {
        let line = format!("discover {question} --method {method} --cutoff 2006 --format tsv {SMALL_NETS}")
            .replace("epochs 12", "epochs 1");
        let all = sandbox.ok(&format!("{line} --input all.tsv --threads 3"));
        assert!(table(&all.stdout).len() > 1 && !all.stderr.contains("fixed rule"), "{line}: {all:?}");
        assert_eq!(all.stdout, sandbox.ok(&format!("{line} --input early.tsv --threads 1")).stdout, "{line}");
    }
}

#[test]
fn a_saved_ranker_gives_the_same_answers_but_not_about_its_past() {
    let sandbox = Sandbox::new();
    sandbox.write("in.tsv", topical(2009));
    for method in ["default", "od-1/l2/avg/max", "od-2/average"] {
        let line = "discover open C3 --input in.tsv --format tsv";
        let trained = sandbox.ok(&format!(
            "{line} --cutoff 2006 --method {method} --save-ranker r --samples 9000 --examples 400"
        ));
        assert_eq!(trained.stdout, sandbox.ok(&format!("{line} --cutoff 2006 --ranker r")).stdout);
        sandbox.fails(
            &format!("{line} --cutoff 2005 --ranker r"),
            1,
            &["up to 2006", "after the cut-off 2005"],
        );
    }
    sandbox.fails(
        "discover closed C3 C11 --input in.tsv --ranker r",
        2,
        &["the ranker is for open discovery"],
    );
    sandbox.fails("discover open C3 --input in.tsv --ranker in.tsv", 1, &["is not an mnet ranker file"]);
}

#[test]
fn learned_methods_find_the_topics_that_popularity_cannot() {
    let sandbox = Sandbox::new();
    sandbox.write("in.tsv", topical(2009));
    let methods = ["default", "od-1/hadamard/min/sum", "od-2/hadamard"];
    sandbox.ok(&format!(
        "discover benchmark --input in.tsv --cutoff 2006 --method {} --runs 1 {SMALL_NETS} --out out",
        methods.join(",")
    ));
    let metrics = sandbox.table("out/metrics.tsv");
    let map = |method| mean(&metrics, &[("method", method), ("metric", "map")], "value");
    for method in methods {
        assert!(
            map(method) > 1.3 * map("popularity"),
            "{method}: {} against {}",
            map(method),
            map("popularity")
        );
    }
    assert_eq!(sandbox.table("out/tables/map.tsv").len(), 4);
    assert!(sandbox.read("out/report.html").contains("od-2/hadamard"));

    let line =
        "discover benchmark --input in.tsv --cutoff 2006 --method default --negatives matched --out out";
    let (chance, metrics) = (chance(&sandbox.ok(line).stderr), sandbox.table("out/metrics.tsv"));
    let map = |method| mean(&metrics, &[("method", method), ("metric", "map")], "value") / chance;
    assert!((map("popularity") - 1.0).abs() < 0.03 && map("default") > 1.3, "{metrics:?} against {chance}");
}

#[test]
fn closed_discovery_is_judged_on_the_first_document_to_link_a_pair() {
    let sandbox = Sandbox::new();
    sandbox.write("in.tsv", format!("{SWANSON}8\t1987\tfish oil|Raynaud|platelets\n"));
    sandbox.ok("discover benchmark --input in.tsv --cutoff 1985 --task closed --method count --out out");
    let metrics = sandbox.table("out/metrics.tsv");
    // Only viscosity is right. Its stronger link beats platelets', and their weaker links tie.
    let ranks = ["count/max", "count/min"]
        .map(|method| mean(&metrics, &[("method", method), ("metric", "mr")], "value"));
    assert_eq!(ranks, [1.0, 1.5]);
}

#[test]
fn known_discoveries_get_ranks_and_many_ties_a_flag() {
    let sandbox = Sandbox::new();
    let crowd: String = (10..22).map(|at| format!("{at}\t1984\tplatelets|drug{at}\n")).collect();
    sandbox.write("in.tsv", format!("{SWANSON}{crowd}"));
    sandbox.write(
        "cases.csv",
        "A,B,C,Cut-off\nRaynaud,viscosity,fish oil,1985\nRaynaud,,aspirin,1985\nRaynaud,,fish oil,1986\n",
    );
    let found =
        sandbox.ok("discover benchmark --input in.tsv --cases cases.csv --method count/min/sum --out out");
    assert!(found.stderr.contains("linked already by 1986") && found.stdout.contains("8.0*"), "{found:?}");
    let cases = sandbox.table("out/cases.tsv");
    let rows = matching(&cases, &[("method", "count/min/sum")]);
    assert_eq!(
        rows.iter().map(|row| [&*row["rank"], &row["ties"]]).collect::<Vec<_>>(),
        [["1", "0"], ["8", "12"]]
    );
    assert_eq!(
        mean(
            &sandbox.table("out/metrics.tsv"),
            &[("method", "count/min/sum"), ("metric", "mean_rank")],
            "value"
        ),
        4.5
    );
}

#[test]
fn the_papers_cases_find_their_own_files_in_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("cases.tsv", include_str!("../../../../configs/lion-cases.tsv"));
    sandbox.write(
        "lion/PR000001754_MESHD000236/edges.csv",
        ":START_ID,:END_ID,year:int,metric_jaccard:float[]\nPR:000001754,PR:000002307,2010,0.1;0.5;0.1\n\
         PR:000002307,MESH:D000236,2011,0.4;0.1\nPR:000001754,X,2011,0.3;0.9\nX,MESH:D000236,2011,0.9;0.9\n",
    );
    let found = sandbox.ok("discover benchmark --input lion --cases cases.tsv --task closed --out out");
    assert!(
        found.stderr.contains("no npmi values") && found.stderr.contains("IL-17 - MKP-1 is left out"),
        "{found:?}"
    );
    let cases = sandbox.table("out/cases.tsv");
    assert_eq!(
        ["jaccard/min", "jaccard/max"].map(|method| mean(&cases, &[("method", method)], "rank")),
        [1.0, 2.0]
    );
}

#[test]
fn vectors_are_in_word2vec_format_and_near_within_a_topic() {
    let sandbox = Sandbox::new();
    sandbox.write("in.tsv", topical(2009));
    let text = sandbox.ok("discover embed --input in.tsv --dimensions 10 --samples 300000").stdout;
    assert_eq!(text.lines().next(), Some("240 20"));
    let parse = |line: &str| line[1..].split(' ').map(|number| number.parse().unwrap()).collect();
    let rows: Vec<Vec<f32>> = text.lines().skip(1).map(parse).collect();
    let cosine = |a: &[f32], b: &[f32]| a[1..].iter().zip(&b[1..]).map(|(a, b)| a * b).sum::<f32>();
    let nearest_is_akin = |own: &&Vec<f32>| {
        assert!((cosine(own, own) - 1.0).abs() < 1e-4);
        let nearest =
            rows.iter().filter(|other| other != own).max_by(|a, b| cosine(own, a).total_cmp(&cosine(own, b)));
        nearest.unwrap()[0] % 8.0 == own[0] % 8.0
    };
    assert!(rows.iter().filter(nearest_is_akin).count() > 220);
}

#[test]
fn real_graphs_give_the_reference_values_and_our_rankers_beat_the_baselines() {
    let Some(data) = test_data("discovery on real graphs") else { return };
    let (raw, sandbox) = (data.join("raw").display().to_string(), Sandbox::new());
    let biogrid = (
        format!("--input {raw}/mouse/BIOGRID-ORGANISM-Mus_musculus-3.2.103.tab.txt.gz --cutoff 2010"),
        [1.5, 1.0],
        &[
            ("count/min/sum", "70.8 0.0925 0.1055 0.0438"),
            ("count/max/sum", "65.2 0.1488 0.1563 0.0773"),
            ("jaccard/min/sum", "80.6 0.0832 0.0783 0.0324"),
            ("popularity", "51.6 0.2576 0.2473 0.1755"),
        ][..],
    );
    let mesh = (
        format!(
            "--input {raw}/literature/medline_mesh.tsv.gz --cutoff 1978 --queries {raw}/literature/mesh_queries.txt"
        ),
        [1.0, 1.1],
        &[
            ("count/min/sum", "1483.9 0.0921 0.0408 0.1345"),
            ("jaccard/max/sum", "1263.9 0.1102 0.0446 0.1452"),
            ("popularity", "1970.3 0.0752 0.0366 0.1082"),
        ][..],
    );
    for (flags, [least_gain, least_matched_gain], reference) in [biogrid, mesh] {
        sandbox.ok(&format!("discover benchmark {flags} --method forecast,baselines --out out"));
        let metrics = sandbox.table("out/metrics.tsv");
        let values = |method: &str| {
            ["mr", "map", "mrr", "r_precision"]
                .map(|it| mean(&metrics, &[("method", method), ("metric", it)], "value"))
        };
        for &(method, expected) in reference {
            let [mr, map, mrr, precision] = values(method);
            assert_eq!(format!("{mr:.1} {map:.4} {mrr:.4} {precision:.4}"), expected, "{method}");
        }
        let (own, baselines) = (values("forecast"), matching(&metrics, &[("metric", "mr")]));
        assert_eq!(baselines.len(), 50);
        for method in baselines.iter().map(|row| &row["method"]).filter(|&method| method != "forecast") {
            let other = values(method);
            // On BioGRID popularity has the higher MAP; docs/discovery.md says why.
            assert!(
                own[0] < other[0] && (method == "popularity" || own[1] > least_gain * other[1]),
                "{own:?} against {method}'s {other:?}"
            );
        }

        let notes = sandbox.ok(&format!("discover benchmark {flags} --negatives matched --out out")).stderr;
        let metrics = sandbox.table("out/metrics.tsv");
        let map = |method: &str| mean(&metrics, &[("method", method), ("metric", "map")], "value");
        assert!((map("popularity") / chance(&notes) - 1.0).abs() < 0.05, "{notes}");
        for method in metrics.iter().map(|row| &row["method"]).filter(|&method| method != "default") {
            assert!(
                map("default") >= least_matched_gain * map(method),
                "{} against {method}'s {}",
                map("default"),
                map(method)
            );
        }
    }
}

#[test]
fn few_of_the_first_answers_on_mesh_are_very_common_or_one_offs() {
    use mnet_discovery::{
        Corpus, CorpusFiles, Filter, Graph, Method, Ranker, Scorer, Search, Task, Training,
    };
    let Some(folder) = test_data("specific answers on MeSH").map(|data| data.join("raw/literature")) else {
        return;
    };
    let files = CorpusFiles { input: vec![folder.join("medline_mesh.tsv.gz")], ..CorpusFiles::default() };
    let (mut articles, mut text) = (std::collections::HashMap::<&str, usize>::new(), String::new());
    let mut file = flate2::read::GzDecoder::new(std::fs::File::open(&files.input[0]).unwrap());
    std::io::Read::read_to_string(&mut file, &mut text).unwrap();
    for id in text.lines().flat_map(|line| line.rsplit('\t').next().unwrap().split('|')) {
        *articles.entry(id).or_default() += 1;
    }
    let corpus = Corpus::read(&files, Default::default(), &mnet_tabular::read::Lines::open).unwrap();
    let graph = Graph::at(&corpus, None).unwrap();
    let ranker = Ranker::train(&graph, Task::Open, Method::DEFAULT, Training::PAPER, &mnet::Silent);
    let scorer = Scorer::new(&graph, &ranker.unwrap()).unwrap();
    let first_ten =
        |a| Search::new(&graph, a, None, &Filter::default()).unwrap().answer(&scorer, 10).unwrap().best;
    let queries = std::fs::read_to_string(folder.join("mesh_queries.txt")).unwrap();
    let sizes: Vec<usize> = queries
        .lines()
        .flat_map(first_ten)
        .map(|answer| articles[corpus.concepts.id(answer.concept)])
        .collect();
    let is_common = |size: usize| articles.values().filter(|&&other| other > size).count() < 100;
    let common = sizes.iter().filter(|&&size| is_common(size)).count();
    let one_offs = sizes.iter().filter(|&&size| size <= 2).count();
    println!("of {}: {common} common, {one_offs} one-offs", sizes.len());
    assert!(sizes.len() == 2000 && common <= 300 && one_offs <= 40, "{common} common, {one_offs} one-offs");
}
