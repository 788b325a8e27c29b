use crate::support::{Files, dropped, gaf, network};

fn annotated(content: impl AsRef<[u8]>) -> Files {
    network("A B\nB C\n").annotations(content)
}

fn codes(codes: &[&str]) -> Vec<String> {
    codes.iter().map(|&code| code.into()).collect()
}

#[test]
fn not_in_a_qualifier_is_never_a_positive() {
    for qualifier in ["NOT", "not", "NOT|enables", "contributes_to|Not", "NOT involved_in"] {
        let forms = [
            gaf("1", "A", "", "GO:1")
                + &gaf("2", "B", "", "GO:1").replace("B\t\t", &format!("B\t{qualifier}\t")),
            format!(
                "DB\tA\tenables\tGO:1\tPMID:1\tECO:0000314\nDB\tB\t{qualifier}\tGO:1\tPMID:1\tECO:0000314\n"
            ),
            format!(
                "DB:A\t\tRO:0002327\tGO:1\tPMID:1\tECO:0000314\nDB:B\t{qualifier}\tRO:0002327\tGO:1\tPMID:1\tECO:0000314\n"
            ),
            format!(
                "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory\n1\tA\tGO:1\tIDA\t-\tx\t-\tProcess\n1\tB\tGO:1\tIDA\t{qualifier}\tx\t-\tProcess\n"
            ),
            format!("gene\tterm\tqualifier\nA\tGO:1\t\nB\tGO:1\t{qualifier}\n"),
            format!("A\tGO:1\nB\tGO:1\t{qualifier}\n"),
        ];
        for form in forms {
            let files = annotated(&form);
            assert_eq!(
                (files.labels(), dropped(&files.load().1, "NOT")),
                (vec!["A GO:1".into()], 1),
                "{form}"
            );
        }
    }
}

#[test]
fn weak_evidence_is_left_out_unless_chosen() {
    let rows: String = ["IDA", "IEA", "ND", "RCA", "NAS", "TAS"]
        .iter()
        .zip(1..)
        .map(|(code, term)| gaf("1", "A", "", &format!("GO:{term}")).replace("IDA", code))
        .collect();
    assert_eq!(annotated(&rows).labels(), ["A GO:1", "A GO:6"]);
    assert_eq!(dropped(&annotated(&rows).load().1, "evidence"), 4);
    assert_eq!(
        annotated(&rows).with(|inputs| inputs.evidence = codes(&["iea", "IDA"])).labels(),
        ["A GO:1", "A GO:2"]
    );
    assert_eq!(annotated(&rows).with(|inputs| inputs.evidence = codes(&["all"])).labels().len(), 6);
    assert_eq!(annotated(&rows).with(|inputs| inputs.exclude_evidence = codes(&["TAS"])).labels().len(), 5);
    annotated(&rows).with(|inputs| inputs.evidence = codes(&["IAE"])).refuses(&["\"IAE\"", "evidence code"]);
    assert_eq!(annotated("A,GO:1,IDA\nB,GO:1,IEA\n").labels(), ["A GO:1"]);
}

#[test]
fn a_damaged_evidence_code_lets_no_electronic_label_in() {
    let forms = |code: &str| {
        [
            gaf("1", "A", "", "GO:1").replace("IDA", "IDA.")
                + &gaf("2", "B", "", "GO:1").replace("IDA", code),
            format!("gene\tterm\tevidence\nA\tGO:1\tIEA|IDA\nB\tGO:1\t{code}\nC\tGO:1\t{code}\n"),
        ]
    };
    let readable = ["IEA.", "(iea)", "IEA\u{200b}", "IEA:InterPro", "IEA|ND", "eco:0000501", "ECO_0000501;"];
    for (written, reason) in [(&readable[..], "left out"), (&["IEAx", "IAE", "I EA"], "unknown evidence")] {
        for form in written.iter().flat_map(|code| forms(code)) {
            let files = annotated(&form);
            assert_eq!(files.labels(), ["A GO:1"], "{form}");
            assert!(dropped(&files.load().1, reason) > 0, "{form}");
            assert!(files.with(|inputs| inputs.evidence = codes(&["all"])).labels().len() > 1, "{form}");
        }
    }
    assert_eq!(annotated("A\tGO:1\tIDA\nB\tGO:1\tIEA.\nC\tGO:1\tIEA.\n").labels(), ["A GO:1"]);
    annotated("A\tGO:1\n").with(|inputs| inputs.evidence = codes(&["IDA."])).refuses(&["evidence code"]);
}

#[test]
fn eco_terms_stand_for_their_go_codes() {
    // IDA, a kind of IDA, IEA twice, NAS, and a term that the table lacks.
    let terms = ["0000314", "0005589", "0000501", "0007669", "0000303", "9999999"];
    let rows: String = terms
        .iter()
        .zip(1..)
        .map(|(eco, term)| format!("DB\tA\tenables\tGO:{term}\tPMID:1\tECO:{eco}\t\t\t20200101\tDB\n"))
        .collect();
    let files = annotated(format!("!gpa-version: 1.1\n{rows}"));
    assert_eq!(files.labels(), ["A GO:1", "A GO:2"]);
    assert_eq!(dropped(&files.load().1, "ECO term"), 1);
}

