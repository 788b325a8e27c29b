//! Ranker files of every released format, whole and damaged.

use std::path::{Path, PathBuf};

use mnet_discovery::{Corpus, CorpusFiles, Filter, Graph, Ranker, Scorer, Search, Task};
use mnet_tabular::read::Lines;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use sha2::{Digest, Sha256};

use crate::discover::topical;
use crate::support::{Sandbox, table};

const FILES: [&str; 4] = ["default-open.ranker", "default-closed.ranker", "cd-2.ranker", "od-2.ranker"];

fn fixture(format: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/rankers-v{format}/{name}"))
}

/// The records that the fixtures were trained on. Those of format 2 have two topics, to keep the files small.
fn records(format: u32) -> String {
    let is_kept =
        |cell: &str| cell.strip_prefix('C').is_none_or(|number| number.parse::<u32>().unwrap() % 4 == 3);
    let all = topical(2009);
    let kept = all.lines().filter(|line| format == 1 || line.split(['\t', '|']).all(is_kept));
    kept.map(|line| format!("{line}\n")).collect()
}

/// The fixture with an edited payload, and a checksum that holds.
fn edited(format: u32, name: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let whole = std::fs::read(fixture(format, name)).unwrap();
    let mut payload = whole[20..whole.len() - 32].to_vec();
    edit(&mut payload);
    let content = [&whole[..12], &(payload.len() as u64).to_le_bytes(), &payload].concat();
    [&content[..], &Sha256::digest(&content)[..]].concat()
}

#[test]
fn files_of_each_format_open_and_give_the_answers_that_they_gave() {
    let sandbox = Sandbox::new();
    for format in [1, 2] {
        sandbox.write("in.tsv", records(format));
        let expected = table(&std::fs::read_to_string(fixture(format, "expected.tsv")).unwrap());
        assert_eq!(expected.len(), FILES.len());
        for row in expected {
            sandbox.write("ranker", std::fs::read(fixture(format, &row["file"])).unwrap());
            let line = format!("discover {} --input in.tsv --format tsv", row["question"]);
            let found = sandbox.ok(&format!("{line} --ranker ranker --save-ranker copy")).stdout;
            let [score, wanted] = [&table(&found)[0], &row].map(|row| row["score"].parse::<f32>().unwrap());
            assert_eq!(table(&found)[0]["concept"], row["concept"]);
            assert!((score / wanted - 1.0).abs() < 1e-3, "{score} against {row:?}");
            assert_eq!(found, sandbox.ok(&format!("{line} --ranker copy")).stdout);
        }
    }
}

#[test]
fn parts_that_do_not_fit_together_are_refused() {
    for (name, from, to, reason) in [
        (FILES[0], "\"open\"", "\"closed\"", "no feature"),
        (FILES[0], "\"default\"", "\"od-2/l1\"", "does not fit its method"),
        (FILES[0], "\"default\"", "\"oracle\"", "no open method"),
        (FILES[0], "dimensions\": 192", "dimensions\": 191", "broken row"),
        (FILES[0], "dimensions\": 192", "dimensions\": 0", "unknown size"),
        (FILES[2], "cd-2/concatenate", "cd-2/l1", "does not fit its method"),
        (FILES[3], "\"width\": ", "\"width\": 1", "one vector for each concept"),
    ] {
        let bytes = edited(2, name, |payload| {
            let at = payload.windows(from.len()).position(|part| part == from.as_bytes()).unwrap();
            payload.splice(at..at + from.len(), to.bytes());
        });
        let refusal = Ranker::from_bytes(&bytes).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn damage_is_refused_and_no_edit_under_a_good_checksum_panics() {
    let files = CorpusFiles { input: vec!["in".into()], ..CorpusFiles::default() };
    let open = |path: &Path| Lines::new(path, std::io::Cursor::new(records(2)));
    let graph = Graph::at(&Corpus::read(&files, Default::default(), &open).unwrap(), None).unwrap();
    let (ranked, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let byte = prop_oneof![any::<u8>(), b'0'..=b'9', 0..3u8, Just(0x7f), Just(0xff)];
    let edits =
        prop::collection::vec((any::<Index>(), prop::sample::select(&[40, 900, usize::MAX][..]), byte), 1..3);
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 600,
        failure_persistence: None,
        ..Default::default()
    };
    let test = |(format, file, edits): (u32, usize, Vec<(Index, usize, u8)>)| {
        let edit = |bytes: &mut Vec<u8>| {
            let length = bytes.len();
            edits.iter().for_each(|&(at, within, byte)| bytes[at.index(within.min(length))] = byte);
        };
        let whole = std::fs::read(fixture(format, FILES[file])).unwrap();
        let mut damaged = whole.clone();
        edit(&mut damaged);
        prop_assert!(damaged == whole || Ranker::from_bytes(&damaged).is_err());

        let answers = Ranker::from_bytes(&edited(format, FILES[file], edit)).and_then(|ranker| {
            let c = (ranker.task() == Task::Closed).then_some("C11");
            Search::new(&graph, "C3", c, &Filter::default())?.answer(&Scorer::new(&graph, &ranker)?, 3)
        });
        (if answers.is_ok() { &ranked } else { &refused }).update(|count| count + 1);
        prop_assert!(answers.iter().flat_map(|it| &it.best).all(|answer| answer.score.is_finite()));
        Ok(())
    };
    TestRunner::new(config).run(&(1..=2u32, 0..FILES.len(), edits), test).unwrap();
    assert!(ranked.get() > 50 && refused.get() > 50, "{ranked:?} ranked and {refused:?} refused");
}
