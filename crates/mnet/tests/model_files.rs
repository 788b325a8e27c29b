//! Model files whose checksum holds, but whose content some other program may have written.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use mnet::data::{Inputs, Members, Purpose, Source};
use mnet::query::GeneRanker;
use mnet::{DatasetBuilder, Method, Model, PredictOptions, Predictor, Settings, Silent};
use mnet_store::Arrays;
use rand::RngExt;
use sha2::{Digest, Sha256};

const HEADER: usize = 20;
const CHECKSUM: usize = 32;

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

fn bytes_of(model: &Model) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.write(&mut bytes).unwrap();
    bytes
}

/// The `file` after an `edit` of its payload, with the length and the checksum to match.
fn resealed(file: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut payload = file[HEADER..file.len() - CHECKSUM].to_vec();
    edit(&mut payload);
    let content = [&file[..HEADER - 8], &(payload.len() as u64).to_le_bytes(), &payload].concat();
    [&content[..], &Sha256::digest(&content)].concat()
}

/// Asks every kind of question. An error is a fair answer, and a panic is not.
fn exercise(model: Model) {
    Model::read(&bytes_of(&model)[..]).expect("what opened can be stored again");
    let model = Arc::new(model);
    let predictor = Predictor::new(model.clone()).unwrap();
    let all = model.all_proteins().ids();
    let _ = (model.labels_table(), model.terms_table(), model.weights_table());
    let _ = predictor.predict(&all, &PredictOptions::default(), &Silent).map(|found| found.table());
    let _ = model.terms().last().map(|(term, _)| predictor.explain(all[0], term).map(|found| found.table()));
    let names: Vec<&String> =
        model.dataset().proteins.names.iter().map(|(name, _)| name).step_by(9).collect();
    let ranker = GeneRanker::new(model.clone()).unwrap();
    let _ = ranker.query(&model.proteins(&names), &Default::default()).map(|found| found.ranking_table());
}

#[test]
fn what_the_annotations_and_the_ontology_say_beside_the_labels_is_stored_and_checked() {
    let row = |gene: &str, qualifier: &str, term: u32, code: &str| {
        format!(
            "DB\tP{gene}\t{gene}\t{qualifier}\tGO:{term}\tPMID:1\t{code}\t\tP\t\t\tprotein\ttaxon:7227\t2020\tDB\n"
        )
    };
    let gaf = [row("A", "", 2, "IDA"), row("B", "NOT", 1, "IDA"), row("C", "", 2, "IEA")].concat();
    let obo = "data-version: 7\n[Term]\nid: GO:1\n[Term]\nid: GO:2\nalt_id: GO:3\nis_a: GO:1\n\
        [Term]\nid: GO:4\nname: old\nis_obsolete: true\nreplaced_by: GO:2\n[Term]\nid: GO:5\nis_a: GO:1\n";
    let (dataset, _) = DatasetBuilder::new(Inputs::default().or_members(Members { min: 1, max: None }))
        .network("net", Source::edges([("A", "B", 1.0), ("B", "C", 1.0), ("C", "D", 1.0)]))
        .unwrap()
        .annotations(Source::Bytes(gaf.as_bytes().into()))
        .ontology(Source::Bytes(obo.as_bytes().into()))
        .build(Purpose::Train)
        .unwrap();
    assert_eq!((dataset.aspects[0].denied.nnz(), dataset.aspects[0].electronic.nnz()), (2, 2));
    let file = bytes_of(
        &Model::train(dataset.clone(), &Settings::new(Method::Frequency).unwrap(), &Silent).unwrap(),
    );
    assert_eq!(*Model::read(&file[..]).unwrap().dataset(), dataset);
    let flipped = |at: usize| Model::read(&resealed(&file, |payload| payload[at] ^= 2)[..]).map(exercise);
    assert!((0..file.len() - HEADER - CHECKSUM).filter(|&at| flipped(at).is_err()).count() > 100);
}

#[test]
fn an_inconsistent_file_is_refused_or_works_and_never_panics() {
    let (mut random, mut opened, mut refused) = (mnet_learn::generator(1, "damage"), 0, 0);
    for method in Method::ALL {
        let oldest = if *method == Method::MNET_PAPER { 2 } else { 1 };
        let old = fixture(&format!("models-v{oldest}/{method}.mnet"));
        let new = bytes_of(&Model::read(&old[..]).unwrap());
        // A format 1 mnet-plus is refitted each time, which is slow.
        let rounds = |file: &Vec<u8>| if *method == Method::MnetPlus && *file == old { 2 } else { 120 };
        for file in [&old, &new].into_iter().flat_map(|file| std::iter::repeat_n(file, rounds(file))) {
            let damaged = resealed(file, |payload| {
                let at = random.random_range(0..payload.len());
                match random.random_range(0..8) {
                    0 => drop(payload.remove(at)),
                    1 => payload[at..].iter_mut().take(4).for_each(|byte| *byte = 0xff),
                    2 => payload[at] = random.random(),
                    3 => payload[at] = 0,
                    _ => payload[at] ^= 1 << random.random_range(0..8),
                }
            });
            match Model::read(&damaged[..]).map(exercise) {
                Ok(()) => opened += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(opened > 200 && refused > 200, "{opened} opened and {refused} were refused");
}

/// A stored MNet whose manifest and arrays went through `edit`.
fn edited(edit: impl FnOnce(&mut serde_json::Value, &mut Arrays)) -> Result<Model, mnet::Error> {
    let file = fixture("models-v2/mnet.mnet");
    let (mut manifest, mut arrays) = Model::FILE.read_from("".as_ref(), &file[..])?.into_archive()?;
    edit(&mut manifest, &mut arrays);
    let mut bytes = Vec::new();
    Model::FILE.write_archive(&mut bytes, &manifest, &arrays).unwrap();
    Model::read(&bytes[..])
}

#[test]
fn an_index_out_of_range_is_refused_in_each_array() {
    for name in ["networks/0/columns", "aspects/0/labels/columns", "aspects/0/ancestors/columns"] {
        let refusal = edited(|_, arrays| {
            let mut columns: Vec<u32> = arrays.take(name).unwrap();
            *columns.last_mut().unwrap() = 1000;
            arrays.put(name, &columns);
        });
        assert!(refusal.unwrap_err().to_string().contains("is damaged"), "{name}");
    }
    let refusal = edited(|_, arrays| {
        let count = arrays.take::<i32>("names/proteins").unwrap().len();
        arrays.put("names/proteins", &vec![1000; count]);
    });
    assert!(refusal.unwrap_err().to_string().contains("a protein that it lacks"));
}

#[test]
fn fields_and_arrays_of_a_later_version_are_passed_over() {
    let later = edited(|manifest, arrays| {
        manifest["references"] = "mouse".into();
        arrays.put_text("sequences/residues", ["MKV"]);
    });
    assert_eq!(bytes_of(&later.unwrap()), bytes_of(&edited(|_, _| ()).unwrap()));
}
