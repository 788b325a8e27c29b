//! The long form of a load's summary.

use std::fmt;

use mnet_tabular::grouped;
use rayon::prelude::*;

use crate::dataset::{Dataset, Network};
use crate::summary::{Summary, percent};

/// Every count of a [`Summary`], and how far the networks repeat each other.
pub struct Inspection<'a> {
    summary: &'a Summary,
    /// For each pair of networks, the edges that both have.
    pub shared_edges: Vec<Vec<usize>>,
    /// For each network, the edges that any other has too.
    pub repeated_edges: Vec<usize>,
}

impl<'a> Inspection<'a> {
    pub fn new(dataset: &Dataset, summary: &'a Summary) -> Self {
        let count = dataset.networks.len();
        let mut inspection =
            Self { summary, shared_edges: vec![vec![0; count]; count], repeated_edges: vec![0; count] };
        let mut edges: Vec<(usize, u32, usize)> =
            dataset.networks.iter().enumerate().flat_map(tagged_edges).collect();
        edges.par_sort_unstable();
        for holders in edges.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            for &(.., network) in holders {
                inspection.repeated_edges[network] += usize::from(holders.len() > 1);
                holders.iter().for_each(|&(.., other)| inspection.shared_edges[network][other] += 1);
            }
        }
        inspection
    }

    fn network_row(&self, index: usize) -> Vec<String> {
        let network = &self.summary.networks[index];
        let others = self.shared_edges[index].iter().zip(&self.summary.networks).enumerate();
        let closest = others
            .filter(|&(other, (&shared, _))| other != index && shared > 0)
            .map(|(_, pair)| pair)
            .max_by_key(|&(shared, _)| shared);
        vec![
            network.name.clone(),
            grouped(network.proteins),
            grouped(network.edges),
            percent(network.labelled, self.summary.labelled),
            percent(self.repeated_edges[index], network.edges),
            closest.map_or("-".into(), |(&shared, other)| {
                format!("{} ({})", other.name, percent(shared, network.edges))
            }),
        ]
    }
}

fn tagged_edges((index, network): (usize, &Network)) -> impl Iterator<Item = (usize, u32, usize)> {
    network.edges.iter().map(move |(_, (a, b))| (a as usize, b, index))
}

impl Inspection<'_> {
    /// The text, with the options that its notes mention.
    pub fn message(&self) -> mnet_tabular::Message {
        self.summary.with_notes(fmt::from_fn(|out| self.write_counts(out)).to_string().trim_end().into())
    }

    fn write_counts(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let summary = self.summary;
        writeln!(
            out,
            "{} proteins, {} of them labelled\n",
            grouped(summary.proteins),
            grouped(summary.labelled)
        )?;
        let titles =
            ["network", "proteins", "edges", "covers labelled", "edges in others", "most of them in"];
        write_table(
            out,
            &titles,
            (0..summary.networks.len()).map(|index| self.network_row(index)).collect(),
        )?;
        let aspects = summary.aspects.iter().map(|aspect| {
            let counts = [
                aspect.terms,
                aspect.proteins,
                aspect.labels,
                aspect.terms_too_small,
                aspect.terms_too_large,
            ];
            std::iter::once(aspect.aspect.clone()).chain(counts.map(grouped)).collect()
        });
        let titles = ["aspect", "terms", "proteins", "labels", "terms too small", "terms too large"];
        write_table(out, &titles, aspects.collect())?;
        summary.sequence_lines().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        for file in summary.references.iter().flat_map(|reference| &reference.read).chain(&summary.read) {
            write!(out, "{}: {}, {} rows", file.path.display(), file.format, grouped(file.rows))?;
            writeln!(out, "{}", file.taxon.map(|taxon| format!(", taxon {taxon}")).unwrap_or_default())?;
            file.layout_note().iter().try_for_each(|note| writeln!(out, "  {note}"))?;
            file.dropped.iter().try_for_each(|count| writeln!(out, "  dropped {count}"))?;
            file.changed.iter().try_for_each(|count| writeln!(out, "  kept {count}"))?;
        }
        summary.ontology_release.iter().try_for_each(|release| writeln!(out, "  release {release}"))
    }
}

fn write_table(out: &mut fmt::Formatter, titles: &[&str], mut rows: Vec<Vec<String>>) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    rows.insert(0, titles.iter().map(|&title| title.into()).collect());
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..titles.len()).map(widest).collect();
    for row in &rows {
        write!(out, "{:<1$}", row[0], widths[0])?;
        row.iter().zip(&widths).skip(1).try_for_each(|(cell, &width)| write!(out, "  {cell:>width$}"))?;
        writeln!(out)?;
    }
    writeln!(out)
}
