//! A CNN that reads a window of rows: full-width filters, batch norm, ReLU, max-pool, one linear output, softplus.
//!
//! Most of a window is padding, so only the rows in use are multiplied. Filters meet only in the output,
//! so groups of them run side by side, and the thread count changes nothing.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2};
use rand::RngExt;
use rayon::prelude::*;

use crate::{Adam, Generator, Moments, larger, sigmoid, softplus, vectorised};

/// The rows of a window.
const WINDOW_ROWS: usize = 50;
const HEIGHT: usize = 7;
const PLACES: usize = WINDOW_ROWS - HEIGHT + 1;
const POOLS: usize = PLACES / 2;
const GROUPS: usize = 4;
/// Filters in a group.
const LANES: usize = 32;
const EPSILON: f32 = 1e-5;
const NORM_MOMENTUM: f32 = 0.1;

type Lanes = [f32; LANES];

/// A batch of windows, without their padding.
#[derive(Clone, Debug)]
pub struct Windows {
    width: usize,
    values: Vec<f32>,
    /// The rows in use of each.
    lengths: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Cnn {
    groups: Vec<FilterGroup>,
    bias: f32,
}

#[derive(Clone, Debug)]
struct FilterGroup {
    /// Input columns by filter rows and filters. They have no bias, which batch norm would cancel.
    filters: Array2<f32>,
    /// Batch norm's scale and shift, then the output's weights for each pool.
    head: [Lanes; 2 + POOLS],
    /// The running mean and variance.
    running: [Lanes; 2],
}

/// A net with the state of its training.
#[derive(Debug)]
pub struct CnnTraining {
    pub net: Cnn,
    scratch: Vec<Scratch>,
    moments: Moments,
}

/// What one group keeps between the passes and the steps.
#[derive(Debug, Default)]
struct Scratch {
    /// Each input row times each filter row, and later the loss's gradient at these.
    products: Vec<Lanes>,
    /// The normalised convolution, window by window and place by place.
    normal: Vec<Lanes>,
    inverse_deviation: Lanes,
    filter_gradients: Array2<f32>,
    head_gradients: [Lanes; 2 + POOLS],
    moments: Moments,
}

impl Windows {
    pub fn new(width: usize) -> Self {
        Self { width, values: Vec::new(), lengths: Vec::new() }
    }

    /// Adds a window of `count` rows, each written by `fill`. Few rows are centred between zeros; of many, blocks
    /// of 50 are summed.
    pub fn push(&mut self, count: usize, mut fill: impl FnMut(usize, &mut [f32])) {
        let (start, length) = (self.values.len(), count.min(WINDOW_ROWS));
        self.values.resize(start + (length + 1) * self.width, 0.0);
        let (rows, spare) = self.values[start..].split_at_mut(length * self.width);
        for at in 0..count {
            let row = &mut rows[at % WINDOW_ROWS * self.width..][..self.width];
            fill(at, spare);
            row.iter_mut().zip(&*spare).for_each(|(sum, value)| *sum += value);
        }
        self.values.truncate(start + length * self.width);
        self.lengths.push(length);
    }

    fn rows(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.values.len() / self.width, self.width), &self.values)
            .expect("whole rows")
    }

    /// Calls `visit` with each product of an input row and a filter row, and the place that it adds to.
    #[inline(always)]
    fn for_each_product(&self, mut visit: impl FnMut(usize, Option<usize>)) {
        let mut product = 0;
        for (window, &length) in self.lengths.iter().enumerate() {
            for row in ((WINDOW_ROWS - length) / 2..).take(length) {
                for filter_row in 0..HEIGHT {
                    let place = row.checked_sub(filter_row).filter(|&place| place < PLACES);
                    visit(product, place.map(|place| window * PLACES + place));
                    product += 1;
                }
            }
        }
    }
}

impl Cnn {
    /// Random weights for rows of `width` values.
    pub fn new(width: usize, random: &mut Generator) -> Self {
        let mut uniform = |inputs: usize| random.random_range(-1.0..1.0) / (inputs as f32).sqrt();
        let mut group = || FilterGroup {
            filters: Array2::from_shape_simple_fn((width, HEIGHT * LANES), || uniform(width * HEIGHT)),
            head: std::array::from_fn(|at| match at {
                0 => [1.0; LANES],
                1 => [0.0; LANES],
                _ => std::array::from_fn(|_| uniform(GROUPS * LANES * POOLS)),
            }),
            running: [[0.0; LANES], [1.0; LANES]],
        };
        Self { groups: (0..GROUPS).map(|_| group()).collect(), bias: 0.0 }
    }

    /// Each group's filters, head and running statistics, and last the bias.
    pub fn parameters(&self) -> Vec<f32> {
        let groups = self.groups.iter().flat_map(|FilterGroup { filters, head, running }| {
            filters.iter().chain(head.as_flattened()).chain(running.as_flattened())
        });
        groups.copied().chain([self.bias]).collect()
    }

