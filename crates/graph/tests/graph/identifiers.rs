use mnet_graph::Lookup;

use crate::support::{dropped, edges, gaf, network};

const GENE_INFO: &str = "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\tdescription
9606\t4233\tMET\t-\tHGFR|SHARED\tMIM:164860|Ensembl:ENSG00000105976\t7\tMET proto-oncogene
9606\t8731\tRNMT\t-\tMET|hCMT1|SHARED|4233\tEnsembl:ENSG00000101654\t18\tRNA methyltransferase
9606\t7\tSEVEN\t-\t-\t-\t1\ta gene
";

#[test]
fn names_join_across_several_tables_and_keep_the_networks_identifiers() {
    let files = network("ENSP00000000001 ENSP00000000002\n")
        .network("4233 7\n")
        .aliases(
            "protein_id\tensembl_gene\nENSP00000000001\tENSG00000105976\nENSP00000000002\tENSG00000101654\n",
        )
        .aliases(GENE_INFO)
        .annotations(gaf("P08581", "MET", "", "GO:1") + &gaf("O43148", "hCMT1", "", "GO:2"));
    let (dataset, summary) = files.load();
    assert_eq!(dataset.proteins.ids, ["7", "ENSP00000000001", "ENSP00000000002"]);
    assert_eq!(dataset.proteins.symbols, ["SEVEN", "MET", "RNMT"]);
    assert_eq!(edges(&dataset, 1), ["7 ENSP00000000001 1"]);
    assert_eq!(files.labels(), ["ENSP00000000001 GO:1", "ENSP00000000002 GO:2"]);
    assert_eq!(summary.networks.iter().map(|network| network.labelled).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(
        ["P08581", "hgfr", "4233", "RNMT", "nothing"].map(|name| dataset.proteins.find(name)),
        [Some(1), Some(1), Some(1), Some(2), None]
    );
}

#[test]
fn a_gafs_own_synonyms_join_orfs_with_or_without_strings_prefix() {
    let rows = gaf("S000000001", "TFC3", "YAL001C|FUN24", "GO:1").replace("9606", "559292");
    assert_eq!(network("YAL001C YAL002W\n").annotations(&rows).labels(), ["YAL001C GO:1"]);
    let string = network("protein1 protein2 combined_score\n4932.YAL001C 4932.YAL002W 900\n")
        .network("TFC3 YAL002W\n")
        .annotations(&rows);
    let (dataset, _) = string.load();
    assert_eq!(dataset.proteins.symbols, ["TFC3", ""]);
    assert_eq!(edges(&dataset, 0), ["4932.YAL001C 4932.YAL002W 1"]);
}

#[test]
fn strings_aliases_and_info_are_ranked_by_source() {
    let aliases = "#string_protein_id\talias\tsource\n9606.A\tP08581\tUniProt_AC\n9606.A\tMET\tEnsembl_HGNC_symbol\n9606.B\tMET\tUniProt_GN_Synonyms\n9606.B\tNP_1\tEnsembl_RefSeq\n";
    let info = "#string_protein_id\tpreferred_name\tprotein_size\tannotation\n9606.B\tRNMT\t476\tAdds a cap; in the nucleus\n";
    let files = network("9606.A 9606.B\n")
        .aliases(info)
        .aliases(aliases)
        .annotations("MET GO:1\nP08581 GO:2\nNP_1 GO:3\n476 GO:4\n");
    assert_eq!(files.labels(), ["9606.A GO:1", "9606.A GO:2", "9606.B GO:3"]);
    assert_eq!(files.load().0.proteins.symbols, ["MET", "RNMT"]);
}

#[test]
fn almost_no_overlap_shows_both_sides_and_the_fix() {
    network("ENSP1 ENSP2\n").annotations("TP53 GO:1\n").refuses(&["\"TP53\"", "\"ENSP1\"", "--aliases"]);
    let chain =
        |prefix: &str| (0..60).map(|n| format!("{prefix}{n} {prefix}{}\n", n + 1)).collect::<String>();
    let labels: String = (0..60).map(|n| format!("A{n} GO:1\n")).collect();
    network(chain("A")).network(chain("B")).annotations(&labels).refuses(&[
        "net2.txt",
        "\"B0\"",
        "\"A0\"",
        "--aliases",
    ]);
    network(labels.replace("GO:", "D"))
        .annotations(&labels)
        .refuses(&["\"D1\"", "--formats net1.txt=features"]);
}

#[test]
fn an_exact_match_wins_and_another_case_counts_if_only_one_fits() {
    let files = network("Dl dl\nTP53 Dl\n").annotations("Dl GO:1\ndl GO:2\nDL GO:3\ntp53 GO:4\n");
    assert_eq!(files.labels(), ["Dl GO:1", "TP53 GO:4", "dl GO:2"]);
    let (dataset, summary) = files.load();
    assert_eq!(dropped(&summary, "several genes"), 1);
    assert_eq!(
        ["dl", "DL", "Tp53"].map(|name| dataset.proteins.lookup(name)),
        [Lookup::Protein(2), Lookup::Ambiguous, Lookup::Protein(1)]
    );
}

#[test]
fn a_gene_outside_the_networks_is_not_its_twin_in_another_case() {
    let files = network("dl N\n").annotations(gaf("F1", "Dl", "", "GO:1") + &gaf("F2", "dl", "", "GO:2"));
    assert_eq!(files.labels(), ["dl GO:2"]);
    assert_eq!(files.load().0.proteins.find("Dl"), None);
}

#[test]
fn networks_join_across_case_only_if_a_whole_file_differs() {
    assert_eq!(
        network("Afp Ambp\n").network("AFP AMBP\nAFP ALB\n").load().0.proteins.ids,
        ["ALB", "Afp", "Ambp"]
    );
    assert_eq!(
        network("Dl N\nN wg\n").network("dl N\nN wg\n").load().0.proteins.ids,
        ["Dl", "N", "dl", "wg"]
    );
}

#[test]
fn an_id_beats_a_symbol_and_that_a_synonym() {
    let labels = "MET GO:1\nhCMT1 GO:2\n4233 GO:3\n";
    assert_eq!(
        network("4233 8731\n").aliases(GENE_INFO).annotations(labels).labels(),
        ["4233 GO:1", "4233 GO:3", "8731 GO:2"]
    );
    // MET is in no network here, and must not fall to the gene that has it as a synonym.
    let files = network("7 8731\n").aliases(GENE_INFO).annotations(labels);
    assert_eq!(files.labels(), ["8731 GO:2"]);
    assert_eq!(files.load().0.proteins.find("MET"), None);
    // Nor the other way round, with the two claims in different files.
    let rows = gaf("O43148", "RNMT", "MET", "GO:1") + &gaf("X1", "SEVEN", "", "GO:2");
    assert_eq!(
        network("MET SEVEN\n").aliases("id\tsymbol\n1\tMET\n2\tRNMT\n").annotations(rows).labels(),
        ["SEVEN GO:2"]
    );
}

#[test]
fn a_name_of_several_genes_is_reported_and_never_guessed() {
    for nodes in ["4233 8731\n7 4233\n", "4233 7\n"] {
        let files = network(nodes).aliases(GENE_INFO).annotations("SHARED GO:1\nSEVEN GO:2\n");
        let (dataset, summary) = files.load();
        assert_eq!((files.labels(), dropped(&summary, "several genes")), (vec!["7 GO:2".into()], 1));
        assert_eq!(dataset.proteins.lookup("SHARED"), Lookup::Ambiguous);
    }
}

#[test]
fn a_table_without_a_header_may_list_one_alias_a_row() {
    let files = network("P04637 Q00987\n")
        .aliases("P04637,TP53\nP04637,LFS1\nQ00987,MDM2\n")
        .annotations("LFS1 GO:1\nMDM2 GO:2\n");
    assert_eq!(files.labels(), ["P04637 GO:1", "Q00987 GO:2"]);
    assert_eq!(files.load().0.proteins.symbols, ["TP53", "MDM2"]);
}

#[test]
fn versions_and_isoforms_are_their_gene_whatever_the_order_of_the_files() {
    let (versioned, plain) =
        ("ENSG00000141510.7 P04637-2\nP04637 Q00987-PRO_0000157332\n", "ENSG00000141510 Q00987\n");
    for (files, id) in [
        (network(versioned).network(plain), "ENSG00000141510.7"),
        (network(plain).network(versioned), "ENSG00000141510"),
    ] {
        let files = files.annotations("ENSG00000141510.18 GO:1\nQ00987-3 GO:2\n");
        let proteins = files.load().0.proteins;
        assert_eq!(proteins.ids, [id, "P04637", "Q00987"]);
        assert_eq!(files.labels(), [format!("{id} GO:1"), "Q00987 GO:2".into()]);
        assert_eq!(
            ["ENSG00000141510", "ENSG00000141510.2", "P04637-9"].map(|name| proteins.find(name)),
            [0, 0, 1].map(Some)
        );
    }
    assert_eq!(network("NKX2-1 NKX2-5\nF52B5.1 F52B5.2\n").load().0.proteins.ids.len(), 4);
}

#[test]
fn the_probes_of_one_gene_are_one_protein_whatever_the_order_of_the_files() {
    let platform = "ID\tGB_ACC\tGene Title\tGene Symbol\n11\tX1\ttumor protein\tTP53\n12\tX2\ttumor protein\tTP53\n\
        13\tX3\ta kinase\tATM\n14\tX4\ttwo genes\tTP53 /// ATM\n15\tX5\t---\t---\n16\tX6\t---\t---\n";
    let (probes, symbols) = ("12 13\n11 14\n15 16\n", "TP53 ATM\n");
    for (files, id) in [(network(probes).network(symbols), "11"), (network(symbols).network(probes), "TP53")]
    {
        let files = files.aliases(platform).annotations("TP53 GO:1\n");
        let proteins = files.load().0.proteins;
        assert_eq!((proteins.ids.len(), files.labels()), (5, vec![format!("{id} GO:1")]));
        assert_eq!(proteins.find("12"), proteins.find(id));
    }
}

#[test]
fn a_genes_own_database_wins_over_uniprots_entry_for_identical_proteins() {
    let aliases = "#string_protein_id\talias\tsource\n4932.Y1\tS01\tSGD_ID\n4932.Y1\tTEF1\tSGD_NAME\n4932.Y1\tTEF1\tUniProt_GN_Name\n\
        4932.Y2\tS01\tUniProt_DR_SGD\n4932.Y2\tTEF1\tUniProt_GN_Name\n4932.Y2\tTEF2\tSGD_NAME\n";
    let files = network("4932.Y1 4932.Y2\n").aliases(aliases).annotations("S01 GO:1\nTEF1 GO:2\nTEF2 GO:3\n");
    assert_eq!(files.labels(), ["4932.Y1 GO:1", "4932.Y1 GO:2", "4932.Y2 GO:3"]);
}
