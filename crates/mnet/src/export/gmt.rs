//! Predictions as gene sets, for enrichment tools such as clusterProfiler and GSEA.
//!
//! Those tools know no ontology, so each set holds the members of all terms below it. It holds the known members
//! too, since a set of the predicted ones alone would lack the very genes that define it.

use std::collections::HashMap;
use std::io::{self, Write};

use mnet_graph::sparse::row_indices;
use mnet_tabular::TsvText;

use crate::lookup::ProteinList;
use crate::model::Model;
use crate::predict::{Predictions, is_unannotated};

pub(super) fn write(
    out: &mut dyn Write,
    model: &Model,
    targets: &ProteinList,
    predictions: &Predictions,
) -> io::Result<()> {
    let (options, proteins) = (&predictions.options, &model.dataset.proteins);
    let places: HashMap<u32, usize> = predictions.proteins.iter().map(|protein| protein.0).zip(0..).collect();
    let names = targets.matched.found.iter().map(|(given, protein)| {
        // Lists of genes to test come by symbol, where the networks may have STRING's identifiers.
        let symbol = Some(proteins.label(*protein)).filter(|&it| proteins.find(it) == Some(*protein));
        TsvText(symbol.filter(|_| targets.is_all).unwrap_or(given)).to_string()
    });
    let names: Vec<String> = names.collect();
    for &aspect in &predictions.aspects {
        let labels = &model.dataset.aspects[aspect];
        let mut sets = vec![Vec::<u32>::new(); labels.terms.len()];
        for (target, &(_, protein)) in (0..).zip(&targets.matched.found) {
            let known = row_indices(&labels.members, protein as usize).iter().copied();
            let known = known.filter(|_| !options.unannotated || is_unannotated(labels, protein));
            let rows =
                places.get(&protein).into_iter().flat_map(|&place| predictions.of_places(place..place + 1));
            let predicted = rows.filter(|row| row.term.aspect == aspect).flat_map(|row| {
                labels.terms[row.term.term].ancestors.iter().copied().chain([row.term.term as u32])
            });
            for term in known.chain(predicted) {
                let set = &mut sets[term as usize];
                set.extend((set.last() != Some(&target)).then_some(target));
            }
        }
        for (at, (term, set)) in labels.terms.iter().zip(sets).enumerate() {
            if !term.is_root && !set.is_empty() && options.term.is_none_or(|only| only.term == at) {
                let description = if term.name.is_empty() { "na" } else { &term.name };
                let members: Vec<&str> = set.iter().map(|&target| &*names[target as usize]).collect();
                writeln!(out, "{}\t{}\t{}", TsvText(&term.id), TsvText(description), members.join("\t"))?;
            }
        }
    }
    Ok(())
}
