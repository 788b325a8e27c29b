//! Predictions in GO's annotation file format, GAF 2.2.

use std::io::{self, Write};

use mnet_graph::Labels;
use mnet_tabular::{Message, OptionKey, TsvText, message, quoted};

use crate::error::Error;
use crate::model::Model;
use crate::predict::{Prediction, Predictions};

/// Each row must cite a source. This is the paper that describes MNet.
const REFERENCE: &str = "DOI:10.1186/1752-0509-9-S1-S3";
/// NCBI's taxon for an unidentified organism.
const UNIDENTIFIED: u32 = 32644;
const PROTEIN_COMPLEX: &str = "GO:0032991";

pub(super) fn check(model: &Model, aspects: &[usize]) -> Result<(), Error> {
    for labels in aspects.iter().map(|&aspect| &model.dataset.aspects[aspect]) {
        if let Some(term) = labels.terms.iter().find(|term| !term.id.starts_with("GO:")) {
            return Err(Error::unanswerable(message!(
                format!("a GAF holds only GO terms, and the model has {}; use ", quoted(&term.id)),
                OptionKey::new("format").set_to("tsv")
            )));
        }
        if aspect_and_relation(labels).is_none() {
            return Err(Error::unanswerable(message!(
                "a GAF gives each term's aspect, which the model does not know; train it with ",
                OptionKey::new("ontology")
            )));
        }
    }
    Ok(())
}

/// Gives a note if the species is not known.
pub(super) fn write(
    out: &mut dyn Write,
    model: &Model,
    predictions: &Predictions,
) -> io::Result<Option<Message>> {
    let (dataset, today) = (&model.dataset, jiff::Timestamp::now());
    writeln!(out, "!gaf-version: 2.2\n!generated-by: mnet\n!date-generated: {}", today.strftime("%Y-%m-%d"))?;
    writeln!(
        out,
        "!Predictions of mnet {} ({}), not curated.",
        env!("CARGO_PKG_VERSION"),
        model.settings.method()
    )?;
    let lowest = predictions.iter().map(|row| row.score).reduce(f32::min);
    if let Some(lowest) = lowest.filter(|_| model.gives_probabilities()) {
        writeln!(out, "!The lowest probability among them is {lowest:.2}.")?;
    }
    let (taxon, date) = (dataset.taxon.unwrap_or(UNIDENTIFIED), today.strftime("%Y%m%d").to_string());
    for Prediction { protein, term, .. } in predictions.iter() {
        let (labels, id) = (&dataset.aspects[term.aspect], &*dataset.proteins.ids[protein.index()]);
        let Some((aspect, relation)) = aspect_and_relation(labels) else { continue };
        let term = &labels.terms[term.term];
        let mut lineage = term.ancestors.iter().map(|&at| &labels.terms[at as usize]).chain([term]);
        let relation = if lineage.any(|it| it.id == PROTEIN_COMPLEX) { "part_of" } else { relation };
        // A protein that no annotation names has no database but the model.
        let (database, object, kind) = match dataset.proteins.product(protein.0) {
            Some(product) => (&*product.database, &*product.id, &*product.kind),
            None => ("mnet", id, ""),
        };
        let kind = if kind.is_empty() { "gene_product" } else { kind };
        let [database, object, symbol, term, synonym, kind] =
            [database, object, dataset.proteins.label(protein.0), &term.id, id, kind].map(TsvText);
        writeln!(
            out,
            "{database}\t{object}\t{symbol}\t{relation}\t{term}\t{REFERENCE}\tIEA\t\t{aspect}\t\t{synonym}\t{kind}\t\
             taxon:{taxon}\t{date}\tmnet\t\t"
        )?;
    }
    let unknown = format!(
        "the model knows no species, so the rows have taxon:{UNIDENTIFIED} (unidentified); train with "
    );
    Ok(dataset.taxon.is_none().then(|| message!(unknown, OptionKey::new("taxon"))))
}

/// The aspect's letter, and GO's default relation between a gene product and one of its terms.
fn aspect_and_relation(labels: &Labels) -> Option<(char, &'static str)> {
    match &*labels.aspect {
        "bp" => Some(('P', "involved_in")),
        "mf" => Some(('F', "enables")),
        "cc" => Some(('C', "located_in")),
        _ => None,
    }
}
