//! Adam, with decoupled weight decay.

use crate::net::{Layer, Net};

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Adam {
    pub momentum: f32,
    pub scale_momentum: f32,
    pub rate: f32,
}

/// What Adam remembers of the slopes of a model's blocks of parameters.
#[derive(Clone, Debug, Default)]
pub struct Moments(Vec<[Vec<f32>; 2]>);

impl Adam {
    /// Step number `step`, from 1, with the usual constants and the correction for moments that start at zero.
    pub fn usual(rate: f32, step: i32) -> Self {
        let (momentum, scale_momentum) = (0.9f32, 0.999f32);
        let correction = (1.0 - scale_momentum.powi(step)).sqrt() / (1.0 - momentum.powi(step));
        Self { momentum, scale_momentum, rate: rate * correction }
    }
}

impl Moments {
    /// Moves a net against its `gradient`. Only the weights `decay`.
    pub fn descend(&mut self, net: &mut Net, gradient: &[Layer], adam: Adam, decay: f32) {
        for (at, (layer, slopes)) in net.layers.iter_mut().zip(gradient).enumerate() {
            let (weights, weight_slopes) =
                (layer.weights.as_slice_mut(), slopes.weights.as_standard_layout());
            let blocks = [
                (weights, weight_slopes.as_slice(), decay),
                (layer.bias.as_slice_mut(), slopes.bias.as_slice(), 0.0),
            ];
            for (block, (values, slopes, decay)) in (2 * at..).zip(blocks) {
                let (values, slopes) = values.zip(slopes).expect("a net's arrays are in standard layout");
                self.descend_block(block, values, slopes, adam, decay);
            }
        }
    }

    pub(crate) fn descend_block(
        &mut self,
        block: usize,
        values: &mut [f32],
        slopes: &[f32],
        adam: Adam,
        decay: f32,
    ) {
        self.0.resize_with(self.0.len().max(block + 1), Default::default);
        self.0[block].iter_mut().for_each(|moment| moment.resize(values.len(), 0.0));
        let [means, squares] = &mut self.0[block];
        crate::vectorised!(for (((value, &slope), mean), square) in
            values.iter_mut().zip(slopes).zip(means).zip(squares)
        {
            // The constants keep a dead unit's moments from decaying into slow subnormal numbers.
            *mean += (1.0 - adam.momentum) * (slope + 1e-15 - *mean);
            *square += (1.0 - adam.scale_momentum) * (slope * slope + 1e-12 - *square);
            *value -= adam.rate * (*mean / square.sqrt() + decay * *value);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn under_a_constant_slope_each_step_is_as_long_as_the_rate() {
        let (mut moments, mut values) = (Moments::default(), [0.0, 0.0]);
        for step in 1..=5 {
            moments.descend_block(0, &mut values, &[3.0, -0.01], Adam::usual(0.1, step), 0.0);
        }
        assert!((values[0] + 0.5).abs() < 1e-3 && (values[1] - 0.5).abs() < 1e-3, "{values:?}");
    }
}