    /// The net with these [`parameters`](Self::parameters), if they are as many as rows of `width` values need.
    pub fn from_parameters(width: usize, mut values: &[f32]) -> Option<Self> {
        let group = |_| {
            let filters = values.split_off(..width.checked_mul(HEIGHT * LANES)?)?.to_vec();
            let (head, running) =
                values.split_off(..(4 + POOLS) * LANES)?.as_chunks().0.split_first_chunk()?;
            let filters = Array2::from_shape_vec((width, HEIGHT * LANES), filters).ok()?;
            Some(FilterGroup { filters, head: *head, running: running.try_into().ok()? })
        };
        let groups = (0..GROUPS).map(group).collect::<Option<_>>()?;
        (values.len() == 1).then(|| Self { groups, bias: values[0] })
    }

    /// Each window's output before the softplus, which keeps their order but would round low ones to ties.
    pub fn logits(&self, windows: &Windows) -> Vec<f32> {
        let mut scratch = Scratch::default();
        let parts = self.groups.iter().map(|group| {
            group.convolve(windows, &mut scratch);
            group.pool(group.running, &mut scratch)
        });
        self.total(parts, windows)
    }

    fn total(&self, parts: impl IntoIterator<Item = Vec<f32>>, windows: &Windows) -> Vec<f32> {
        let add =
            |sums: Vec<f32>, part: Vec<f32>| sums.iter().zip(part).map(|(sum, part)| sum + part).collect();
        parts.into_iter().fold(vec![self.bias; windows.lengths.len()], add)
    }
}

impl CnnTraining {
    pub fn new(net: Cnn) -> Self {
        let scratch = net.groups.iter().map(|_| Scratch::default()).collect();
        Self { net, scratch, moments: Moments::default() }
    }

    /// One step against the mean squared error from `targets`, which it gives as it was before the step.
    pub fn step(&mut self, windows: &Windows, targets: &[f32], adam: Adam) -> f32 {
        let forward = |(group, scratch): (&mut FilterGroup, &mut Scratch)| {
            group.convolve(windows, scratch);
            let statistics = statistics(&scratch.normal);
            let running = group.running.as_flattened_mut().iter_mut();
            running
                .zip(statistics.as_flattened())
                .for_each(|(old, new)| *old += NORM_MOMENTUM * (new - *old));
            group.pool(statistics, scratch)
        };
        let parts: Vec<_> = self.net.groups.par_iter_mut().zip(&mut self.scratch).map(forward).collect();
        let (logits, count) = (self.net.total(parts, windows), targets.len() as f32);
        let errors = logits.iter().zip(targets).map(|(&logit, target)| softplus(logit) - target);
        // Smaller gradients would lead to subnormal numbers, which are slow.
        let gradient = |(error, &logit): (f32, &f32)| {
            Some(2.0 * error * sigmoid(logit) / count).filter(|it| it.abs() > 1e-15)
        };
        let gradients: Vec<f32> = errors.clone().zip(&logits).map(|it| gradient(it).unwrap_or(0.0)).collect();

        self.net.groups.par_iter_mut().zip(&mut self.scratch).for_each(|(group, scratch)| {
            group.backward(windows, &gradients, scratch);
            let Scratch { filter_gradients, head_gradients, moments, .. } = scratch;
            let (filters, gradients) =
                group.filters.as_slice_mut().zip(filter_gradients.as_slice()).expect("standard layout");
            moments.descend_block(0, filters, gradients, adam, 0.0);
            moments.descend_block(1, group.head.as_flattened_mut(), head_gradients.as_flattened(), adam, 0.0);
        });
        self.moments.descend_block(
            0,
            std::slice::from_mut(&mut self.net.bias),
            &[gradients.iter().sum()],
            adam,
            0.0,
        );
        errors.map(|error| error * error).sum::<f32>() / count
    }
}

impl FilterGroup {
    /// Leaves the convolution in `normal`, still to be normalised.
    fn convolve(&self, windows: &Windows, Scratch { products, normal, .. }: &mut Scratch) {
        let rows = windows.rows();
        products.resize(rows.nrows() * HEIGHT, [0.0; LANES]);
        general_mat_mul(1.0, &rows, &self.filters, 0.0, &mut as_matrix(products));
        normal.clear();
        normal.resize(windows.lengths.len() * PLACES, [0.0; LANES]);
        vectorised!(windows.for_each_product(
            #[inline(always)]
            |product, place| {
                if let Some(place) = place {
                    let (sum, part) = (&mut normal[place], &products[product]);
                    (0..LANES).for_each(|lane| sum[lane] += part[lane]);
                }
            }
        ));
    }

