use mnet_graph::{Inspection, Purpose};

use crate::support::{Files, dropped, edges, network, network_names};

const STRING: &str = "protein1 protein2 fusion coexpression database textmining combined_score
9606.A 9606.B 0 450 900 0 920
9606.B 9606.A 0 450 900 0 920
9606.A 9606.C 0 100 0 350 400
9606.B 9606.C 0 399 0 0 399
";

#[test]
fn a_repeated_pair_keeps_its_larger_weight() {
    let files = network("A B 0.5\nB A 0.75\nA B 0.25\n");
    assert_eq!(files.edges(), ["A B 0.75"]);
    assert_eq!(dropped(&files.load().1, "repeats"), 2);
}

#[test]
fn self_loops_and_weights_up_to_zero_are_dropped_and_counted() {
    let (dataset, summary) = network("A B 1\nC C 1\nA D 0\nA E -2\nA F \u{2212}1\n").load();
    assert_eq!(dataset.proteins.ids, ["A", "B"]);
    assert_eq!((dropped(&summary, "self-loops"), dropped(&summary, "zero or negative")), (1, 3));
    assert!(
        summary.to_string().contains("1 self-loops, such as \"C\"; 3 edges of zero or negative weight"),
        "{summary}"
    );
}

#[test]
fn a_weight_that_is_no_finite_number_names_file_line_and_value() {
    for value in ["NaN", "inf", "-Infinity", "high", "1e99", "n/a"] {
        network(format!("A\tB\t1\n\n# note\nA\tC\t{value}\nB\tC\t1\n")).refuses(&["net1.txt, line 4", value]);
        network(format!("A\tB\t{value}\nA\tC\t1\nB\tC\t1\n")).refuses(&["net1.txt, line 1", value]);
    }
    network("X\tY\tNaN\nA\tC\t1\n").refuses(&["line 1", "NaN"]);
    network("X\tY\thigh\nA\tC\t1\n").refuses(&["line 1", "high"]);
}

#[test]
fn a_wide_table_gives_its_one_score_or_shows_how_to_pick() {
    assert_eq!(network("gene1,gene2,year,Confidence score\nA,B,2001,0.5\n").edges(), ["A B 0.5"]);
    let files = network("gene1,gene2,score_x,score_y\nA,B,0.25,0.5\n");
    files.refuses(&["\"score_x\" or \"score_y\"", "--columns net1.txt=1,2,3"]);
    let pick = |columns: [&str; 3]| [("net1.txt".into(), columns.map(String::from).into())].into();
    let files = files.with(|inputs| inputs.columns = pick(["1", "gene2", "Score Y"]));
    assert_eq!(files.edges(), ["A B 0.5"]);
    files.with(|inputs| inputs.columns = pick(["1", "2", "z"])).refuses(&["no column \"z\"", "gene1"]);
    network("gene1,gene2,p-value\nA,B,0.01\n").refuses(&["p-value", "no weight"]);
}

#[test]
fn string_scores_are_scaled_and_cut_and_each_channel_is_a_network() {
    let mut files = network(STRING);
    files.purpose = Purpose::Train;
    let (dataset, summary) = files.load();
    assert_eq!(network_names(&dataset), ["string_coexpression", "string_database", "string_textmining"]);
    assert_eq!(edges(&dataset, 0), ["9606.A 9606.B 0.45", "9606.A 9606.C 0.1"]);
    assert_eq!(dropped(&summary, "threshold"), 1);
    assert_eq!(files.with(|inputs| inputs.string_threshold = 900).edges(), ["9606.A 9606.B 0.45"]);
    let plain = network("protein1 protein2 combined_score\n9606.A 9606.B 700\n9606.A 9606.C 150\n");
    assert_eq!(plain.edges(), ["9606.A 9606.B 0.7"]);
    assert!(plain.load().1.to_string().contains("inflate"));
}