#[test]
fn gaf_rows_of_15_to_17_columns_are_read_and_a_stray_quote_merges_none() {
    let (a, b, c) = (gaf("1", "A", "", "GO:1"), gaf("2", "B", "", "GO:1"), gaf("3", "C", "", "GO:1"));
    let rows = [
        a.replace("\t\t\n", "\n").replace("a protein", "\"open"),
        b.replace("\t\n", "\n"),
        c.replace("a protein", "5\""),
    ];
    assert_eq!(
        annotated(format!("!gaf-version: 2.2\n{}", rows.concat())).labels(),
        ["A GO:1", "B GO:1", "C GO:1"]
    );
    annotated(format!("!gaf-version: 2.2\n{a}DB\t2\tB\t\tGO:1\n")).refuses(&["line 3", "13 columns"]);
}

#[test]
fn several_accessions_of_one_gene_are_one_protein() {
    let rows = [gaf("P1", "A", "", "GO:1"), gaf("Q1", "A", "", "GO:1"), gaf("Q1", "A", "", "GO:2")];
    assert_eq!(annotated(rows.concat()).labels(), ["A GO:1", "A GO:2"]);
}

#[test]
fn other_taxa_are_filtered_by_the_option_the_networks_or_a_clear_majority() {
    let mouse = gaf("M1", "B", "", "GO:2").replace("9606", "10090");
    let human = gaf("P1", "A", "", "GO:1").replace("taxon:9606", "taxon:9606|taxon:1280");
    let mixed = format!("{mouse}{human}");
    annotated(&mixed).refuses(&["several species", "--taxon", "10090"]);
    assert_eq!(annotated(&mixed).with(|inputs| inputs.taxon = vec![9606]).labels(), ["A GO:1"]);
    assert_eq!(annotated(format!("{mouse}{}", human.repeat(9))).labels(), ["A GO:1"]);

    let string = |taxon| network(format!("protein1 protein2 combined_score\n{taxon}.A {taxon}.B 900\n"));
    let files = string(9606).annotations(&mixed);
    assert_eq!((files.labels(), dropped(&files.load().1, "other species")), (vec!["9606.A GO:1".into()], 1));
    string(7227).annotations(&human).refuses(&["no row of taxon 7227", "9606"]);
    assert_eq!(string(4932).annotations(human.replace("9606", "559292")).labels(), ["4932.A GO:1"]);
}

#[test]
fn pairs_are_read_in_any_common_shape() {
    let forms = [
        "A\tGO:1\nA\tGO:2\nB\tGO:1\n",
        "protein,term\nA,GO:1\nA,go:2\nB,GO_1\nC,NA\n",
        "id\tterm\tsymbol\nA\tGO:1\tnot\nA\tGO:2\tnot\nB\tGO:1\tNOTCH1\n",
        "GO:1\tA\nGO:2\tA\nGO:1\tB\n",
        "A\tGO:1, GO:2\nB\tGO:1\nC\t\n",
        "A,GO:1;GO:2\nB,GO:1\n",
        "A GO:1 GO:2\nB GO:1\n",
        "Entry\tGene Ontology\nA\tbinding [GO:1]; nucleus [GO:2]\nB\tbinding [GO:1]\n",
        "A\tGO:1\t1\nA\tGO:2\t1\nB\tGO:1\t1\nB\tGO:2\t0\n",
    ];
    for form in forms {
        assert_eq!(annotated(form).labels(), ["A GO:1", "A GO:2", "B GO:1"], "{form}");
    }
    assert_eq!(annotated("A\tcell cycle\nB\trepair\n").labels(), ["A cell cycle", "B repair"]);
}

#[test]
fn without_an_ontology_the_file_or_the_one_wanted_aspect_places_the_terms() {
    let aspects =
        |files: Files| files.load().0.aspects.into_iter().map(|labels| labels.aspect).collect::<Vec<_>>();
    let cafa = "EntryID\tterm\taspect\nA\tGO:1\tCCO\nB\tGO:2\tBPO\n";
    assert_eq!(aspects(annotated(cafa)), ["bp", "cc"]);
    assert_eq!(annotated(cafa).with(|inputs| inputs.aspects = codes(&["CC"])).labels(), ["A GO:1"]);
    annotated(cafa).with(|inputs| inputs.aspects = codes(&["mf"])).refuses(&["\"mf\"", "\"bp\", \"cc\""]);
    assert_eq!(aspects(annotated("A GO:1\n")), ["all"]);
    assert_eq!(aspects(annotated("A GO:1\n").with(|inputs| inputs.aspects = codes(&["mf"]))), ["mf"]);
    assert_eq!(aspects(annotated("A GO:1\n").with(|inputs| inputs.aspects = codes(&["mf", "bp"]))), ["all"]);
}

