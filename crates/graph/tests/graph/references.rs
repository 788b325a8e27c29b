//! Other species as references, with hits from a table, so that nothing here needs DIAMOND.

use mnet_graph::sparse::row_indices;
use mnet_graph::{Dataset, DatasetBuilder, MaxMembers, NewProteins, Purpose, Source};
use mnet_interrupt::Silent;

use crate::support::{Files, edges, gaf};

const CONFIG: &str = "[inputs]\nsequences = \"proteins.fa\"\nannotations = \"labels.txt\"\n";

/// Records by their headers, each with a sequence that its number decides.
fn fasta<S: AsRef<str>>(records: impl IntoIterator<Item = (S, usize)>) -> String {
    let letters = |number: usize| {
        format!("{number:09}")
            .bytes()
            .map(|it| b"DEFHIKLMPQ"[(it - b'0') as usize] as char)
            .collect::<String>()
    };
    records
        .into_iter()
        .map(|(header, number)| format!(">{}\nM{}\n", header.as_ref(), letters(number)))
        .collect()
}

/// Rows of query, subject, identity and bit score, over the whole of a sequence.
fn hits<S: AsRef<str>>(rows: impl IntoIterator<Item = (S, S, u32, u32)>) -> String {
    let row = |(query, subject, identity, bits): (S, S, u32, u32)| {
        format!(
            "{}\t{}\t{identity}\t10\t0\t0\t1\t10\t1\t10\t1e-9\t{bits}\n",
            query.as_ref(),
            subject.as_ref()
        )
    };
    rows.into_iter().map(row).collect()
}

fn species(own: &str, hits: &str) -> Files {
    let mut files = Files::new();
    files.inputs.sequences = Some(files.write("own/proteins.fa", own));
    files.inputs.hits = vec![files.write("hits.tsv", hits)];
    files.with(|inputs| inputs.max_members = Some(MaxMembers(None)))
}

impl Files {
    fn reference(mut self, name: &str, fasta: &str, labels: &str, more: &str) -> Self {
        self.write(&format!("{name}/proteins.fa"), fasta);
        self.write(&format!("{name}/labels.txt"), labels);
        self.inputs.references.push(self.write(&format!("{name}/mnet.toml"), CONFIG.to_owned() + more));
        self
    }

    fn for_training(self) -> Self {
        Self { purpose: Purpose::Train, ..self }
    }
}

fn sequence_names(dataset: &Dataset) -> Vec<String> {
    let references = dataset.homology.as_ref().unwrap().references.iter();
    let theirs = references.flat_map(|it| it.proteins.iter().map(|protein| format!("{}/{protein}", it.name)));
    theirs.chain(dataset.proteins.ids.iter().cloned()).collect()
}

/// As `query subject`, each query's best first.
fn pairs(dataset: &Dataset) -> Vec<String> {
    let (names, rows) = (sequence_names(dataset), dataset.homology.as_ref().unwrap().hits.rows());
    let row = |(query, row): (&String, &[mnet_graph::Hit])| {
        row.iter().map(|hit| format!("{query} {}", names[hit.subject as usize])).collect::<Vec<_>>()
    };
    names.iter().zip(rows).flat_map(row).collect()
}

fn reference_labels(dataset: &Dataset) -> Vec<String> {
    dataset.check().unwrap();
    let (names, labels) = (sequence_names(dataset), &dataset.aspects[0]);
    let row = |row| {
        row_indices(&labels.reference_members, row)
            .iter()
            .map(|&term| format!("{} {}", names[row], labels.terms[term as usize].id))
            .collect::<Vec<_>>()
    };
    (0..labels.reference_members.rows()).flat_map(row).collect()
}

fn terms(dataset: &Dataset) -> Vec<&str> {
    dataset.aspects.iter().flat_map(|labels| &labels.terms).map(|term| term.id.as_str()).collect()
}

fn two_references(hits: &str) -> Files {
    let files = species(&fasta([("A", 1), ("B", 2)]), hits).with(|inputs| inputs.aspects = vec!["bp".into()]);
    files.write("fly/names.tsv", "F\twg\n");
    let fly = gaf("wg", "wg", "", "GO:3") + &gaf("A", "A", "", "GO:4").replace("IDA", "IEA");
    files
        .reference("mouse", &fasta([("A", 3), ("M", 4), ("U", 5)]), "A\tGO:1\nM\tGO:2\nN\tGO:9\n", "")
        .reference(
            "fly",
            &fasta([("A", 6), ("F", 7)]),
            &fly,
            "aliases = [\"names.tsv\"]\nevidence = [\"all\"]\n",
        )
}

