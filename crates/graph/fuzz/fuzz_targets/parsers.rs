//! Feeds one parser, named by `MNET_FUZZ`: `ROLE` or `ROLE:FORMAT`, where the role is `network`,
//! `annotations`, `aliases`, `term-names`, `ontology`, `names` or `folds`.
//!
//!     MNET_FUZZ=annotations:gaf cargo fuzz run --sanitizer none parsers -- -max_total_time=20

#![no_main]

use mnet_graph::{DatasetBuilder, Inputs, Inspection, Proteins, Purpose, Source, read_folds, read_names};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let choice = std::env::var("MNET_FUZZ").unwrap_or("network".into());
    let (role, format) = choice.split_once(':').unzip();
    let (role, source) = (role.unwrap_or(&choice), Source::Bytes(bytes.into()));
    let name = role.replace('-', "_").replace("aliases", "aliases_1");
    let formats = format.map(|format| (name, format.into())).into_iter().collect();
    let builder = DatasetBuilder::new(Inputs { min_members: Some(1), formats, ..Inputs::default() })
        .annotations(Source::pairs([("A", "GO:1")]))
        .network("other", Source::edges([("A", "B", 1.0)]))
        .unwrap();
    let builder = match role {
        "network" => builder.network(role, source).unwrap(),
        "annotations" => builder.annotations(source),
        "aliases" => builder.aliases(source),
        "term-names" => builder.term_names(source),
        "ontology" => builder.ontology(source),
        role => return read_list(role, bytes),
    };
    if let Ok((dataset, summary)) = builder.build(Purpose::Evaluate) {
        dataset.check().unwrap();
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
