//! The table that `predict` gives.

use std::io::{self, Write};

use mnet_graph::Dataset;

use super::Cell;
use crate::AspectPredictions;

/// Writes what [`Model::predict`](crate::Model::predict) gave for `proteins`, protein by protein.
pub fn write_predictions(
    out: &mut dyn Write,
    dataset: &Dataset,
    proteins: &[u32],
    predictions: &[AspectPredictions],
) -> io::Result<()> {
    writeln!(out, "protein\tterm\tscore\taspect\trank\tsymbol\tterm_name")?;
    let mut digits = zmij::Buffer::new();
    for (row, &protein) in proteins.iter().enumerate() {
        let id = Cell(&dataset.proteins.ids[protein as usize]).to_string();
        let symbol = Cell(&dataset.proteins.symbols[protein as usize]).to_string();
        for (labels, predicted) in dataset.aspects.iter().zip(predictions) {
            let aspect = Cell(&labels.aspect).to_string();
            for (rank, &(term, score)) in (1..).zip(&predicted.ranked[row]) {
                let (term, score) = (&labels.terms[term as usize], digits.format(score));
                writeln!(
                    out,
                    "{id}\t{}\t{score}\t{aspect}\t{rank}\t{symbol}\t{}",
                    Cell(&term.id),
                    Cell(&term.name)
                )?;
            }
        }
    }
    Ok(())
}