#[test]
fn each_reference_has_its_own_names_aliases_and_evidence() {
    let table = hits([
        ("A", "mouse/A", 50, 60),
        ("own/A", "fly/A", 60, 90),
        ("B", "A", 40, 30),
        ("B", "mouse/U", 90, 99),
        ("B", "rat/A", 90, 99),
    ]);
    let (dataset, summary) = two_references(&table).for_training().load();
    assert_eq!(reference_labels(&dataset), ["mouse/A GO:1", "mouse/M GO:2", "fly/A GO:4", "fly/F GO:3"]);
    assert_eq!(pairs(&dataset), ["A fly/A", "A mouse/A", "B A"]);
    assert_eq!((dataset.aspects[0].members.nnz(), dataset.networks.len()), (0, 0));
    assert!(summary.to_string().contains("reference mouse: 2 labelled proteins, with homologues of 50.0%"));
    assert!(
        ["mouse/mnet.toml", "fly/names.tsv", "hits.tsv"]
            .iter()
            .all(|it| summary.files.iter().any(|path| path.ends_with(it)))
    );
}

#[test]
fn plain_names_in_hits_serve_until_two_species_share_one() {
    assert_eq!(
        pairs(&two_references(&hits([("A", "M", 50, 60), ("B", "F", 50, 60)])).load().0),
        ["A mouse/M", "B fly/F"]
    );
    two_references(&hits([("B", "A", 50, 60)]))
        .refuses(&["\"A\" names a protein of own and one of mouse", "mouse/A"]);
    two_references(&hits([("x", "y", 50, 60)])).refuses(&["no hit joins", "\"x\""]);
    two_references("A\tM\t50\t10\t60\n").refuses(&["line 1", "12 columns"]);
    two_references(&hits([("A", "M", 150, 60)])).refuses(&["line 1", "at most 100"]);
}

#[test]
fn with_a_limit_a_test_has_only_the_species_own_terms() {
    let files = two_references(&hits([("A", "M", 50, 60)])).annotations("A\tGO:1\n");
    assert_eq!(terms(&files.load().0), ["GO:1", "GO:2", "GO:3", "GO:4"]);
    let files = files.with(|inputs| inputs.max_members = Some(MaxMembers(Some(2))));
    assert_eq!(terms(&files.load().0), ["GO:1"]);
    assert_eq!(terms(&files.for_training().with(|inputs| inputs.min_members = Some(2)).load().0), ["GO:1"]);
}

#[test]
fn a_reference_that_is_no_config_or_has_a_fault_is_named() {
    let files = species(&fasta([("A", 1)]), "");
    let path = files.write("other.fa", fasta([("A", 1)]));
    files
        .with(|inputs| inputs.references = vec![path])
        .refuses(&["other.fa", "a reference is a TOML config"]);
    let files = species(&fasta([("A", 1)]), "").reference("fly", &fasta([("F", 2)]), "G\tGO:1\n", "");
    files.refuses(&["in the reference", "fly", "`aliases`"]);
    files
        .with(|inputs| (inputs.sequences, inputs.hits) = (None, Vec::new()))
        .refuses(&["--references needs", "--sequences"]);
}

#[test]
fn edges_carry_over_through_at_most_three_best_hits() {
    let own = fasta(["A1", "A2", "A3", "A4", "B", "C"].into_iter().zip(1..));
    let rows = [
        ("A1", "X", 90),
        ("A2", "X", 60),
        ("A3", "X", 80),
        ("A4", "X", 70),
        ("B", "Y", 99),
        ("B", "X", 98),
        ("C", "Y", 30),
    ];
    let files = species(&own, &hits(rows.map(|(query, subject, bits)| (query, subject, 50, bits))));
    files.write("fly/net.tsv", "X\tY\t2\nX\tZ\t4\n");
    let (dataset, _) = files
        .reference("fly", &fasta([("X", 8), ("Y", 9)]), "X\tGO:1\nY\tGO:1\n", "networks = [\"net.tsv\"]\n")
        .load();
    assert_eq!(dataset.networks[0].name, "fly interologs");
    assert_eq!(edges(&dataset, 0), ["A1 B 0.5", "A3 B 0.5", "A4 B 0.5"]);
}

