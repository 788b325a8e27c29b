//! What a classifier learns from.

/// Weighted examples, each with a target from 0 to 1.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// One example after another.
    pub(super) features: Vec<f32>,
    pub(super) targets: Vec<f32>,
    pub(super) weights: Vec<f32>,
    pub(super) offsets: Vec<f32>,
}

impl Examples {
    /// Adds an example. All must have the same number of features.
    ///
    /// The `offset` is added to its logit in training only. Where negatives like it were kept with chance c, an
    /// offset of -ln c corrects for that, as a weight of 1/c does.
    pub fn push(&mut self, features: impl IntoIterator<Item = f32>, target: f32, weight: f32, offset: f32) {
        self.features.extend(features);
        self.targets.push(target);
        self.weights.push(weight);
        self.offsets.push(offset);
    }

    /// All of `parts`, in order.
    pub fn concat(parts: Vec<Self>) -> Self {
        let mut all = Self::default();
        all.features.reserve_exact(parts.iter().map(|part| part.features.len()).sum());
        for part in parts {
            all.features.extend(part.features);
            all.targets.extend(part.targets);
            all.weights.extend(part.weights);
            all.offsets.extend(part.offsets);
        }
        all
    }

    pub fn count(&self) -> usize {
        self.targets.len()
    }

    pub(super) fn width(&self) -> usize {
        self.features.len() / self.count().max(1)
    }

    pub(super) fn features(&self, example: usize) -> &[f32] {
        &self.features[example * self.width()..][..self.width()]
    }
}
