use crate::support::{Files, dropped, network};

pub const OBO: &str = r#"format-version: 1.2

[Term]
id: GO:1
name: root
namespace: biological_process

[Term]
id: GO:2
name: whole ! a comment
namespace: biological_process
is_a: GO:1 ! root
relationship: has_part GO:4

[Term]
name: part\! of it
id: GO:3
alt_id: GO:30
namespace: biological_process
def: "never closed [
a line with no tag
synonym:
relationship: part_of GO:2 {source="x"} ! whole
relationship: regulates GO:4
relationship: part_of GO:9

[Term]
id: GO:4
name: other
namespace: biological_process
is_a: GO:1

[Term]
id: GO:5
is_obsolete: true
replaced_by: GO:6

[Term]
id: GO:6
is_obsolete: true
replaced_by: GO:4

[Term]
id: GO:7
is_obsolete: true
consider: GO:4

[Term]
id: GO:9
name: place
namespace: cellular_component

[Typedef]
id: part_of
is_a: GO:4
"#;

fn annotated(rows: &str) -> Files {
    network("A B\n").annotations(rows).ontology(OBO)
}

#[test]
fn only_is_a_and_part_of_within_an_aspect_propagate_and_malformed_lines_are_ignored() {
    let files = annotated("A GO:3\nB GO:9\n");
    assert_eq!(files.labels(), ["A GO:1", "A GO:2", "A GO:3", "B GO:9"]);
    let (dataset, _) = files.load();
    assert_eq!(dataset.aspects.iter().map(|labels| &labels.aspect).collect::<Vec<_>>(), ["bp", "cc"]);
    let terms: Vec<_> =
        dataset.aspects[0].terms.iter().map(|term| (&*term.name, &*term.ancestors, term.is_root)).collect();
    assert_eq!(terms, [("root", &[][..], true), ("whole", &[0], false), ("part! of it", &[0, 1], false)]);
}

#[test]
fn an_alt_id_is_its_main_term() {
    assert_eq!(annotated("A GO:30\n").labels(), ["A GO:1", "A GO:2", "A GO:3"]);
}

#[test]
fn an_obsolete_term_is_replaced_or_dropped_like_an_unknown_one() {
    let files = annotated("A GO:5\nB GO:7\nB GO:8\n");
    assert_eq!(files.labels(), ["A GO:1", "A GO:4"]);
    let (_, summary) = files.load();
    assert_eq!((dropped(&summary, "obsolete"), dropped(&summary, "ontology lacks")), (1, 1));
}

#[test]
fn a_cycle_loads_ends_and_is_named() {
    let obo = "[Term]\nid: X:1\nis_a: X:2\n[Term]\nid: X:2\nrelationship: part_of X:3\n[Term]\nid: X:3\nis_a: X:1\nis_a: X:4\n[Term]\nid: X:4\n";
    let files = network("A B\n").annotations("A X:2\n").ontology(obo);
    assert_eq!(files.labels(), ["A X:1", "A X:2", "A X:3", "A X:4"]);
    assert!(files.load().1.to_string().contains("X:1 -> X:2 -> X:3 -> X:1"));
}

#[test]
fn any_namespace_is_an_aspect_and_a_foreign_ontology_is_refused() {
    let obo = "default-namespace: phenotype\n\n[Term]\nid: HP:1\n";
    assert_eq!(
        network("A B\n").annotations("A HP:1\n").ontology(obo).load().0.aspects[0].aspect,
        "phenotype"
    );
    network("A B\n").annotations("A GO:1\n").ontology(obo).refuses(&["\"HP:1\"", "\"GO:1\""]);
}
