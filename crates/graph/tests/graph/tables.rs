//! The same table, as different people and programs save it.

use crate::support::{dropped, gzip, network};

const CLEAN: &str = "TP53\tMDM2\t0.5\nTP53\tATM\t1.25\nATM\tCHEK2\t2\n";
const EDGES: [&str; 3] = ["ATM CHEK2 2", "ATM TP53 1.25", "MDM2 TP53 0.5"];

#[test]
fn separators_line_ends_and_quotes_change_nothing() {
    let quoted = format!("\"{}", CLEAN.replace('\t', "\",\"").replace('\n', "\"\n\"").trim_end_matches('"'));
    let forms = [
        CLEAN.replace('\t', " "),
        CLEAN.replace('\t', "   "),
        CLEAN.replace('\t', ","),
        CLEAN.replace('\t', ", "),
        CLEAN.replace('\t', ";"),
        CLEAN.replace('\t', ";").replace('.', ","),
        CLEAN.replace('.', ","),
        CLEAN.replace('\t', " ").replace('.', ","),
        CLEAN.replace('\t', ",").replace('\n', ",\n,,,\n"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \n\n  \n"),
        CLEAN.replace("ATM", "\u{a0}ATM "),
        CLEAN.trim_end().into(),
        quoted.replace("\",\"", "\" \""),
        quoted,
    ];
    for form in forms {
        assert_eq!(network(&form).edges(), EDGES, "{form:?}");
    }
}

#[test]
fn byte_order_marks_and_gzip_change_nothing() {
    let marked = format!("\u{feff}{CLEAN}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let (first, rest) = CLEAN.split_at(7);
    let members = [gzip(first.as_bytes()), gzip(rest.as_bytes())].concat();
    for form in [
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        gzip(&utf16(u16::to_le_bytes)),
        members,
    ] {
        assert_eq!(network(&form).edges(), EDGES);
    }
}

#[test]
fn nothing_above_the_data_becomes_an_edge() {
    let tops = [
        "a\tb\tweight\n",
        "Gene_A\tGene_B\tWeight\n",
        "Locus 1\tLocus 2\tLLS\n",
        "#from\tto\tw\n",
        "# made by hand\n! in 2020\n",
        "Interactions of the DNA damage response\n",
        "Table S2\t\t\n\t\t\nExported:\t2024-01-05\nbait\tprey\tscore\n",
        "gene 1\tgene 2\tscore\n\t\t(bits)\n",
    ];
    for top in tops {
        for separator in ["\t", ",", ";"] {
            let form = format!("{top}{CLEAN}").replace('\t', separator);
            assert_eq!(network(&form).edges(), EDGES, "{form:?}");
        }
    }
    assert_eq!(
        network(format!("Links found in the second screen\n{}", CLEAN.replace('\t', " "))).edges(),
        EDGES
    );
    assert_eq!(network(format!("sep=;\n{}", CLEAN.replace('\t', ";"))).edges(), EDGES);
}

#[test]
fn a_header_without_weights_is_no_edge_and_a_first_edge_is_no_header() {
    for header in
        ["protein1 protein2", "source target", "from to", "Interactor_A Interactor_B", "a b", "V1 V2"]
    {
        assert_eq!(
            network(format!("{header}\nTP53 MDM2\nATM TP53\n")).edges(),
            ["ATM TP53 1", "MDM2 TP53 1"],
            "{header}"
        );
    }
    let orfs: String = (10..30).map(|n| format!("YAL0{n}C YBR0{n}W\n")).collect();
    assert_eq!(network(format!("Left Right\n{orfs}")).edges().len(), 20);
    for first in ["RPL1A RPL1B", "ID1 ID2", "to Dl", "A B"] {
        assert_eq!(network(format!("{first}\nTP53 MDM2\n")).edges().len(), 2, "{first}");
    }
    assert_eq!(network("gene1 gene2\ngene3 gene4\n").edges().len(), 2);
}

#[test]
fn files_joined_end_to_end_repeat_their_header() {
    assert_eq!(network("source,target\nA1,B1\nsource,target\nC1,D1\n").edges(), ["A1 B1 1", "C1 D1 1"]);
}

#[test]
fn row_numbers_and_empty_columns_are_passed_over() {
    let forms = [
        ",a,b,w\n0,TP53,MDM2,0.5\n1,TP53,ATM,1.25\n2,ATM,CHEK2,2\n",
        "\"from\" \"to\" \"w\"\n\"1\" \"TP53\" \"MDM2\" 0.5\n\"2\" \"TP53\" \"ATM\" 1.25\n\"3\" \"ATM\" \"CHEK2\" 2\n",
        ",TP53,MDM2,,0.5\n,TP53,ATM,,1.25\n,ATM,CHEK2,,2\n",
        "weight,gene1,gene2\n0.5,TP53,MDM2\n1.25,TP53,ATM\n2,ATM,CHEK2\n",
    ];
    for form in forms {
        assert_eq!(network(form).edges(), EDGES, "{form:?}");
    }
}

#[test]
fn a_quoted_cell_may_hold_separators_quotes_and_line_ends() {
    let form = "gene1,gene2,note,score\nTP53,MDM2,\"binds, \"\"weakly\"\"\",0.5\nTP53,ATM,\"two\nlines\",1.25\nATM,CHEK2,,2\nATM,CHEK2,,2\n";
    assert_eq!(network(form).edges(), EDGES);
    network("A,B\nA,C\n\"C,D\nD,E\n").refuses(&["line 3", "quote"]);
}

#[test]
fn an_ambiguous_number_or_row_is_refused_with_its_cause() {
    network("A\tB\t12\nA\tC\t1,234\n").refuses(&["line 2", "\"1,234\"", "thousands"]);
    network("A;B;0,5\nA;C;1.234\n").refuses(&["line 2", "\"1.234\"", "thousands"]);
    network("A,B,1\nA,C,0,5\nB,C,1\n").refuses(&["line 2", "column 4"]);
    network("A\tB\t1\nA C 2\nB\tC\t1\nB\tD\t1\n").refuses(&["line 2", "not separated"]);
    network("A\tB 0.5\nA\tC 0.7\n").refuses(&["column 2 holds numbers"]);
    network("A B\nA C 0.5\nB C 0.5\n").refuses(&["line 1", "missing"]);
}

#[test]
fn names_that_look_like_missing_values_or_numbers_are_names() {
    assert_eq!(network("NA\tnan\nnull\t1e5\n").edges(), ["1e5 null 1", "NA nan 1"]);
    let files =
        network("NA\tnan\t1\nnull\t1e5\t2\n").annotations("NA\tGO:1\nnan\tGO:1\nnull\tGO:1\n1e5\tGO:1\n");
    assert_eq!(files.labels(), ["1e5 GO:1", "NA GO:1", "nan GO:1", "null GO:1"]);
}

#[test]
fn what_a_spreadsheet_made_of_a_name_is_reported_and_never_guessed() {
    let files = network("SEPT2\tA\n2-Sep\tA\nA\t2024-03-01\n#N/A\tA\nA\t=SUM(B1)\n\tA\n14-3-3\tdec-1\n");
    let (_, summary) = files.load();
    assert_eq!(files.edges(), ["14-3-3 dec-1 1", "A SEPT2 1"]);
    assert_eq!(["date", "formula", "missing"].map(|reason| dropped(&summary, reason)), [2, 2, 1]);
    assert_eq!(summary.read[0].dropped[0].examples, ["2-Sep", "2024-03-01"]);
}

#[test]
fn a_numeric_identifier_survives_pandas_and_is_reported_once_formatted() {
    let files = network("7157.0\t4193\n7157\t472\n7,157\t672\n2.31E+19\t672\nTotal\t9\n9\t10\n10\t11\n");
    files.refuses(&["holds numbers"]);
    let files = files.with(|inputs| inputs.columns = [("net1".into(), vec!["1".into(), "2".into()])].into());
    assert_eq!(files.edges(), ["10 11 1", "10 9 1", "4193 7157 1", "472 7157 1"]);
    assert_eq!(["as a number", "totals"].map(|reason| dropped(&files.load().1, reason)), [2, 1]);
    let aliases = "symbol,entrez\nTP53,7157.0\nATM,\nMDM2,\"4,193\"\nNAT2,10.0\n";
    let files = network("7157 4\n193 10\n").aliases(aliases).annotations("TP53 GO:1\nMDM2 GO:1\nNAT2 GO:1\n");
    assert_eq!(files.labels(), ["10 GO:1", "7157 GO:1"]);
}

#[test]
fn a_bad_first_row_is_no_second_header() {
    network("gene1,gene2,weight\nYAL1,YAL2,about 1\nA,B,1\nB,C,2\n").refuses(&["line 2", "about 1"]);
    network("gene,s1,s2,s3\nTP53,about 1,2,3\nA,1,2,3\nB,2,3,5\n").refuses(&["line 2", "about 1"]);
}

#[test]
fn columns_are_found_by_title_and_content_in_any_order() {
    assert_eq!(network("gene1,gene2,note\nA,B,checked\nA,C,\nB,C,new\n").edges().len(), 3);
    assert_eq!(network("domain,gene,note\nkinase,A,x\nkinase,B,x\nSH2,C,y\n").edges(), ["A B 1"]);
    assert_eq!(network("s1,s2,s3,gene\n1.5,2,4,A\n3.5,4,9,B\n").load().0.proteins.ids, ["A", "B"]);
    network("gene,weight\nA,0.5\nB,1.5\nC,2\n").refuses(&["column 2 holds numbers"]);
}

#[test]
fn a_first_row_with_a_word_beside_its_number_is_no_header() {
    let rest = "YAL002W\tYBR124C\t0.4\nYAL003W\tYBR125C\t0.3\nYAL004W\tYBR126C\t0.2\n";
    for weight in ["score=0.5", "weight 0.5", "score0.5", "about 0.5", "0.5 (score)"] {
        let rows = format!("YAL001C\tYBR123C\t{weight}\n{rest}");
        network(&rows).refuses(&["line 1"]);
        network(rows.replace('\t', " ")).refuses(&["line 1"]);
    }
    network(format!("tfc3\ttfc1\tabout 0.5\n{rest}")).refuses(&["line 1"]);
    for header in ["gene1\tgene2\tscore 1", "ProtA\tProtB\tlog2 weight", "ProtA\tProtB\tscore (0-1)"] {
        assert_eq!(network(format!("{header}\n{rest}")).edges().len(), 3, "{header}");
    }
}
