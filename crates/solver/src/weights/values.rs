//! The weights themselves.

use mnet_store::{Arrays, Invalid};
use serde::{Deserialize, Serialize};

/// A stored weight above this is none that was learned.
const HEAVIEST: f64 = 1e9;

/// What a method learned about the networks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// One for each network, and not negative. They sum to 1, except for MNet as published.
    pub values: Vec<f64>,
    /// How far they moved in each round (L1), as a share of their sum.
    pub changes: Vec<f64>,
    /// No network fitted the labels, so all weigh the same.
    pub fell_back: bool,
    /// A way in which MNet's rounds went wrong. A model file does not keep it.
    pub failure: Option<WeightFailure>,
    /// Pairs of networks so alike that it means little how MNet splits their weight. Nor does a file keep these.
    pub near_copies: Vec<[usize; 2]>,
}

/// The ways in which MNet's rounds go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeightFailure {
    /// They piled the weight on a few of many networks that fit the labels about as well.
    Collapsed,
    /// Without scaling, they grew until the composite outweighed the identity.
    RanAway,
}

/// What is done with the weights that a round gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scaling {
    ToSumOne,
    None,
}

impl Weights {
    /// `values` scaled to sum 1, or equal weights if they are all zero.
    pub(crate) fn scaled(values: Vec<f64>) -> Self {
        Self::new(values, Scaling::ToSumOne)
    }

    /// If all `values` are zero, each is taken as 1.
    pub(crate) fn new(mut values: Vec<f64>, scaling: Scaling) -> Self {
        let fell_back = values.iter().all(|&value| value == 0.0);
        if fell_back {
            values.fill(1.0);
        }
        let unscaled = Self { values, fell_back, ..Self::default() };
        if scaling == Scaling::ToSumOne { Self { values: unscaled.shares(), ..unscaled } } else { unscaled }
    }

    /// The sum of the weights.
    pub fn sum(&self) -> f64 {
        self.values.iter().sum()
    }

    /// The weights divided by their sum.
    pub fn shares(&self) -> Vec<f64> {
        let sum = self.sum();
        self.values.iter().map(|value| value / sum).collect()
    }

    /// The network with the most weight.
    pub fn heaviest(&self) -> usize {
        mnet_learn::highest_first(self.values.iter().copied()).first().copied().unwrap_or(0)
    }

    /// How many networks of equal weight would be as concentrated: the inverse Simpson index.
    pub(crate) fn effective_networks(&self) -> f64 {
        self.shares().iter().map(|share| share * share).sum::<f64>().recip()
    }

    /// Takes one more round's weights.
    pub(super) fn move_to(&mut self, moved: Self) {
        self.changes.push(distance(&moved.values, &self.values) / moved.sum());
        (self.values, self.fell_back) = (moved.values, moved.fell_back);
    }

    pub(crate) fn to_arrays(&self) -> Arrays {
        let mut arrays = Arrays::default();
        arrays.put("weights", &self.values);
        arrays.put("weight-changes", &self.changes);
        arrays.put("fell-back", &[self.fell_back]);
        arrays
    }

    pub(crate) fn from_arrays(
        arrays: &mut Arrays,
        networks: usize,
        scaling: Scaling,
    ) -> Result<Self, Invalid> {
        let values = match scaling {
            Scaling::ToSumOne => take_shares(arrays, "weights", networks)?,
            Scaling::None => arrays.take_exactly("weights", networks)?,
        };
        let in_range =
            values.iter().all(|value| (0.0..=HEAVIEST).contains(value)) && values.iter().sum::<f64>() > 0.0;
        Invalid::unless(in_range, "its weights are out of range")?;
        let (changes, fell_back) = (arrays.take("weight-changes")?, arrays.take_one("fell-back")?);
        Ok(Self { values, changes, fell_back, ..Self::default() })
    }
}

/// L1
pub(super) fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}

/// An array of `count` numbers that are not negative and sum to 1.
pub(crate) fn take_shares(arrays: &mut Arrays, name: &str, count: usize) -> Result<Vec<f64>, Invalid> {
    let shares: Vec<f64> = arrays.take_exactly(name, count)?;
    let holds = shares.iter().all(|&share| share >= 0.0) && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-6;
    Invalid::unless(holds, &format!("its {name} do not sum to 1")).map(|()| shares)
}
