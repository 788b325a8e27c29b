//! An answer as tables.

use mnet_graph::ProteinId;
use mnet_learn::MeanSd;
use mnet_tabular::{Table, Value};
use rayon::prelude::*;

use super::answer::Query;
use super::enrichment::SEPARATOR;
use super::predictability::Predictability;

impl Query<'_> {
    /// `protein`, `score`, `rank`, `role`, `symbol`, `evidence`, `supporters`, `networks`: every gene, best first.
    pub fn ranking_table(&self) -> Table {
        let (genes, proteins) = (|| self.ranked.iter(), &self.dataset.proteins);
        let describe = |gene: ProteinId| {
            let supporters = self.supporters(gene);
            let names: Vec<&str> = supporters.iter().map(|it| self.label(it.supporter)).collect();
            (names.join(SEPARATOR), self.supporting_networks(&supporters).join(SEPARATOR))
        };
        let (supporters, networks): (Vec<String>, Vec<String>) =
            self.ranked.par_iter().map(|gene| describe(gene.protein)).unzip();
        Table::default()
            .with("protein", genes().map(|gene| &proteins.ids[gene.protein.index()]))
            .with("score", genes().map(|gene| gene.score))
            .with("rank", 1..=self.ranked.len())
            .with("role", genes().map(|gene| gene.role.name()))
            .with("symbol", genes().map(|gene| &proteins.symbols[gene.protein.index()]))
            .with("evidence", genes().map(|gene| gene.evidence))
            .with("supporters", supporters)
            .with("networks", networks)
    }

    /// `protein`, `symbol`, `supporter`, `supporter_symbol`, `share`, `via`, `networks`, for the best candidates.
    pub fn support_table(&self) -> Table {
        let proteins = &self.dataset.proteins;
        let of = |gene: ProteinId| self.supporters(gene).into_iter().map(move |support| (gene, support));
        let rows: Vec<_> = self.best_candidates().flat_map(|gene| of(gene.protein)).collect();
        let names = |networks: &[(usize, f32)]| {
            networks.iter().map(|it| &*self.dataset.networks[it.0].name).collect::<Vec<_>>().join(SEPARATOR)
        };
        Table::default()
            .with("protein", rows.iter().map(|(gene, _)| &proteins.ids[gene.index()]))
            .with("symbol", rows.iter().map(|(gene, _)| &proteins.symbols[gene.index()]))
            .with("supporter", rows.iter().map(|(_, it)| &proteins.ids[it.supporter.index()]))
            .with("supporter_symbol", rows.iter().map(|(_, it)| &proteins.symbols[it.supporter.index()]))
            .with("share", rows.iter().map(|(_, it)| it.share))
            .with("via", rows.iter().map(|(_, it)| it.via.map_or("", |via| self.label(via))))
            .with("networks", rows.iter().map(|(_, it)| names(&it.networks)))
    }

    /// `network`, `weight`.
    pub fn weights_table(&self) -> Table {
        let networks = self.dataset.networks.iter().map(|network| &network.name);
        Table::default().with("network", networks).with("weight", self.weights.values.iter().copied())
    }

    /// `metric`, `value`, `sd`, `folds`. It is empty if the list cannot be cross-validated.
    pub fn metrics_table(&self) -> Table {
        let rows =
            self.predictability.iter().flat_map(|&Predictability { auc, average_precision, chance }| {
                let chance = MeanSd { mean: chance, sd: f64::NAN, ..auc };
                [("auc", auc), ("average_precision", average_precision), ("chance_precision", chance)]
            });
        let sd = |it: MeanSd| if it.sd.is_nan() { Value::Missing } else { Value::Exact(it.sd) };
        Table::default()
            .with("metric", rows.clone().map(|(name, _)| name))
            .with("value", rows.clone().map(|(_, it)| it.mean))
            .with("sd", rows.clone().map(|(_, it)| sd(it)))
            .with("folds", rows.map(|(_, it)| it.count))
    }

    /// `name`, `reason`: the listed names and negatives that were left out.
    pub fn unmatched_table(&self) -> Table {
        let (names, reasons): (Vec<&str>, Vec<&str>) = self.unmatched().unzip();
        Table::default().with("name", names).with("reason", reasons)
    }
}
