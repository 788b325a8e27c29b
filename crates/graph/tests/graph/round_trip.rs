//! The demo, and exports that load back to the same data.

use std::path::Path;

use mnet_graph::{Dataset, Inputs, Purpose, demo, export, load};

use crate::ontology::OBO;
use crate::support::{labels, network, network_names, read_config};

pub fn assert_export_loads_back(dataset: &Dataset) {
    let folder = tempfile::tempdir().unwrap();
    export(dataset, folder.path()).unwrap();
    let (again, _) = load(&read_config(&folder.path().join("mnet.toml")), Purpose::Evaluate).unwrap();
    assert_eq!(
        (&again.proteins.ids, &again.proteins.symbols),
        (&dataset.proteins.ids, &dataset.proteins.symbols)
    );
    let kept = |dataset: &Dataset| -> Vec<_> {
        dataset.aspects.iter().map(|it| (it.aspect.clone(), it.terms.clone(), it.members.clone())).collect()
    };
    assert!(again.networks == dataset.networks && kept(&again) == kept(dataset));
}

#[test]
fn the_demo_is_named_the_same_on_one_thread_and_survives_an_export() {
    let (dataset, summary) = demo(mnet_graph::Purpose::Evaluate).unwrap();
    assert_eq!(
        network_names(&dataset),
        ["chromosome_neighbours", "co_publication", "pfam_domains", "prosite_motifs"]
    );
    assert!((3500..=4000).contains(&summary.proteins) && dataset.aspects.len() == 3);
    assert!(dataset.proteins.symbols.iter().all(|symbol| !symbol.is_empty()));
    assert!(dataset.aspects.iter().flat_map(|labels| &labels.terms).all(|term| !term.name.is_empty()));
    let alone = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap()
        .install(|| demo(mnet_graph::Purpose::Evaluate))
        .unwrap();
    assert!(alone.0 == dataset && alone.1 == summary);
    assert_export_loads_back(&dataset);
}

#[test]
fn roots_odd_names_and_tiny_weights_survive_an_export() {
    let edges = "A,\"#1\",1e-30\nA,two words,0.1\n+1+1,-A,2\n\"\"\"B\",A,3\n";
    assert_export_loads_back(&network(edges).annotations("A GO:3\nA GO:9\n").ontology(OBO).load().0);
    assert_export_loads_back(
        &network(edges).annotations("A\tcell cycle {1}\ntwo words\t!\n+1+1\t+x\n").load().0,
    );
}

#[test]
fn exported_labels_keep_their_aspects_without_the_config() {
    let mut files = network("A B\n").annotations("A GO:3\nB GO:9\n").ontology(OBO);
    let (dataset, _) = files.load();
    export(&dataset, &files.folder.path().join("out")).unwrap();
    files.inputs = Inputs {
        networks: vec!["out/networks".into()],
        annotations: Some("out/labels.tsv".into()),
        min_members: Some(1),
        ..Inputs::default()
    };
    files.inputs.relative_to(files.folder.path());
    assert_eq!((files.load().0.aspects.len(), files.labels()), (2, labels(&dataset)));
}

#[test]
fn an_export_stays_in_its_folder_and_mixes_with_no_older_one() {
    let files = network("A B\n");
    let (mut dataset, _) = files.load();
    dataset.networks[0].name = "../../escaped".into();
    let out = files.folder.path().join("out");
    export(&dataset, &out).unwrap();
    assert!(out.join(Path::new("networks/_.._.._escaped.tsv")).exists());
    dataset.networks[0].name = "other".into();
    export(&dataset, &out).unwrap();
    assert_eq!(
        mnet_tabular::read::files_in(&out.join("networks")).unwrap(),
        [out.join("networks/other.tsv")]
    );
    files.write("out/networks/mine.tsv", "C D\n");
    assert!(export(&dataset, &out).unwrap_err().to_string().contains("mine.tsv"));
}
