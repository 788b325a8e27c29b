//! Feeds one parser, named by `MNET_FUZZ`: `ROLE` or `ROLE:FORMAT`, where the role is `network`,
//! `annotations`, `aliases`, `term-names`, `ontology`, `names` or `folds`.
//!
//!     MNET_FUZZ=annotations:gaf cargo fuzz run --sanitizer none parsers -- -max_total_time=20

#![no_main]

use std::io::Cursor;
use std::path::Path;

use mnet_tabular::read::Lines;
use mnet_graph::{Inputs, Inspection, Proteins, Purpose, load_from, read_folds, read_names};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let choice = std::env::var("MNET_FUZZ").unwrap_or("network".into());
    let (role, format) = choice.split_once(':').unzip();
    let mut inputs = Inputs {
        networks: vec!["net".into()],
        annotations: Some("labels".into()),
        min_members: 1,
        ..Inputs::default()
    };
    inputs.formats.extend(format.map(|format| ("x".into(), format.into())));
    match role.unwrap_or(&choice) {
        "network" => inputs.networks.push("x".into()),
        "annotations" => inputs.annotations = Some("x".into()),
        "aliases" => inputs.aliases.push("x".into()),
        "term-names" => inputs.term_names = Some("x".into()),
        "ontology" => inputs.ontology = Some("x".into()),
        role => return read_list(role, bytes),
    }
    let open = |path: &Path| {
        let content: &[u8] = match path.to_str() {
            Some("net") => b"A B\n",
            Some("labels") => b"A GO:1\n",
            _ => bytes,
        };
        Lines::new(path, Cursor::new(content.to_vec()))
    };
    if let Ok((dataset, summary)) = load_from(&inputs, Purpose::Evaluate, &open) {
        assert!(dataset.proteins.ids.is_sorted_by(|a, b| a < b));
        assert!(dataset.aspects.iter().all(|labels| labels.terms.is_sorted_by(|a, b| a.id < b.id)));
        let mut edges = dataset.networks.iter().flat_map(|network| &network.edges);
        assert!(edges.all(|(&weight, (a, b))| a < b && weight > 0.0 && weight.is_finite()));
        assert!(!format!("{summary}{}", Inspection::new(&dataset, &summary).message()).is_empty());
    }
});

fn read_list(role: &str, bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let proteins = Proteins::new(vec!["A".into(), "B".into()], vec![String::new(); 2], Vec::new());
    match role {
        "names" => assert!(read_names(file.path()).iter().flat_map(|list| &list.names).all(|name| !name.is_empty())),
        "folds" => assert!(read_folds(file.path(), &proteins).iter().all(|folds| folds.len() == 2)),
        _ => panic!("there is no role {role}"),
    }
}
