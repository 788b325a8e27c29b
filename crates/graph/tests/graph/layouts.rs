//! The tables that tools write. Rows are separated by ` / ` here, and cells by `¦`.

use mnet_graph::{Purpose, read_names};

use crate::support::{Files, dropped, edges, gaf, network, network_names};

const WEIGHTED: [&str; 3] = ["ATM CHEK2 2", "ATM TP53 1.25", "MDM2 TP53 0.5"];
const UNWEIGHTED: [&str; 3] = ["ATM CHEK2 1", "ATM TP53 1", "MDM2 TP53 1"];

fn table(text: &str) -> String {
    text.replace(" / ", "\n").replace('¦', "\t") + "\n"
}

/// The three edges under `header`, each in the form of `row`.
fn edge_table(header: &str, row: &str) -> String {
    let fill = |(a, b, weight, number): (&str, &str, &str, &str)| {
        row.replace("{a}", a).replace("{b}", b).replace("{w}", weight).replace("{n}", number)
    };
    let rows = [("TP53", "MDM2", "0.5", "7"), ("TP53", "ATM", "1.25", "0"), ("ATM", "CHEK2", "2", "3")];
    table(&format!("{header} / {}", rows.map(fill).join(" / ")))
}

#[test]
fn titles_decide_the_ends_and_the_weight() {
    let forms = [
        (",source,target,weight", "{n},{a},{b},{w}"),
        ("Unnamed: 0,X,from,to,cor", "{n},{n},{a},{b},{w}"),
        ("gene1 gene2 r", "{n} {a} {b} {w}"),
        ("a,b,cor,", "{a},{b},{w},{n}"),
        ("0,1,2", "{a},{b},{w}"),
        (",0,1,2", "{n},{a},{b},{w}"),
        ("V3,V1,V2", "{w},{a},{b}"),
        ("", "{n},{a},{b},{w}"),
        ("Id,Source,Target,Type,Label,Weight", "{n},{a},{b},Undirected,,{w}"),
        ("source¦interaction¦target¦weight", "{a}¦pp¦{b}¦{w}"),
        ("Regulator¦Target¦MI¦pvalue", "{a}¦{b}¦{w}¦1e-{n}"),
        ("regulatoryGene,targetGene,weight", "{a},{b},{w}"),
        ("TF,target,importance", "{a},{b},{w}"),
        ("tf,target,source,score", "{a},{b},db{n},{w}"),
        ("protein,target,source,score", "{a},{b},db{n},{w}"),
        ("gene,partner,pearson_r,p.value,padj", "{a},{b},{w},0.0{n}1,0.{n}1"),
        ("fromNode¦toNode¦weight¦direction¦fromAltName¦toAltName", "{a}¦{b}¦{w}¦undirected¦NA¦NA"),
        ("Var1,Var2,value", "{a},{b},{w}"),
        ("row,column,cor,p", "{a},{b},{w},0.0{n}"),
        ("GENEA,GENEB,-log10(p)", "{a},{b},{w}"),
        ("SUID,interaction,name,selected,shared name,weight", "{n},pp,{a} (pp) {b},false,{a} (pp) {b},{w}"),
        ("# FromNodeId¦ToNodeId¦Weight", "{a}¦{b}¦{w}"),
        ("Gene 1¦Gene 2¦Weight¦Network group¦Network", "{a}¦{b}¦{w}¦Co-expression¦Ng-{n}"),
        ("SUID,source,target,name,stringdb::score,stringdb::fusion", "{n},1{n},2{n},{a} (pp) {b},{w},0.{n}1"),
        ("qseqid¦sseqid¦pident¦evalue¦bitscore", "{a}¦{b}¦9{n}.5¦1e-9¦{w}"),
        ("", "{a} {b} {'weight': {w}}"),
        ("a¦b¦score", "{a}¦{b}¦0.1|{w}|-"),
        ("a¦b¦score", "{a}¦{b}¦[{w}, 0.25]"),
        ("a¦b¦score", "{a}¦{b}¦0.25,{w}"),
    ];
    for (header, row) in forms {
        assert_eq!(network(edge_table(header, row)).edges(), WEIGHTED, "{header}");
    }
    let forms = [
        ("tf¦confidence¦target¦mor", "{a}¦A¦{b}¦-1"),
        (",gene1,gene2", "{n},{a},{b}"),
        ("", "{n},{a},{b}"),
        ("", "{a} {b} {}"),
        ("gene1,gene2,year", "{a},{b},200{n}"),
        ("gene1,gene2,batch", "{a},{b},4"),
        ("PARTICIPANT_A¦INTERACTION_TYPE¦PARTICIPANT_B", "{a}¦in-complex-with¦{b}"),
        ("source,target,source_genesymbol,target_genesymbol,is_directed", "{a},{b},x{a},x{b},1"),
    ];
    for (header, row) in forms {
        assert_eq!(network(edge_table(header, row)).edges(), UNWEIGHTED, "{header}");
    }
}