#[test]
fn gene_sets_give_labels_and_names() {
    let files = annotated("DNA repair (GO:0006281)\t\tA\tB\tC\nMY_SET\thttps://example.org/set\tB\n");
    assert_eq!(files.labels(), ["A GO:0006281", "B GO:0006281", "B MY_SET", "C GO:0006281"]);
    assert_eq!(files.load().0.aspects[0].terms[0].name, "DNA repair");
}

#[test]
fn term_names_come_from_a_table_in_any_form_or_an_obo_file() {
    let forms = [
        "GO:1\ttranscription, DNA-templated\n",
        "id,name\nGO:1,\"transcription, DNA-templated\"\n",
        "GO:1,transcription, DNA-templated\n",
        "name\taspect\tid\ntranscription, DNA-templated\tP\tGO:1\n",
        "[Term]\nid: GO:1\nname: transcription, DNA-templated\n",
    ];
    for form in forms {
        let mut files = annotated("A GO:1\n");
        files.inputs.term_names = Some(files.write("names.txt", form));
        assert_eq!(files.load().0.aspects[0].terms[0].name, "transcription, DNA-templated", "{form}");
    }
}

#[test]
fn terms_are_cut_by_their_members_among_the_networks_proteins() {
    let rows = "A GO:1\nB GO:1\nC GO:1\nA GO:2\nB GO:2\nX GO:2\nA GO:3\nA GO:3\nX GO:3\n";
    let files = annotated(rows).with(|inputs| {
        (inputs.min_members, inputs.max_members) = (Some(2), Some(mnet_graph::MaxMembers(Some(2))))
    });
    assert_eq!(files.labels(), ["A GO:2", "B GO:2"]);
    let counts = &files.load().1.aspects[0];
    assert_eq!((counts.terms_too_small, counts.terms_too_large), (1, 1));
    files
        .with(|inputs| {
            (inputs.min_members, inputs.max_members) = (Some(10), Some(mnet_graph::MaxMembers(Some(300))))
        })
        .refuses(&["10 to 300", "--min-members"]);
}

#[test]
fn denials_reach_down_and_electronic_labels_up_whatever_the_evidence_filter() {
    // 1 <- 2 <- 3 <- 4, and 2 <- 5.
    let stanza = |(term, parent)| format!("[Term]\nid: GO:{term}\nalt_id: GO:1{term}\nis_a: GO:{parent}\n");
    let obo = "data-version: releases/2024-06-10\n[Term]\nid: GO:1\n".to_owned()
        + &[(2, 1), (3, 2), (4, 3), (5, 2)].map(stanza).concat();
    let row = |gene: &str, term, qualifier: &str, code| {
        gaf(&format!("P{gene}"), gene, "", term)
            .replace("\t\tGO", &format!("\t{qualifier}\tGO"))
            .replace("IDA", code)
            .replace("9606", "559292")
    };
    let rows = [
        row("A", "GO:4", "", "IDA"),
        row("A", "GO:5", "", "IDA"),
        row("B", "GO:12", "NOT|enables", "IKR"),
        row("B", "GO:3", "", "IDA"),
        row("C", "GO:3", "", "IEA"),
        row("C", "GO:5", "NOT", "IEA"),
    ];
    let (dataset, _) = network("A B\nB C\nC D\n").annotations(rows.concat()).ontology(&obo).load();
    let pairs = |has: fn(&mnet_graph::Dataset, _, _) -> bool| {
        let all = ["A", "B", "C"].into_iter().flat_map(|gene| (1..6).map(move |term| (gene, term)));
        let held = all.filter(|(gene, term)| {
            has(&dataset, dataset.protein(gene).unwrap(), dataset.term(&format!("GO:{term}")).unwrap())
        });
        held.map(|(gene, term)| format!("{gene}{term}")).collect::<Vec<_>>()
    };
    assert_eq!(pairs(mnet_graph::Dataset::is_denied), ["B4", "B5", "C5"]);
    assert_eq!(pairs(mnet_graph::Dataset::is_electronic), ["C1", "C2", "C3"]);
    let product = |protein| dataset.proteins.product(protein).map(|it| [&*it.database, &it.id, &it.kind]);
    assert_eq!((product(2), product(3)), (Some(["DB", "PC", "protein"]), None));
    assert_eq!((dataset.taxon, &dataset.term_sizes[..]), (Some(559_292), &[2, 2, 2, 1, 1][..]));
    let ontology = dataset.ontology.unwrap();
    assert_eq!(
        (ontology.release(), ontology.resolve("GO:13")),
        (Some("releases/2024-06-10"), Some(&[2][..]))
    );
}

#[test]
fn term_sizes_are_set_unset_or_without_a_limit() {
    let members = |config: &str| {
        toml::from_str::<mnet_graph::Inputs>(config)
            .map(|it| it.members(mnet_graph::Members::PAPER).to_string())
    };
    assert_eq!(members("").unwrap(), "10 to 300");
    assert_eq!(members("min-members = 3\nmax-members = 'none'").unwrap(), "3 or more");
    assert_eq!(members("max-members = 50").unwrap(), "10 to 50");
    assert!(members("max-members = 2.5").is_err());
}
