//! Seeded property tests of the parsers.

use std::collections::{BTreeMap, BTreeSet};

use mnet_graph::{Inputs, Ontology, format_names};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{Files, gaf, network};

/// Pieces of every format, so that a random join of them gets past the recognisers.
const PIECES: [&str; 34] = [
    "\t",
    "\t",
    "\t",
    "\n",
    "\n",
    "\r",
    " ",
    ",",
    ";",
    "\"",
    "|",
    "#",
    "A",
    "B",
    "é",
    "1",
    "0,5",
    "-2.5",
    "NaN",
    "GO:1",
    "NOT",
    "ECO:0000314",
    "taxid:1",
    "taxon:2",
    "pp",
    "gene",
    "[Term]\nid: ",
    "\nis_a: ",
    "\\",
    "!gaf-version\n",
    "x:y(z)",
    "protein1 protein2 fusion combined_score\n",
    "#GeneID\tSymbol\tSynonyms\n",
    "INTERACTOR_A\tINTERACTOR_B\tEXPERIMENTAL_SYSTEM\n",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edge_list_in_any_dialect_is_the_heaviest_of_each_pair(
        rows in vec((0..9u8, 0..9u8, 1..800u16), 1..30),
        separator in select(&["\t", " ", ",", ";", " ; "][..]),
        line_end in select(&["\n", "\r\n", "\r", "\n\n"][..]),
        quote in select(&["", "\""][..]),
        has_header: bool,
    ) {
        let mut expected = BTreeMap::from([((0, 9), 1.0)]);
        let mut lines = vec![["P0".into(), "P9".into(), "1".to_string()]];
        for (a, b, weight) in rows {
            let weight = f32::from(weight) / 4.0;
            lines.push([format!("P{a}"), format!("P{b}"), weight.to_string().replace('.', if separator == ";" { "," } else { "." })]);
            if a != b {
                expected.entry((a.min(b), a.max(b))).and_modify(|most: &mut f32| *most = most.max(weight)).or_insert(weight);
            }
        }
        lines.splice(..0, has_header.then(|| ["left", "right", "w"].map(String::from)));
        let text: Vec<String> = lines.into_iter().map(|cells| cells.map(|cell| format!("{quote}{cell}{quote}")).join(separator)).collect();
        let expected: Vec<String> = expected.iter().map(|((a, b), weight)| format!("P{a} P{b} {weight}")).collect();
        prop_assert_eq!(network(text.join(line_end)).edges(), expected);
    }

    #[test]
    fn every_annotation_format_gives_the_same_labels(pairs in vec((0..4u8, 0..4u8), 1..12)) {
        let expected: Vec<String> = pairs.iter().map(|(p, t)| format!("P{p} GO:{t}")).collect::<BTreeSet<_>>().into_iter().collect();
        type Row = fn(u8, u8) -> String;
        let forms: [(&str, Row); 4] = [
            ("", |p, t| format!("P{p},GO:{t}\n")),
            ("", |p, t| gaf(&format!("Q{p}"), &format!("P{p}"), "", &format!("GO:{t}"))),
            ("", |p, t| format!("DB\tP{p}\tenables\tGO:{t}\tPMID:1\tECO:0000314\n")),
            ("#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory\n", |p, t| format!("1\tP{p}\tGO:{t}\tIDA\t-\tx\t-\tProcess\n")),
        ];
        for (header, row) in forms {
            let rows: String = pairs.iter().map(|&(p, t)| row(p, t)).collect();
            prop_assert_eq!(&network("P0 P1\nP2 P3\n").annotations(format!("{header}{rows}")).labels(), &expected);
        }
    }

    #[test]
    fn propagation_and_cycles_agree_with_a_transitive_closure(links in vec((0..8usize, 0..8usize), 0..14)) {
        let stanza = |term| links.iter().filter(|link| link.0 == term).fold(format!("[Term]\nid: T:{term}\n"), |text, link| format!("{text}is_a: T:{}\n", link.1));
        let files = Files::new();
        let ontology = Ontology::read(&files.write("x.obo", (0..8).map(stanza).collect::<String>())).unwrap();
        let mut reaches = [[false; 8]; 8];
        links.iter().for_each(|&(child, parent)| reaches[child][parent] = true);
        for (via, from, to) in (0..512).map(|n| (n / 64, n / 8 % 8, n % 8)) {
            reaches[from][to] |= reaches[from][via] && reaches[via][to];
        }
        let mut propagator = ontology.propagator();
        for term in 0..8 {
            let expected: BTreeSet<u32> = (0..8).filter(|&other| other == term || reaches[term as usize][other as usize]).collect();
            prop_assert_eq!(propagator.closure([term]).iter().copied().collect::<BTreeSet<_>>(), expected);
        }
        prop_assert_eq!(ontology.cycles(1).is_empty(), (0..8).all(|term| !reaches[term][term]));
    }

    #[test]
    fn any_text_in_any_role_and_format_gives_a_sound_data_set_or_an_error(pieces in vec(select(&PIECES[..]), 0..60)) {
        let text = pieces.concat();
        let open = |path: &str| match path { "net" => "A B\n", "labels" => "A GO:1\n", _ => &text }.to_owned();
        let roles: [fn(&mut Inputs); 5] = [
            |inputs| inputs.networks.push("x".into()),
            |inputs| inputs.annotations = Some("x".into()),
            |inputs| inputs.aliases.push("x".into()),
            |inputs| inputs.term_names = Some("x".into()),
            |inputs| inputs.ontology = Some("x".into()),
        ];
        for ((role, name), format) in roles.iter().zip(["x", "annotations", "aliases_1", "term_names", "ontology"]).flat_map(|role| format_names().into_iter().map(Some).chain([None]).map(move |format| (role, format))) {
            let mut inputs = Inputs { networks: vec!["net".into()], annotations: Some("labels".into()), min_members: Some(1), ..Inputs::default() };
            inputs.formats.extend(format.map(|format| (name.into(), format.into())));
            role(&mut inputs);
            if let Ok((dataset, _)) = crate::support::load_texts(inputs, open) {
                prop_assert!(dataset.check().is_ok() && !dataset.aspects.is_empty());
                prop_assert!(dataset.networks.iter().flat_map(|network| &network.edges).all(|(&weight, (a, b))| a < b && weight > 0.0 && weight.is_finite()));
            }
        }
    }
}