#[test]
fn the_summary_names_the_header_and_what_is_left_out() {
    let summary = network(edge_table(",a,b,cor,pvalue", "{n},{a},{b},{w},0.01")).load().1.to_string();
    assert!(
        summary.contains("line 1 (, a, b, cor) for a header; left out column 1, \"pvalue\""),
        "{summary}"
    );
}

#[test]
fn what_falls_or_is_unclear_is_no_weight_and_the_suggested_columns_work() {
    for title in
        ["p", "P.Value", "adj.P.Val", "q_value", "FDR", "e-value", "distance", "mutual_rank", "cor_pval"]
    {
        network(edge_table(&format!("a,b,{title}"), "{a},{b},{w}"))
            .refuses(&["no weight", "--columns net1.txt=1,2"]);
    }
    network(edge_table("a,b,weight", "{a},{b},{n}0%")).refuses(&["line 2", "70%"]);
    network("A B 1e-40\nA C 0.01\n").refuses(&["no weight"]);
    let unclear = [
        ("gene1,gene2,foo", "{a},{b},{w}", "1,2,3"),
        ("", "{a}¦pp¦{b}¦{w}", "1,3,4"),
        ("", "{w},e{n},{a},{b}", "3,4,1"),
    ];
    for (header, row, columns) in unclear {
        let files = network(edge_table(header, row));
        files.refuses(&[&format!("--columns net1.txt={columns}")]);
        let picked = columns.split(',').map(String::from).collect();
        assert_eq!(files.with(|inputs| inputs.columns = [("net1".into(), picked)].into()).edges(), WEIGHTED);
    }
    let sorted: String = (0..300).map(|n| format!("A{n},B{n},{}\n", 2 - n / 250)).collect();
    network(format!("gene1,gene2,foo\n{sorted}")).refuses(&["line 252", "\"foo\" varies"]);
}

#[test]
fn a_square_matrix_lists_edges_unless_it_holds_distances() {
    let rows = "TP53,1,0.5,1.25,0 / MDM2,0.5,1,0,0 / ATM,1.25,0,1,2 / CHEK2,0,0,2,1";
    let triangle = "TP53,NA,0.5,1.25,0 / MDM2,,,0,0 / ATM,,,,2 / CHEK2,,,,";
    for (corner, rows) in [(",", rows), ("gene,", rows), ("", rows), ("X,", rows), (",", triangle)] {
        assert_eq!(
            network(table(&format!("{corner}TP53,MDM2,ATM,CHEK2 / {rows}"))).edges(),
            WEIGHTED,
            "{corner}"
        );
    }
    network(table(rows)).refuses(&["square matrix"]);
    let distances = network(table(",A1,B1,C1 / A1,0,2,3 / B1,2,0,4 / C1,3,4,0"));
    distances.refuses(&["distances", "--formats net1.txt=matrix"]);
    assert_eq!(
        distances.with(|inputs| inputs.formats = [("net1".into(), "matrix".into())].into()).edges().len(),
        3
    );
}