/// Proteins P0 to P9, of which the first five have labels, and a reference with a label for each of its `records`.
fn with_copy(records: Vec<(String, usize)>, identity: u32) -> Files {
    let name = |header: &str| header.split(' ').next().unwrap().to_owned();
    let table = hits(
        records
            .iter()
            .enumerate()
            .map(|(at, it)| (format!("P{}", at % 10), format!("copy/{}", name(&it.0)), identity, 90)),
    );
    let labels: String = records.iter().map(|it| format!("{}\tGO:1\n", name(&it.0))).collect();
    let own = fasta((0..10).map(|it| (format!("P{it} OX=562"), it))) + &fasta([("Q9XYZ1 OX=562", 10)]);
    let files = species(&own, &(table + &hits([("P0", "P1", 40, 50)])))
        .annotations((0..5).map(|it| format!("P{it}\tGO:1\n")).collect::<String>());
    files.reference("copy", &fasta(records), &labels, "")
}

#[test]
fn the_species_itself_is_no_reference_in_a_test_and_only_for_unlabelled_proteins_in_training() {
    let renamed =
        |offset: usize, more| (0..10_usize).map(|it| (format!("R{it}{more}"), it + offset)).collect();
    let unlabelled: Vec<String> = (5..10).map(|it| format!("copy/R{it} GO:1")).collect();
    for (records, identity) in [(renamed(0, ""), 100), (renamed(100, ""), 98), (renamed(100, " OX=562"), 98)]
    {
        let files = with_copy(records, identity);
        let (dataset, summary) = files.load();
        assert!(dataset.homology.unwrap().references.is_empty());
        assert!(summary.to_string().contains("copy is left out: it is the species itself"));
        assert_eq!(reference_labels(&files.for_training().load().0), unlabelled);
    }
    assert!(reference_labels(&with_copy(renamed(100, " OX=562"), 60).load().0).is_empty());
    assert_eq!(reference_labels(&with_copy(renamed(100, ""), 90).load().0).len(), 10);
}

#[test]
fn a_mixed_reference_loses_only_the_species_own_proteins() {
    let own = [("SameSequence OX=1", 3), ("SameTaxon OX=562", 50), ("Q9XYZ1 OX=2", 51)];
    let others = (0..8).map(|it| (format!("P{it} OX={}", 10 + it), 100 + it));
    let (dataset, _) =
        with_copy(own.map(|(header, it)| (header.into(), it)).into_iter().chain(others).collect(), 60).load();
    assert_eq!(reference_labels(&dataset), (0..8).map(|it| format!("copy/P{it} GO:1")).collect::<Vec<_>>());
    assert!(pairs(&dataset).contains(&"P3 copy/P0".into()) && !pairs(&dataset).concat().contains("Same"));
}

#[test]
fn a_mixed_reference_takes_the_annotations_of_every_species_by_identifier_alone() {
    let labels = gaf("X", "actb", "", "GO:1")
        + &gaf("Y", "actb", "", "GO:2").replace("9606", "7955")
        + &gaf("Z", "actb", "", "GO:3");
    let files = species(&fasta([("A", 1)]), &hits([("A", "X", 50, 60)]));
    let files =
        files.reference("all", &fasta([("X OX=9606 GN=actb", 2), ("Y OX=7955 GN=actb", 3)]), &labels, "");
    assert_eq!(reference_labels(&files.load().0), ["all/X GO:1", "all/Y GO:2"]);
}

fn stanza(id: &str, name: &str, lines: &str) -> String {
    format!("[Term]\nid: {id}\nname: {name}\n{lines}\n")
}

#[test]
fn an_ontologys_taxon_constraints_hold_in_each_of_their_spellings() {
    let ontology = [
        stanza("GO:1", "a", "property_value: RO:0002161 NCBITaxon:4751"),
        stanza("GO:2", "b", "is_a: GO:1"),
        stanza("GO:3", "c", "relationship: only_in_taxon NCBITaxon_Union:0000001 {id=\"GOTAX:1\"} ! either"),
        stanza("GO:4", "d", "relationship: RO:0002162 NCBITaxon:2759"),
        stanza("GO:5", "e", "relationship: in_taxon NCBITaxon:999999"),
        stanza("GO:6", "f", "relationship: never_in_taxon NCBITaxon:5000"),
        stanza("NCBITaxon_Union:0000001", "either", "union_of: NCBITaxon:2\nunion_of: NCBITaxon:33090"),
        stanza("NCBITaxon:5001", "a mould", "is_a: NCBITaxon:5000"),
        stanza("NCBITaxon:5000", "moulds", "is_a: NCBITaxon:4751"),
    ];
    let labels: String = (2..=6).map(|it| format!("X\tGO:{it}\n")).collect();
    let files = species(&fasta([("A", 1)]), &hits([("A", "X", 50, 60)])).ontology(&ontology.concat());
    let files = files.reference("other", &fasta([("X", 2)]), &labels, "");
    assert_eq!(terms(&files.load().0).len(), 6);
    let files = files.with(|inputs| inputs.taxon = vec![5001]);
    assert_eq!(terms(&files.load().0), ["GO:4", "GO:5"]);
    let files = files.annotations("A\tGO:2\n");
    assert_eq!(terms(&files.load().0), ["GO:1", "GO:2", "GO:4", "GO:5"]);
    assert_eq!(terms(&files.with(|inputs| inputs.no_taxon_constraints = true).load().0).len(), 6);
}