#[test]
fn evaluation_leaves_out_the_channels_that_share_sources_with_go() {
    let (dataset, summary) = network(STRING).load();
    assert_eq!(network_names(&dataset), ["string_coexpression"]);
    assert!(summary.to_string().contains("left out STRING's database, textmining"), "{summary}");
    let full = network(
        STRING
            .replace("fusion coexpression", "coexpression database_transferred")
            .replace("0 450", "450 450"),
    );
    assert_eq!(network_names(&full.load().0), ["string_coexpression"]);

    let choose = |names: &[&str]| {
        network(STRING)
            .with(|inputs| inputs.string_channels = names.iter().map(|&name| name.into()).collect())
    };
    assert_eq!(
        network_names(&choose(&["database", "combined_score"]).load().0),
        ["string_combined", "string_database"]
    );
    assert_eq!(choose(&["all"]).load().0.networks.len(), 3);
    choose(&["mining"]).refuses(&["\"mining\"", "textmining"]);
}

#[test]
fn biogrid_gives_a_network_per_system_within_one_species() {
    let tab1 = "Terms of use, in prose\n\nA.) INTERACTOR_A\t\tUnique ID\nINTERACTOR_A\tINTERACTOR_B\tOFFICIAL_SYMBOL_A\tOFFICIAL_SYMBOL_B\tEXPERIMENTAL_SYSTEM\tORGANISM_A_ID\tORGANISM_B_ID\n";
    let tab = |organism| {
        format!(
            "#Entrez Gene Interactor A\tEntrez Gene Interactor B\tOfficial Symbol Interactor A\tOfficial Symbol Interactor B\tExperimental System\t{organism} Interactor A\t{organism} Interactor B\n"
        )
    };
    let rows = "9\t1\tSMAD2\tAbc\tPCA\t9606\t10090\n1\t2\tAbc\tDef\tTwo-hybrid\t10090\t10090\n2\t3\tDef\tGhi\tAffinity Capture-MS\t10090\t10090\n";
    for header in [tab1.into(), tab("Organism"), tab("Organism ID")] {
        let (dataset, summary) = network(header + rows).annotations("Abc\tGO:1\n").load();
        assert_eq!(network_names(&dataset), ["biogrid_affinity_capture_ms", "biogrid_two_hybrid"]);
        assert_eq!((edges(&dataset, 1), dropped(&summary, "two species")), (vec!["1 2 1".into()], 1));
        assert_eq!(dataset.proteins.symbols, ["Abc", "Def", "Ghi"]);
        assert_eq!(crate::support::labels(&dataset), ["1 GO:1"]);
    }
}

#[test]
fn mitab_gives_a_network_per_method_within_one_species() {
    let row = |a: &str, b: &str, method: &str, taxon: &str| {
        format!(
            "uniprotkb:{a}\tuniprotkb:{b}\t-\t-\tuniprotkb:Su({a})(gene name)\t-\tpsi-mi:\"MI:0018\"({method})\t\"Ng, 2000\"\tpubmed:1\ttaxid:7227(drome)\ttaxid:{taxon}\t-\t-\t-\t-\n"
        )
    };
    let rows = [
        row("P1", "P2", "two hybrid", "7227"),
        row("P1", "P3", "pull down", "7227"),
        row("P1", "P4", "pull down", "9606"),
        row("P1", "P5", "pull down", "-2"),
    ];
    let (dataset, summary) = network(rows.concat()).load();
    assert_eq!(network_names(&dataset), ["mitab_pull_down", "mitab_two_hybrid"]);
    assert_eq!((edges(&dataset, 0), dropped(&summary, "two species")), (vec!["P1 P3 1".into()], 2));
    assert_eq!(dataset.proteins.symbols[0], "Su(P1)");
}

#[test]
fn sif_rows_list_partners_after_a_relation() {
    assert_eq!(network("A pp B C\nD\nB pd C\n").edges(), ["A B 1", "A C 1", "B C 1"]);
    assert_eq!(network("1\tGRID:7\t2\n2\tGRID:8\t3\n3\tGRID:9\t1\n").edges(), ["1 2 1", "1 3 1", "2 3 1"]);
    let unclear = network("A\tbinds\tB\n");
    unclear.refuses(&["\"B\" is not a number"]);
    assert_eq!(
        unclear.with(|inputs| inputs.formats = [("net1".into(), "sif".into())].into()).edges(),
        ["A B 1"]
    );
}