#[test]
fn only_samples_are_correlated() {
    let matrix = |header: &str, row: &str| {
        let values = ["10,20,30,55", "12,25,28,50", "50,42,30,8", "61,40,33,11", "5,30,9,7"];
        let fill = |(at, values): (usize, &&str)| {
            row.replace("{v}", values)
                .replace("{g}", &format!("G{at}"))
                .replace("{n}", &(at * 7919 % 11).to_string())
        };
        table(&format!("{header} / {}", values.iter().enumerate().map(fill).collect::<Vec<_>>().join(" / ")))
    };
    let expected = network(matrix("gene,a,b,c,d", "{g},{v}")).edges();
    let forms = [
        (",gene,s1,s2,s3,s4", "{n},{g},{v}"),
        ("Geneid,Chr,Start,End,Strand,Length,s1.bam,s2.bam,s3.bam,s4.bam", "{g},1;1,{n}00,{n}90,-,9{n},{v}"),
        ("EntrezGeneID,gene,P1,P2,P3,P4,txStart,gc_content", "71{n},{g},{v},{n}000,0.4{n}"),
        ("ctrl_1,ctrl_2,heat_1,heat_2,batch,symbol,baseMean", "{v},3,{g},{n}.5"),
        ("gene,s1,s2,s3,s4 / ,-,-,-,-", "{g},{v}"),
        ("gene,Head,Left,Right,Tail,cluster", "{g},{v},{n}"),
        ("gene,Gut,Head,Leg,Thorax", "{g},{v}"),
        ("tracking_id,locus,s1,s2,s3,s4", "{g},chr1:{n}-99,{v}"),
        ("Hugo_Symbol,Entrez_Gene_Id,s1,s2,s3,s4", "{g},0,{v}"),
        ("gene,s1,s2,s3,s4 / N_unmapped,900,1200,1500,2500 / __no_feature,90,100,120,200", "{g},{v}"),
    ];
    for (header, row) in forms {
        assert_eq!(network(matrix(header, row)).edges(), expected, "{header}");
    }
    for header in [
        "logFC,AveExpr,t,P.Value",
        "baseMean,log2FoldChange,lfcSE,stat",
        "Length,EffectiveLength,TPM,NumReads",
        "mean_a,mean_b,log2FC,tstat",
    ] {
        network(matrix(&format!("gene,{header}"), "{g},{v}")).refuses(&["statistics"]);
    }
    let mixed = network(matrix("gene,padj,s1,s2,s3,s4", "{g},0.0{n},{v}"));
    mixed.refuses(&["\"padj\"", "--columns net1.txt=1,3-6"]);
    assert_eq!(
        mixed
            .with(|inputs| inputs.columns = [("net1".into(), vec!["1".into(), "3-6".into()])].into())
            .edges(),
        expected
    );
}

#[test]
fn strings_tables_are_read_by_channel_and_cut_by_the_channels_in_use() {
    // Two channels at 0.25 combine to 0.413, and one with text mining passes only through that.
    let forms = [
        "protein1 protein2 coexpression experimental textmining combined_score / A B 250 250 0 413 / A C 0 390 900 936",
        "#node1¦node2¦homology¦coexpression¦experimentally_determined_interaction¦automated_textmining¦combined_score \
         / A¦B¦0¦0.25¦0.25¦0¦0.413 / A¦C¦0¦0¦0.39¦0.9¦0.936",
        "stringId_A¦stringId_B¦ncbiTaxonId¦score¦ascore¦escore¦tscore / A¦B¦9606¦0.413¦0.25¦0.25¦0 / A¦C¦9606¦0.936¦0¦0.39¦0.9",
    ];
    for form in forms {
        let mut files = network(table(form));
        let (dataset, summary) = files.load();
        assert_eq!(network_names(&dataset), ["string_coexpression", "string_experimental"]);
        assert_eq!((edges(&dataset, 1), dropped(&summary, "only through")), (vec!["A B 0.25".into()], 1));
        files.purpose = Purpose::Train;
        assert_eq!(edges(&files.load().0, 1), ["A B 0.25", "A C 0.39"]);
    }
}

