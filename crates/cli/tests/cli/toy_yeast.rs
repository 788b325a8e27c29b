//! An invented yeast in the formats of STRING and GO: 120 genes in six modules, by their number modulo 6.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

const GENES: usize = 120;
/// The genes from here on have no annotation.
const ANNOTATED: usize = 108;
const MODULES: usize = 6;
const ASPECTS: [(&str, &str); 3] =
    [("P", "biological_process"), ("F", "molecular_function"), ("C", "cellular_component")];

fn rows(numbers: impl Iterator<Item = usize>, row: impl Fn(usize) -> String) -> String {
    numbers.map(row).collect()
}

fn orf(gene: usize) -> String {
    format!("YAL{:03}W", gene % GENES)
}

fn symbol(gene: usize) -> String {
    match gene % GENES {
        0 => "RAD51".into(),
        6 => "RAD52".into(),
        12 => "RAD54".into(),
        1 => "CDC28".into(),
        other => format!("TOY{other}"),
    }
}

pub fn term(aspect: usize, gene: usize) -> String {
    format!("GO:00000{}{}", aspect + 1, gene % MODULES)
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// The file that an HTTP `request` of `mnet fetch yeast` asks for.
pub fn download(request: &str) -> Option<Vec<u8>> {
    Some(match request {
        _ if request.contains("/4932.protein.links.detailed") => gzip(&links()),
        _ if request.contains("/4932.protein.info") => gzip(&info()),
        _ if request.contains("/4932.protein.aliases") => gzip(&aliases()),
        _ if request.contains("/4932.protein.sequences") => gzip(&sequences()),
        _ if request.contains("/YEAST-mod.gaf.gz") => gzip(&annotations()),
        _ if request.contains("/go-basic.obo") => ontology().into(),
        _ => return None,
    })
}

/// Experiments and databases follow the modules, and coexpression does not.
fn links() -> String {
    let steps = [(6, "0 800 0 0 800"), (18, "0 700 900 500 980"), (1, "600 0 0 0 600")];
    let of_gene = |gene| {
        steps.map(|(step, scores)| format!("4932.{} 4932.{} 0 0 0 {scores}\n", orf(gene), orf(gene + step)))
    };
    "protein1 protein2 neighborhood fusion cooccurence coexpression experimental database textmining combined_score\n"
        .to_owned()
        + &rows(0..GENES, |gene| of_gene(gene).concat())
}

fn info() -> String {
    "#string_protein_id\tpreferred_name\tprotein_size\tannotation\n".to_owned()
        + &rows(0..GENES, |gene| format!("4932.{}\t{}\t400\tA protein\n", orf(gene), symbol(gene)))
}

fn aliases() -> String {
    "#string_protein_id\talias\tsource\n".to_owned()
        + &rows(0..GENES, |gene| format!("4932.{}\tS{gene:09}\tSGD_ID\n", orf(gene)))
}

/// Each module has four families. A gene differs from its family in a fifth of the places, and so does each
/// `species` from the gene.
fn protein(gene: usize, species: usize) -> String {
    let random = |key: [usize; 3]| {
        let mix = |hash: u64, part: &usize| {
            (hash ^ (hash >> 29) ^ *part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (key.iter().fold(1, mix) >> 33) as usize
    };
    let letter = |place| {
        let mut changes = [[species + 2, gene, place], [1, gene, place]].map(random).into_iter();
        let draw = changes
            .find(|draw| draw % 5 == 0)
            .map_or(random([0, gene % (4 * MODULES), place]), |draw| draw / 5);
        b"ACDEFGHIKLMNPQRSTVWY"[draw % 20] as char
    };
    std::iter::once('M').chain((0..120).map(letter)).collect()
}

pub fn sequences() -> String {
    rows(0..GENES, |gene| format!(">4932.{}\n{}\n", orf(gene), protein(gene, 0)))
}

/// The proteins of another `species`, from 1, named `g1_0` and so on.
pub fn relative(species: usize) -> String {
    rows(0..GENES, |gene| format!(">g{species}_{gene}\n{}\n", protein(gene, species)))
}

pub fn annotations() -> String {
    let row = |gene, aspect: usize| {
        let (symbol, orf, term, letter) = (symbol(gene), orf(gene), term(aspect, gene), ASPECTS[aspect].0);
        format!(
            "SGD\tS{gene:09}\t{symbol}\t\t{term}\tPMID:1\tIDA\t\t{letter}\t\t{orf}\tprotein\ttaxon:559292\t20200101\tSGD\t\t\n"
        )
    };
    "!gaf-version: 2.2\n".to_owned() + &rows(0..ANNOTATED, |gene| rows(0..3, |aspect| row(gene, aspect)))
}

pub fn ontology() -> String {
    let of_aspect = |aspect: usize| {
        let (namespace, root) = (ASPECTS[aspect].1, format!("GO:000000{}", aspect + 1));
        let child = |module| {
            let id = term(aspect, module);
            let name = if (aspect, module) == (0, 0) {
                "DNA repair".into()
            } else {
                format!("{namespace} {module}")
            };
            format!("\n[Term]\nid: {id}\nname: {name}\nnamespace: {namespace}\nis_a: {root}\n")
        };
        format!("\n[Term]\nid: {root}\nname: {namespace}\nnamespace: {namespace}\n")
            + &rows(0..MODULES, child)
    };
    "format-version: 1.2\n".to_owned() + &rows(0..3, of_aspect)
}

/// A weighted network between gene symbols.
pub fn screen() -> String {
    rows(0..GENES, |gene| format!("{}\t{}\t0.{}\n", symbol(gene), symbol(gene + 12), 5 + gene % 5))
}

/// The genes without an annotation.
pub fn targets() -> String {
    rows(ANNOTATED..GENES, |gene| symbol(gene) + "\n")
}

/// The processes that those genes have.
pub fn truth() -> String {
    rows(ANNOTATED..GENES, |gene| format!("{}\t{}\n", symbol(gene), term(0, gene)))
}
