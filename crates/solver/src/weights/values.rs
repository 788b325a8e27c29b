//! The weights themselves.

use mnet_store::{Arrays, Invalid};
use serde::{Deserialize, Serialize};

/// What a method learned about the networks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// One for each network, not negative, summing to 1.
    pub values: Vec<f64>,
    /// How far they moved (L1) in each round.
    pub changes: Vec<f64>,
    /// No network fitted the labels, so all weigh the same.
    pub fell_back: bool,
}

impl Weights {
    /// `values` scaled to sum 1, or equal weights if they are all zero.
    pub(crate) fn scaled(mut values: Vec<f64>) -> Self {
        let fell_back = values.iter().all(|&value| value == 0.0);
        if fell_back {
            values.fill(1.0);
        }
        let sum: f64 = values.iter().sum();
        Self { values: values.iter().map(|value| value / sum).collect(), changes: Vec::new(), fell_back }
    }

    pub(crate) fn to_arrays(&self) -> Arrays {
        let mut arrays = Arrays::default();
        arrays.put("weights", &self.values);
        arrays.put("weight-changes", &self.changes);
        arrays.put("fell-back", &[self.fell_back]);
        arrays
    }

    pub(crate) fn from_arrays(arrays: &mut Arrays, networks: usize) -> Result<Self, Invalid> {
        let values = take_shares(arrays, "weights", networks)?;
        Ok(Self { values, changes: arrays.take("weight-changes")?, fell_back: arrays.take_one("fell-back")? })
    }
}

/// An array of `count` numbers that are not negative and sum to 1.
pub(crate) fn take_shares(arrays: &mut Arrays, name: &str, count: usize) -> Result<Vec<f64>, Invalid> {
    let shares: Vec<f64> = arrays.take_exactly(name, count)?;
    let holds = shares.iter().all(|&share| share >= 0.0) && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-6;
    Invalid::unless(holds, &format!("its {name} do not sum to 1")).map(|()| shares)
}
