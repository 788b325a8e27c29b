//! Trains one of a classifier's nets.

use ndarray::Array2;
use rand::seq::SliceRandom;

use super::{Examples, Schedule};
use crate::{Adam, Generator, Moments, Net, sigmoid};

/// The share of the steps in which the rate climbs, while the moments are still poorly known.
const WARM_UP: f32 = 0.05;

pub(super) fn train(examples: &Examples, schedule: Schedule, random: &mut Generator) -> Net {
    let (width, batch) = (examples.width(), schedule.batch.min(examples.count()));
    let mut net = Net::new(&[&[width], schedule.hidden, &[1]].concat(), random);
    let class = |positive| {
        let weights =
            examples.weights.iter().zip(&examples.positive).filter(|(_, class)| **class == positive);
        1.0 + weights.map(|(&weight, _)| f64::from(weight)).sum::<f64>()
    };
    net.layers[schedule.hidden.len()].bias[0] = (class(true) / class(false)).ln() as f32;

    let mut moments = Moments::default();
    let (mut order, mut used): (Vec<usize>, _) = ((0..examples.count()).collect(), examples.count());
    let mut inputs = Array2::zeros((batch, width));
    for step in 0..schedule.steps {
        mnet_interrupt::checkpoint();
        if used + batch > order.len() {
            order.shuffle(random);
            used = 0;
        }
        let chosen = &order[used..used + batch];
        used += batch;
        for (mut row, &example) in inputs.rows_mut().into_iter().zip(chosen) {
            row.assign(&ndarray::aview1(&examples.features[example * width..][..width]));
        }
        let outputs = net.outputs(inputs.t());
        let slope = Array2::from_shape_fn((1, batch), |(_, at)| {
            let error =
                sigmoid(outputs[schedule.hidden.len()][(0, at)]) - f32::from(examples.positive[chosen[at]]);
            // Errors that small would only breed subnormal numbers.
            if error.abs() > 1e-9 { error * examples.weights[chosen[at]] } else { 0.0 }
        });
        let gradient = net.gradient(inputs.t(), &outputs, slope);
        let done = (step as f32 + 0.5) / schedule.steps as f32;
        let rate = schedule.rate * (done / WARM_UP).min(1.0 - done);
        moments.descend(
            &mut net,
            &gradient,
            Adam { momentum: 0.9, scale_momentum: 0.995, rate },
            schedule.decay,
        );
    }
    net
}
