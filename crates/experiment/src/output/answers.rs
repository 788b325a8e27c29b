//! The tables that `explain` and `query` give.

use std::io::{self, Write};

use mnet_graph::{Matched, Proteins};

use super::{Cell, ResultsFolder};
use crate::{Error, Explanation, Predictability, Query};

fn id_and_symbol(proteins: &Proteins, protein: u32) -> (Cell<'_>, Cell<'_>) {
    (Cell(&proteins.ids[protein as usize]), Cell(&proteins.symbols[protein as usize]))
}

impl Explanation<'_> {
    /// A row for each annotated protein and network. The contributions sum to the score.
    pub fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "protein\tnetwork\tcontribution\tneighbour\tsymbol")?;
        let mut digits = zmij::Buffer::new();
        self.contributions.iter().try_for_each(|part| {
            let (id, symbol) = id_and_symbol(&self.dataset.proteins, part.source);
            let network = Cell(self.network_name(part));
            writeln!(out, "{id}\t{network}\t{}\t{}\t{symbol}", digits.format(part.value), part.is_neighbour)
        })
    }
}

impl Query<'_> {
    /// A row for every gene, best first.
    pub fn write_ranking(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "protein\tscore\trank\trole\tsymbol")?;
        let mut digits = zmij::Buffer::new();
        (1..).zip(&self.ranked).try_for_each(|(rank, gene): (usize, _)| {
            let (id, symbol) = id_and_symbol(&self.dataset.proteins, gene.protein);
            writeln!(out, "{id}\t{}\t{rank}\t{}\t{symbol}", digits.format(gene.score), gene.role.name())
        })
    }
}

impl ResultsFolder {
    /// Adds the ranking, the weights, the cross-validated figures, and the names of `lists` that were not used.
    pub fn add_query(&mut self, query: &Query, lists: [&Matched; 2]) -> Result<(), Error> {
        self.add("ranking.tsv", |out| query.write_ranking(out))?;
        self.add("weights.tsv", |out| {
            writeln!(out, "network\tweight")?;
            let mut weights = query.dataset.networks.iter().zip(&query.weights.values);
            weights.try_for_each(|(network, weight)| writeln!(out, "{}\t{weight}", Cell(&network.name)))
        })?;
        self.add("metrics.tsv", |out| {
            writeln!(out, "metric\tvalue\tsd\tfolds")?;
            query.predictability.iter().flat_map(Predictability::rows).try_for_each(|(metric, spread)| {
                let sd = if spread.sd.is_nan() { String::new() } else { spread.sd.to_string() };
                writeln!(out, "{metric}\t{}\t{sd}\t{}", spread.mean, spread.count)
            })
        })?;
        self.add("unmatched.tsv", |out| {
            writeln!(out, "name\treason")?;
            let mut missed = lists.iter().flat_map(|list| list.reasons());
            missed.try_for_each(|(name, reason)| writeln!(out, "{}\t{reason}", Cell(name)))
        })
    }
}