#[test]
fn the_go_columns_of_annotation_tools_all_count() {
    let scan = |protein: &str, terms: &str| {
        format!(
            "{protein}¦{}¦390¦Pfam¦PF00870¦A domain¦5¦20¦1E-9¦T¦01-01-2024¦IPR000870¦A domain¦{terms}",
            "a".repeat(32)
        )
    };
    let forms = [
        "## emapper-2.1 / #query¦seed_ortholog¦evalue¦score¦Preferred_name¦GOs¦KEGG_Pathway / A¦9606.X¦1e-50¦200.5¦C¦GO:0000001,GO:0000002¦ko1 \
         / B¦9606.Y¦1e-9¦70.1¦-¦GO:0000001¦- / C¦9606.Z¦1e-9¦70.2¦-¦-¦- / ## 3 queries scanned",
        &[scan("A", "GO:0000001(InterPro)|GO:0000002(PANTHER)"), scan("B", "GO:0000001"), scan("C", "-")]
            .join(" / "),
        "qpid¦ontology¦goid¦desc¦ARGOT_PPV / A¦BP¦0000001¦x¦0.7 / A¦BP¦2¦y¦0.6 / B¦BP¦0000001¦x¦0.5",
        "¦Tags¦SeqName¦Description¦e-Value¦#GO¦GO IDs¦GO Names¦InterPro GO IDs / true¦[BLASTED]¦A¦a kinase¦1E-9¦1¦P:GO:0000001¦P:x¦P:GO:0000002 \
         / true¦[BLASTED]¦B¦a kinase¦0.0¦1¦P:GO:0000001¦P:x¦no GO terms / true¦[NO-BLAST]¦C¦---NA---¦¦¦¦¦no IPS match",
        "GENE PRODUCT DB¦GENE PRODUCT ID¦SYMBOL¦QUALIFIER¦GO TERM¦GO EVIDENCE CODE¦WITH/FROM / UniProtKB¦P1¦A¦enables¦GO:0000001¦IDA¦GO:0000009 \
         / UniProtKB¦P1¦A¦enables¦GO:0000002¦IC¦GO:0000009 / UniProtKB¦P2¦B¦enables¦GO:0000001¦IMP¦ / UniProtKB¦P3¦C¦NOT|enables¦GO:0000001¦IMP¦",
        "Entry¦Entry Name¦Protein names¦Gene Ontology (biological process)¦Gene Ontology (cellular component) \
         / A¦A_HUMAN¦A kinase¦x [GO:0000001]¦y [GO:0000002] / B¦B_HUMAN¦A kinase¦¦x [GO:0000001] / C¦C_HUMAN¦A kinase¦¦",
        "Gene stable ID,GO term accession,GO term name,GO term evidence code / A,GO:0000001,x,IDA / A,GO:0000002,y,IDA / B,GO:0000001,x,TAS / C,GO:0000001,x,IEA",
        ",term,gene,score / 5,GO:0000001,A,1 / 2,GO:0000002,A,3 / 9,GO:0000001,B,1 / 4,GO:0000002,B,0",
        "gene,term,negated / A,GO:0000001,False / A,GO:0000002,False / B,GO:0000001,False / C,GO:0000001,True",
        "A¦involved in¦GO:0000001 / A¦located in¦GO:0000002 / B¦involved in¦GO:0000001 / C¦not involved in¦GO:0000001",
        "qpid¦type¦score¦id¦desc / A¦DE¦1.5¦1.0¦a kinase / A¦BP_ARGOT¦7.5¦0000001¦x / A¦BP_ARGOT¦7.5¦0000002¦y / B¦BP_ARGOT¦7.5¦0000001¦x",
        "GO_ID¦Description¦Genes / GO:0000001¦a process¦A, B / GO:0000002¦another one¦A",
        "gene,GO:0000001,GO:0000002 / A,1,1 / B,1,0 / C,0,0",
        ",GO:0000001,GO:0000002 / A,TRUE,TRUE / B,TRUE,FALSE / C,FALSE,NA",
        "term,A,B,C / GO:0000001,1,1,0 / GO:0000002,1,0,0",
    ];
    for form in forms {
        let labels = network("A B\nB C\n").annotations(table(form)).labels();
        assert_eq!(labels, ["A GO:0000001", "A GO:0000002", "B GO:0000001"], "{form}");
    }
    let domains = [scan("A", "-"), scan("B", "-"), scan("C", "-").replace("PF008", "PF009")];
    assert_eq!(network(table(&domains.join(" / "))).edges(), ["A B 1"]);
}

#[test]
fn other_terms_are_found_by_title_in_lists_or_in_a_matrix() {
    let forms = [
        "pathway¦gene / DNA repair¦A / cycle¦A / DNA repair¦B",
        "gene¦pathways / A¦DNA repair; cycle / B¦DNA repair",
        "gs_name,gene_symbol,species / DNA repair,A,human / cycle,A,human / DNA repair,B,human",
        "gene,DNA repair,cycle / A,1,1 / B,1,0",
    ];
    for form in forms {
        assert_eq!(
            network("A B\n").annotations(table(form)).labels(),
            ["A DNA repair", "A cycle", "B DNA repair"],
            "{form}"
        );
    }
    network("A B\n")
        .annotations(table("gene,pathway,complex / A,x,p / B,y,q"))
        .refuses(&["--columns annotations.txt=1,2"]);
}

#[test]
fn marks_without_titles_are_no_terms_and_uniprots_kinds_of_name_no_names() {
    network("A B\n").annotations(table("A,0,1 / B,1,0 / C,1,1")).refuses(&["would be 0 and 1"]);
    let mapping =
        table("P04637¦Gene_Name¦TP53 / P04637¦GeneID¦7157 / Q13315¦Gene_Name¦ATM / Q13315¦GeneID¦472");
    assert_eq!(network("7157 472\n").aliases(&mapping).load().0.proteins.symbols, ["ATM", "TP53"]);
}