    /// Normalises the convolution, and gives the group's part of each window's output.
    fn pool(&self, [mean, variance]: [Lanes; 2], scratch: &mut Scratch) -> Vec<f32> {
        let inverse = variance.map(|variance| (variance + EPSILON).sqrt().recip());
        scratch.inverse_deviation = inverse;
        let [scale, shift, weights @ ..] = &self.head;
        let mut outputs = Vec::new();
        vectorised!(for window in scratch.normal.chunks_mut(PLACES) {
            let mut sums = [0.0; LANES];
            for ([upper, lower], weights) in window.as_chunks_mut().0.iter_mut().zip(weights) {
                for lane in 0..LANES {
                    upper[lane] = (upper[lane] - mean[lane]) * inverse[lane];
                    lower[lane] = (lower[lane] - mean[lane]) * inverse[lane];
                    let pooled = larger(scale[lane] * upper[lane], scale[lane] * lower[lane]) + shift[lane];
                    sums[lane] += weights[lane] * larger(pooled, 0.0);
                }
            }
            outputs.push(sums.iter().sum());
        });
        outputs
    }

    /// The gradient, from the loss's `gradients` at the windows' outputs.
    fn backward(&self, windows: &Windows, gradients: &[f32], scratch: &mut Scratch) {
        let Scratch { products, normal, inverse_deviation, filter_gradients, head_gradients, .. } = scratch;
        let ([scale, shift, weights @ ..], count) = (&self.head, normal.len() as f32);
        let (mut scale_gradient, mut shift_gradient, mut weight_gradients) =
            ([0.0; LANES], [0.0; LANES], [[0.0; LANES]; POOLS]);
        // The gradient at a pool's winner, and whether that is its upper place.
        let passed = |gradient: f32, pool: usize, [upper, lower]: &[Lanes; 2], lane: usize| {
            let upper_wins = scale[lane] * upper[lane] >= scale[lane] * lower[lane];
            let winner = if upper_wins { upper[lane] } else { lower[lane] };
            let pooled = scale[lane] * winner + shift[lane];
            (if pooled > 0.0 { gradient * weights[pool][lane] } else { 0.0 }, upper_wins, winner, pooled)
        };
        vectorised!(for (window, &gradient) in normal.chunks(PLACES).zip(gradients) {
            for (pool, pair) in window.as_chunks().0.iter().enumerate().take(POOLS) {
                for lane in 0..LANES {
                    let (passed, _, winner, pooled) = passed(gradient, pool, pair, lane);
                    weight_gradients[pool][lane] += gradient * larger(pooled, 0.0);
                    scale_gradient[lane] += passed * winner;
                    shift_gradient[lane] += passed;
                }
            }
        });
        (head_gradients[0], head_gradients[1]) = (scale_gradient, shift_gradient);
        head_gradients[2..].copy_from_slice(&weight_gradients);

        // Through the batch's mean and variance, every place has a part in every other.
        let (mean_scale, mean_shift) =
            (scale_gradient.map(|sum| sum / count), shift_gradient.map(|sum| sum / count));
        let factor: Lanes = std::array::from_fn(|lane| scale[lane] * inverse_deviation[lane]);
        vectorised!(for (window, &gradient) in normal.chunks_mut(PLACES).zip(gradients) {
            for (pool, pair) in window.as_chunks_mut().0.iter_mut().enumerate().take(POOLS) {
                for lane in 0..LANES {
                    let (passed, upper_wins, ..) = passed(gradient, pool, pair, lane);
                    let (upper, lower) = if upper_wins { (passed, 0.0) } else { (0.0, passed) };
                    pair[0][lane] =
                        factor[lane] * (upper - mean_shift[lane] - pair[0][lane] * mean_scale[lane]);
                    pair[1][lane] =
                        factor[lane] * (lower - mean_shift[lane] - pair[1][lane] * mean_scale[lane]);
                }
            }
        });
        windows.for_each_product(|product, place| {
            products[product] = place.map_or([0.0; LANES], |at| normal[at])
        });
        if filter_gradients.is_empty() {
            *filter_gradients = Array2::zeros(self.filters.raw_dim());
        }
        general_mat_mul(1.0, &windows.rows().t(), &as_matrix(products), 0.0, filter_gradients);
    }
}

/// The mean and the variance of each lane.
fn statistics(values: &[Lanes]) -> [Lanes; 2] {
    let (mut sums, mut squares, count) = ([0.0; LANES], [0.0; LANES], values.len() as f32);
    vectorised!(for value in values {
        (0..LANES).for_each(|lane| sums[lane] += value[lane]);
    });
    let mean = sums.map(|sum| sum / count);
    vectorised!(for value in values {
        (0..LANES).for_each(|lane| squares[lane] += (value[lane] - mean[lane]) * (value[lane] - mean[lane]));
    });
    [mean, squares.map(|sum| sum / count)]
}

