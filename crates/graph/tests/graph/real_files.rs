//! Real files, against counts made without this crate. They need `MNET_TEST_DATA`.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use mnet_graph::{Inputs, Ontology, Purpose, load, read_folds};
use mnet_tabular::read::Lines;

use crate::support::{Files, edges, labels, network};

fn test_data(test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("MNET_TEST_DATA").map(PathBuf::from);
    if folder.is_none() {
        // Not eprintln!, whose output the test harness hides.
        std::io::stderr()
            .write_all(format!("skipped {test}: MNET_TEST_DATA is not set\n").as_bytes())
            .unwrap();
    }
    folder
}

fn gunzip(path: &Path) -> String {
    let mut text = String::new();
    flate2::read::MultiGzDecoder::new(std::fs::File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn the_benchmarks_load_exactly_as_written() {
    let Some(data) = test_data("the benchmarks") else { return };
    for species in ["yeast", "human", "mouse", "fly"] {
        let folder = data.join("benchmarks").join(species);
        let mut inputs = Inputs {
            networks: vec!["networks".into()],
            annotations: Some("cc.tsv.gz".into()),
            ..Inputs::default()
        };
        inputs.relative_to(&folder);
        let (dataset, summary) = load(&inputs, Purpose::Evaluate).unwrap();
        assert!(summary.read.iter().all(|file| file.dropped.is_empty()), "{summary}");
        let lines =
            |path: &Path| gunzip(path).lines().map(|line| line.replace('\t', " ")).collect::<BTreeSet<_>>();
        assert!(
            labels(&dataset).into_iter().collect::<BTreeSet<_>>() == lines(&folder.join("cc.tsv.gz")),
            "{species}"
        );
        for (index, network) in dataset.networks.iter().enumerate() {
            let written = lines(&folder.join(format!("networks/{}.tsv.gz", network.name)));
            let respelled = |line: &String| {
                line.rsplit_once(' ')
                    .map(|(pair, weight)| format!("{pair} {}", weight.parse::<f32>().unwrap()))
                    .unwrap()
            };
            assert!(
                edges(&dataset, index).into_iter().collect::<BTreeSet<_>>()
                    == written.iter().map(respelled).collect(),
                "{}",
                network.name
            );
        }
        let folds = read_folds(&folder.join("folds.tsv"), &dataset.proteins).unwrap();
        assert_eq!(folds.iter().flatten().count(), dataset.proteins.ids.len());
        assert_eq!(std::fs::read_to_string(folder.join("folds.tsv")).unwrap().lines().count(), folds.len());
    }
}

#[test]
fn raw_networks_give_the_rows_networks_proteins_and_edges_counted_in_python() {
    let Some(data) = test_data("the raw networks") else { return };
    let cases = [
        ("yeast/BioGRID_APMS.txt.gz", [60644, 1, 4849, 55303]),
        ("yeast/Costanzo-2016.txt.gz", [33056, 1, 4529, 33056]),
        ("yeast/Hu-2007.txt.gz", [14826, 1, 1101, 14826]),
        ("yeast/Krogan-2006.txt", [7075, 1, 2674, 7075]),
        ("yeast/interpro.tsv.gz", [15286, 1, 4236, 68196]),
        ("mouse/Mm_coexp_Reinke_Kim_2000_GDS627.txt.gz", [128908, 1, 29805, 114279]),
        ("mouse/BIOGRID-ORGANISM-Mus_musculus-3.2.103.tab.txt.gz", [20752, 24, 4516, 10898]),
        ("human/9606.protein.links.detailed.txt.gz", [410824, 7, 16973, 635092]),
        ("human/pfam.tsv.gz", [28673, 1, 15671, 292603]),
        ("formats/9606.protein.links.detailed.v11.0.sample.txt", [500, 7, 943, 1085]),
        ("formats/9606.protein.links.full.v11.5.txt.gz", [9, 5, 3, 7]),
        ("formats/string.protein.links.full.v12.0.excerpt.txt", [9, 6, 10, 21]),
        ("formats/biogrid-fly.sif.gz", [34883, 1, 7597, 26833]),
        ("formats/biogrid.tab3.txt", [50, 8, 46, 23]),
        ("formats/BIOGRID-ORGANISM-Bos_taurus-3.1.74.mitab", [94, 3, 18, 13]),
    ];
    for (name, expected) in cases {
        let mut files = Files::new().with(|inputs| {
            inputs.networks.push(data.join("raw").join(name));
            // The excerpt has only weak pairs, and the TAB 3 sample mixes species.
            inputs.string_threshold = if name.contains("excerpt") { 0 } else { 400 };
            inputs.taxon = name.contains("tab3").then_some(559_292).into_iter().collect();
        });
        files.purpose = Purpose::Train;
        let (_, summary) = files.load();
        let edges = summary.networks.iter().map(|network| network.edges).sum();
        assert_eq!(
            [summary.read[0].rows as usize, summary.networks.len(), summary.proteins, edges],
            expected,
            "{name}\n{summary}"
        );
    }
}

#[test]
fn raw_annotations_give_the_rows_terms_and_labels_counted_in_python() {
    let Some(data) = test_data("the raw annotations") else { return };
    let cases = [
        ("yeast/sgd_2011-12.gaf.gz", Some("go/go-2012-01.obo.gz"), [87711, 6394, 290930]),
        ("human/goa_human_2014-10.gaf.gz", Some("go/go-2014-10.obo.gz"), [428270, 16233, 1096181]),
        ("human/goa_human_2019-01.gaf.gz", Some("go/go-2019-01.obo.gz"), [475402, 20102, 1471023]),
        ("formats/goa_human_head.gav21.gaf", None, [6, 6, 6]),
        ("formats/goa_human_head_gaf22.gaf", None, [10, 8, 10]),
        ("formats/mgi.test.gpad", None, [231, 107, 141]),
        ("formats/gene2go.excerpt.txt", None, [9, 3, 4]),
        ("formats/enrichr.GO_Biological_Process_2021.gmt.gz", None, [6036, 6036, 197596]),
    ];
    for (name, ontology, expected) in cases {
        // A star of all the file's genes, so that every annotation counts.
        let (path, mut genes) = (data.join("raw").join(name), BTreeSet::new());
        let mut lines = Lines::open(&path).unwrap();
        let sample = lines.sample().unwrap().starting_at(|_| true);
        let (first, count) = if name.contains("gmt") { (2, usize::MAX) } else { (1, 1) };
        lines
            .for_each_row(&sample, |row| {
                genes.extend(row.cells().skip(first).take(count).map(|gene| format!("hub\t{gene}\t1\n")));
                Ok(())
            })
            .unwrap();
        let (_, summary) = network(String::from_iter(genes))
            .with(|inputs| {
                (inputs.annotations, inputs.max_members) = (Some(path), Some(mnet_graph::MaxMembers(None)));
                inputs.ontology = ontology.map(|name| data.join("raw").join(name));
                inputs.evidence.extend(name.contains("head").then(|| "all".into()));
            })
            .load();
        let (terms, labels) =
            summary.aspects.iter().fold((0, 0), |sum, aspect| (sum.0 + aspect.terms, sum.1 + aspect.labels));
        assert_eq!([summary.read[1].rows as usize, terms, labels], expected, "{name}\n{summary}");
    }
    for (name, terms) in
        [("formats/goslim_generic.obo.gz", 149), ("formats/cafaeval/IDPO_disorder_function.obo", 20)]
    {
        assert_eq!(Ontology::read(&data.join("raw").join(name)).unwrap().terms().len(), terms);
    }
}

#[test]
fn raw_identifier_tables_give_their_rows_and_join_names() {
    let Some(data) = test_data("the raw identifiers") else { return };
    let cases = [
        ("human/gene_ids.tsv.gz", 56351, "4233", "ENSG00000105976", "MET"),
        ("human/string_ids.tsv.gz", 16973, "9606.ENSP00000262539", "5774", "PTPN3"),
        ("yeast/SGD_features.tab.gz", 16454, "YAL001C", "S000000001", "TFC3"),
        ("formats/string.protein.aliases.v12.0.excerpt.txt", 11, "23.BEL05_00025", "A0A1E5IUA8", ""),
        ("formats/string.protein.info.v12.0.excerpt.txt", 9, "23.BEL05_00030", "BEL05_00030", "OEG73659.1"),
    ];
    for (name, rows, id, alias, symbol) in cases {
        let (dataset, summary) = network(format!("{id} zzz\n"))
            .with(|inputs| inputs.aliases.push(data.join("raw").join(name)))
            .load();
        assert_eq!(
            (summary.read[1].rows, dataset.proteins.find(alias), &*dataset.proteins.symbols[0]),
            (rows, Some(0), symbol),
            "{name}"
        );
    }
}
