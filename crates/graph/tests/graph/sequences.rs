//! FASTA files, and how their records become proteins.

use mnet_graph::{Dataset, DatasetBuilder, Purpose, Source, Summary};

use crate::support::{Files, gzip};

const P53: &str = "MEEPQSDPSVEPPLSQETFSDLWKLLPENNVLSPL";

fn load(files: Files, fasta: impl AsRef<[u8]>) -> Result<(Dataset, Summary), String> {
    let builder = DatasetBuilder::new(files.inputs.clone()).sequences(files.write("proteins.fa", fasta));
    builder.build_without_search(Purpose::Train).map_err(|error| error.to_string())
}

/// Each protein with its sequence.
#[track_caller]
fn proteins(files: Files, fasta: impl AsRef<[u8]>) -> Vec<String> {
    listed(&load(files, fasta).unwrap().0)
}

fn listed(dataset: &Dataset) -> Vec<String> {
    let sequences = dataset.homology.as_ref().unwrap().sequences.iter();
    dataset
        .proteins
        .ids
        .iter()
        .zip(sequences)
        .map(|(id, it)| format!("{id} {}", str::from_utf8(it).unwrap()))
        .collect()
}

#[test]
fn every_ordinary_form_gives_the_same_sequences() {
    let clean = ">A first\nMKVLW\n>B\nMEEPQ\n";
    let forms = [
        clean.into(),
        ">A\nmkv\nlw*\n\n>B\nMEE\nPQ.".into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}\n; made today\n{clean}\n\n").into(),
        "  > A\tfirst\n 1 MKV LW \n#note\n>B\nME--EPQ\n".into(),
        gzip(clean.as_bytes()),
    ];
    for form in forms {
        assert_eq!(
            proteins(Files::new(), &form),
            ["A MKVLW", "B MEEPQ"],
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
    let table = DatasetBuilder::default().sequences(Source::pairs([("B", "meepq*"), ("A first", "MKVLW")]));
    assert_eq!(listed(&table.build_without_search(Purpose::Train).unwrap().0), ["A MKVLW", "B MEEPQ"]);
    assert_eq!(proteins(Files::new(), ">A\nMK*VLW*\n"), ["A MKXVLW"]);
}

#[test]
fn a_bad_record_is_refused_with_its_line() {
    let gene = "ATGGCGTACGTTAGC".repeat(4);
    let cases = [
        (format!(">A\n{P53}\n>B\n{gene}\n"), "line 3: the record \"B\" holds nucleotides"),
        (">A\natggcnuac\n".into(), "it holds nucleotides"),
        (
            "\n>A x\nMK\n\n>B\nMW\n>A y\nML\n".into(),
            "line 7: the name \"A\" is a duplicate, of the record on line 2",
        ),
        (">A\n>B\nMK\n".into(), "line 1: the record \"A\" is empty"),
        (">A\nMK\n>B".into(), "line 3: the record \"B\" is empty"),
        (">A\nMK\n>B\n*\n".into(), "line 3: the record \"B\" is empty"),
        (">A\nSequence unavailable\n".into(), "is empty"),
        (">\nMK\n".into(), "line 1: the record has no name"),
        (">A\nMK>B\nMW\n".into(), "start each record on a new line"),
        (">A\nMK?W\n".into(), "\"?\", which is no amino acid"),
        ("@read\nACGT\n+\nIIII\n".into(), "line 1: a FASTA record starts with >"),
        ("\n".into(), "it is empty"),
    ];
    for (fasta, problem) in cases {
        let error = load(Files::new(), &fasta).unwrap_err();
        assert!(error.contains(problem), "{fasta}: {error}");
    }
    let cut = gzip(format!(">A\n{}\n", P53.repeat(9)).as_bytes());
    assert!(load(Files::new(), &cut[..cut.len() - 9]).unwrap_err().contains("cut off"));
}

#[test]
fn headers_join_networks_and_annotations_and_a_protein_needs_no_edge() {
    let fasta = ">sp|P04637|P53_HUMAN p53 OS=Homo sapiens OX=9606 GN=TP53\nMEEP\n>9606.ENSP00000000002\nMCNT\n\
        >NP_000042.3 ATM\nMSLV\n>tr|Q00001|Q1_HUMAN OS=Homo sapiens OX=9606 GN=LONE\nMWWW\n";
    let files =
        Files::new().network("TP53\tENSP00000000002\nTP53\tATM\nATM\tCHEK2\n").aliases("ATM\tNP_000042\n");
    let (dataset, _) = load(files.annotations("P04637\tGO:1\nLONE\tGO:2\n"), fasta).unwrap();
    assert_eq!(listed(&dataset), ["ATM MSLV", "CHEK2 ", "ENSP00000000002 MCNT", "Q00001 MWWW", "TP53 MEEP"]);
    assert_eq!(crate::support::labels(&dataset), ["Q00001 GO:2", "TP53 GO:1"]);
    assert_eq!(dataset.protein("P53_HUMAN"), dataset.protein("TP53"));
}

#[test]
fn a_gene_has_its_longest_isoform_but_a_shared_symbol_makes_no_gene() {
    let ensembl = ">T1 pep gene:G1\nMK\n>T2 pep gene:G1\nMKVL\n>T3 pep gene:G2\nMW\n";
    assert_eq!(proteins(Files::new(), ensembl), ["T2 MKVL", "T3 MW"]);
    assert_eq!(proteins(Files::new().network("T1\tG2\n"), ensembl), ["G2 MW", "T1 MKVL"]);
    assert_eq!(proteins(Files::new(), ">sp|P04637|A\nMK\n>sp|P04637-2|A\nMKW\n"), ["P04637 MKW"]);
    let symbols = format!(">A GN=tnp\n{P53}\n>B GN=tnp\n{P53}WW\n>C GN=tnp\nMKVL\n");
    assert_eq!(proteins(Files::new(), symbols), [format!("B {P53}WW"), "C MKVL".into()]);
}

#[test]
fn sequences_under_other_names_than_the_networks_are_refused() {
    let network: String = (0..60).map(|it| format!("G{it}\tG{}\n", it + 1)).collect();
    let fasta: String = (0..60).map(|it| format!(">X{it}\nMKW\n")).collect();
    assert!(load(Files::new().network(network), fasta).unwrap_err().contains("`aliases`"));
}

#[test]
fn a_file_of_several_species_is_cut_to_the_taxon() {
    let fasta = ">A OX=9606\nMK\n>B OX=10090\nMW\n";
    assert_eq!(proteins(Files::new(), fasta), ["A MK", "B MW"]);
    assert_eq!(proteins(Files::new().with(|inputs| inputs.taxon = vec![10090]), fasta), ["B MW"]);
}