#[test]
fn qualifiers_count_unless_they_are_left_out() {
    let row = |term, qualifier: &str| gaf("1", "A", "", term).replace("A\t\t", &format!("A\t{qualifier}\t"));
    let rows =
        [row("GO:1", "enables"), row("GO:2", "contributes_to"), row("GO:3", "acts_upstream_of_or_within")];
    let without = |name: &str| {
        network("A B\n").annotations(rows.concat()).with(|inputs| inputs.exclude_qualifiers.push(name.into()))
    };
    assert_eq!(without("colocalizes_with").labels().len(), 3);
    assert_eq!(without("acts_upstream_of").labels(), ["A GO:1", "A GO:2"]);
    without("upstream").refuses(&["\"upstream\"", "contributes_to"]);
}

#[test]
fn several_taxa_are_one_species() {
    let rows = gaf("1", "A", "", "GO:1").replace("9606", "4896")
        + &gaf("2", "B", "", "GO:1").replace("9606", "284812");
    let files = network("A B\n").annotations(rows).with(|inputs| inputs.taxon = vec![4896, 284_812]);
    assert_eq!(files.labels(), ["A GO:1", "B GO:1"]);
}

#[test]
fn only_a_lists_names_are_looked_up() {
    let read = |form: &str| {
        let files = Files::new();
        read_names(&files.write("list.csv", table(form))).map(|list| list.names)
    };
    let forms = [
        "\"\",\"x\" / \"2\",\"TP53\" / \"1\",\"ATM\"",
        "\"x\" / \"1\" \"TP53\" / \"2\" \"ATM\"",
        "x / TP53 / ATM",
        ",0 / 4,TP53 / 9,ATM",
        "0 / TP53 / ATM",
        "0,TP53 / 1,ATM",
        "1. TP53 / 2. ATM",
        "1) TP53 / 2) ATM",
        "TP53¦12 / ATM¦2",
        ",baseMean,padj / TP53,12.5,0.01 / ATM,7,0.2",
        "id,description,symbol,count / 1,a factor,TP53,4 / 2,a kinase,ATM,4",
        "Gene symbol / TP53 / ATM",
        "My genes / TP53 / ATM",
        "['TP53', 'ATM']",
    ];
    for form in forms {
        assert_eq!(read(form).unwrap(), ["TP53", "ATM"], "{form}");
    }
    for form in [
        ",x / 1,7157 / 2,472",
        "1,7157 / 2,472",
        ",count / 7157,3 / 472,9",
        "7157, 472",
        "7157¦0.5 / 472¦0.1",
    ] {
        assert_eq!(read(form).unwrap(), ["7157", "472"], "{form}");
    }
    assert_eq!(read("ID1 / SRC / TF").unwrap().len(), 3);
    assert!(read("7157¦12 / 472¦30").unwrap_err().to_string().contains("unclear"));
}

#[test]
fn genemanias_companions_and_checksums_are_no_networks() {
    let files = Files::new();
    files.write("gm/Co-expression.A.txt", table("Gene_A¦Gene_B¦Weight / A¦C¦1E-2"));
    files.write("gm/Co-expression.A.txt.md5", "d41d8cd98f00b204e9800998ecf8427e  Co-expression.A.txt\n");
    files.write(
        "gm/Attributes.InterPro.gmt",
        table("A¦¦IPR000001¦IPR000002 / B¦¦IPR000002¦IPR000001 / C¦¦IPR000003"),
    );
    files.write("gm/COMBINATION_WEIGHTS.txt", table("group¦network¦weight / Co-expression¦A¦0.5"));
    let folder = files.folder.path().join("gm");
    let (dataset, _) = files.with(|inputs| inputs.networks.push(folder)).load();
    assert_eq!(network_names(&dataset), ["Attributes.InterPro", "Co-expression.A"]);
    assert_eq!(edges(&dataset, 0), ["A B 1"]);
}

#[test]
fn networks_that_repeat_each_other_are_named() {
    let summary = network("A B\nB C\n").network("A C\nB C\n").network("C B 2\nB A 2\n").load().1;
    assert_eq!(summary.notes.len(), 1);
    assert!(summary.to_string().contains("net1 and net3 share 100% of their edges"), "{summary}");
}