#[test]
fn a_genemania_folder_loads_with_its_own_identifiers() {
    let files = Files::new();
    files.write("human/Co-expression.Ng-2010.txt", "Gene_A\tGene_B\tWeight\nENSG1\tENSG2\t1.2E-2\n");
    files.write(
        "human/identifier_mappings.txt",
        "Preferred_Name\tName\tSource\nENSG1\tTP53\tGene Name\nENSG2\t4193\tEntrez Gene ID\n",
    );
    files.write(
        "human/networks.txt",
        "File_Name\tNetwork_Group_Name\tNetwork_Name\nCo-expression.Ng-2010.txt\tCo-expression\tNg-2010\n",
    );
    files.write("human/.DS_Store", [0, 1]);
    let folder = files.folder.path().join("human");
    let files = files.annotations("TP53 GO:1\n4193 GO:1\n").with(|inputs| inputs.networks = vec![folder]);
    assert_eq!(network_names(&files.load().0), ["Co-expression.Ng-2010"]);
    assert_eq!(files.labels(), ["ENSG1 GO:1", "ENSG2 GO:1"]);
}

#[test]
fn networks_of_one_name_are_told_apart_by_file_or_folder() {
    let files = Files::new()
        .named_network("old/ppi.tsv", "A B\n")
        .named_network("new/ppi.tsv", "A C\n")
        .named_network("=x.tsv", "A C\n");
    assert_eq!(network_names(&files.load().0), ["=x", "new_ppi", "old_ppi"]);
    assert_eq!(
        network_names(&network(STRING).network(STRING).load().0),
        ["net1_string_coexpression", "net2_string_coexpression"]
    );
    Files::new()
        .named_network("ppi.tsv", "A B\n")
        .named_network("ppi.csv", "A,C\n")
        .refuses(&["two networks", "ppi"]);
}

#[test]
fn an_inspection_counts_coverage_and_shared_edges() {
    let (dataset, summary) = network("A B\nB C\nC D\n")
        .network("B A\nD E\n")
        .network("A B\nD C\n")
        .annotations("A GO:1\nE GO:1\n")
        .load();
    let counts: Vec<_> =
        summary.networks.iter().map(|network| (network.proteins, network.edges, network.labelled)).collect();
    assert_eq!(counts, [(4, 3, 1), (4, 2, 2), (4, 2, 1)]);
    let inspection = Inspection::new(&dataset, &summary);
    assert_eq!(inspection.shared_edges, [[3, 1, 2], [1, 2, 1], [2, 1, 2]]);
    assert_eq!(inspection.repeated_edges, [2, 1, 2]);
    assert!(inspection.message().to_string().contains("net3 (66.7%)"));
}

#[test]
fn parts_that_break_a_rule_make_no_data_set() {
    use mnet_graph::{Dataset, Network};
    let (dataset, _) = network("A B\nB C\n").load();
    let [a, c] = ["A", "C"].map(|name| dataset.protein(name).unwrap());
    let link = |edges: &[_]| Network::from_edges("own", &dataset.proteins, edges.to_vec());
    let own = link(&[(c, a, 1.0), (a, c, 2.0)]).unwrap();
    assert_eq!(
        edges(&Dataset::new(dataset.proteins.clone(), vec![own.clone()], Vec::new()).unwrap(), 0),
        ["A C 2"]
    );
    assert!(link(&[(a, a, 1.0)]).is_err() && link(&[(a, c, f32::NAN)]).is_err());
    assert!(Network::new("lower", own.edges.transpose_view().to_csr()).is_err());
    assert!(Dataset::new(network("A B\n").load().0.proteins, vec![own], Vec::new()).is_err());
}
