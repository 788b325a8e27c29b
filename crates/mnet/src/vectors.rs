//! Gene vectors, for users' own classifiers and plots.

use mnet_graph::{ProteinId, Proteins};
use mnet_tabular::{OptionKey, Table, message};

use crate::error::Error;
use crate::query::GeneRanker;

/// A vector for each of a model's proteins. Genes with like neighbourhoods have a large dot product.
#[derive(Clone, Debug)]
pub struct GeneVectors {
    dimensions: usize,
    /// Protein by protein.
    values: Vec<f32>,
}

impl GeneRanker {
    /// Vectors of length 1, from the networks as weighted for the model's terms. `seed` seeds the decomposition.
    pub fn embed(&self, dimensions: usize, seed: u64) -> Result<GeneVectors, Error> {
        let dataset = self.model().dataset();
        let most = GeneVectors::MOST_DIMENSIONS.min(GeneVectors::MOST_VALUES / dataset.proteins.ids.len());
        if !(1..=most).contains(&dimensions) {
            let problem = format!(" must be from 1 to {most}, not {dimensions}");
            return Err(Error::usage(message!(OptionKey::new("dimensions"), problem)));
        }
        let weights = self.networks.weights_for_terms(&dataset.aspects)?;
        let (values, _) = self.networks.vectors(&weights.values, dimensions, seed).into_raw_vec_and_offset();
        Ok(GeneVectors { dimensions, values })
    }
}

impl GeneVectors {
    /// The usual number of dimensions.
    pub const DIMENSIONS: usize = 500;
    const MOST_DIMENSIONS: usize = 2_000;
    /// The work takes some 30 bytes for each.
    const MOST_VALUES: usize = 500_000_000;

    /// The numbers in each vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The strongest dimension first. It is zero for a protein without edges, and `None` for another model's.
    pub fn of(&self, protein: ProteinId) -> Option<&[f32]> {
        self.values.chunks(self.dimensions).nth(protein.index())
    }

    /// `protein`, `d1`, `d2` and so on, for the model's `proteins`.
    pub fn table(&self, proteins: &Proteins) -> Table {
        (0..self.dimensions).fold(Table::default().with("protein", &proteins.ids), |table, at| {
            table.with(&format!("d{}", at + 1), self.values[at..].iter().step_by(self.dimensions).copied())
        })
    }
}