#[test]
fn an_impossible_term_still_gives_what_it_implies_but_no_organelle() {
    let ontology = [
        stanza("GO:1", "organelle", ""),
        stanza("GO:2", "cytoplasm", ""),
        stanza("GO:3", "ribosome", "is_a: GO:1"),
        stanza("GO:4", "mitochondrion", "is_a: GO:1\nrelationship: part_of GO:2"),
        stanza("GO:5", "mitochondrial ribosome", "is_a: GO:3"),
    ];
    let files = species(&fasta([("A OX=562", 1)]), &hits([("A", "X", 50, 60)])).ontology(&ontology.concat());
    let (dataset, _) = files.reference("r", &fasta([("X", 2), ("Y", 3)]), "X\tGO:4\nY\tGO:5\n", "").load();
    assert_eq!(reference_labels(&dataset), ["r/X GO:2", "r/Y GO:1", "r/Y GO:3"]);
}

#[test]
fn only_a_whole_proteome_without_the_hallmarks_of_eukaryotes_loses_their_terms() {
    let names = [
        ("GO:0004812", "aminoacyl-tRNA ligase activity"),
        ("GO:0005643", "nuclear pore"),
        ("GO:0007399", "nervous system development"),
        ("GO:1", "positive regulation of nervous system development"),
        ("GO:2", "host cell nucleus"),
        ("GO:3", "photosynthesis"),
    ];
    // Ten of the reference's proteins have each term, and the species has homologues of the first `found`.
    let kept = |size: usize, found: usize| {
        let files = species(
            &fasta((0..size).map(|it| (format!("P{it}"), it))),
            &hits((0..found).map(|it| (format!("P{it}"), format!("R{it}"), 40, 60))),
        );
        let labels: String = (0..60).map(|it| format!("R{it}\t{}\n", names[it / 10].0)).collect();
        let files = files.ontology(&names.map(|(id, name)| stanza(id, name, "")).concat());
        let (dataset, summary) = files
            .reference("other", &fasta((0..60).map(|it| (format!("R{it}"), 1000 + it))), &labels, "")
            .load();
        (
            terms(&dataset).join(" "),
            summary
                .to_string()
                .contains("left out 3 terms of the references, since the species is no eukaryote"),
        )
    };
    assert_eq!(kept(400, 10), ("GO:0004812 GO:2 GO:3".into(), true));
    for (size, found) in [(399, 10), (400, 5), (400, 20)] {
        assert_eq!(kept(size, found), (names.map(|it| it.0).join(" "), false));
    }
}

#[test]
fn new_sequences_come_last_and_take_over_a_name_unless_they_are_its_protein() {
    let files = two_references(&hits([("A", "M", 50, 60)])).network("A\tB\n");
    let dataset = DatasetBuilder::new(files.inputs.clone()).build(Purpose::Train).unwrap().0;
    let table =
        [files.write("new.tsv", hits([("B", "A", 60, 70), ("B", "mouse/A", 9, 9), ("B", "fly/A", 9, 8)]))];
    let new = Source::File(files.write("new/new.fa", fasta([("B", 20), ("A", 1), ("0", 21)])));
    let appended = NewProteins::append(&dataset, new.clone(), &table, &Silent).unwrap();
    assert_eq!(pairs(&appended.dataset), ["A mouse/M", "B A", "B mouse/A", "B fly/A"]);

    let table = [files.write("new.tsv", hits([("0", "F", 70, 80)]))];
    let NewProteins { dataset, names, notes } = NewProteins::append(&dataset, new, &table, &Silent).unwrap();
    assert_eq!(dataset.proteins.ids, ["A", "B (in the model)", "B", "0"]);
    assert_eq!(names.iter().map(|name| dataset.proteins.find(name)).collect::<Vec<_>>(), [2, 0, 3].map(Some));
    assert_eq!(pairs(&dataset), ["A mouse/M", "0 fly/F"]);
    assert_eq!(
        (dataset.networks[0].edges.shape(), dataset.aspects[0].members.rows(), notes.len()),
        ((4, 4), 4, 3)
    );
}