fn as_matrix(products: &mut [Lanes]) -> ndarray::ArrayViewMut2<'_, f32> {
    let shape = (products.len() / HEIGHT, HEIGHT * LANES);
    ndarray::ArrayViewMut2::from_shape(shape, products.as_flattened_mut()).expect("whole rows")
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: usize = 3;

    /// Windows of few, of exactly enough and of too many rows, and the same with their padding.
    fn windows(random: &mut Generator) -> (Windows, Vec<[[f32; WIDTH]; WINDOW_ROWS]>) {
        let (mut windows, mut padded) = (Windows::new(WIDTH), Vec::new());
        for (count, first) in [(1, 24), (8, 21), (50, 0), (120, 0)] {
            let mut full = [[0.0; WIDTH]; WINDOW_ROWS];
            windows.push(count, |at, row| {
                row.fill_with(|| random.random_range(-1.0..1.0));
                (0..WIDTH).for_each(|column| full[(first + at) % 50][column] += row[column]);
            });
            padded.push(full);
        }
        (windows, padded)
    }

    /// The loss by the definitions, in double precision, and the logits.
    fn plain(net: &Cnn, padded: &[[[f32; WIDTH]; 50]], targets: &[f32], training: bool) -> (f64, Vec<f64>) {
        let mut logits = vec![f64::from(net.bias); padded.len()];
        for (group, lane) in net.groups.iter().flat_map(|group| (0..LANES).map(move |lane| (group, lane))) {
            let at = |window: &[[f32; WIDTH]; 50], place: usize| {
                let cells = (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |column| (row, column)));
                let product = |(row, column): (usize, usize)| {
                    f64::from(window[place + row][column])
                        * f64::from(group.filters[(column, row * LANES + lane)])
                };
                cells.map(product).sum::<f64>()
            };
            let all: Vec<f64> =
                padded.iter().flat_map(|window| (0..44).map(|place| at(window, place))).collect();
            let mut mean = all.iter().sum::<f64>() / all.len() as f64;
            let mut variance = all.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / all.len() as f64;
            if !training {
                (mean, variance) = (group.running[0][lane].into(), group.running[1][lane].into());
            }
            let head = |at: usize| f64::from(group.head[at][lane]);
            let active =
                |value: f64| ((value - mean) / (variance + 1e-5).sqrt() * head(0) + head(1)).max(0.0);
            for (at, pair) in all.chunks(2).enumerate() {
                logits[at / 22] += head(2 + at % 22) * active(pair[0]).max(active(pair[1]));
            }
        }
        let errors =
            logits.iter().zip(targets).map(|(logit, &target)| logit.exp().ln_1p() - f64::from(target));
        (errors.map(|error| error * error).sum::<f64>() / targets.len() as f64, logits)
    }

    #[test]
    fn outputs_follow_the_definition_and_the_gradient_matches_finite_differences() {
        let mut random = crate::generator(3, "test");
        let ((windows, padded), targets) = (windows(&mut random), [0.0, 3.0, 1.0, 5.0]);
        let mut net = Cnn::new(WIDTH, &mut random);
        net.groups[1].head[..2].as_flattened_mut().fill_with(|| random.random_range(-1.0..1.0));
        let mut training = CnnTraining::new(net.clone());
        let loss = training.step(&windows, &targets, Adam::usual(0.0, 1));
        assert!((f64::from(loss) - plain(&net, &padded, &targets, true).0).abs() < 1e-4);
        let (logits, expected) =
            (training.net.logits(&windows), plain(&training.net, &padded, &targets, false).1);
        assert!(
            logits.iter().zip(expected).all(|(&logit, expected)| (f64::from(logit) - expected).abs() < 1e-4)
        );

        let check = |gradient: f32, parameter: &dyn Fn(&mut FilterGroup) -> &mut f32| {
            let nudged = |by: f32| {
                let mut net = net.clone();
                *parameter(&mut net.groups[1]) += by;
                plain(&net, &padded, &targets, true).0
            };
            let expected = (nudged(1e-4) - nudged(-1e-4)) / 2e-4;
            assert!(
                (f64::from(gradient) - expected).abs() < 1e-4 + 5e-3 * expected.abs(),
                "{gradient} against {expected}"
            );
            gradient.abs()
        };
        let Scratch { filter_gradients, head_gradients, .. } = &training.scratch[1];
        let filters = (0..14).map(|at| (at % WIDTH, at * 16 + 1));
        assert!(
            filters.map(|at| check(filter_gradients[at], &|group| &mut group.filters[at])).sum::<f32>() > 0.1
        );
        for row in [0, 1, 2, 12, 23] {
            assert!(
                (0..4)
                    .map(|lane| check(head_gradients[row][lane], &|group| &mut group.head[row][lane]))
                    .sum::<f32>()
                    > 0.01
            );
        }
    }
}
