//! Edge metrics on a graph: from its own counts, or as its file states them.

use crate::edge_metric::{Cooccurrence, EdgeMetric};
use crate::error::Error;
use crate::graph::Graph;

impl Graph {
    /// The metric of one link by the graph's own counts, whatever a file states.
    #[inline(always)]
    pub(crate) fn counted(&self, metric: EdgeMetric, from: u32, to: u32, both: Cooccurrence) -> f32 {
        metric.value(both, [self.units[from as usize], self.units[to as usize]], self.snapshot.units)
    }

    /// The `metrics` of each entry, one in each of the first lanes.
    pub(crate) fn values<const LANES: usize>(
        &self,
        metrics: &[EdgeMetric],
    ) -> Result<Vec<[f32; LANES]>, Error>
    where
        [f32; LANES]: Default,
    {
        let Some(stated) = &self.corpus().stated else {
            return Ok(self.map_entries(|from, to, both| {
                let mut values = [0.0; LANES];
                for (value, &metric) in values.iter_mut().zip(metrics) {
                    *value = self.counted(metric, from, to, both);
                }
                values
            }));
        };
        if stated.cutoff.unwrap_or(self.corpus().years().1) != self.cutoff() {
            return Err(Error::lion_needs_cutoff());
        }
        let column = |metric: &EdgeMetric| {
            let found = stated.values.iter().find(|column| column.0 == *metric).map(|column| &column.1);
            found.ok_or_else(|| {
                Error::unanswerable(format!("the input has no column metric_{}", metric.name()))
            })
        };
        let columns: Vec<&Vec<f32>> = metrics.iter().map(column).collect::<Result<_, _>>()?;
        // An edge that is listed twice has its greater value, whatever the order.
        let mut values = vec![[f32::MIN; LANES]; self.cooccurrences.len()];
        for (unit, ends) in self.corpus().units.iter().take(self.snapshot.units as usize).enumerate() {
            for entry in [self.entry(ends[0], ends[1]), self.entry(ends[1], ends[0])].into_iter().flatten() {
                values[entry]
                    .iter_mut()
                    .zip(&columns)
                    .for_each(|(value, column)| *value = value.max(column[unit]));
            }
        }
        Ok(values)
    }

    /// The weights that LINE and the neural rankers use.
    pub(crate) fn jaccard(&self) -> Result<Vec<f32>, Error> {
        Ok(self.values::<1>(&[EdgeMetric::Jaccard])?.into_flattened())
    }
}
