//! Dense layers with ReLU between them. Examples are columns.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, Axis};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::Generator;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Net {
    pub(crate) layers: Vec<Layer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    /// Outputs by inputs.
    pub(crate) weights: Array2<f32>,
    pub(crate) bias: Array1<f32>,
}

impl Net {
    /// Random weights between layers of the given sizes, the inputs first.
    pub fn new(sizes: &[usize], random: &mut Generator) -> Self {
        let layer = |pair: &[usize]| {
            let bound = (3.0 / pair[0] as f32).sqrt();
            let weights =
                Array2::from_shape_simple_fn((pair[1], pair[0]), || random.random_range(-bound..bound));
            Layer { weights, bias: Array1::zeros(pair[1]) }
        };
        Self { layers: sizes.windows(2).map(layer).collect() }
    }

    /// Each layer's weights by rows, and then its bias.
    pub fn parameters(&self) -> Vec<f32> {
        self.layers.iter().flat_map(|layer| layer.weights.iter().chain(&layer.bias)).copied().collect()
    }

    /// The net with these [`parameters`](Self::parameters), if they are as many as layers of these `sizes` have.
    pub fn from_parameters(sizes: &[usize], mut values: &[f32]) -> Option<Self> {
        let layer = |pair: &[usize]| {
            let weights = values.split_off(..pair[0].checked_mul(pair[1])?)?.to_vec();
            let weights = Array2::from_shape_vec((pair[1], pair[0]), weights).ok()?;
            Some(Layer { weights, bias: values.split_off(..pair[1])?.to_vec().into() })
        };
        let layers = sizes.windows(2).map(layer).collect::<Option<_>>()?;
        values.is_empty().then_some(Self { layers })
    }

    /// The sizes of the input and of the output, if the layers fit each other.
    pub fn shape(&self) -> Option<(usize, usize)> {
        let inputs = self.layers.first()?.weights.ncols();
        let next = |below, layer: &Layer| {
            (layer.weights.dim() == (layer.bias.len(), below)).then(|| layer.bias.len())
        };
        Some((inputs, self.layers.iter().try_fold(inputs, next)?))
    }

    /// What each layer gives; the last is not rectified.
    pub fn outputs(&self, inputs: ArrayView2<f32>) -> Vec<Array2<f32>> {
        let mut outputs: Vec<Array2<f32>> = Vec::new();
        for (at, layer) in self.layers.iter().enumerate() {
            let mut sums = Array2::zeros((layer.bias.len(), inputs.ncols()));
            general_mat_mul(
                1.0,
                &layer.weights,
                &outputs.last().map_or(inputs.view(), |below| below.view()),
                0.0,
                &mut sums,
            );
            let floor = if at + 1 < self.layers.len() { 0.0 } else { f32::NEG_INFINITY };
            for (mut unit, &bias) in sums.rows_mut().into_iter().zip(&layer.bias) {
                unit.mapv_inplace(|sum| if sum + bias > floor { sum + bias } else { floor });
            }
            outputs.push(sums);
        }
        outputs
    }

    /// A loss's gradient, in the shape of the layers, from its `slope` at the last of the `outputs`.
    pub fn gradient(
        &self,
        inputs: ArrayView2<f32>,
        outputs: &[Array2<f32>],
        mut slope: Array2<f32>,
    ) -> Vec<Layer> {
        let mut gradient = Vec::new();
        for (at, layer) in self.layers.iter().enumerate().rev() {
            let below = if at == 0 { inputs.view() } else { outputs[at - 1].view() };
            gradient.push(Layer { weights: slope.dot(&below.t()), bias: slope.sum_axis(Axis(1)) });
            if at > 0 {
                let mut passed = Array2::zeros(below.raw_dim());
                general_mat_mul(1.0, &layer.weights.t(), &slope, 0.0, &mut passed);
                passed
                    .zip_mut_with(&below, |slope, &output| *slope = if output > 0.0 { *slope } else { 0.0 });
                slope = passed;
            }
        }
        gradient.reverse();
        gradient
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = crate::generator(2, "test");
        let net = Net::new(&[3, 5, 4, 1], &mut random);
        let inputs = Array2::from_shape_simple_fn((3, 6), || random.random_range(-1.0..1.0));
        let loss = |net: &Net| net.outputs(inputs.view())[2].mapv(|output| output * output / 2.0).sum();
        let outputs = net.outputs(inputs.view());
        let gradient = net.gradient(inputs.view(), &outputs, outputs[2].clone());
        for (at, layer) in gradient.iter().enumerate() {
            assert!(layer.weights.iter().any(|slope| slope.abs() > 0.05));
            for (place, &slope) in layer.weights.indexed_iter() {
                let nudged = |by: f32| {
                    let mut net = net.clone();
                    net.layers[at].weights[place] += by;
                    loss(&net)
                };
                assert!(
                    ((nudged(1e-3) - nudged(-1e-3)) / 2e-3 - slope).abs() < 2e-3,
                    "layer {at} at {place:?}"
                );
            }
        }
    }
}
